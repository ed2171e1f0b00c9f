"""Compares answers in LaTeX with Math-Verify, in a process that is already confined.

The host keeps the time, so the library's own alarms stay off. Where this departs
from the library, it relies on the pinned version's internals.
"""

from __future__ import annotations

import contextlib
import logging
import re
from collections.abc import Iterator
from typing import Any

import sympy
from latex2sympy2_extended import NormalizationConfig, latex2sympy, normalize_latex
from latex2sympy2_extended.latex2sympy2 import ConversionConfig
from math_verify import grader, verify

# The library's units include m, t and c, so it would read 2t as 2.
NORMALIZATION = NormalizationConfig(malformed_operators=True, nits=True, boxed="none")
CONVERSION = ConversionConfig(lowercase_symbols=False)

# A decimal must be right to six places, and to six significant digits.
ABSOLUTE_TOLERANCE = 5.000001e-7
RELATIVE_TOLERANCE = 5e-6
# An exact difference is zero if it still cancels at this many digits.
MOST_DIGITS = 300

TEXT = r"\\(?:text(?:rm|bf|it|normal)?|mathrm|mbox)\s*"
GREEK = r"\\(?:pi|alpha|beta|gamma|theta|phi|lambda|omega)(?![a-zA-Z])"
SIGNS = str.maketrans(
    {
        "\N{MINUS SIGN}": "-",
        "\N{MULTIPLICATION SIGN}": r"\times ",
        "\N{MIDDLE DOT}": r"\cdot ",
        "\N{SQUARE ROOT}": r"\sqrt",
        "\N{INFINITY}": r"\infty ",
        "\N{DEGREE SIGN}": r"^\circ",
        "\N{SUPERSCRIPT TWO}": "^2",
        "\N{SUPERSCRIPT THREE}": "^3",
    }
)
REWRITES = (
    # The parser takes "1\,000" and "2(3)" for mixed numbers, and adds their parts.
    (r"(?<=\d)(?:\\[,;: ]| )+(?=\d{3}(?!\d))", ""),
    (r"((?<![\w^.])\d+|\))\s*(?=(?:\\left)?\(\s*[\d\\]|\\[dt]?binom)", r"\1\\cdot "),
    (r"^(-?\d+) (\d+)/(\d+)$", r"\1\\frac{\2}{\3}"),
    # A unit that is not marked as text.
    (
        r"(?<=[\d}])(?: |\\[,; ])+([ckm]m|[km]g|ml|ft|mph|km/h|m/s|[a-z]{4,})(\^\{?\d\}?)?$",
        r"\\text{\1}\2",
    ),
    (r"\\sqrt\[([3579])\]\{-(\d+)\}", r"(-\\sqrt[\1]{\2})"),  # sympy would take the complex root
    (r"\\sqrt\s*(\d+)", r"\\sqrt{\1}"),
    (
        r"\\(?:Delta|Theta|Lambda|Sigma|Phi|Omega)(?![a-zA-Z_])",
        r"\g<0>_{U}",
    ),  # or it drops their case
    # It takes the backslash alone for an argument that has no braces, as in \frac\pi2.
    (rf"(\\(?:[dt]?frac|sqrt))\s*({GREEK})\s*", r"\1{\2}"),
    (rf"(\\[dt]?frac\s*(?:\w|\{{[^{{}}]*\}}))\s*({GREEK})", r"\1{\2}"),
    (r"(\\[dt]?binom)\s*(\w)", r"\1{\2}"),
    (r"(\\[dt]?binom\s*\{[^{}]*\})\s*(\w)", r"\1{\2}"),
    (rf"{TEXT}\{{\s*([ie])\s*\}}", r" \1"),
)
UNIT = re.compile(rf"(?<=[^\s=,(])(?:\s|\\[,;: ])*(?:{TEXT}\{{[^{{}}]*\}}(?:\^\{{?\d\}}?)?\s*)+$")
# Beside an answer that has a unit, these are units and not variables.
SHORT_UNIT = re.compile(r"(?<=\d) ?([ckm]?m|[km]?g|m?[lL]|s|h|min|in)(\^\{?\d\}?)?$")
DEGREES = re.compile(r"\^\s*\{?\\circ\}?$")
WORDS = re.compile(rf"(?:{TEXT}\{{)?\s*([a-zA-Z]{{3,}}(?: [a-zA-Z]+)*)\s*\}}?")
SCALES = {"hundred": 2, "thousand": 3, "million": 6, "billion": 9, "trillion": 12}
# For each dimension, the spellings of its units and their sizes.
MEASURES = {
    "length": {
        "mm millimeter millimetre": "0.001",
        "cm centimeter centimetre": "0.01",
        "m meter metre": "1",
        "km kilometer kilometre": "1000",
        "in inch inches": "0.0254",
        "ft foot feet": "0.3048",
        "yd yard": "0.9144",
        "mi mile": "1609.344",
    },
    "mass": {
        "mg milligram": "0.001",
        "g gram": "1",
        "kg kilogram": "1000",
        "oz ounce": "28.349523125",
        "lb pound": "453.59237",
    },
    "time": {
        "ms millisecond": "0.001",
        "s sec second": "1",
        "min minute": "60",
        "h hr hour": "3600",
        "day": "86400",
        "week": "604800",
    },
    "calendar": {"month": "1", "yr year": "12"},
    "capacity": {
        "ml milliliter millilitre": "0.001",
        "l liter litre": "1",
        "gal gallon": "3.785411784",
    },
    "angle": {"deg degree": "pi/180", "rad radian": "1"},
    "money": {"cent": "0.01", "dollar": "1"},
    "energy": {"j joule": "1", "kj kilojoule": "1000"},
    "power": {"w watt": "1", "kw kilowatt": "1000"},
    "force": {"n newton": "1", "kn kilonewton": "1000"},
}
UNIT_WORD = re.compile(r"[a-z]+|/|\d")
POWERS = {"square": 2, "sq": 2, "squared": 2, "cubic": 3, "cubed": 3, "2": 2, "3": 3}
REPEATING = re.compile(r"(\d*)\.(\d*)\\(?:overline|bar)\s*\{(\d+)\}")
# These would be dropped like units, and yet tell two answers apart.
QUALIFIER = re.compile(r"\b[ap](?=\.?m\b)|(?<=\d_)\{?\d+", re.IGNORECASE)

