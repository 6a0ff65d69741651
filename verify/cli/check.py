"""`smart-verify check [FILE or DIR]`: replay certificates, with no search."""

from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from verify.cli.output import Output
from verify.cli.workers import add_jobs, worker_pool
from verify.formats.cell import Cell

T = TypeVar("T")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        metavar="PATH",
        nargs="?",
        help="a certificate, a table.json, or a directory of either (default: the shipped table)",
    )
    parser.add_argument(
        "--effort", metavar="K", default=1, help="allow K times the usual budget of work"
    )
    add_jobs(parser)


def execute(arguments: Namespace) -> Output:
    files = _certificates(arguments.path)
    if not files:
        return _one(arguments.path, arguments)
    outputs = {file.name: _one(file, arguments) for file in files}
    lines = [f"{name}: {output.text.splitlines()[0]}" for name, output in outputs.items()]
    rejected = [
        each | {"cell": name}
        for name, output in outputs.items()
        for each in output.data["rejected"]
    ]
    checked = sum(output.data["checked"] for output in outputs.values())
    verdicts = {name: x.data["verdict"] for name, x in outputs.items() if "verdict" in x.data}
    lines.append(f"{checked} checked, {len(rejected)} rejected")
    data = {"checked": checked, "rejected": rejected, "verdicts": verdicts}
    return Output("\n".join(lines), data, 1 if rejected else 0)


def _certificates(path: str | None) -> list[Path]:
    """The files of a directory that holds no part of a table, as `prove` and `solve` write it."""
    if not path or any(Path(path).glob("table.*")):
        return []
    return sorted(file for file in Path(path).glob("*.json") if file.is_file())


def _one(path: str | Path | None, arguments: Namespace) -> Output:
    from verify.checker.files import examine

    def on_all_cores(replay: Callable[[Cell], T], cells: Sequence[Cell]) -> Iterator[T]:
        from tqdm import tqdm

        with worker_pool(arguments.jobs) as pool:
            rows = pool.map(replay, cells, chunksize=min(8, len(cells) // 64 + 1))
            yield from tqdm(rows, total=len(cells), unit="cell", delay=1, leave=False, disable=None)

    report, proved = examine(path, on_all_cores, arguments.effort)
    lines = [f"rejected {each.cell}: {each.reason}" for each in report.rejected]
    if proved is not None:
        lines += _refutation(proved) if report.refutes else [f"proved {proved}"]
    lines.append(f"{report.checked} checked, {len(report.rejected)} rejected")
    data = {"checked": report.checked, "rejected": [asdict(each) for each in report.rejected]}
    if proved is not None:
        data["verdict"] = "refuted" if report.refutes else "proved"
    return Output("\n".join(lines), data, 1 if report.rejected else 0)


def _refutation(certificate: Any) -> list[str]:
    from verify.certified.refutations import failure

    found = failure(certificate)
    word = "refuted" + " as undefined" * found.undefined
    return [f"{word} {certificate}", f"The certificate is a refutation. {found.reason}"]
