"""A check, what its work reports, and what the runner makes of that."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NoReturn

from verify.formats.errors import InputError
from verify.formats.jupyter import card_html

_COQ_NAME = "[A-Za-z][A-Za-z0-9_]*"


class Verdict(StrEnum):
    """What is known about a statement."""

    PROVED = "proved"
    INSTANCES = "instances"
    REFUTED = "refuted"
    UNDECIDED = "undecided"
    NOT_CHECKED = "not-checked"


class Basis(StrEnum):
    """What a reader must trust to believe a verdict, strongest first. The runner derives it."""

    KERNEL = "kernel"
    CERTIFICATE = "certificate"
    COMPUTATION = "computation"
    ARGUMENT = "argument"
    NONE = "none"


class Impact(StrEnum):
    """How much a false statement matters, gravest first."""

    THEOREM = "touches the theorem"
    CORNER_CASE = "corner case"
    MISPRINT = "misprint"


@dataclass(frozen=True)
class Source:
    """The text that was checked, the statement's name or number in it, and its page."""

    text: str
    statement: str
    page: int | None = None

    def __post_init__(self) -> None:
        _expect_text(self.text, "a source's text")
        _expect_text(self.statement, "a source's statement")
        if not (self.page is None or (type(self.page) is int and self.page > 0)):
            raise InputError("a source's page must be a positive integer, or None")

    def __str__(self) -> str:
        return f"{self.text}, {self.statement}" + f", p. {self.page}" * (self.page is not None)


@dataclass(frozen=True)
class Theorem:
    """Theorems in Coq that together prove a check's statement, or refute it if it is false.

    `scope` is what they cover. If they prove less than the check states, `statement` says what.
    """

    names: tuple[str, ...]
    scope: str
    statement: str | None = None

    def __post_init__(self) -> None:
        names = self.names if isinstance(self.names, tuple) else ()
        if not (names and all(isinstance(x, str) and re.fullmatch(_COQ_NAME, x) for x in names)):
            raise InputError("a theorem's names must be a tuple such as ('lemma_2',)")
        _expect_text(self.scope, "a theorem's scope")
        if self.statement is not None:
            _expect_text(self.statement, "a theorem's statement")


@dataclass(frozen=True, kw_only=True)
class Edition:
    """A row as an earlier release printed it: all that its digest covers."""

    release: str
    id: str
    verdict: str
    statement: str
    scope: str
    method: str
    detail: str
    depends: tuple[str, ...]
    corrects: str | None


class Status(StrEnum):
    """How a check went, which is apart from whether its statement is true."""

    PASSED = "passed"
    UNEXPECTED = "unexpected"
    FAILED = "failed"
    CRASHED = "crashed"
    BLOCKED = "blocked"


@dataclass(frozen=True)
class Finding:
    """What a check's work concludes. `detail` gives the evidence, the witness or the reason."""

    verdict: Verdict
    detail: str

    def __post_init__(self) -> None:
        object.__setattr__(self, "verdict", _verdict(self.verdict))
        _expect_text(self.detail, "a finding's detail")


