"""Runs in COMET's environment: `build <folder> <tokenizer>`, or `predict <folder>`."""

import json
import sys
import time
from pathlib import Path

from comet import load_from_checkpoint
from transformers import AutoTokenizer, XLMRobertaConfig

sys.path.append(str(Path(__file__).parents[1] / "tests/support"))
from comet_checkpoint import save_checkpoint

LARGE = {"hidden_size": 1024, "num_hidden_layers": 24, "num_attention_heads": 16}
LARGE |= {"intermediate_size": 4096, "max_position_embeddings": 514, "vocab_size": 250_002}


def build(folder, tokenizer):
    AutoTokenizer.from_pretrained(tokenizer).save_pretrained(folder / "encoder")
    XLMRobertaConfig(**LARGE).save_pretrained(folder / "encoder")
    save_checkpoint(folder, hidden_sizes=[3072, 1024])


def predict(folder):
    model = load_from_checkpoint(folder / "checkpoints/model.ckpt")

    def scores(pairs):
        samples = [{"src": original, "mt": back, "ref": original} for original, back in pairs]
        return model.predict(samples, 8, gpus=0, progress_bar=False, num_workers=0).scores

    scores([("Warm", "up")])
    sets, start = json.loads((folder / "pairs.json").read_text()), time.perf_counter()
    answers = [score for pairs in sets for score in scores(pairs)]
    (folder / "scores.json").write_text(json.dumps([time.perf_counter() - start, answers]))


{"build": build, "predict": predict}[sys.argv[1]](*map(Path, sys.argv[2:]))
