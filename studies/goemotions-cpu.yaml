# From translator to report on 300 real GoEmotions test texts, on a laptop.
name: goemotions-cpu

datasets:
  goemotions:
    language: en
    format: goemotions-simplified
    train: data:goemotions/train.tsv
    dev: data:goemotions/dev.tsv
    test: data:goemotions/test.tsv
    sample: 300

prompts:
  basic: "Translate the following text from {source} to {target}.\n\n{text}"
  emotional: "Translate the following text from {source} to {target}. Please focus on preserving the emotions, tone, and intensity of the original text.\n\n{text}"

translators:
  flan: {backend: ctranslate2, model: google/flan-t5-base}

classifiers:
  linear: {backend: ngram}

round_trip:
  dataset: goemotions
  pivots: [de]
