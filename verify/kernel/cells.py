"""Cells as theorems. The search writes each proof from numbers alone, and Coq decides."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import as_completed
from typing import NamedTuple, TypeAlias

from verify.formats.cell import cell_name
from verify.formats.certificate import Certificate
from verify.formats.errors import Undecided
from verify.formats.theorems import statement, theorem_name
from verify.kernel.audit import Claim, Failure
from verify.kernel.cache import Cache, progress
from verify.kernel.coq import Refused
from verify.search import kernel as search

# Coq takes about as long to start as to check a cell, so cells share files.
BATCH = 8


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
        proof = search.proof(certificate)
    except Undecided as error:
        return Failure(id, str(error), False)
    return Draft(id, theorem_name(certificate), statement(certificate), proof)


def drafted(certificates: Sequence[Certificate], mapper: Mapper = map) -> list[Draft | Failure]:
    found = []
    with progress(len(certificates), "search", "cell") as bar:
        for each in mapper(draft, certificates):
            found.append(each)
            bar.update()
    return found


def compiled(cache: Cache, drafts: Sequence[Draft]) -> list[Claim | Failure]:
    """What became of each draft, in their order."""
    if not drafts:
        return []
    cache.build([*cache.library.specifications, cache.add(search.PREAMBLE)])
    size = min(BATCH, len(drafts) // 16 + 1)
    batches = [drafts[i : i + size] for i in range(0, len(drafts), size)]
    # A table's last rows are its slowest, and should not be left to run alone.
    futures = [cache.coq.pool.submit(_batch, cache, batch) for batch in reversed(batches)]
    with progress(len(drafts), "kernel", "cell") as bar:
        for future in as_completed(futures):
            bar.update(len(future.result()))
    return [each for future in reversed(futures) for each in future.result()]


def _batch(cache: Cache, drafts: Sequence[Draft]) -> list[Claim | Failure]:
    theorems = (f"\nTheorem {d.name} : {d.statement}.\n{d.proof}\n" for d in drafts)
    file = cache.add(search.PREAMBLE + "".join(theorems))
    try:
        cache.compile(file)
    except (Refused, Undecided) as error:
        if len(drafts) > 1:  # One failure stops its file.
            return [each for one in drafts for each in _batch(cache, [one])]
        # That a proof fails says nothing against the claim.
        lead = "Coq did not accept the proof that was found: " * isinstance(error, Refused)
        return [Failure(drafts[0].id, f"{lead}{error}", False)]
    return [Claim(d.id, d.name, file, d.statement) for d in drafts]
