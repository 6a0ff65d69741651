"""A claim in its author's words, cut into parts from which other claims can be put together."""

import re
from collections.abc import Mapping
from fractions import Fraction
from typing import NamedTuple

from verify.certified.formulas import Printer
from verify.checker.language.goals import Claim
from verify.checker.language.parser import parse_claim
from verify.checker.language.terms import Term
from verify.formats.claim import ClaimCertificate

_RELATION = re.compile(r"([<>=]=|[<>≤≥])")
_WORD = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][+-]?[0-9]+)?|[^\W\d]\w*")
_NEGATIONS = {"<": ">=", "<=": ">", ">=": "<", ">": "<="}


class Comparison(NamedTuple):
    left: str
    relation: str
    right: str

    def __str__(self) -> str:
        return " ".join(self)

    def negated(self) -> "Comparison":
        return self._replace(relation=_NEGATIONS[self.relation])


class Statement(NamedTuple):
    """A claim's text, its range if that was given apart, and what the checker reads in them."""

    text: str
    on: tuple[Fraction, Fraction] | None
    claim: Claim

    @classmethod
    def read(cls, text: str, on: tuple[Fraction, Fraction] | None = None) -> "Statement":
        return cls(text, on, parse_claim(text, on))

    @classmethod
    def of(cls, certificate: ClaimCertificate) -> "Statement":
        return cls.read(certificate.claim, certificate.on)

    @property
    def chain(self) -> str:
        return parted(self.text)[0]

    @property
    def scope(self) -> str:
        """All that follows the chain, after a space."""
        return parted(self.text)[1] if self.on is None else Printer().cell(self.claim.cell)

    def links(self) -> list[Comparison]:
        """One for each of the claim's links. An equation gives two."""
        parts = [part.strip() for part in _RELATION.split(self.chain)]
        spelt = {"==": ("<=", ">="), "≤": ("<=",), "≥": (">=",)}
        return [
            Comparison(parts[i - 1], relation, parts[i + 1])
            for i in range(1, len(parts), 2)
            for relation in spelt.get(parts[i], (parts[i],))
        ]

    def comparisons(self) -> list[tuple[Term, str, Term]]:
        """The chain, as the checker reads it. An equation is one comparison."""
        found, links = [], iter(self.claim.links)
        for relation in _RELATION.findall(self.chain):
            big, small, _ = next(links)
            left, right = (big, small) if relation[0] in ">≥" else (small, big)
            if relation == "==":
                next(links)
            found.append((left, {"≤": "<=", "≥": ">="}.get(relation, relation), right))
        return found

    def printed(self, printer: Printer) -> str:
        words = list[str]()
        for left, relation, right in self.comparisons():
            words += [printer.term(left)] * (not words)
            words += [printer.relation(relation), printer.term(right)]
        return " ".join(words) + printer.cell(self.claim.cell)

    def link_of(self, goal: int) -> int | None:
        """None for a goal which says that an end of a range, or a condition, is defined."""
        index = goal - len(self.claim.setting())
        return index if index >= 0 else None


def parted(text: str) -> tuple[str, str]:
    """The chain, and all that follows it, after a space."""
    end = next((m.start() for m in _WORD.finditer(text) if m[0] in ("for", "where")), len(text))
    chain, scope = (" ".join(part.split()) for part in (text[:end], text[end:]))
    return chain, scope and f" {scope}"


def filled(text: str, values: Mapping[str, str]) -> str:
    """The text with those expressions in place of those names."""

    def value(word: re.Match[str]) -> str:
        if (new := values.get(word[0])) is None:
            return word[0]
        dotted = "." in text[max(word.start() - 1, 0) : word.start()] + text[word.end() :][:1]
        bare = _WORD.fullmatch(new) and not (dotted and "." in new)
        return new if bare else f"({new})"

    return _WORD.sub(value, text)


def names_in(text: str) -> set[str]:
    return {word for word in _WORD.findall(text) if word.isidentifier()}
