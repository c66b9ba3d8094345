"""The model behind the `ngram` back end."""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy.special import expit
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import normalize

from emodrift.data.texts import Texts
from emodrift.disk import read_json, write_json

CERTAIN = 20.0


def _counter(vocabulary: list[str] | None = None) -> CountVectorizer:
    return CountVectorizer(
        analyzer="char_wb", ngram_range=(1, 5), vocabulary=vocabulary, binary=True
    )


@dataclass(frozen=True)
class LinearModel:
    vocabulary: list[str]
    idf: np.ndarray
    weights: np.ndarray
    bias: np.ndarray

    @classmethod
    def learn(cls, train: Texts) -> Self:
        counter = _counter()
        counts = counter.fit_transform(train.texts)
        idf = np.log((1 + len(train)) / (1 + counts.getnnz(axis=0))) + 1
        features = normalize(counts.multiply(idf).tocsr())
        heads = []
        for graded in [False, True][: 1 + train.has_intensity]:
            for levels in train.levels.T:
                known = np.isfinite(levels)
                target = levels[known] if graded else levels[known] > 0
                if len(set(target)) < 2:
                    value = target.max(initial=0)
                    heads.append((0 * idf, value if graded else CERTAIN * (2 * value - 1)))
                    continue
                model = (
                    Ridge()
                    if graded
                    else LogisticRegression(
                        solver="liblinear", dual=True, class_weight="balanced", random_state=0
                    )
                )
                model.fit(features[known], target)
                heads.append((model.coef_.ravel(), np.ravel(model.intercept_)[0]))
        weights, bias = zip(*heads, strict=True)
        return cls(
            counter.get_feature_names_out().tolist(),
            idf,
            np.array(weights).T,
            np.array(bias, float),
        )

    def scores(self, texts: list[str], emotions: int) -> np.ndarray:
        features = normalize(_counter(self.vocabulary).transform(texts).multiply(self.idf).tocsr())
        raw = features @ self.weights + self.bias
        return np.hstack([expit(raw[:, :emotions]), raw[:, emotions:].clip(0, 3)])

    def save(self, folder: Path) -> None:
        write_json(folder / "vocabulary.json", self.vocabulary)
        for name in ("idf", "weights", "bias"):
            np.save(folder / f"{name}.npy", getattr(self, name))

    @classmethod
    def load(cls, folder: Path) -> Self:
        arrays = [np.load(folder / f"{name}.npy") for name in ("idf", "weights", "bias")]
        return cls(read_json(folder / "vocabulary.json"), *arrays)
