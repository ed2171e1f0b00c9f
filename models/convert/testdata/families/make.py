"""Writes a tiny random checkpoint of each family, and what transformers computes from it.

Run it in this folder, with torch, transformers, tokenizers and sentencepiece installed.
The tests read its output, and need none of them.
"""

import io
import json
import shutil
from pathlib import Path
from typing import Any

import sentencepiece
import torch
import transformers
from tokenizers import Regex, Tokenizer, models, normalizers, pre_tokenizers, processors, trainers

TEXTS = [
    "The baker's 1234567 rolls cost $12.50; she'll sell 2024 of them, won't she?",
    "def total(xs):\n    return sum(x * 2 for x in xs)  # a/b/c\n\n\tprint(total([10, 100]))\n",
    "Über 300 Äpfel, crème brûlée, ¿cuántas?  Привет 世界 🙂 camelCase HTTPServer",
]
VOCAB = 420
WORDS = r"(?i:'s|'t|'re|'ve|'m|'ll|'d)|[^\r\n\p{L}\p{N}]?\p{L}+"
SPACES = r"\s*[\r\n]+|\s+(?!\S)|\s+"
LLAMA3 = WORDS + r"|\p{N}{1,3}| ?[^\s\p{L}\p{N}]+[\r\n]*|" + SPACES
QWEN = WORDS + r"|\p{N}| ?[^\s\p{L}\p{N}]+[\r\n]*|" + SPACES
UPPER, LOWER = r"[\p{Lu}\p{Lt}\p{Lm}\p{Lo}\p{M}]", r"[\p{Ll}\p{Lm}\p{Lo}\p{M}]"
TEKKEN = "|".join(
    [
        r"[^\r\n\p{L}\p{N}]?" + UPPER + "*" + LOWER + "+",
        r"[^\r\n\p{L}\p{N}]?" + UPPER + "+" + LOWER + "*",
        r"\p{N}| ?[^\s\p{L}\p{N}]+[\r\n/]*",
        SPACES,
    ]
)
SPECIAL = ["<unk>", "<s>", "</s>"]
ADD_BOS = processors.TemplateProcessing(single="<s> $A", special_tokens=[("<s>", 1)])


def byte_level(pattern: str, ignore_merges: bool, bos: bool, nfc: bool = False) -> Tokenizer:
    as_bytes = pre_tokenizers.ByteLevel(add_prefix_space=False, use_regex=False)
    tokenizer = Tokenizer(models.BPE())
    # Merges that were learnt across words give other tokens under any wrong split.
    tokenizer.pre_tokenizer = as_bytes
    trainer = trainers.BpeTrainer(
        vocab_size=VOCAB - 20, special_tokens=SPECIAL, initial_alphabet=as_bytes.alphabet()
    )
    tokenizer.train_from_iterator([*TEXTS, *["1234 202 ca el lC"] * 3], trainer)
    saved = json.loads(tokenizer.to_str())
    # No merge leads to this word, so only ignore_merges finds it.
    saved["model"]["vocab"].setdefault("Ġrolls", len(saved["model"]["vocab"]))
    saved["model"]["ignore_merges"] = ignore_merges
    tokenizer = Tokenizer.from_str(json.dumps(saved))
    split = pre_tokenizers.Split(Regex(pattern), "isolated")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([split, as_bytes])
    if nfc:
        tokenizer.normalizer = normalizers.NFC()
    tokenizer.post_processor = processors.Sequence([processors.ByteLevel(), *[ADD_BOS] * bos])
    return tokenizer


def sentence_piece() -> bytes:
    model = io.BytesIO()
    sentencepiece.SentencePieceTrainer.train(
        sentence_iterator=iter("\n".join(TEXTS).splitlines()),
        model_writer=model,
        model_type="bpe",
        vocab_size=VOCAB - 20,
        byte_fallback=True,
        normalization_rule_name="identity",
        remove_extra_whitespaces=False,
        minloglevel=2,
    )
    return model.getvalue()


