"""Score pairs of an original and its back-translation with COMET, over JSON lines.

The first message names the checkpoint. Each later one holds `pairs`, the texts that are `new`,
and those that are `finished`. COMET's own `predict` would embed three texts for each pair.
"""

import json
import sys

import torch
from comet import load_from_checkpoint

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"
# A CPU is at full speed with few tokens, and small batches pad less.
TOKENS_PER_BATCH = 8192 if DEVICE == "cuda" else 384


def batches(lengths):
    """Yield texts of like length, so that little is padded."""
    batch = []
    for text in sorted(lengths, key=lengths.get):
        if batch and (len(batch) + 1) * lengths[text] > TOKENS_PER_BATCH:
            yield batch
            batch = []
        batch.append(text)
    if batch:
        yield batch


class Scorer:
    def __init__(self, checkpoint):
        self.model = load_from_checkpoint(checkpoint, local_files_only=True).eval().to(DEVICE)
        self.vectors = {}
        self.too_long = set()

    def embed(self, texts):
        encoder = self.model.encoder
        window = encoder.max_positions - 2
        tokens = encoder.tokenizer(texts, verbose=False)["input_ids"]
        self.too_long.update(t for t, ids in zip(texts, tokens, strict=True) if len(ids) > window)
        for batch in batches({t: min(len(i), window) for t, i in zip(texts, tokens, strict=True)}):
            inputs = encoder.prepare_sample(batch).to(DEVICE)
            vectors = self.model.get_sentence_embedding(inputs.input_ids, inputs.attention_mask)
            # Copies: a view would keep its whole batch in memory.
            self.vectors.update(zip(batch, map(torch.clone, vectors), strict=True))

    @torch.inference_mode()
    def score(self, pairs, new, finished):
        if new:
            self.embed(new)
        originals = torch.stack([self.vectors[original] for original, _ in pairs])
        backs = torch.stack([self.vectors[back] for _, back in pairs])
        for text in finished:
            del self.vectors[text]
        return {
            "comet": self.model.estimate(originals, backs, originals).score.tolist(),
            "comet_cut": [not self.too_long.isdisjoint(pair) for pair in pairs],
        }


if __name__ == "__main__":
    messages = map(json.loads, sys.stdin)
    scorer = Scorer(next(messages)["checkpoint"])
    with open(int(sys.argv[1]), "w", buffering=1) as replies:  # noqa: PTH123
        for message in messages:
            print(json.dumps(scorer.score(**message)), file=replies)
