# EthioEmo's four languages in every setting, with linear models: minutes on a laptop.
# The files come from SemEval-2025 Task 11 and are for research use only.
name: ethioemo-cpu

datasets:
  amh:
    language: amh
    train: data:semeval2025/track_a/train/amh.csv
    dev: data:semeval2025/track_a/dev/amh.csv
    test: data:semeval2025/track_a/test/amh.csv
  orm:
    language: orm
    train: data:semeval2025/track_a/train/orm.csv
    dev: data:semeval2025/track_a/dev/orm.csv
    test: data:semeval2025/track_a/test/orm.csv
  som:
    language: som
    train: data:semeval2025/track_a/train/som.csv
    dev: data:semeval2025/track_a/dev/som.csv
    test: data:semeval2025/track_a/test/som.csv
  tir:
    language: tir
    train: data:semeval2025/track_a/train/tir.csv
    dev: data:semeval2025/track_a/dev/tir.csv
    test: data:semeval2025/track_a/test/tir.csv
  # Track B: the texts of `amh` with intensities, split another way.
  amh-intensity:
    language: amh
    train: data:semeval2025/track_b/train/amh.csv
    dev: data:semeval2025/track_b/dev/amh.csv
    test: data:semeval2025/track_b/test/amh.csv

classifiers:
  linear: {backend: ngram}

benchmark:
  datasets: [amh, orm, som, tir, amh-intensity]
  settings: [monolingual, leave_one_out, same_script, multilingual]
