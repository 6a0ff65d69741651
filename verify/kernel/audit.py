"""Asks Coq what compiled theorems say, and what they rest on.

The questions stand in a file of their own, which imports the statement file and no proof. So no
proof can change what a statement's words mean, or write an answer.
"""

import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from verify.formats.errors import Undecided
from verify.kernel import axioms
from verify.kernel.cache import Cache
from verify.kernel.coq import Refused
from verify.kernel.library import Library

HEADER = "(* What each theorem says, and the axioms of all of them. Written by smart-verify. *)"


@dataclass(frozen=True)
class Claim:
    """The theorem `name` of `file` should state `expected`, or else its definition in Spec.v."""

    id: str
    name: str
    file: str
    expected: str | None = None


@dataclass(frozen=True)
class Accepted:
    """A theorem as Coq printed it. `axioms` are those of all the theorems audited with it."""

    claim: Claim
    statement: str
    axioms: tuple[str, ...]


@dataclass(frozen=True)
class Failure:
    """No theorem. Unless something was `rejected`, the claim is only out of reach."""

    id: str
    reason: str
    rejected: bool


def questions(library: Library, claims: Sequence[Claim], to_files: bool = False) -> str:
    """The text of Audit.v. The answers go to the screen, or each to a file of its own."""

    def ask(label: str, command: str) -> str:
        return f'Redirect "{label}" ' * to_files + command

    names = [f"{library.module(claim.file)}.{claim.name}" for claim in claims]
    lines = [HEADER]
    lines += [f"Require {library.module(f)}." for f in dict.fromkeys(c.file for c in claims)]
    lines += [axioms.genuine()] * to_files
    # Coq takes seconds to list assumptions, so it is asked once.
    lines += ["Definition all_theorems :=", *(f"  let _ := @{name} in" for name in names), "  I."]
    lines += [ask("axioms", "Print Assumptions all_theorems."), ""]
    defined = []
    for file in library.specifications:  # With its own imports, a statement prints as it reads.
        text = library.sources[file].decode()
        lines += re.findall(r"^(?:From \w+ Require )?Import [\w. ]+\.$", text, re.MULTILINE)
        lines.append(f"Require Import {library.module(file)}.")
        defined += re.findall(r"^Definition (\w+) : Prop\b", text, re.MULTILINE)
    # A refutation's statement is `~ P`, and the reader needs to see P.
    negated = [name for name in defined if not name.endswith("_statement")]
    lines += ["Set Printing Width 100.", "Set Printing Depth 1000000."]
    for i, (claim, name) in enumerate(zip(claims, names, strict=True)):
        lines.append(ask(f"type{i}", f"Check @{name}."))
        if claim.expected is None:
            short = f"{claim.name}_statement"
            unfolded = " ".join([short, *negated])
            lines.append(ask(f"body{i}", f"Eval cbv delta [{unfolded}] in {short}."))
    return "\n".join(lines) + "\n"


def audit(cache: Cache, claims: Sequence[Claim]) -> list[Accepted | Failure]:
    with TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "Audit.v").write_text(questions(cache.library, claims, True), encoding="utf-8")
        try:
            cache.coq.run(["coqc", *cache.flags, "Audit.v"], folder)
        except (Refused, Undecided) as error:
            reason = f"Coq could not confirm the theorems: {error}"
            return [Failure(claim.id, reason, isinstance(error, Refused)) for claim in claims]
        answers = {file.stem: file.read_text(encoding="utf-8") for file in folder.glob("*.out")}
    used = tuple(axioms.assumptions(answers["axioms"]))
    if set(used) <= axioms.ALLOWED.keys():
        return [_judged(claim, answers, i, used) for i, claim in enumerate(claims)]
    subject = "it" if len(claims) == 1 else "it, or a theorem compiled with it,"
    foreign = "; ".join(entry for entry in used if entry not in axioms.ALLOWED)
    reason = f"{subject} rests on what is not an allowed axiom: {foreign}"
    return [Failure(claim.id, reason, True) for claim in claims]


def _judged(
    claim: Claim, answers: dict[str, str], i: int, used: tuple[str, ...]
) -> Accepted | Failure:
    expected = claim.expected or f"{claim.name}_statement"
    printed = " ".join(answers[f"type{i}"].split()).partition(" : ")[2]
    if printed == expected:
        if claim.expected is not None:
            return Accepted(claim, printed, used)
        if body := re.fullmatch(r"( *= .+?)\s+: Prop\s*", answers[f"body{i}"], re.DOTALL):
            return Accepted(claim, textwrap.dedent(body[1].replace("=", " ", 1)), used)
        printed = "something that is not defined as a proposition"
    return Failure(claim.id, f"Coq's theorem states {printed}, and the row {expected}", True)