PERCENT = sympy.UnevaluatedExpr(sympy.Rational(1, 100))
UNITS = {
    name: sympy.sympify(size, rational=True) * sympy.Symbol(dimension, positive=True)
    for dimension, sizes in MEASURES.items()
    for names, size in sizes.items()
    for name in names.split()
}
UNITS["mph"] = UNITS["mi"] / UNITS["h"]
library_numeric_eq = grader.sympy_numeric_eq
library_solve_and_compare = grader.sympy_solve_and_compare


@contextlib.contextmanager
def giving_up() -> Iterator[None]:
    """Passes over what an odd answer raises, but not over a fault of the installation."""
    try:
        yield
    except (ImportError, MemoryError, OSError):
        raise
    except Exception:
        pass


def repeating_as_fraction(decimal: re.Match[str]) -> str:
    whole, fixed, period = decimal.groups()
    numerator = int(whole + fixed + period) - int(whole + fixed or 0)
    return rf"\frac{{{numerator}}}{{{'9' * len(period)}{'0' * len(fixed)}}}"


def unit_of(text: str) -> Any:
    """Returns a unit as a multiple of its dimensions, or None if it is not known."""
    factors: list[Any] = []
    power = 1
    for word in UNIT_WORD.findall(re.sub(r"\\[a-z]+", " ", text).lower()):
        unit = UNITS.get(word, UNITS.get(word.removesuffix("s")))
        if unit is not None:
            factors.append(unit**power)
            power = 1
        elif word in ("/", "per"):
            power = -1
        elif word in ("square", "sq", "cubic"):
            power *= POWERS[word]
        elif word in POWERS and factors:
            factors[-1] **= POWERS[word]
        else:
            return None
    return sympy.Mul(*factors) if factors else None


def measured(answer: str) -> tuple[str, Any]:
    """Returns an answer as the parser needs it, and apart from it its unit or None."""
    latex = REPEATING.sub(repeating_as_fraction, answer.translate(SIGNS))
    for pattern, replacement in REWRITES:
        latex = re.sub(pattern, replacement, latex)
    unit = None
    if not re.match(TEXT, latex) and (trailing := UNIT.search(latex)):
        latex, unit = latex[: trailing.start()], unit_of(trailing[0])
        for scale, zeros in SCALES.items():
            if re.search(rf"\b{scale}\b", trailing[0]):
                latex += rf"\cdot 10^{{{zeros}}}"
    elif DEGREES.search(latex):
        unit = UNITS["degree"]
    return str(normalize_latex(latex, NORMALIZATION)), unit


def parsed(latex: str) -> Any:
    """Returns a sympy object, or None."""
    with giving_up():
        value = latex2sympy(
            latex, is_real=True, normalization_config=None, conversion_config=CONVERSION
        )
        # To the library, any two true equations of numbers are the same.
        if grader.is_equation(value) and not value.free_symbols:
            value = grader.take_last_relation(value).rhs
        # One value in two forms is no list.
        if isinstance(value, sympy.FiniteSet) and len(value.args) == 2 and "\\{" not in latex:
            first, second = value.args
            if isinstance(first, sympy.Expr) and same_number(first, second, 0, 0):
                value = second
        # It also compares a lone symbol only by name, so 2x/2 must become one first.
        if isinstance(value, sympy.Expr) and not value.has(PERCENT):
            return value.doit() if value.doit().is_Symbol else value
        return value
    return None


