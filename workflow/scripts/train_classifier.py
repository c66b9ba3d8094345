"""Train one classifier, or take it from the store."""

from emodrift.classifiers.training import train_classifier
from emodrift.data.texts import Texts
from emodrift.plan.judges import TrainSettings
from emodrift.running.job import Job

with Job.current() as job:
    settings = job.settings(TrainSettings)
    train_classifier(
        settings.classifier,
        train=[Texts.read(path) for path in job.input.train],
        dev=[Texts.read(path) for path in job.input.dev],
        held_out=[Texts.read(path) for path in job.input.held_out],
        folder=job.output.folder,
        store=job.store,
        with_intensity=settings.with_intensity,
    )