@dataclass(frozen=True, kw_only=True)
class Check:
    """One statement, the verdict on record for it, and the work that must reach that verdict.

    `depends` holds ids from the same suite. So does `corrects`, in the corrected form of a false
    statement, which itself has an `impact`. `title` says the statement in a few words, `section`
    groups rows in a listing, and `proof` says where the prose part of its proof is written.
    `earlier` keeps the digests of earlier releases checkable. `theorem` counts only in a run
    that compiles it.

    A check may be just a `claim` of the language of `prove`, or a tuple of them. That is then its
    statement, and `work`, if there is any, is a cross-check that can only fail it.
    """

    id: str
    claim: str | tuple[str, ...] = field(default=(), repr=False)
    statement: str = ""
    verdict: Verdict = Verdict.PROVED
    scope: str = ""
    method: str = ""
    work: Callable[[], Finding] | None = field(default=None, repr=False)
    depends: tuple[str, ...] = ()
    corrects: str | None = None
    title: str | None = None
    section: str | None = None
    source: Source | None = None
    proof: str | None = None
    impact: Impact | None = None
    theorem: Theorem | None = None
    earlier: tuple[Edition, ...] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        if not isinstance(self.id, str) or not re.fullmatch(r"[a-z0-9]+([-.][a-z0-9]+)*", self.id):
            raise InputError(f"a check's id must look like lemma-2, not {self.id!r}")
        if self.claim != ():
            _state_claims(self)
        for name in ("statement", "scope", "method"):
            _expect_text(getattr(self, name), f"the {name} of {self.id}")
        if not (callable(self.work) or (self.work is None and self.claim)):
            raise InputError(f"the work of {self.id} must be a function")
        if not isinstance(self.depends, tuple) or not all(isinstance(d, str) for d in self.depends):
            raise InputError(f"depends of {self.id} must be a tuple of ids")
        if self.corrects is not None:
            _expect_text(self.corrects, f"the id that {self.id} corrects")
        for name in ("title", "section", "proof"):
            if getattr(self, name) is not None:
                _expect_text(getattr(self, name), f"the {name} of {self.id}")
        for name, kind in (("source", Source), ("impact", Impact), ("theorem", Theorem)):
            if not isinstance(getattr(self, name), kind | None):
                raise InputError(f"the {name} of {self.id} must be a verify.suite.{kind.__name__}")
        if not (isinstance(self.earlier, tuple) and all(type(e) is Edition for e in self.earlier)):
            raise InputError(f"earlier of {self.id} must be a tuple of verify.suite.Edition")
        object.__setattr__(self, "verdict", _verdict(self.verdict))

    def _repr_html_(self) -> str:
        return card_html(f"{self.id} (not run; on record: {self.verdict})", _described(self))


@dataclass(frozen=True, kw_only=True)
class Result:
    """One run of a check. If it failed, crashed or was blocked, the verdict is `undecided`.

    `steps` are what the machine checked, and `basis` is what else the verdict rests on.
    """

    suite: str
    check: Check
    status: Status
    verdict: Verdict
    detail: str
    basis: Basis = Basis.NONE
    steps: tuple[str, ...] = ()

    @property
    def passed(self) -> bool:
        """Whether the check reached its recorded verdict, which may be `refuted`."""
        return self.status is Status.PASSED

    def __bool__(self) -> NoReturn:
        raise TypeError("a result has no truth value: read .passed or .verdict")

    def _repr_html_(self) -> str:
        status = "" if self.passed else f" ({self.status}; on record: {self.check.verdict})"
        fields = _described(self.check) | {"basis": self.basis, "detail": self.detail}
        return card_html(f"{self.suite}:{self.check.id}: {self.verdict}{status}", fields)


def _state_claims(check: Check) -> None:
    claims = check.claim if isinstance(check.claim, tuple) else (check.claim,)
    for claim in claims:
        _expect_text(claim, f"a claim of {check.id}")
    statement = "; and ".join(" ".join(claim.split()) for claim in claims)
    if check.statement not in ("", statement):  # No certificate would stand behind other words.
        raise InputError(f"the statement of {check.id} is its claim: put other words in its title")
    defaults = {
        "statement": statement,
        "scope": "exactly as stated",
        "method": "The search finds a certificate, and the checker replays it.",
        "title": statement,
    }
    for name, text in defaults.items():
        object.__setattr__(check, name, getattr(check, name) or text)


def _described(check: Check) -> dict[str, str | None]:
    return {name: getattr(check, name) for name in ("statement", "corrects", "scope", "method")}


def _verdict(value: str) -> Verdict:
    try:
        return Verdict(value)
    except ValueError:
        raise InputError(f"a verdict is one of {', '.join(Verdict)}, not {value!r}") from None


def _expect_text(value: object, name: str) -> None:
    if not isinstance(value, str) or not value.strip():
        raise InputError(f"{name} must be a string that is not empty")
