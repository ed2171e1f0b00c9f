"""Writes the Parquet files beside this script, with pyarrow. Every question is invented."""

import datetime
import decimal
import math
import uuid
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

# Each has the place of its right option.
CHOICES = [
    ("Which of these is a metal?", ["wood", "copper", "glass", "wool"], 1),
    ("How many legs do two ducks have?", ["1", "2", "3", "4"], 3),
    ("What does water become in a freezer?", ["ice", "steam", "sand", "oil"], 0),
    ("Which letter follows B?", ["D", "A", "C", "B"], 2),
    ("Which tool measures temperature?", ["ruler", "clock", "scale", "thermometer"], 3),
    ("Which animal lays eggs?", ["cow", "hen", "horse", "dog"], 1),
]
PROBLEMS = [
    (r"What is $\frac{1}{4} + \frac{1}{8}$?", r"\frac{3}{8}"),
    (r"Simplify $\sqrt{50}$.", r"5\sqrt{2}"),
    ("If $3x + 4 = 25$, what is $x$?", "7"),
    ("What is the area of a circle of radius $6$?", r"36\pi"),
    (r"Write the solutions of $1 \le x - 2 < 6$ as an interval.", "[3,8)"),
    ("Expand $(x + 5)^2$.", "x^2 + 10x + 25"),
]


def write(name: str, table: pa.Table, **options: Any) -> None:
    pq.write_table(table, Path(__file__).with_name(name + ".parquet"), **options)


def write_benchmarks() -> None:
    math_500, mmlu, arc, gpqa = [], [], [], []
    for n, (problem, answer) in enumerate(PROBLEMS):
        math_500.append(
            {
                "problem": problem,
                "solution": rf"It is $\boxed{{{answer}}}$.",
                "answer": answer,
                "subject": "Algebra",
                "level": 1,
                "unique_id": f"invented/{n + 1}.json",
            }
        )
    for n, (question, options, right) in enumerate(CHOICES):
        mmlu.append({"question": question, "subject": "all", "choices": options, "answer": right})
        labels = list("1234" if n % 2 else "ABCD")
        arc.append(
            {
                "id": f"Invented_{n + 1}",
                "question": question,
                "choices": {"text": options, "label": labels},
                "answerKey": labels[right],
            }
        )
        wrong = options[:right] + options[right + 1 :]
        gpqa.append(
            {
                "Question": question + "\n",
                "Correct Answer": options[right],
                **{f"Incorrect Answer {i + 1}": text for i, text in enumerate(wrong)},
                "Explanation": None,
                "Record ID": f"rec{n + 1}",
            }
        )
    for name, rows in {"math-500": math_500, "mmlu": mmlu, "arc": arc, "gpqa": gpqa}.items():
        write(name, pa.Table.from_pylist(rows))


def write_forms() -> None:
    """Writes one table in each way that a writer may store it."""
    table = pa.table(
        {
            "question": ['a "b"\n答', None, "c", "c", ""],
            "list": [["x", "y"], None, [], ["x", None], ["z"]],
            "struct": [{"text": ["x"], "n": 1}, None, {"text": None, "n": 3}, {"n": 4}, {}],
            "items": [[{"text": "x"}, {"text": "y"}], None, [], [None], [{"text": "z"}]],
        }
    )
    for codec in ["none", "snappy", "gzip", "brotli", "lz4", "zstd"]:
        write(
            "form-" + codec,
            table,
            compression=codec,
            data_page_version="1.0",
            row_group_size=2,
            store_schema=False,
        )
    write("form-plain", table, use_dictionary=False, use_compliant_nested_type=False)
    write("form-v2", table, data_page_version="2.0", write_page_checksum=True, compression="gzip")
    write("form-pages", table, data_page_size=1, write_batch_size=1, write_page_index=True)


def write_types() -> None:
    columns = {
        "int8": pa.array([-7], pa.int8()),
        "uint32": pa.array([2**32 - 1], pa.uint32()),
        "uint64": pa.array([2**64 - 1], pa.uint64()),
        "float32": pa.array([0.1], pa.float32()),
        "whole": [1234567.0],
        "nan": [math.nan],
        "inf": [-math.inf],
        "bool": [True],
        "null": [None],
        "decimal": [decimal.Decimal("-12.50")],
        "date": [datetime.date(1969, 3, 9)],
        "moment": [datetime.datetime(2024, 3, 9, 14, 30)],
        "uuid": pa.array([uuid.UUID(int=255).bytes], pa.uuid()),
        "category": pa.array(["red"]).dictionary_encode(),
        "image": [{"bytes": b"\x89PNG", "path": "a.png"}],
        "time": [datetime.time(9)],
        "matrix": [[[1]]],
        "delta": ["d"],
    }
    delta = {"delta": "DELTA_BYTE_ARRAY"}
    write("types", pa.table(columns), use_dictionary=False, column_encoding=delta)


def write_bombs() -> None:
    """Writes files of a few kilobytes that unpack to a gigabyte."""
    text = pa.array(["a" * 2**20])
    repeated = pa.DictionaryArray.from_arrays(pa.array([0] * 1024, pa.int32()), text)
    small = {"compression": "brotli", "write_statistics": False, "store_schema": False}
    write("bomb-dictionary", pa.table({"question": repeated}), **small)
    pages = pa.chunked_array([pa.array(["a" * 2**25])] * 32)
    write(
        "bomb-pages", pa.table({"id": range(32), "question": pages}), use_dictionary=False, **small
    )


if __name__ == "__main__":
    write_benchmarks()
    write_forms()
    write_types()
    write_bombs()
