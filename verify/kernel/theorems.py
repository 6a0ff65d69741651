"""From a library's theorems and from cells to what Coq's kernel accepted."""

from collections.abc import Sequence
from typing import NamedTuple

from verify.kernel.audit import Accepted, Claim, Failure, audit
from verify.kernel.cache import Cache
from verify.kernel.cells import Draft, compiled, preamble
from verify.kernel.coq import Coq
from verify.kernel.library import THEOREMS, Library


class Outcome(NamedTuple):
    """`sources` holds the text of every file that an accepted theorem needs."""

    accepted: list[Accepted]
    failed: list[Failure]
    sources: dict[str, bytes]


def establish(
    library: Library,
    named: Sequence[tuple[str, str]] = (),
    cells: Sequence[Draft | Failure] = (),
    jobs: int | None = None,
) -> Outcome:
    """Compile and audit the theorems that `named` gives as (id, name), and the cells."""
    known = library.theorems
    stated = [Claim(id, name, THEOREMS) for id, name in named if name in known]
    results: list[Accepted | Failure] = [each for each in cells if isinstance(each, Failure)]
    results += [Failure(id, f"{THEOREMS} has no {x}", True) for id, x in named if x not in known]
    drafts = [each for each in cells if isinstance(each, Draft)]
    with Coq(jobs) as coq:
        cache = Cache(coq, library)
        # In one build, as the two parts of the library keep more cores busy than either.
        needed = ([THEOREMS] if stated else []) + ([preamble(cache)] if drafts else [])
        if needed:
            cache.build([*library.specifications, *needed])
        tried = compiled(cache, drafts)
        results += [each for each in tried if isinstance(each, Failure)]
        results += audit(cache, [*stated, *(each for each in tried if isinstance(each, Claim))])
    accepted = [each for each in results if isinstance(each, Accepted)]
    files = [*library.sources, *(each.claim.file for each in accepted)]
    failed = [each for each in results if isinstance(each, Failure)]
    return Outcome(accepted, failed, {file: cache.sources[file] for file in files})
