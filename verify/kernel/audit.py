"""Asks Coq what compiled theorems say, and what they rest on.

The questions stand in files of their own, which import the statement file and no proof. So no
proof can change what a statement's words mean, or write an answer.
"""

import re
import textwrap
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from verify.formats.errors import Undecided
from verify.kernel import axioms
from verify.kernel.cache import Cache
from verify.kernel.coq import Refused
from verify.kernel.library import Library
from verify.kernel.progress import await_all


@dataclass(frozen=True)
class Claim:
    """The theorem `name` of `file`. Without `expected`, it should state NAME_statement of Spec.v.

    With `expected` it is a cell, and follows from NAME_given and the library's `lemmas`. Coq takes
    seconds to list the axioms of those, so it is asked once for all cells, and the answer is kept.
    """

    id: str
    name: str
    file: str
    expected: str | None = None
    lemmas: tuple[str, ...] = ()


@dataclass(frozen=True)
class Accepted:
    """A theorem and its axioms, as Coq printed them."""

    claim: Claim
    statement: str
    axioms: tuple[str, ...]


@dataclass(frozen=True)
class Failure:
    """No theorem. Unless something was `rejected`, the claim is only out of reach."""

    id: str
    reason: str
    rejected: bool


def audit(cache: Cache, claims: Sequence[Claim]) -> list[Accepted | Failure]:
    if not claims:
        return []
    asked = cache.coq.pool.submit(_answers, cache, claims)
    listed = _axiom_lists(cache, claims)
    results: list[Accepted | Failure] = []
    for i, claim in enumerate(claims):
        try:
            used = {axiom for part in listed[claim] for axiom in part.result()}
            results.append(_judged(claim, asked.result(), i, used))
        except (Refused, Undecided) as error:
            reason = f"Coq could not confirm the theorem: {error}"
            results.append(Failure(claim.id, reason, isinstance(error, Refused)))
    return results


def assumptions_question(names: Sequence[str]) -> list[str]:
    """Commands that print the axioms of all these theorems, in one list."""
    lines = ["Definition all_theorems :=", *(f"  let _ := @{name} in" for name in names)]
    return [*lines, "  I.", "Print Assumptions all_theorems."]


def statement_questions(
    library: Library, claims: Sequence[Claim], prefix: Callable[[str], str] = lambda _: ""
) -> list[str]:
    """Commands that print each statement. `prefix` turns a command's label into text before it."""
    lines, defined = [], []
    for file in library.specifications:  # With its own imports, a statement prints as it reads.
        text = library.sources[file].decode()
        lines += re.findall(r"^(?:From \w+ Require )?Import [\w. ]+\.(?=\s*$)", text, re.MULTILINE)
        lines.append(f"Require Import {library.module(file)}.")
        defined += re.findall(r"^Definition (\w+) : Prop\b", text, re.MULTILINE)
    # A refutation's statement is `~ P`, and the reader needs to see P.
    negated = [name for name in defined if not name.endswith("_statement")]
    lines += ["Set Printing Width 100.", "Set Printing Depth 1000000."]
    for i, claim in enumerate(claims):
        lines.append(f"{prefix(f'type{i}')}Check @{full_name(library, claim)}.")
        if claim.expected is None:
            short = f"{claim.name}_statement"
            unfolded = " ".join([short, *negated])
            lines.append(f"{prefix(f'body{i}')}Eval cbv delta [{unfolded}] in {short}.")
    return lines


def requirements(library: Library, claims: Sequence[Claim]) -> list[str]:
    return [f"Require {library.module(file)}." for file in dict.fromkeys(c.file for c in claims)]


def full_name(library: Library, claim: Claim) -> str:
    return f"{library.module(claim.file)}.{claim.name}"


def _axiom_lists(cache: Cache, claims: Sequence[Claim]) -> dict[Claim, list[Future[set[str]]]]:
    """For each claim, lists that together are exactly its axioms.

    A question takes Coq about a second, so cells with the same lemmas are first asked about
    together. If they add no axiom to those of the lemmas, that settles each of them.
    """
    library = cache.library
    asked: dict[tuple[str, ...], Future[set[str]]] = {}

    def ask(*names: str) -> Future[set[str]]:
        if names not in asked:
            asked[names] = cache.coq.pool.submit(_axioms_of, cache, names)
        return asked[names]

    lists, groups = {}, defaultdict(list)
    for claim in claims:
        if claim.expected is None:
            lists[claim] = [ask(full_name(library, claim))]
        else:
            lists[claim] = [ask(lemma) for lemma in claim.lemmas]
            groups[claim.lemmas].append(claim)
    together = [ask(*(_given(library, cell) for cell in cells)) for cells in groups.values()]
    await_all(dict.fromkeys(asked.values(), 1), "axioms", "list")
    for cells, own in zip(groups.values(), together, strict=True):
        settled = _adds_nothing(own, lists[cells[0]])
        for cell in cells:
            lists[cell].append(own if settled else ask(_given(library, cell)))
    await_all(dict.fromkeys(asked.values(), 1), "axioms", "list")
    return lists


def _adds_nothing(own: Future[set[str]], others: Sequence[Future[set[str]]]) -> bool:
    try:
        return own.result() <= {axiom for other in others for axiom in other.result()}
    except (Refused, Undecided):
        return False


def _given(library: Library, cell: Claim) -> str:
    return f"{full_name(library, cell)}_given"


def _axioms_of(cache: Cache, names: Sequence[str]) -> set[str]:
    modules = dict.fromkeys(name.rpartition(".")[0] for name in names)
    lines = [*(f"Require {module}." for module in modules), axioms.genuine()]
    text = "\n".join([*lines, *assumptions_question(names), ""])
    return set(axioms.assumptions(cache.compile(cache.add(text))))


def _answers(cache: Cache, claims: Sequence[Claim]) -> dict[str, str]:
    """What Coq says of the statements. This is never kept."""
    library = cache.library
    redirect = 'Redirect "{}" '.format
    lines = [*requirements(library, claims), *statement_questions(library, claims, redirect)]
    for i, claim in enumerate(claims):
        if claim.expected is not None:  # The parts whose axioms are listed do prove the cell.
            term = " ".join(f"(@{part})" for part in (_given(library, claim), *claim.lemmas))
            lines.append(f"{redirect(f'term{i}')}Check {term}.")
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Audit.v").write_text("\n".join([*lines, ""]), encoding="utf-8")
        cache.coq.run(["coqc", *cache.flags, "Audit.v"], folder)
        return {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("*.out")}


def _judged(claim: Claim, answers: dict[str, str], i: int, used: set[str]) -> Accepted | Failure:
    types = [answers[f"type{i}"]]
    if claim.expected is not None:
        types.append(answers[f"term{i}"])
    if foreign := "; ".join(sorted(used - axioms.ALLOWED.keys())):
        return Failure(claim.id, f"it rests on what is not an allowed axiom: {foreign}", True)

    expected = claim.expected or f"{claim.name}_statement"
    for printed in (" ".join(answer.split()).partition(" : ")[2] for answer in types):
        if printed != expected:
            return Failure(claim.id, f"Coq's theorem states {printed}, not {expected}", True)
    if claim.expected is not None:
        return Accepted(claim, printed, tuple(sorted(used)))
    if body := re.fullmatch(r"( *= .+?)\s+: Prop\s*", answers[f"body{i}"], re.DOTALL):
        lines = textwrap.dedent(body[1].replace("=", " ", 1)).splitlines()
        return Accepted(claim, "\n".join(map(str.rstrip, lines)), tuple(sorted(used)))
    return Failure(claim.id, f"{expected} is not defined as a proposition", True)
