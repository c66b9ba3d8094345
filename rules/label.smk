"""A file's texts, labelled by a classifier."""

if STUDY.label:

    rule label_texts:
        """Each text with its emotions, their scores and their intensities."""
        input:
            settings=SETTINGS.write("label_texts", STUDY.label),
            classifier=OUT / f"classifiers/{STUDY.label.classifier}",
            texts=OUT / f"datasets/{STUDY.label.dataset}/test.parquet",
        output:
            csv=OUT / "labelled.csv",
            workbook=OUT / "labelled.xlsx",
        log:
            OUT / "logs/label_texts.log",
        threads: 8
        resources:
            gpu=STUDY.classifiers[STUDY.label.classifier].gpus,
        params:
            job=this_job,
        shell:
            run_script("label_texts.py")

    RESULTS.extend(rules.label_texts.output)
