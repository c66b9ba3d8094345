# The round-trip paper's BERT and ModernBERT, with its settings, on its own Polish outputs.
# Minutes on a GPU; on a CPU, about half an hour for each epoch.
name: paper-classifiers

datasets:
  goemotions:
    language: en
    train: data:mt_emo/train_dataset.json
    test: data:mt_emo/test_dataset.json

translators:
  eurollm:
    backend: files
    outputs:
      - &euro
        pivot: pl
        prompt: basic
        back: data:mt_emo/sbert_divergence/sbert_euro_pl.csv
        id_column: index
        text_column: hyp1
      - {<<: *euro, prompt: emotional, text_column: hyp2}
  gemma:
    backend: files
    outputs:
      - &gemma {<<: *euro, back: "data:mt_emo/sbert_divergence/sbert_gemma_pl.csv"}
      - {<<: *gemma, prompt: emotional, text_column: hyp2}

classifiers:
  bert: &encoder
    backend: encoder
    model: google-bert/bert-base-cased
    epochs: 10
    patience: 1
    batch_size: 32
    learning_rate: 5.0e-5
    warmup: 0
    weight_decay: 0
    start_at_prior: false
    max_length: 128
    threshold: 0.5
  modernbert: {<<: *encoder, model: answerdotai/ModernBERT-base}

round_trip:
  dataset: goemotions
  pivots: [pl]
