# Wiśniewski and Czudy (2026) in full: 3 translators, 2 prompts, 5 pivots and 3 classifiers.
# It needs an NVIDIA GPU with 24 GB. docs/papers.md says where it departs from the authors' scripts.
name: paper-round-trip

datasets:
  goemotions:
    language: en
    format: goemotions-raw
    file:
      - data:goemotions/raw/goemotions_1.csv
      - data:goemotions/raw/goemotions_2.csv
      - data:goemotions/raw/goemotions_3.csv
    split: {train: 0.8, test: 0.2}

prompts:
  basic: "Translate the following text from {source} to {target}.\n\n{text}"
  emotional: "Translate the following text from {source} to {target}. Please focus on preserving the emotions, tone, and intensity of the original text.\n\n{text}"

translators:
  eurollm: &slm
    backend: vllm
    model: stelterlab/EuroLLM-9B-Instruct-AWQ
    context: 2048
    cleanup: paper
  aya: {<<: *slm, model: Orion-zhen/aya-expanse-8b-AWQ}
  # vLLM refuses Gemma 2 in float16.
  gemma: {<<: *slm, model: solidrust/gemma-2-9b-it-AWQ, precision: bfloat16}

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
    # The authors trained once. Three seeds put training noise into the intervals.
    seeds: [0, 1, 2]
  deberta: {<<: *encoder, model: microsoft/deberta-v3-base}
  modernbert: {<<: *encoder, model: answerdotai/ModernBERT-base}

round_trip:
  dataset: goemotions
  pivots: [de, fr, es, it, pl]

meaning:
  comet: Unbabel/wmt22-comet-da
  similarity: sentence-transformers/all-MiniLM-L6-v2
