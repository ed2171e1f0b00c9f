"""Writes what sentence-transformers makes of some texts, for the tests to compare against.

    pip install sentence-transformers
    python reference.py

The texts, in texts.json, were written by a language model for this test.
"""

from __future__ import annotations

import base64
import json
import struct
from pathlib import Path

from sentence_transformers import SentenceTransformer

HERE = Path(__file__).parent


def record(model: SentenceTransformer, text: str) -> str:
    """Returns a line of JSON. The vector is in 16-bit fixed point, little-endian."""
    vector: list[float] = model.encode(text, normalize_embeddings=True).tolist()
    packed = struct.pack(f"<{len(vector)}h", *(round(x * 32767) for x in vector))
    tokens: list[int] = model.preprocess([text])["input_ids"][0].tolist()
    fields = {"tokens": tokens, "vector": base64.b64encode(packed).decode()}
    return json.dumps(fields, separators=(",", ":")) + "\n"


def main() -> None:
    texts: dict[str, list[str]] = json.loads((HERE / "texts.json").read_text(encoding="utf-8"))
    for name, own in texts.items():
        model = SentenceTransformer(f"sentence-transformers/{name}", device="cpu")
        (HERE / f"{name}.jsonl").write_text("".join(record(model, text) for text in own))


if __name__ == "__main__":
    main()
