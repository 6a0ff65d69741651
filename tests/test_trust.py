"""docs/trust.md lists exactly the trusted code. Run this file to rewrite its list."""

import re
from pathlib import Path

import grimp

ROOT = Path(__file__).parent.parent
PAGE = ROOT / "docs/trust.md"
BLOCK = re.compile(r"(?<=<!-- files -->\n).*?(?=<!-- end -->)", re.DOTALL)
# In the order of reading. Any other folder comes after these.
ORDER = ("formats", "language", "arithmetic", "thresholds", "claims")


def trusted():
    """The checker's files, and those of this package that importing them runs."""
    graph = grimp.build_graph("verify", cache_dir=None, exclude_type_checking_imports=True)
    modules = {"verify", "verify.checker", *graph.find_descendants("verify.checker")}
    modules |= {used for module in modules for used in graph.find_upstream_modules(module)}
    modules |= {module.rpartition(".")[0] for module in modules} - {""}
    paths = (ROOT.joinpath(*module.split(".")) for module in modules)
    return sorted(p / "__init__.py" if p.is_dir() else p.with_suffix(".py") for p in paths)


def listing(files):
    lines = {file: len(file.read_text(encoding="utf-8").splitlines()) for file in files}
    place = {name: i for i, name in enumerate(ORDER)}
    folders = sorted({file.parent for file in files}, reverse=True)
    rows = ["", "| folder | files | lines |", "|---|---|--:|"]
    for folder in sorted(folders, key=lambda folder: place.get(folder.name, len(ORDER))):
        inside = [file for file in files if file.parent == folder]
        names = ", ".join(f"`{file.stem}` {lines[file]}" for file in inside)
        total = sum(lines[file] for file in inside)
        rows.append(f"| `{folder.relative_to(ROOT).as_posix()}/` | {names} | {total} |")
    return "\n".join([*rows, f"| in all | {len(files)} files | {sum(lines.values())} |", "", ""])


def test_the_page_lists_the_trusted_files_with_their_lengths():
    (shown,) = BLOCK.findall(PAGE.read_text(encoding="utf-8"))
    assert shown == listing(trusted()), "run: python tests/test_trust.py"


def test_the_checker_loads_no_other_room_than_the_formats():
    rooms = {file.relative_to(ROOT / "verify").parts[0] for file in trusted()}
    assert rooms == {"__init__.py", "checker", "formats"}


if __name__ == "__main__":
    text = BLOCK.sub(listing(trusted()), PAGE.read_text(encoding="utf-8"))
    PAGE.write_text(text, encoding="utf-8", newline="\n")