def same_number(a: Any, b: Any, float_rounding: int, numeric_precision: int) -> bool:
    """Replaces the library's test, to which all small numbers are equal.

    That one rounds decimals to six places, and drops any difference under about 1e-16.
    """
    if not isinstance(a, sympy.Expr) or not isinstance(b, sympy.Expr) or a.is_Matrix:
        return bool(library_numeric_eq(a, b, float_rounding, numeric_precision))
    if a.has(PERCENT) != b.has(PERCENT):  # 10% may be given as 10, or as 0.1.
        bare_a, bare_b = (x.xreplace({PERCENT: 1}) for x in (a, b))
        if same_number(bare_a, bare_b, float_rounding, numeric_precision):
            return True
    imaginary = {sympy.Symbol("i", real=True): sympy.I}
    a, b = (sympy.sympify(x.xreplace(imaginary)).doit() for x in (a, b))
    if a == b:
        return True
    if not (a.is_number and b.is_number):
        return False
    difference = (a - b).evalf(maxn=MOST_DIGITS)
    if not difference.is_finite:
        return False
    if a.has(sympy.Float) or b.has(sympy.Float):
        return bool(abs(difference) <= min(ABSOLUTE_TOLERANCE, RELATIVE_TOLERANCE * abs(a.evalf())))
    # A Float that has no significant digit is not comparable.
    return all(part == 0 or not part.is_comparable for part in difference.as_real_imag())


def same_solutions(gold: Any, given: Any, float_rounding: int, numeric_precision: int) -> bool:
    """Replaces the library's test, which fails on inequalities and on having no solution."""
    ratio = sympy.simplify((gold.lhs - gold.rhs) / (given.lhs - given.rhs))
    if isinstance(gold, sympy.Eq) and isinstance(given, sympy.Eq):
        if ratio.is_number and ratio.is_nonzero:
            return True
        return bool(sympy.solve(gold, gold.free_symbols)) and bool(
            library_solve_and_compare(gold, given, float_rounding, numeric_precision)
        )
    if len(gold.free_symbols) == 1 and gold.free_symbols == given.free_symbols:
        return bool(gold.as_set() == given.as_set())
    return bool(
        ratio.is_number
        and ratio.is_nonzero
        and type(gold) is type(given if ratio > 0 else given.reversed)
    )


def is_word(letters: re.Match[str]) -> bool:
    """Tells a word from a product of variables."""
    text = letters[1]
    return (
        letters[0] != text
        or text.istitle()
        or (len(text) > 3 and bool(set(text[1:]) & set("aeiou")))
    )


def accepts(gold: str, given: str) -> bool:
    """Tells whether an answer is right, were the other its gold."""
    qualifiers = [[q.lower().strip("{") for q in QUALIFIER.findall(a)] for a in (gold, given)]
    if all(qualifiers) and qualifiers[0] != qualifiers[1]:
        return False
    words = [WORDS.fullmatch(answer) for answer in (gold, given)]
    # As products of their letters, "east" and "seat" would be equal. "abc" and "cba" are.
    if words[0] and words[1] and (is_word(words[0]) or is_word(words[1])):
        return words[0][1].lower() == words[1][1].lower()
    if {answer.removeprefix("\\left")[:2].rstrip("-0123456789 ") for answer in (gold, given)} == {
        "(",
        "\\{",
    }:
        return False  # The library lets a set pass for a pair.
    with giving_up():
        if any(measured(answer)[1] is not None for answer in (gold, given)):
            gold, given = (SHORT_UNIT.sub(r"\\text{\1}\2", answer) for answer in (gold, given))
        (gold, gold_unit), (given, given_unit) = measured(gold), measured(given)
        converts = gold_unit is not None and given_unit is not None and gold_unit != given_unit
        if gold and gold == given and not converts:
            return True
        a, b = parsed(gold), parsed(given)
        if a is None or b is None:
            return False
        if converts:
            ratio = given_unit / gold_unit
            return bool(ratio.is_number) and same_number(a, b * ratio, 0, 0)
        return bool(
            verify(a, b, allow_set_relation_comp=True, timeout_seconds=None, raise_on_error=True)
        )
    return False


def work_out(answer: str) -> None:
    """Does the work that any comparison of this answer may take."""

    def visit(value: Any) -> None:
        if isinstance(value, sympy.MatrixBase):
            for entry in value:
                visit(entry)
        elif isinstance(value, sympy.Expr):
            sympy.simplify(value.doit()).evalf()
        elif value is not None:
            for part in value.args:
                visit(part)

    with giving_up():
        visit(parsed(measured(answer)[0]))


def warm() -> None:
    """Fills the parser's tables and does sympy's late imports, for every child to inherit."""
    for gold, given in (
        (r"\frac{\sqrt3}{2}", r"\sqrt{3}/2"),
        (r"(x+1)^2 - 2\pi", r"x^{2} + 2x + 1 - 2\pi"),
        (r"\left(-\frac{1}{2}, 3\right]", r"-0.5 < x \le 3"),
        (r"y = 2\sin x", r"2\sin(x)"),
        (r"(3, 2), (1, 0)", r"(1, 0), (3, 2)"),
    ):
        if not accepts(gold, given):
            raise RuntimeError(f"Math-Verify does not find {gold} equal to {given}")
    work_out(r"1 + \sqrt{2}\cos(1) + 3i")


logging.disable()  # The library warns that it has no timeout.
grader.sympy_numeric_eq = same_number
grader.sympy_solve_and_compare = same_solutions
