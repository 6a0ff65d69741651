"""Cells as theorems. The search writes each proof from numbers alone, and Coq decides."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

from verify.formats.cell import cell_name
from verify.formats.certificate import Certificate, certificate_to_json
from verify.formats.errors import Undecided
from verify.formats.theorems import statement, theorem_name
from verify.kernel.audit import Claim, Failure
from verify.kernel.cache import Cache, digest, keep, root
from verify.kernel.coq import Refused
from verify.kernel.library import Library
from verify.kernel.progress import await_all, counted
from verify.search import kernel as search

# Coq takes about as long to start as to check a cell, so cells share files.
BATCH = 8
HEADER = """\
(* Written by smart-verify. Each cell is first proved from hypotheses that are lemmas of the
   library, so that the axioms of those lemmas can be listed once for all cells. *)
"""


class Draft(NamedTuple):
    """A theorem with a proof that Coq has not seen yet."""

    id: str
    name: str
    statement: str
    proof: str


Mapper: TypeAlias = Callable[
    [Callable[[Certificate], Draft | Failure], Sequence[Certificate]], Iterable[Draft | Failure]
]


def draft(certificate: Certificate) -> Draft | Failure:
    id = cell_name(certificate.n, certificate.t, certificate.lemma)
    try:
        proof = _proof(certificate)
    except Undecided as error:
        return Failure(id, str(error), False)
    return Draft(id, theorem_name(certificate), statement(certificate), proof)


def _proof(certificate: Certificate) -> str:
    """The search's proof. It is kept, so that a run that was stopped does not search again."""
    key = json.dumps([_search_version(), certificate_to_json(certificate)])
    file = root() / "proofs" / f"{digest(key.encode())}.txt"
    with suppress(OSError, ValueError):
        stamp, proof = file.read_text(encoding="utf-8").split("\n", 1)
        if stamp == digest(proof.encode()):
            return proof
    proof = search.proof(certificate)
    keep(file, f"{digest(proof.encode())}\n{proof}".encode())
    return proof


@lru_cache
def _search_version() -> str:
    sources = sorted(Path(search.__file__).parents[1].rglob("*.py"))
    return digest(b"".join(file.read_bytes() for file in sources))


def drafted(certificates: Sequence[Certificate], mapper: Mapper = map) -> list[Draft | Failure]:
    return list(counted(mapper(draft, certificates), len(certificates), "search"))


def preamble(cache: Cache) -> str:
    """A file that requires all that cells do."""
    return cache.add(search.PREAMBLE)


def compiled(cache: Cache, drafts: Sequence[Draft]) -> list[Claim | Failure]:
    """What became of each draft, in their order. The preamble must have been built."""
    size = min(BATCH, len(drafts) // 16 + 1)
    batches = [drafts[i : i + size] for i in range(0, len(drafts), size)]
    # A table's last rows are its slowest, and should not be left to run alone.
    futures = {cache.coq.pool.submit(_batch, cache, x): len(x) for x in reversed(batches)}
    await_all(futures, "kernel", "cell")
    return [each for future in reversed(futures) for each in future.result()]


def _batch(cache: Cache, drafts: Sequence[Draft]) -> list[Claim | Failure]:
    file = cache.add(HEADER + search.PREAMBLE + "".join(_text(cache.library, d) for d in drafts))
    try:
        cache.compile(file)
    except (Refused, Undecided) as error:
        if len(drafts) > 1:  # One failure stops its file.
            return [each for one in drafts for each in _batch(cache, [one])]
        # That a proof fails says nothing against the claim.
        lead = "Coq did not accept the proof that was found: " * isinstance(error, Refused)
        return [Failure(drafts[0].id, f"{lead}{error}", False)]
    return [Claim(d.id, d.name, file, d.statement, _applied(cache.library, d)) for d in drafts]


def _applied(library: Library, cell: Draft) -> tuple[str, ...]:
    """The library's lemmas that the proof applies. To miss one only makes the audit slower."""
    names = dict.fromkeys(re.findall(r"\b(?:apply|exact|refine)\s+\(?(\w+)", cell.proof))
    return tuple(library.lemmas[name] for name in names if name in library.lemmas)


def _text(library: Library, cell: Draft) -> str:
    """The proof takes the library's lemmas as hypotheses, which the theorem then supplies."""
    lemmas = _applied(library, cell)
    lines = ["", "Section Cell."]
    lines += [
        f"Hypothesis {lemma.rpartition('.')[2]} :\n  ltac:(let T := type of @{lemma} in exact T)."
        for lemma in lemmas
    ]
    lines += [f"Lemma {cell.name}_given : {cell.statement}.", cell.proof, "End Cell."]
    lines += [f"Theorem {cell.name} : {cell.statement}."]
    lines += [f"Proof. exact ({' '.join([f'{cell.name}_given', *lemmas])}). Qed.", ""]
    return "\n".join(lines)
