"""Finding the installed suites, and choosing checks from them by id."""

from collections.abc import Iterable, Mapping, Sequence
from difflib import get_close_matches
from importlib.metadata import EntryPoint, entry_points

from verify.formats.errors import InputError
from verify.suite.model import Check, Finding, Verdict

GROUP = "smart_rule_verify.suites"
UNLOADED = "suite-loads"
# Their names and ids are in print, so no other package may take them over.
BUILT_IN = {"pestov": "proofs_checks.pestov:CHECKS", "pac": "proofs_checks.pac:CHECKS"}


def discover() -> dict[str, tuple[Check, ...]]:
    """The installed suites by name.

    A suite that cannot be loaded appears as one check, `suite-loads`, which crashes with the cause.

    >>> "lemma-2" in [check.id for check in discover()["pestov"]]
    True
    """
    suites: dict[str, tuple[Check, ...]] = {}
    entries = entry_points(group=GROUP)
    for entry in sorted(entries, key=lambda e: (e.name, e.value != BUILT_IN.get(e.name), e.value)):
        # Two packages may pick the same name, and neither should hide the other.
        name = f"{entry.name}@{entry.module}" if entry.name in suites else entry.name
        suites[name] = _load(entry)
    return suites


def _load(entry: EntryPoint) -> tuple[Check, ...]:
    try:
        return validated(entry.name, entry.load())
    except (Exception, SystemExit) as error:
        cause = error

    def work() -> Finding:
        raise cause

    return (
        Check(
            id=UNLOADED,
            statement=f"The suite {entry.name} can be loaded.",
            verdict=Verdict.NOT_CHECKED,
            scope="none of its checks ran",
            method=f"import {entry.value}",
            work=work,
        ),
    )


def validated(name: str, checks: object) -> tuple[Check, ...]:
    if not (isinstance(checks, Sequence) and checks and all(isinstance(c, Check) for c in checks)):
        raise InputError(f"the suite {name} must be a sequence of one or more Checks")
    seen = set()
    for check in checks:
        if check.id in seen:
            raise InputError(f"the suite {name} has two checks with the id {check.id}")
        seen.add(check.id)
    for check in checks:
        if check.corrects is not None and check.corrects not in seen:
            raise InputError(f"{check.id} corrects {check.corrects}, which is not in {name}")
    return tuple(checks)


def select(suites: Mapping[str, Sequence[Check]], ids: Iterable[str]) -> list[tuple[str, str]]:
    """The (suite, id) pairs that `ids` name, in that order; all of them if there are no ids."""
    known = [(name, check.id) for name, checks in suites.items() for check in checks]
    if not known:
        raise InputError(f"no suite is installed: the entry-point group {GROUP} is empty")
    chosen = []
    for wanted in ids:
        if not isinstance(wanted, str):
            raise InputError(f"a check's id is a string such as lemma-2, not {wanted!r}")
        rows = [key for key in known if wanted in (key[1], ":".join(key))]
        whole = [key for key in known if wanted == key[0]]
        built_in = [key for key in rows + whole if key[0] in BUILT_IN]
        # An id that nobody has may belong to a suite that did not load, so show why it did not.
        matches = built_in or rows or whole or [key for key in known if key[1] == UNLOADED]
        if not matches:
            names = {":".join(key) if ":" in wanted else key[1] for key in known} | set(suites)
            nearest = get_close_matches(wanted.lower(), names, n=3, cutoff=0)
            raise InputError(
                f"no check has the id {wanted!r}: the nearest are {', '.join(nearest)}"
            )
        chosen += matches
    return list(dict.fromkeys(chosen or known))
