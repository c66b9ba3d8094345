"""Train any classifier, choose how it decides, and save it as a folder."""

import logging
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from emodrift.classifiers.base import ClassifierConfig, Fitted, Lesson
from emodrift.classifiers.decisions import DEFAULT_THRESHOLD, ROUNDING, tuned_cuts, tuned_threshold
from emodrift.classifiers.trained import CARD, Card, Classifier, Member
from emodrift.data.texts import Texts
from emodrift.disk import atomic, link_tree, write_json
from emodrift.errors import UserError
from emodrift.store.store import Store

log = logging.getLogger(__name__)


def train_classifier(
    config: ClassifierConfig,
    *,
    train: Sequence[Texts],
    dev: Sequence[Texts],
    held_out: Sequence[Texts],
    folder: Path,
    store: Store,
    with_intensity: bool = True,
) -> Classifier:
    """Learn from the pooled `train` and `dev` sets, less every text of the `held_out` sets.

    The first seed's model lies in `folder` itself, and each other in `seed-<n>`.
    """
    pooled_train, pooled_dev = Texts.pooled(train), Texts.pooled(dev)
    clean_dev = pooled_dev.without_texts_of(*held_out)
    clean_train = pooled_train.without_texts_of(clean_dev, *held_out)
    if not clean_train.is_labelled:
        raise UserError(
            f"The classifier `{folder.name}` has no labelled training texts. Set its `train_on` "
            "to a data set with a labelled train split, or use a `pretrained` classifier."
        )
    if not with_intensity:
        clean_train, clean_dev = clean_train.binarised(), clean_dev.binarised()
    removed = len(pooled_train) + len(pooled_dev) - len(clean_train) - len(clean_dev)
    if removed:
        log.info("Left %d texts out of training and dev: they recur in held-out data.", removed)
    data = {
        "train_texts": len(clean_train),
        "dev_texts": len(clean_dev),
        "removed_as_leaks": removed,
        "train_digest": clean_train.digest,
    }
    with atomic(folder) as draft:
        members = []
        for seed in config.seeds:
            fitted, facts = config.build(Lesson(clean_train, clean_dev, seed), store)
            subfolder = f"seed-{seed}" if members else "."
            link_tree(fitted.folder, draft / subfolder)
            rules = decision_rules(config, fitted, clean_dev, store)
            members.append(
                Member(seed=seed, subfolder=subfolder, digest=fitted.digest, facts=facts, **rules)
            )
        card = Card(
            config=config,
            emotions=fitted.emotions,
            has_intensity=fitted.has_intensity,
            members=members,
            data=data,
        )
        write_json(draft / CARD, card.model_dump(mode="json"))
    return Classifier(folder, card)


def decision_rules(
    config: ClassifierConfig, fitted: Fitted, dev: Texts, store: Store
) -> dict[str, Any]:
    count = len(fitted.emotions)
    fixed = DEFAULT_THRESHOLD if config.threshold == "tuned" else config.threshold
    thresholds, cuts = [fixed] * count, [ROUNDING] * count if fitted.has_intensity else None
    if config.threshold == "tuned" and config.gives_probabilities:
        scores = config.score(fitted, [text.strip() for text in dev.texts], store)
        gold = dev.levels
        thresholds = [tuned_threshold(scores.presence[:, e], gold[:, e]) for e in range(count)]
        if scores.intensity is not None:
            cuts = tuned_cuts(scores.intensity, gold)
    return {"thresholds": thresholds, "cuts": cuts}
