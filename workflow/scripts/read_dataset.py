"""Read one data set and write its splits."""

from emodrift.data.dataset import read_dataset
from emodrift.disk import write_json
from emodrift.plan.datasets import with_gold_files
from emodrift.running.job import Job
from emodrift.study.datasets import Dataset

with Job.current() as job:
    dataset = with_gold_files(job.settings(Dataset), job.input.gold)
    splits = read_dataset(job.wildcards.dataset, dataset)
    for split, texts in splits.texts.items():
        texts.write(getattr(job.output, split))
    write_json(job.output.test_ids, splits.test_ids)
    write_json(job.output.summary, splits.summary)
