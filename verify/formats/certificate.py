"""The threshold certificate, format version 1. docs/reference/certificates.md describes it."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple

from verify.formats.cell import CELL_KEYS, Cell, cell_from_json, cell_to_json, odd_field
from verify.formats.documents import (
    StrPath,
    expect_format,
    fraction_field,
    items,
    members,
    write_document,
)
from verify.formats.errors import InputError

FORMAT = "smart-rule-verify/threshold"
VERSION = 1
BOUNDS = ("concave", "empty", "certain", "one-sided", "window")
MIN_PRECISION, MAX_PRECISION = 64, 4096
MAX_BLOCKS = 2000
MAX_PIECES = 20_000
MAX_COST = 2**32  # blocks and pieces, times the square of the precision


class Piece(NamedTuple):
    """The range u <= p <= v, and the point x at which tangents are taken."""

    u: Fraction
    v: Fraction
    x: Fraction


class Block(NamedTuple):
    """Every odd N from `first` to `last` (None: no end), under one bound on S."""

    first: int
    last: int | None
    bound: str
    peak: Fraction | None = None
    pieces: tuple[Piece, ...] = ()


class Witness(NamedTuple):
    """The inequality fails at p, as the chord from 0 to r shows. A bracket has no r."""

    p: Fraction
    r: Fraction | None


@dataclass(frozen=True)
class Certificate(Cell):
    """A cell together with its proof, which `verify.check` replays."""

    precision: int = field(repr=False)
    blocks: tuple[Block, ...] = field(repr=False)
    witness: Witness | None = field(repr=False)

    def save(self, path: StrPath) -> None:
        """Write the certificate to a JSON file, atomically."""
        write_document(Path(path), certificate_to_json(self))


def claim(certificate: Certificate) -> Cell:
    """What the certificate says, without its proof."""
    c = certificate
    return Cell(c.lemma, c.n, c.t, c.lower, c.threshold)


def certificate_to_json(certificate: Certificate) -> dict[str, Any]:
    witness = certificate.witness
    return {
        "format": FORMAT,
        "version": VERSION,
        **cell_to_json(certificate),
        "precision": certificate.precision,
        "blocks": [
            {
                "first": str(block.first),
                "last": _text(block.last),
                "bound": block.bound,
                "peak": _text(block.peak),
                "pieces": [{"u": str(u), "v": str(v), "x": str(x)} for u, v, x in block.pieces],
            }
            for block in certificate.blocks
        ],
        "witness": None if witness is None else {"p": str(witness.p), "r": _text(witness.r)},
    }


def _text(number: int | Fraction | None) -> str | None:
    return None if number is None else str(number)


def certificate_from_json(document: object) -> Certificate:
    """Read a certificate's shape and limits. Whether it proves anything is the checker's job."""
    expect_format(document, FORMAT, VERSION)
    keys = ("format", "version", *CELL_KEYS, "precision", "blocks", "witness")
    fields = members(document, keys, "the certificate")
    cell = cell_from_json(fields)
    precision = fields["precision"]
    if type(precision) is not int or not MIN_PRECISION <= precision <= MAX_PRECISION:
        raise InputError(f"precision must be from {MIN_PRECISION} to {MAX_PRECISION} bits")
    blocks = tuple(
        _block(block, f"block {i}")
        for i, block in enumerate(items(fields["blocks"], "blocks", MAX_BLOCKS), 1)
    )
    pieces = sum(len(block.pieces) for block in blocks)
    if pieces > MAX_PIECES:
        raise InputError(f"a certificate may have at most {MAX_PIECES} pieces in all")
    if (len(blocks) + pieces) * precision**2 > MAX_COST:
        most = MAX_COST // precision**2
        raise InputError(f"at {precision} bits, blocks and pieces are limited to {most} in all")
    witness = None if fields["witness"] is None else _witness(fields["witness"])
    return Certificate(
        cell.lemma, cell.n, cell.t, cell.lower, cell.threshold, precision, blocks, witness
    )


def _block(value: object, name: str) -> Block:
    fields = members(value, Block._fields, name)
    if fields["bound"] not in BOUNDS:
        raise InputError(f"{name}: bound must be one of {', '.join(BOUNDS)}")
    pieces = items(fields["pieces"], f"{name}: pieces", MAX_PIECES)
    return Block(
        odd_field(fields["first"], f"{name}: first"),
        None if fields["last"] is None else odd_field(fields["last"], f"{name}: last"),
        fields["bound"],
        None if fields["peak"] is None else fraction_field(fields["peak"], f"{name}: peak"),
        tuple(_piece(piece, f"{name}: piece {i}") for i, piece in enumerate(pieces, 1)),
    )


def _piece(value: object, name: str) -> Piece:
    fields = members(value, Piece._fields, name)
    return Piece(*(fraction_field(fields[key], f"{name}: {key}") for key in Piece._fields))


def _witness(value: object) -> Witness:
    fields = members(value, Witness._fields, "the witness")
    r = None if fields["r"] is None else fraction_field(fields["r"], "witness: r")
    return Witness(fraction_field(fields["p"], "witness: p"), r)
