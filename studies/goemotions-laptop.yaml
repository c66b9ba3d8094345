# The round-trip paper's 22 emotions, with classifiers that train on a laptop. Its best is 58.1.
name: goemotions-laptop

datasets:
  goemotions:
    language: en
    train: data:mt_emo/train_dataset.json
    test: data:mt_emo/test_dataset.json

classifiers:
  mini:
    backend: encoder
    model: sentence-transformers/all-MiniLM-L6-v2
    epochs: 2
    learning_rate: 2.0e-4
  deeper:
    backend: encoder
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    epochs: 1
    learning_rate: 2.0e-4
  linear: {backend: ngram}
  together: &together {backend: ensemble, members: [mini, deeper, linear]}
  together-untuned: {<<: *together, threshold: 0.5}

benchmark:
  datasets: [goemotions]
