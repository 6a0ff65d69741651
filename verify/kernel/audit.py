"""Asks Coq what compiled theorems say, and what they rest on.

The questions stand in files of their own, which import the statement file and no proof. So no
proof can change what a statement's words mean, or write an answer.
"""

import re
import textwrap
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from verify.formats.errors import Undecided
from verify.kernel import axioms
from verify.kernel.cache import Cache, progress
from verify.kernel.coq import Refused
from verify.kernel.library import Library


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
    library, pool = cache.library, cache.coq.pool
    asked = pool.submit(_answers, cache, claims)
    lemmas = dict.fromkeys(lemma for claim in claims for lemma in _lemmas(library, claim))
    listed = {lemma: pool.submit(_axioms_of, cache, lemma) for lemma in lemmas}
    with progress(len(listed) + 1, "axioms", "list") as bar:
        for _ in as_completed([asked, *listed.values()]):
            bar.update()
    results: list[Accepted | Failure] = []
    for i, claim in enumerate(claims):
        try:
            used = {x for lemma in _lemmas(library, claim) for x in listed[lemma].result()}
            results.append(_judged(claim, asked.result(), i, used))
        except (Refused, Undecided) as error:
            reason = f"Coq could not confirm the theorem: {error}"
            results.append(Failure(claim.id, reason, isinstance(error, Refused)))
    return results


def statement_questions(
    library: Library, claims: Sequence[Claim], prefix: Callable[[str], str] = lambda _: ""
) -> list[str]:
    """Commands that print each statement. `prefix` turns a command's label into text before it."""
    lines, defined = [], []
    for file in library.specifications:  # With its own imports, a statement prints as it reads.
        text = library.sources[file].decode()
        lines += re.findall(r"^(?:From \w+ Require )?Import [\w. ]+\.$", text, re.MULTILINE)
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


def _lemmas(library: Library, claim: Claim) -> tuple[str, ...]:
    return (full_name(library, claim),) if claim.expected is None else claim.lemmas


def _axioms_of(cache: Cache, lemma: str) -> list[str]:
    text = f"Require {lemma.rpartition('.')[0]}.\n{axioms.genuine()}Print Assumptions {lemma}.\n"
    return axioms.assumptions(cache.compile(cache.add(text)))


def _answers(cache: Cache, claims: Sequence[Claim]) -> dict[str, str]:
    """What Coq says of the statements, and of each cell's own part. This is never kept."""
    library = cache.library
    redirect = 'Redirect "{}" '.format
    before, after = [], []
    for i, claim in enumerate(claims):
        if claim.expected is not None:
            given = f"{full_name(library, claim)}_given"
            before.append(f"{redirect(f'axioms{i}')}Print Assumptions {given}.")
            term = " ".join(f"(@{part})" for part in (given, *claim.lemmas))
            after.append(f"{redirect(f'term{i}')}Check {term}.")
    lines = [*requirements(library, claims), axioms.genuine(), *before]
    lines += [*statement_questions(library, claims, redirect), *after, ""]
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Audit.v").write_text("\n".join(lines), encoding="utf-8")
        cache.coq.run(["coqc", *cache.flags, "Audit.v"], folder)
        return {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("*.out")}


def _judged(claim: Claim, answers: dict[str, str], i: int, used: set[str]) -> Accepted | Failure:
    types = [answers[f"type{i}"]]
    if claim.expected is not None:
        types.append(answers[f"term{i}"])
        used = used.union(axioms.assumptions(answers[f"axioms{i}"]))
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
