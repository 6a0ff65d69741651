"""Versioned JSON documents: strict reading of their fields."""

import json
import os
import re
import reprlib
from collections.abc import Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any, TypeAlias

from verify.formats.errors import InputError
from verify.formats.numbers import MAX_DIGITS
from verify.formats.saving import write_bytes

StrPath: TypeAlias = str | os.PathLike[str]

MAX_BYTES = 64 * 2**20
MAX_VALUES = 2**23  # Weighted by their room in memory, which is far more than in the file.
_NATURAL = rf"[1-9][0-9]{{0,{MAX_DIGITS - 1}}}"


def read_document(path: Path) -> object:
    """Parse a JSON file. An OSError passes through; bad content is an InputError."""
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    _expect_small(content, "the file")
    try:
        return json.loads(content, object_pairs_hook=_without_repeats)
    except RecursionError:
        raise InputError("the JSON is nested too deeply") from None
    except ValueError as error:
        raise InputError(f"not complete, valid JSON: {error}") from None


def write_document(path: Path, document: object) -> None:
    """Save as JSON, unless `read_document` would refuse the result."""
    content = (json.dumps(document, indent=1) + "\n").encode()
    _expect_small(content, f"cannot write {path}: it")
    write_bytes(path, content)


def _expect_small(content: bytes, name: str) -> None:
    if len(content) > MAX_BYTES:
        raise InputError(f"{name} is larger than the limit of {MAX_BYTES // 2**20} MiB")
    if content.count(b",") + 2 * content.count(b"[") + 6 * content.count(b"{") > MAX_VALUES:
        raise InputError(f"{name} has too many values, lists and objects")


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    # Parsers disagree on which of two equal keys wins, so the file would make two claims.
    members = dict(pairs)
    if len(members) < len(pairs):
        raise InputError("an object repeats a key")
    return members


def expect_format(document: object, name: str, version: int) -> None:
    """Refuse a document of another kind, or of a version that this release cannot read."""
    if not isinstance(document, dict) or document.get("format") != name:
        raise InputError(f'not a file of the format "{name}"')
    found = document.get("version")
    if type(found) is not int or found != version:
        raise InputError(
            f"format version {reprlib.repr(found)} is unknown to this release, which reads "
            f"version {version}"
        )


def members(value: object, keys: Sequence[str], name: str) -> dict[str, Any]:
    """An object with exactly these keys: an unknown one could pass for part of the claim."""
    if not isinstance(value, dict):
        raise InputError(f"{name} must be a JSON object")
    if missing := [key for key in keys if key not in value]:
        raise InputError(f'{name} lacks the key "{missing[0]}"')
    if unknown := [key for key in value if key not in keys]:
        raise InputError(f"{name} has the unknown key {reprlib.repr(unknown[0])}")
    return value


def items(value: object, name: str, limit: int) -> list[Any]:
    """A list of at most `limit` entries."""
    if not isinstance(value, list) or len(value) > limit:
        raise InputError(f"{name} must be a list of at most {limit} entries")
    return value


def natural_field(value: object, name: str) -> int:
    """A positive integer, written as a string of digits."""
    if not (isinstance(value, str) and re.fullmatch(_NATURAL, value)):
        raise InputError(f'{name} must be a string of at most {MAX_DIGITS} digits, such as "81"')
    return int(value)


def fraction_field(value: object, name: str) -> Fraction:
    """A rational that is not negative, written as "0", "1" or "1/20"."""
    if not (isinstance(value, str) and re.fullmatch(rf"0|{_NATURAL}(/{_NATURAL})?", value)):
        raise InputError(
            f'{name} must be a string such as "1/20", with at most {MAX_DIGITS} digits a side'
        )
    return Fraction(value)
