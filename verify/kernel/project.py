"""A Coq project that a referee builds with no Python."""

from dataclasses import replace
from pathlib import Path

from verify.formats.errors import InputError
from verify.formats.saving import expect_writable, write_bytes
from verify.kernel.audit import (
    Claim,
    assumptions_question,
    full_name,
    requirements,
    statement_questions,
)
from verify.kernel.cells import HEADER as CELLS
from verify.kernel.coq import INSTALL
from verify.kernel.library import PROJECT, Library
from verify.kernel.theorems import Outcome

AUDIT = "Audit.v"
HEADER = "(* The axioms of all the theorems, and what each says. Written by smart-verify. *)"
_MAKEFILE = f"""\
all clean: CoqMakefile
\t$(MAKE) -f CoqMakefile $@

CoqMakefile: {PROJECT}
\tcoq_makefile -f {PROJECT} -o $@
"""
_README = f"""\
Run `make` here, or `make -j4` for four cores. It needs Coq 8.16 with Interval and Coquelicot:

    {INSTALL}

Read Spec.v, which holds the definitions and the statements. The kernel checks all other files.
{AUDIT} is compiled last. It prints the axioms of its theorems, and then what each of them says.
"""


def expect_project(folder: Path) -> None:
    """Make the directory, and refuse one whose files a project would overwrite."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"{folder} is not a directory")
    folder.mkdir(parents=True, exist_ok=True)
    mark = folder / AUDIT
    ours = mark.is_file() and mark.read_bytes().startswith(HEADER.encode())
    if not ours and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty, and is not a project that `kernel` wrote")
    expect_writable(mark)


def write_project(folder: Path, library: Library, outcome: Outcome) -> None:
    parts = [file for file in outcome.sources if file not in library.sources]
    names = {file: file for file in library.sources}
    names |= {file: f"Cells/Part{i}.v" for i, file in enumerate(parts, 1)}
    claims = [replace(each.claim, file=names[each.claim.file]) for each in outcome.accepted]
    settings = [f"-Q . {library.namespace}", *(f"-arg {option}" for option in library.options)]
    files = {
        AUDIT: _audit(library, claims).encode(),  # First, as it marks the directory as ours.
        **{name: outcome.sources[file] for file, name in names.items()},
        PROJECT: "\n".join([*settings, "", *names.values(), AUDIT, ""]).encode(),
        "Makefile": _MAKEFILE.encode(),
        "README": _README.encode(),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        write_bytes(folder / name, content)
    for file in folder.glob("Cells/Part*.v"):  # An earlier project's cells would look checked.
        if f"Cells/{file.name}" not in files and file.read_bytes().startswith(CELLS.encode()):
            file.unlink()


def _audit(library: Library, claims: list[Claim]) -> str:
    names = [full_name(library, claim) for claim in claims]
    lines = [HEADER, *requirements(library, claims), "", *assumptions_question(names), ""]
    return "\n".join([*lines, *statement_questions(library, claims), ""])
