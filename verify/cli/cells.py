"""The arguments and the wording that commands about N(n,t) share."""

import re
from argparse import ArgumentParser
from fractions import Fraction

from verify.formats.cell import LEMMAS, Cell, cell_arguments

_LIKE_A_CELL = re.compile(r"n\s*\(|lemma-?\d+-n\d+-t\d+[_/]|lemma\d+-n\d+(-t[\d.]*)?$")
_CELL_ID = re.compile(r"lemma-?(?P<lemma>\d)-n(?P<n>\d+)-t(?P<t>[\d_/.]+)")
_CELL_CALL = re.compile(r"n\s*\((?P<n>[^,]+),(?P<t>[^,]+)\)")


def looks_like_cell(word: str) -> bool:
    return _LIKE_A_CELL.match(word.lower()) is not None


def named_cell(word: str, lemma: int = 9) -> tuple[int, Fraction, int] | None:
    """The (n, t, lemma) of an id such as lemma8-n5-t1_4, or of N(5,1/4) in the given lemma."""
    word = word.strip().lower()
    if match := _CELL_ID.fullmatch(word) or _CELL_CALL.fullmatch(word):
        lemma = int(match.groupdict().get("lemma", lemma))
        return cell_arguments(match["n"], match["t"].replace("_", "/"), lemma)
    return None


def add_cell(parser: ArgumentParser) -> None:
    parser.add_argument("n", metavar="N", help="n, the odd size of the earlier vote")
    parser.add_argument("t", metavar="T", help="t, a rational such as 1/20, 0.05 or 5e-2")


def add_lemma(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--lemma", type=int, choices=LEMMAS, default=9, help="the paper's lemma (default: 9)"
    )


def unfinished(cell: Cell) -> bool:
    """Whether the search stopped at its work limit. Past 300 digits a bracket is the answer."""
    return isinstance(cell.threshold, int) and not cell.exact


def describe(cell: Cell) -> str:
    if cell.exact:
        return str(cell)
    cause = "the search reached its work limit" if unfinished(cell) else "too long to write out"
    return f"{cell}\nNot exact ({cause}). The upper bound is sufficient."
