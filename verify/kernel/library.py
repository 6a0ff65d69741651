"""A suite's Coq sources: the folder `coq` of the package that its entry point names."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from importlib.util import find_spec
from pathlib import Path

from verify.formats.errors import InputError

PROJECT = "_CoqProject"
THEOREMS = "Theorems.v"


@dataclass(frozen=True)
class Library:
    """The files are read once, so that what is hashed is what is compiled."""

    namespace: str
    options: tuple[str, ...]
    sources: dict[str, bytes]

    @property
    def specifications(self) -> list[str]:
        """The files that hold every definition and statement."""
        return [file for file in self.sources if re.fullmatch(r"Spec\w*\.v", file)]

    @property
    def theorems(self) -> list[str]:
        return re.findall(r"^Theorem (\w+)", self.sources[THEOREMS].decode(), re.MULTILINE)

    @cached_property
    def lemmas(self) -> dict[str, str]:
        """From the name of each lemma or theorem that only one file has, to its full name."""
        found = [
            (name, f"{self.module(file)}.{name}")
            for file, text in self.sources.items()
            for name in re.findall(r"^(?:Lemma|Theorem) (\w+)", text.decode(), re.MULTILINE)
        ]
        counts = Counter(name for name, _ in found)
        return {name: full for name, full in found if counts[name] == 1}

    def module(self, file: str) -> str:
        return ".".join([self.namespace, *file.removesuffix(".v").split("/")])


def folder_of(module: str) -> Path:
    """Where the sources are, for an entry point's module. Nothing is imported."""
    package = module.partition(".")[0]
    spec = find_spec(package)
    for place in (spec and spec.submodule_search_locations) or ():
        if Path(place, "coq", PROJECT).is_file():
            return Path(place, "coq")
    raise InputError(f"the package {package} has no file coq/{PROJECT}")


def read_library(folder: Path) -> Library:
    words = iter(shlex.split((folder / PROJECT).read_text(encoding="utf-8"), comments=True))
    namespace, options, sources = "", [], {}
    for word in words:
        if word == "-Q" and next(words, "") == ".":
            namespace = next(words, "")
        elif word == "-arg":
            options += next(words, "").split()
        elif re.fullmatch(r"(\w+/)*\w+\.v", word):
            sources[word] = (folder / word).read_bytes()
        else:
            raise InputError(f"{folder / PROJECT} may hold `-Q . NAME`, -arg and files, not {word}")
    library = Library(namespace, tuple(options), sources)
    if not (namespace and library.specifications and THEOREMS in sources):
        raise InputError(f"{folder / PROJECT} needs `-Q . NAME`, Spec.v and {THEOREMS}")
    return library
