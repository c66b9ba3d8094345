# The round-trip paper's own back-translations through Polish, on all 7,386 test texts.
# It needs no GPU. To train on another file, add:
#   --config 'datasets={goemotions: {train: "data:mt_emo/another.json"}}'
name: polish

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

# One model, trained once: with the paper's fixed threshold, and with thresholds tuned on dev.
classifiers:
  mini: &mini
    backend: encoder
    model: sentence-transformers/all-MiniLM-L6-v2
    epochs: 2
    learning_rate: 2.0e-4
    threshold: 0.5
  mini-tuned: {<<: *mini, threshold: tuned}

round_trip:
  dataset: goemotions
  pivots: [pl]

meaning:
  similarity: sentence-transformers/all-MiniLM-L6-v2
