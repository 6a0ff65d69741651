"""The claim certificate, format versions 1 and 2 (docs/reference/claim-format.md)."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn, TypeVar

from verify.formats.documents import StrPath, expect_format, items, members, write_document
from verify.formats.errors import InputError
from verify.formats.notation import short_repr, written

T = TypeVar("T")

FORMAT = "smart-rule-verify/claim"
VERSION = 2
MAX_COEFFICIENT_DIGITS = 40_000
MAX_PEAK_DIGITS = 300
MAX_ITEMS, MAX_ROWS = 10_000, 10**6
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
    """One goal's proof in version 1. Its method says which of the other fields it uses."""

    method: str
    factors: tuple[Factor, ...] = ()
    pieces: tuple[TaylorPiece, ...] = ()
    peaks: tuple[Peak, ...] = ()
    parts: tuple["Proof", ...] = ()


class Tables(NamedTuple):
    """A proof's terms and steps in version 2, as plain lists. The checker's language reads them."""

    terms: list[Any]
    steps: list[Any]


@dataclass(frozen=True)
class ClaimCertificate:
    """A proof of `claim`, or its refutation, as `verdict` says. `verify.check` replays it.

    `a` and `b` are the range of a claim that has no `for`, or None.
    """

    claim: str
    a: Fraction | None
    b: Fraction | None
    proofs: tuple[Proof, ...] = field(repr=False)
    tables: Tables | None = field(default=None, repr=False)
    verdict: Literal["proved", "refuted"] = "proved"

    __repr__ = short_repr

    @property
    def on(self) -> tuple[Fraction, Fraction] | None:
        return None if self.a is None or self.b is None else (self.a, self.b)

    def save(self, path: StrPath) -> None:
        """Write the certificate to a JSON file, atomically."""
        write_document(Path(path), claim_to_json(self), indent=None if self.tables else 1)

    def __bool__(self) -> NoReturn:
        raise TypeError("a certificate has no truth value: replay it with verify.check")

    def __str__(self) -> str:
        return stated(self.claim, self.a, self.b)


def stated(claim: str, a: Fraction | None, b: Fraction | None) -> str:
    where = "" if a is None or b is None else f" on [{written(a)}, {written(b)}]"
    return " ".join(claim.split()) + where


def claim_to_json(c: ClaimCertificate) -> dict[str, Any]:
    on = c.on and [written(end) for end in c.on]
    head = {"format": FORMAT, "version": VERSION, "claim": c.claim, "on": on}
    if c.tables is None and c.verdict == "proved":
        return {**head, "version": 1, "proofs": _plain(c.proofs)}
    return {**head, "verdict": c.verdict, **(c.tables or Tables([], []))._asdict()}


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
    expect_format(document, FORMAT, 1, VERSION)
    first = isinstance(document, dict) and document["version"] == 1
    body = ("proofs",) if first else ("verdict", *Tables._fields)
    fields = members(document, ("format", "version", "claim", "on", *body), "the certificate")
    if not isinstance(claim := fields["claim"], str):
        raise InputError("claim must be a string")
    if first:
        proofs = _each(fields["proofs"], "proofs", lambda x: _proof(x, 1))
        return ClaimCertificate(claim, *_pair(fields["on"]), proofs)
    if fields["verdict"] not in ("proved", "refuted"):
        raise InputError("verdict must be proved or refuted")
    a, b = (None, None) if fields["on"] is None else _pair(fields["on"])
    tables = Tables(*(items(fields[key], key, MAX_ROWS) for key in Tables._fields))
    return ClaimCertificate(claim, a, b, (), tables, fields["verdict"])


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
    coefficients = _each(fields["coefficients"], "coefficients", rational_text)
    if len(coefficients) > MAX_COEFFICIENTS or any(c.denominator != 1 for c in coefficients):
        raise InputError(f"a factor's coefficients must be at most {MAX_COEFFICIENTS} integers")
    grid, roots = (
        _each(fields["grid"], "grid", rational_text),
        _each(fields["roots"], "roots", _pair),
    )
    return Factor(tuple(map(int, coefficients)), grid, roots)


def _piece(value: object) -> TaylorPiece:
    fields = members(value, TaylorPiece._fields, "a piece")
    for key, least, most in (("order", 0, MAX_ORDER), ("precision", MIN_PRECISION, MAX_PRECISION)):
        if type(fields[key]) is not int or not least <= fields[key] <= most:
            raise InputError(f"a piece's {key} must be an integer from {least} to {most}")
    u, v, centre = (rational_text(fields[key]) for key in ("u", "v", "centre"))
    return TaylorPiece(u, v, centre, fields["order"], fields["precision"])


def _peak(value: object) -> Peak:
    fields = members(value, Peak._fields, "a peak")
    return Peak(*(rational_text(fields[key], MAX_PEAK_DIGITS) for key in Peak._fields))


def _each(value: object, name: str, read: Callable[[object], T]) -> tuple[T, ...]:
    return tuple(map(read, items(value, name, MAX_ITEMS)))


def _pair(value: object) -> tuple[Fraction, Fraction]:
    if not (isinstance(value, list) and len(value) == 2):
        raise InputError("a range or a bracket must be a list of two rationals")
    return rational_text(value[0]), rational_text(value[1])


def rational_text(value: object, digits: int = MAX_COEFFICIENT_DIGITS) -> Fraction:
    natural = rf"[1-9][0-9]{{0,{digits - 1}}}"
    if not (isinstance(value, str) and re.fullmatch(rf"0|-?{natural}(/{natural})?", value)):
        raise InputError(f'a rational must be a string such as "-1/20", of {digits} digits at most')
    top, _, bottom = value.partition("/")
    return Fraction(int(Decimal(top)), int(Decimal(bottom or 1)))
