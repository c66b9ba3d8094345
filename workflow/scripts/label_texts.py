"""Write a data set's test texts with one classifier's labels."""

from emodrift.classifiers.trained import Classifier
from emodrift.data.texts import Texts
from emodrift.running.job import Job
from emodrift.spreadsheets import write_csv_of_texts, write_workbook

with Job.current() as job:
    texts = Texts.read(job.input.texts)
    [predictions] = Classifier.load(job.input.classifier).predict([texts.frame], job.store)
    table = predictions.as_table(texts.texts)
    write_csv_of_texts(job.output.csv, table)
    write_workbook(job.output.workbook, table, {"text": 60}, "Labelled")
