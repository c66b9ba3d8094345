# The quickstart: every stage, on real models and the bundled sample.
name: quickstart
note: >-
  A demonstration, not evidence: a language model wrote and labelled these 600 texts
  (model-labelled), the ratings are simulated, and the test split is small.

datasets:
  sample:
    language: en
    file: resources/sample.csv
    split: {train: 0.7, dev: 0.1, test: 0.2}
    credit: The bundled sample was written and labelled by a language model.

prompts:
  basic: "Translate the following text from {source} to {target}.\n\n{text}"
  emotional: "Translate the following text from {source} to {target}. Please focus on preserving the emotions, tone, and intensity of the original text.\n\n{text}"

translators:
  flan: {backend: ctranslate2, model: google/flan-t5-base}

classifiers:
  # A few hundred texts need more and smaller steps than the defaults give.
  mini:
    backend: encoder
    model: sentence-transformers/all-MiniLM-L6-v2
    epochs: 6
    batch_size: 16
    learning_rate: 3.0e-4
    patience: null
  linear: {backend: ngram}

round_trip:
  dataset: sample
  pivots: [de, es]
  classifiers: [mini]

benchmark:
  datasets: [sample]

annotations:
  simulated: {file: resources/simulated_ratings.csv, rule: ethioemo-5}
