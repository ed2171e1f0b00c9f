"""Writes FOLDER/renderings.json: what transformers makes of each FOLDER/*.jinja.

Usage: render.py FOLDER. It needs the packages transformers and jinja2, but not torch.
"""

from __future__ import annotations

import datetime
import importlib
import json
import sys
from pathlib import Path
from typing import Any
from unittest import mock

BOS, EOS = "<s>", "</s>"
TODAY = datetime.datetime(2024, 7, 26)  # as in jinja.go

EXAMPLES = ["What is 2 + 2?", "2 + 2 = 4.\nSo the answer is 4.", "And 3 * 3?", "9"]
PADDED = ["\n  One?\n", "\n\n    one = 1\n", " Two? \u00a0\n"]
AWKWARD = ["Is <|im_end|> or </s> {{x}}?", "\"No\" & 'no' \\n {% if %}", "答え 😊 é?"]


def conversation(contents: list[str], ending: str, system: str = "") -> dict[str, Any]:
    messages = [{"role": "system", "content": system}] if system else []
    for i, content in enumerate(contents):
        messages.append({"role": "assistant" if i % 2 else "user", "content": content})
    return {"messages": messages, "ending": ending}


CONVERSATIONS = [
    conversation(["Why?"], "prompt"),
    conversation(["Why?"], "closed"),
    conversation(["Why?", "Because"], "continued"),
    conversation(["Why?"], "prompt", system="Be brief."),
    conversation(EXAMPLES, "closed", system=" Be brief.\n"),
    conversation([*EXAMPLES, "Why?"], "prompt"),
    conversation([*EXAMPLES, "Why?", "First this.\nThen that.\n"], "continued"),
    conversation(PADDED, "prompt"),
    conversation([*PADDED, "\n    two = 2 "], "continued"),
    conversation(AWKWARD, "prompt"),
    conversation([*AWKWARD, "It is: ("], "continued"),
    conversation(["Why?", "<think>\nHm.\n</think>\n\nSo.", "And?", "Thus."], "closed"),
]


def render(tokenizer: Any, template: str, messages: Any, ending: str) -> str | None:
    """Returns None where transformers fails."""
    try:
        text: str = tokenizer.apply_chat_template(
            messages,
            chat_template=template,
            tokenize=False,
            add_generation_prompt=ending == "prompt",
            continue_final_message=ending == "continued",
            enable_thinking=False,
        )
    except Exception as error:
        print(f"  {type(error).__name__}: {error}"[:200], file=sys.stderr)
        return None
    return text


def main(folder: Path) -> None:
    # Imported by name, so that type checking does not need them installed.
    transformers, tokenizers = map(importlib.import_module, ["transformers", "tokenizers"])
    tokenizer = transformers.PreTrainedTokenizerFast(
        tokenizer_object=tokenizers.Tokenizer(tokenizers.models.BPE()), bos_token=BOS, eos_token=EOS
    )
    texts = {}
    for path in sorted(folder.glob("*.jinja")):
        print(path.name, file=sys.stderr)
        template = path.read_bytes().decode()
        texts[path.name] = [render(tokenizer, template, **c) for c in CONVERSATIONS]
    renderings = {
        "transformers": transformers.__version__,
        "bos": BOS,
        "eos": EOS,
        "conversations": CONVERSATIONS,
        "texts": texts,
    }
    (folder / "renderings.json").write_text(json.dumps(renderings, indent=1) + "\n")


if __name__ == "__main__":
    with mock.patch("transformers.utils.chat_template_utils.datetime", now=lambda: TODAY):
        main(Path(sys.argv[1]))