def without_scores(model: bytes) -> Tokenizer:
    """A SentencePiece model in the form of Llama-2's tokenizer.json."""
    pieces = sentencepiece.SentencePieceProcessor(model_proto=model)
    vocab = {pieces.id_to_piece(i): i for i in range(len(pieces))}
    by_score = sorted(vocab, key=lambda text: -pieces.get_score(vocab[text]))
    cuts = [(text[:i], text[i:]) for text in by_score for i in range(1, len(text))]
    merges = [(left, right) for left, right in cuts if left in vocab and right in vocab]
    tokenizer = Tokenizer(models.BPE(vocab, merges, unk_token="<unk>", byte_fallback=True))
    tokenizer.add_special_tokens(SPECIAL)
    marks = [normalizers.Prepend("▁"), normalizers.Replace(" ", "▁")]
    tokenizer.normalizer = normalizers.Sequence(marks)
    tokenizer.post_processor = ADD_BOS
    return tokenizer


def write(name: str, model_type: str, tokenizer: "Tokenizer | bytes", **settings: Any) -> None:
    folder = Path(name)
    shutil.rmtree(folder, ignore_errors=True)
    shape = {
        "vocab_size": VOCAB,
        "hidden_size": 16,
        "intermediate_size": 16,
        "num_hidden_layers": 1,
        "num_attention_heads": 2,
        "num_key_value_heads": 1,
        "max_position_embeddings": 512,
        "bos_token_id": 1,
        "eos_token_id": 2,
        "pad_token_id": None,
    }
    config = transformers.AutoConfig.for_model(model_type, **shape | settings)
    torch.manual_seed(19)
    model = transformers.AutoModelForCausalLM.from_config(config)
    for key, weights in model.named_parameters():
        # At their usual start, norms are 1, biases 0 and attention even, so none would matter.
        weights.data.normal_(1 if "norm" in key else 0, 0.3)
    model.to(torch.bfloat16).save_pretrained(folder, max_shard_size="20KB")
    (folder / "generation_config.json").unlink()

    if isinstance(tokenizer, bytes):
        (folder / "tokenizer.model").write_bytes(tokenizer)
        pieces = sentencepiece.SentencePieceProcessor(model_proto=tokenizer)
        tokens = pieces.encode(TEXTS, add_bos=True)
    else:
        tokenizer.save(str(folder / "tokenizer.json"), pretty=False)
        tokens = [tokenizer.encode(text).ids for text in TEXTS]

    model = transformers.AutoModelForCausalLM.from_pretrained(folder, dtype=torch.float32)
    logits = model(torch.tensor([sum(tokens, [])])).logits[0, -1].tolist()  # noqa: RUF017
    expected = {
        "transformers": transformers.__version__,
        "texts": TEXTS,
        "tokens": tokens,
        "logits": [round(logit, 3) for logit in logits],
    }
    (folder / "expected.json").write_text(json.dumps(expected, separators=(",", ":")) + "\n")


def rope(kind: str, theta: float, **settings: float) -> dict[str, Any]:
    return {"rope_type": kind, "rope_theta": theta, **settings}


pieces = sentence_piece()
write("llama2", "llama", without_scores(pieces), rope_parameters=rope("linear", 1e4, factor=2.0))
write(
    "llama3",
    "llama",
    byte_level(LLAMA3, ignore_merges=True, bos=True),
    head_dim=16,
    tie_word_embeddings=True,
    rope_parameters=rope(
        "llama3",
        500.0,
        factor=8.0,
        low_freq_factor=1.0,
        high_freq_factor=4.0,
        original_max_position_embeddings=64,
    ),
)
write("mistral", "mistral", pieces, sliding_window=256, rope_parameters=rope("default", 100.0))
write(
    "nemo",
    "mistral",
    byte_level(TEKKEN, ignore_merges=True, bos=True),
    head_dim=4,
    sliding_window=None,
)
write(
    "qwen2",
    "qwen2",
    byte_level(QWEN, ignore_merges=False, bos=False, nfc=True),
    tie_word_embeddings=True,
    rope_parameters=rope("yarn", 100.0, factor=4.0, original_max_position_embeddings=128),
)
write("qwen3", "qwen3", byte_level(QWEN, ignore_merges=False, bos=False, nfc=True), head_dim=16)
write("smollm3", "smollm3", byte_level(LLAMA3, ignore_merges=True, bos=False), num_hidden_layers=4)
