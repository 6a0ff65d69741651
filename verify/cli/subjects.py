"""What the arguments of `kernel` name: theorems of a library, and cells with certificates."""

import re
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path
from typing import TypeVar

from verify.certified.thresholds import threshold
from verify.checker.files import examine
from verify.cli.cells import looks_like_cell, named_cell
from verify.formats.cell import Cell, cell_name
from verify.formats.certificate import Certificate, claim
from verify.formats.errors import InputError, Undecided
from verify.formats.table import SHIPPED
from verify.kernel.audit import Failure
from verify.kernel.progress import counted
from verify.search.kernel.evidence import MAX_N
from verify.suite.kernel import THRESHOLDS, library_of
from verify.suite.suites import discover, select
from verify.tables import load_table

T = TypeVar("T")


@dataclass
class Subjects:
    """`named` has each suite whose library is needed, with the pairs (id, theorem) asked of it."""

    named: dict[str, list[tuple[str, str]]] = field(default_factory=dict)
    cells: dict[Cell, Certificate] = field(default_factory=dict)
    failed: list[Failure] = field(default_factory=list)

    @property
    def certificates(self) -> list[Certificate]:
        return list(self.cells.values())

    def add_theorem(self, suite: str, id: str, name: str) -> None:
        if (id, name) not in self.named.setdefault(suite, []):
            self.named[suite].append((id, name))

    def add_cell(self, certificate: Certificate) -> None:
        self.named.setdefault(THRESHOLDS, [])
        self.cells.setdefault(claim(certificate), certificate)


def gather(words: list[str], pool: Executor) -> Subjects:
    """Every certificate has been replayed, so only a claim that `check` accepts goes to Coq."""
    subjects = Subjects()
    for word in dict.fromkeys(words or [THRESHOLDS, str(SHIPPED)]):
        cell = None if word.lower().endswith(".json") else named_cell(_as_id(word))
        try:
            if cell is not None:
                subjects.add_cell(_computed(*cell))
            elif _is_path(word):
                _add_file(subjects, word, pool)
            elif _means_a_cell(word):
                raise InputError(f'write a cell as "N(5,1/20)" or lemma9-n5-t1_20, not {word!r}')
            else:
                _add_rows(subjects, word)
        except Undecided as error:
            subjects.failed.append(Failure(cell_name(*cell) if cell else word, str(error), False))
    return subjects


def _computed(n: int, t: Fraction, lemma: int) -> Certificate:
    if n > MAX_N:  # Said before the threshold is sought, which is slow for such an n.
        raise Undecided(f"Coq holds n in unary, so the kernel takes n up to {MAX_N} only")
    return threshold(n, t, lemma)


def _is_path(word: str) -> bool:
    """A directory with no table, such as a project, does not hide the id that it is named after."""
    path = Path(word)
    if path.is_file() or (path / "table.json").exists():
        return True
    return path.suffix.lower() in (".json", ".csv", ".tex") or (
        path.name != word and bool(word) and not _means_a_cell(word)
    )


def _as_id(word: str) -> str:
    """A cell's id, if this is its theorem's name, as in a citation."""
    return re.sub(r"^(lemma\d)_(n\d+)_t", r"\1-\2-t", word)


def _means_a_cell(word: str) -> bool:
    """Also in a form that is not read, such as (13, 3/7), or the two words of `threshold`."""
    return looks_like_cell(word) or re.fullmatch(r"[\d(][\d\s.,/)]*", word) is not None


def _add_file(subjects: Subjects, path: str, pool: Executor) -> None:
    def on_all_cores(replay: Callable[[Cell], T], cells: Sequence[Cell]) -> Iterator[T]:
        return counted(pool.map(replay, cells), len(cells), "replay")

    report, proved = examine(path, on_all_cores, 1)
    subjects.failed += [Failure(each.cell, each.reason, True) for each in report.rejected]
    if isinstance(proved, Certificate):
        subjects.add_cell(proved)
    elif proved is not None:
        raise Undecided("it certifies a claim, and only thresholds have proofs in Coq")
    else:
        try:
            table = load_table(path)
        except InputError:
            if report.rejected:  # It is not a table, and the report says what is wrong with it.
                return
            raise
        rejected = {each.cell for each in report.rejected}
        for cell in table.cells:
            if cell_name(cell.n, cell.t, cell.lemma) not in rejected:
                subjects.add_cell(table.certificate(cell.n, cell.t))


def _add_rows(subjects: Subjects, word: str) -> None:
    suites = discover()
    known = library_of(THRESHOLDS).theorems
    bare = word.removeprefix(f"{THRESHOLDS}:")
    if bare in known and not any(check.id == bare for check in suites.get(THRESHOLDS, ())):
        subjects.add_theorem(THRESHOLDS, bare, bare)
        return
    rows = [(s, c) for s, id in select(suites, [word]) for c in suites[s] if c.id == id]
    stated = [(suite, check.id, check.theorem) for suite, check in rows if check.theorem]
    if not stated:
        raise Undecided("it has no theorem in Coq")
    for suite, id, theorem in stated:
        for name in theorem.names:
            subjects.add_theorem(suite, id, name)
    if word in subjects.named:  # A suite, which also has the theorems that are no row's.
        taken = {name for _, name in subjects.named[word]}
        for name in library_of(word).theorems:
            if name not in taken:
                subjects.add_theorem(word, name, name)
