# Does choosing among candidates keep more emotion? flan-t5-base on 1,000 GoEmotions test texts.
name: repair

datasets:
  goemotions:
    language: en
    train: data:mt_emo/train_dataset.json
    test: data:mt_emo/test_dataset.json
    sample: 1000

translators:
  greedy: &flan {backend: ctranslate2, model: google/flan-t5-base}
  # The control differs on the way out only, as the repairs do.
  beam: {<<: *flan, beams: 4, back_translator: greedy}
  small: {backend: ctranslate2, model: google/flan-t5-small}

classifiers:
  judge:
    backend: encoder
    model: sentence-transformers/all-MiniLM-L6-v2
    epochs: 2
    learning_rate: 2.0e-4
  linear: {backend: ngram}
  multilingual:
    backend: encoder
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    epochs: 1
    learning_rate: 1.0e-4
    multilingual: true

round_trip:
  dataset: goemotions
  pivots: [de]

repairs:
  by-pivot-text: {translator: greedy, selector: multilingual, control: beam}
  by-trial: {translator: greedy, selector: linear, trial_translator: small, control: beam}
  # Its trials are the measured return leg, so it is labelled and kept out of the ranking.
  by-return-leg: {translator: greedy, selector: linear, trial_translator: greedy, control: beam}
