# A repair on the bundled sample (`emodrift init` writes it).
name: repair-sample
note: A demonstration, not evidence. The texts are model-labelled, and the test split is small.

datasets:
  sample:
    language: en
    file: resources/sample.csv
    split: {train: 0.7, dev: 0.1, test: 0.2}

translators:
  greedy: &flan {backend: ctranslate2, model: google/flan-t5-base}
  beam: {<<: *flan, beams: 4, back_translator: greedy}

classifiers:
  judge: {backend: ngram}
  selector:
    backend: encoder
    model: sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
    epochs: 4
    batch_size: 16
    learning_rate: 2.0e-4
    multilingual: true

round_trip: {dataset: sample, pivots: [de]}

repairs:
  repaired: {translator: greedy, selector: selector, control: beam}
