"""Tiny, randomly initialised generative models, saved as real ones are. They write noise."""

import io
import json
import string

import polars as pl

from support.workflow import SAMPLE

SIZES = {"d_model": 32, "encoder_layers": 1, "decoder_layers": 1, "max_position_embeddings": 128}
SIZES |= {f"{side}_attention_heads": 2 for side in ("encoder", "decoder")}
SIZES |= {f"{side}_ffn_dim": 64 for side in ("encoder", "decoder")}
# Large weights make the output depend on the input, and keep scores far from a tie.
SPREAD = 0.5
CHAT_TEMPLATE = (
    "{{ bos_token }}{% for message in messages %}{{ message.content }}{% endfor %}"
    "{% if enable_thinking is not false %}think{% endif %}="
)
LETTERS = ["▁", *string.ascii_letters, *string.digits, *string.punctuation]


def _saved(kind, config, tokenizer, folder, seed, adjust=None):
    import torch

    torch.manual_seed(seed)
    model = kind(config)
    if adjust:
        with torch.no_grad():
            adjust(model)
    model.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def tiny_t5(folder, seed=0, tags=()):
    """With `tags` such as `<2de>`, it is laid out as MADLAD is."""
    from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

    pieces = [(piece, -1.0) for piece in ["<pad>", "</s>", "<unk>", *tags, *LETTERS]]
    tokenizer = T5Tokenizer(vocab=pieces, extra_ids=0, model_max_length=256)
    config = T5Config(
        vocab_size=len(tokenizer),
        d_model=32,
        d_kv=16,
        d_ff=64,
        num_layers=1,
        num_heads=2,
        feed_forward_proj="gated-gelu",
        decoder_start_token_id=0,
        initializer_factor=3.0,
    )
    return _saved(T5ForConditionalGeneration, config, tokenizer, folder, seed)


def tiny_causal(folder, seed=0):
    """A Llama whose tokenizer and chat template both add a BOS token."""
    from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors
    from transformers import LlamaConfig, LlamaForCausalLM, PreTrainedTokenizerFast

    pieces = ["<s>", "</s>", *sorted(pre_tokenizers.ByteLevel.alphabet())]
    backend = Tokenizer(models.BPE({piece: index for index, piece in enumerate(pieces)}, []))
    backend.pre_tokenizer = pre_tokenizers.ByteLevel(add_prefix_space=False)
    backend.decoder = decoders.ByteLevel()
    backend.post_processor = processors.TemplateProcessing("<s> $A", special_tokens=[("<s>", 0)])
    tokenizer = PreTrainedTokenizerFast(
        tokenizer_object=backend, bos_token="<s>", eos_token="</s>", chat_template=CHAT_TEMPLATE
    )
    config = LlamaConfig(
        vocab_size=len(pieces),
        hidden_size=32,
        intermediate_size=64,
        num_hidden_layers=1,
        num_attention_heads=2,
        max_position_embeddings=512,
        bos_token_id=0,
        eos_token_id=1,
        initializer_range=SPREAD,
    )

    def ship_sampling_defaults(model):
        model.generation_config.update(do_sample=True, temperature=0.7, repetition_penalty=1.5)

    return _saved(LlamaForCausalLM, config, tokenizer, folder, seed, ship_sampling_defaults)


def tiny_nllb(folder, seed=0):
    """It has all of NLLB's language tokens."""
    from transformers import M2M100Config, M2M100ForConditionalGeneration, NllbTokenizer

    pieces = ["<s>", "<pad>", "</s>", "<unk>", *LETTERS]
    tokenizer = NllbTokenizer(vocab={piece: i for i, piece in enumerate(pieces)}, merges=[])
    config = M2M100Config(vocab_size=len(tokenizer), init_std=SPREAD, **SIZES)
    return _saved(M2M100ForConditionalGeneration, config, tokenizer, folder, seed)


def tiny_marian(folder, source, target, seed=0, tags=()):
    """With `tags` such as `>>amh<<`, it has several target languages."""
    import sentencepiece
    from transformers import MarianConfig, MarianMTModel, MarianTokenizer

    folder.mkdir(parents=True, exist_ok=True)
    trained = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter(pl.read_csv(SAMPLE)["text"][:50]),
        model_writer=trained,
        model_type="char",
        minloglevel=2,
    )
    (folder / "pieces.spm").write_bytes(trained.getvalue())
    pieces = ["</s>", "<unk>", *tags, *LETTERS, "<pad>"]
    (folder / "vocab.json").write_text(json.dumps({piece: i for i, piece in enumerate(pieces)}))
    files = [str(folder / name) for name in ("pieces.spm", "pieces.spm", "vocab.json")]
    tokenizer = MarianTokenizer(*files, source_lang=source, target_lang=target)
    padding = len(pieces) - 1
    config = MarianConfig(
        vocab_size=len(pieces),
        pad_token_id=padding,
        decoder_start_token_id=padding,
        init_std=SPREAD,
        **SIZES,
    )

    def start_from_zero(model):
        model.get_input_embeddings().weight[padding] = 0

    return _saved(MarianMTModel, config, tokenizer, folder, seed, start_from_zero)
