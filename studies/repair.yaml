# Does choosing among candidates keep more emotion? flan-t5-base on 1,000 GoEmotions test texts.
name: repair

datasets:
  goemotions:
    language: en
    train: data:mt_emo/train_dataset.json
    test: data:mt_emo/test_dataset.json
    sample: 1000

translators:
  # int8 saves time on a CPU. All systems share it.
  greedy: &flan {backend: ctranslate2, model: google/flan-t5-base, precision: int8}
  # The control differs on the way out only, as the repairs do.
  beam: {<<: *flan, beams: 4, back_translator: greedy}
  small: {<<: *flan, model: google/flan-t5-small}

classifiers:
  linear: {backend: ngram}
  mini:
    backend: encoder
    model: sentence-transformers/all-MiniLM-L6-v2
    epochs: 2
    learning_rate: 2.0e-4
  selector:
    backend: encoder
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    epochs: 1
    learning_rate: 2.0e-4
    multilingual: true

round_trip:
  dataset: goemotions
  pivots: [de]

repairs:
  by-pivot-text: &repair {translator: greedy, selector: selector, control: beam}
  by-trial: {<<: *repair, trial_translator: small}
  # Its trials are the measured return leg, so it is labelled and kept out of the ranking.
  by-return-leg: {<<: *repair, trial_translator: greedy}
