"""Files that break the format or its limits are refused before any arithmetic."""

import json

import pytest
from checker.forgeries import FROZEN

from verify import check
from verify.checker import files

TEXT = (FROZEN / "lemma9-n5-t1_20.json").read_text()
BLOCK = json.loads(TEXT)["blocks"][0]
PIECE = BLOCK["pieces"][0]


@pytest.fixture
def reason(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "replay", lambda _: pytest.fail("the replay was started"))

    def of(text):
        (tmp_path / "cell.json").write_text(text)
        (rejection,) = check(tmp_path / "cell.json").rejected
        assert len(rejection.reason) < 200
        return rejection.reason

    return of


EDITS = [
    ("format", "other", "not a file of the format"),
    ("version", 2, "version 2 is unknown"),
    ("version", True, "is unknown"),
    ("comment", "proved", "unknown key"),
    ("lemma", 7, "lemma must be"),
    ("lemma", 9.0, "lemma must be"),
    ("n", "6", "use n = 5"),
    ("n", 5, "n must be a string"),
    ("n", "1000000003", "from 1 to 1000000001"),
    ("t", "1/2", "out of range"),
    ("t", 0.05, "t must be a string"),
    ("t", "0.05", "t must be a string"),
    ("t", "1/0", "t must be a string"),
    ("t", "nan", "t must be a string"),
    ("t", f"1/{10**101}", "limited to 10^100"),
    ("threshold", "80", "threshold must be odd"),
    ("threshold", "81\n", "threshold must be a string"),
    ("threshold", "NaN", "threshold must be a string"),
    ("threshold", "1" * 1001, "at most 1000 digits"),
    ("threshold", "1e+99", "threshold must be a string"),
    ("threshold", "1e+" + "9" * 16, "threshold must be a string"),
    ("threshold", "1e+400", "both be integers"),
    ("lower", "79", "exact must be"),
    ("exact", False, "exact must be"),
    ("exact", 1, "exact must be"),
    ("precision", 63, "precision must be from 64 to 4096"),
    ("precision", 10**12, "precision must be from 64 to 4096"),
    ("precision", float("nan"), "precision must be"),
    ("blocks", None, "blocks must be a list"),
    ("blocks", [BLOCK] * 2001, "at most 2000 entries"),
    ("blocks", [{**BLOCK, "pieces": [PIECE] * 10_001}] * 2, "at most 20000 pieces in all"),
    ("blocks.1", [], "block 2 must be a JSON object"),
    ("blocks.1.last", "84", "block 2: last must be odd"),
    ("blocks.1.last", float("inf"), "block 2: last must be a string"),
    ("blocks.1.bound", "trusted", "block 2: bound must be one of"),
    ("blocks.1.peak", "nan", "block 2: peak must be a string"),
    ("blocks.1.pieces", [PIECE] * 20_001, "block 2: pieces must be a list of at most 20000"),
    ("blocks.1.pieces.0", {"u": "0", "v": "1/9"}, 'block 2: piece 1 lacks the key "x"'),
    ("blocks.1.pieces.0.v", float("nan"), "block 2: piece 1: v must be a string"),
    ("blocks.1.pieces.0.x", "1/" + "9" * 1001, "block 2: piece 1: x must be a string"),
    ("witness", [], "the witness must be a JSON object"),
    ("witness.p", "nan", "witness: p must be a string"),
    ("witness.r", "-1/4", "witness: r must be a string"),
]


@pytest.mark.parametrize(("place", "value", "cause"), EDITS, ids=[edit[0] for edit in EDITS])
def test_a_malformed_or_oversized_field_is_named(reason, place, value, cause):
    document = parent = json.loads(TEXT)
    *path, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in path:
        parent = parent[key]
    parent[last] = value
    assert cause in reason(json.dumps(document))


@pytest.mark.parametrize("key", list(json.loads(TEXT)))
def test_no_key_is_optional(reason, key):
    document = json.loads(TEXT)
    del document[key]
    assert key in reason(json.dumps(document))


def test_a_truncated_file_is_refused_wherever_it_ends(reason):
    for length in [*range(0, len(TEXT) - 2, 41), len(TEXT) - 2]:
        assert "not complete, valid JSON" in reason(TEXT[:length])


def test_absurd_depth_and_size_are_refused(reason):
    assert "nested too deeply" in reason("[" * 10**6)
    assert "limit of 64 MiB" in reason(TEXT + " " * 2**26)


def test_a_repeated_key_is_refused(reason):
    assert "repeats a key" in reason(TEXT.replace("{", '{"threshold": "41",', 1))
