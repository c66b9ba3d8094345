"""Build a tiny, randomly initialised COMET model, and save what COMET's own `predict` gives.

Runs in the COMET environment: `python comet_checkpoint.py <folder> <pairs.json> <scores.json>`.
"""

import json
import sys
from pathlib import Path

import pytorch_lightning
import torch
import yaml
from comet import load_from_checkpoint
from comet.models import RegressionMetric
from tokenizers import SentencePieceUnigramTokenizer, processors
from transformers import XLMRobertaConfig, XLMRobertaTokenizerFast


def build_encoder(folder, texts):
    special = ["<s>", "<pad>", "</s>", "<unk>", "<mask>"]
    pieces = SentencePieceUnigramTokenizer()
    pieces.train_from_iterator(texts, 400, False, special_tokens=special, unk_token="<unk>")
    pieces.post_processor = processors.RobertaProcessing(("</s>", 2), ("<s>", 0))
    tokenizer = XLMRobertaTokenizerFast(tokenizer_object=pieces._tokenizer)
    tokenizer.save_pretrained(folder)
    XLMRobertaConfig(
        vocab_size=len(tokenizer),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=64,
        max_position_embeddings=514,
        initializer_range=0.5,
    ).save_pretrained(folder)


def save_checkpoint(folder, hidden_sizes):
    """Give the encoder whose config and tokenizer lie in `folder/encoder` random weights."""
    torch.manual_seed(0)
    model = RegressionMetric(
        pretrained_model=str(folder / "encoder"),
        load_pretrained_weights=False,
        hidden_sizes=hidden_sizes,
        layer_transformation="sparsemax",
    )
    hparams = dict(model.hparams)
    (folder / "hparams.yaml").write_text(yaml.safe_dump(hparams), encoding="utf-8")
    (folder / "checkpoints").mkdir()
    checkpoint = {
        "state_dict": model.state_dict(),
        "hyper_parameters": hparams,
        "pytorch-lightning_version": pytorch_lightning.__version__,
    }
    torch.save(checkpoint, folder / "checkpoints/model.ckpt")


if __name__ == "__main__":
    folder, pairs_file, scores_file = map(Path, sys.argv[1:])
    pairs = json.loads(pairs_file.read_bytes())
    build_encoder(folder / "encoder", [text for pair in pairs for text in pair])
    save_checkpoint(folder, hidden_sizes=[16])
    model = load_from_checkpoint(folder / "checkpoints/model.ckpt")
    samples = [{"src": original, "mt": back, "ref": original} for original, back in pairs]
    scores = model.predict(samples, gpus=0, progress_bar=False, num_workers=0).scores
    scores_file.write_text(json.dumps(scores), encoding="utf-8")
