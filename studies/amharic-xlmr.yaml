# XLM-RoBERTa on Amharic with the EthioEmo paper's settings, which reports a macro-F1 of 63.73.
name: amharic-xlmr

datasets:
  amh:
    language: amh
    train: data:semeval2025/track_a/train/amh.csv
    dev: data:semeval2025/track_a/dev/amh.csv
    test: data:semeval2025/track_a/test/amh.csv

# Each model is trained once, and scored with a fixed threshold and with thresholds tuned on dev.
classifiers:
  xlm-r: &xlmr
    backend: encoder
    model: FacebookAI/xlm-roberta-base
    epochs: 3
    learning_rate: 5.0e-5
    batch_size: 8
    max_length: 256
    patience: null
    start_at_prior: false
    threshold: 0.5
  xlm-r-tuned: {<<: *xlmr, threshold: tuned}

benchmark:
  datasets: [amh]
  tasks: [emotion]
