"""The claim certificate, format version 1. docs/proofs/claims.md describes it."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, NamedTuple, NoReturn, TypeVar

from verify.formats.documents import StrPath, expect_format, items, members, write_document
from verify.formats.errors import InputError
from verify.formats.notation import short_repr, written

T = TypeVar("T")

FORMAT = "smart-rule-verify/claim"
VERSION = 1
MAX_COEFFICIENT_DIGITS = 40_000
MAX_PEAK_DIGITS = 300
MAX_ITEMS = 10_000
MAX_COEFFICIENTS = 2001
MAX_DEPTH = 3
MAX_ORDER = 16
MIN_PRECISION, MAX_PRECISION = 64, 4096
FIELDS_OF_METHOD = {
    "exact": ("factors",),
    "taylor": ("pieces",),
    "square": ("parts",),
    "envelope": ("peaks", "parts"),
}


class Factor(NamedTuple):
    """A polynomial, points that cut the range so that its roots can be counted, and those roots."""

    coefficients: tuple[int, ...]
    grid: tuple[Fraction, ...]
    roots: tuple[tuple[Fraction, Fraction], ...]


class TaylorPiece(NamedTuple):
    u: Fraction
    v: Fraction
    centre: Fraction
    order: int
    precision: int


class Peak(NamedTuple):
    """Points either side of the maximum of L(p,n)/p, and bounds on that maximum."""

    before: Fraction
    after: Fraction
    least: Fraction
    most: Fraction


class Proof(NamedTuple):
    """One goal's proof. Its method says which of the other fields it uses."""

    method: str
    factors: tuple[Factor, ...] = ()
    pieces: tuple[TaylorPiece, ...] = ()
    peaks: tuple[Peak, ...] = ()
    parts: tuple["Proof", ...] = ()


@dataclass(frozen=True)
class ClaimCertificate:
    """A proof that `claim` is defined and true for a <= p <= b, which `verify.check` replays."""

    claim: str
    a: Fraction
    b: Fraction
    proofs: tuple[Proof, ...] = field(repr=False)

    __repr__ = short_repr

    def save(self, path: StrPath) -> None:
        """Write the certificate to a JSON file, atomically."""
        write_document(Path(path), claim_to_json(self))

    def __bool__(self) -> NoReturn:
        raise TypeError("a certificate has no truth value: replay it with verify.check")

    def __str__(self) -> str:
        return stated(self.claim, self.a, self.b)


def stated(claim: str, a: Fraction, b: Fraction) -> str:
    return f"{' '.join(claim.split())} on [{written(a)}, {written(b)}]"


def claim_to_json(c: ClaimCertificate) -> dict[str, Any]:
    head = {"format": FORMAT, "version": VERSION, "claim": c.claim}
    return {**head, "on": [written(c.a), written(c.b)], "proofs": _plain(c.proofs)}


def _plain(value: Any) -> Any:
    if isinstance(value, Proof):
        keys = FIELDS_OF_METHOD.get(value.method, ())
        return {"method": value.method, **{key: _plain(getattr(value, key)) for key in keys}}
    if isinstance(value, Factor | TaylorPiece | Peak):
        counts = ("order", "precision")
        return {key: x if key in counts else _plain(x) for key, x in value._asdict().items()}
    return [_plain(x) for x in value] if isinstance(value, tuple | list) else written(value)


def claim_from_json(document: object) -> ClaimCertificate:
    """Read a certificate's shape and limits. Whether it proves anything is the checker's job."""
    expect_format(document, FORMAT, VERSION)
    fields = members(document, ("format", "version", "claim", "on", "proofs"), "the certificate")
    if not isinstance(fields["claim"], str):
        raise InputError("claim must be a string")
    proofs = _each(fields["proofs"], "proofs", lambda x: _proof(x, 1))
    return ClaimCertificate(fields["claim"], *_pair(fields["on"]), proofs)


def _proof(value: object, depth: int) -> Proof:
    method = value.get("method") if isinstance(value, dict) else None
    if not (isinstance(method, str) and method in FIELDS_OF_METHOD):
        raise InputError(f"a proof's method must be one of {', '.join(FIELDS_OF_METHOD)}")
    if depth > MAX_DEPTH:
        raise InputError(f"proofs are nested past the limit of {MAX_DEPTH}")
    fields = members(value, ("method", *FIELDS_OF_METHOD[method]), "a proof")
    return Proof(
        method,
        _each(fields.get("factors", []), "factors", _factor),
        _each(fields.get("pieces", []), "pieces", _piece),
        _each(fields.get("peaks", []), "peaks", _peak),
        _each(fields.get("parts", []), "parts", lambda x: _proof(x, depth + 1)),
    )


def _factor(value: object) -> Factor:
    fields = members(value, Factor._fields, "a factor")
    coefficients = _each(fields["coefficients"], "coefficients", _rational)
    if len(coefficients) > MAX_COEFFICIENTS or any(c.denominator != 1 for c in coefficients):
        raise InputError(f"a factor's coefficients must be at most {MAX_COEFFICIENTS} integers")
    grid, roots = _each(fields["grid"], "grid", _rational), _each(fields["roots"], "roots", _pair)
    return Factor(tuple(map(int, coefficients)), grid, roots)


def _piece(value: object) -> TaylorPiece:
    fields = members(value, TaylorPiece._fields, "a piece")
    for key, least, most in (("order", 0, MAX_ORDER), ("precision", MIN_PRECISION, MAX_PRECISION)):
        if type(fields[key]) is not int or not least <= fields[key] <= most:
            raise InputError(f"a piece's {key} must be an integer from {least} to {most}")
    u, v, centre = (_rational(fields[key]) for key in ("u", "v", "centre"))
    return TaylorPiece(u, v, centre, fields["order"], fields["precision"])


def _peak(value: object) -> Peak:
    fields = members(value, Peak._fields, "a peak")
    return Peak(*(_rational(fields[key], MAX_PEAK_DIGITS) for key in Peak._fields))


def _each(value: object, name: str, read: Callable[[object], T]) -> tuple[T, ...]:
    return tuple(map(read, items(value, name, MAX_ITEMS)))


def _pair(value: object) -> tuple[Fraction, Fraction]:
    if not (isinstance(value, list) and len(value) == 2):
        raise InputError("a range or a bracket must be a list of two rationals")
    return _rational(value[0]), _rational(value[1])


def _rational(value: object, digits: int = MAX_COEFFICIENT_DIGITS) -> Fraction:
    natural = rf"[1-9][0-9]{{0,{digits - 1}}}"
    if not (isinstance(value, str) and re.fullmatch(rf"0|-?{natural}(/{natural})?", value)):
        raise InputError(f'a rational must be a string such as "-1/20", of {digits} digits at most')
    top, _, bottom = value.partition("/")
    return Fraction(int(Decimal(top)), int(Decimal(bottom or 1)))
