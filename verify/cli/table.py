"""`smart-verify table --out DIR`: build a table, on several cores."""

import reprlib
from argparse import ArgumentParser, Namespace
from itertools import chain

from verify.cli.cells import add_lemma, unfinished
from verify.cli.output import Output
from verify.cli.workers import add_jobs, worker_pool
from verify.formats.cell import MAX_N
from verify.formats.errors import InputError
from verify.formats.numbers import integer


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--out", metavar="DIR", required=True, help="where to write, or to resume")
    parser.add_argument(
        "--n", metavar="LIST", help="odd numbers and ranges, as 3,5,11:21 (default: 1:101)"
    )
    parser.add_argument(
        "--t", metavar="LIST", help="rationals, as 1/10,0.25 (default: 1/20 to 9/20, and 1/3)"
    )
    add_lemma(parser)
    add_jobs(parser)


def execute(arguments: Namespace) -> Output:
    from verify.certified.tables import DEFAULT_N, DEFAULT_T, build_table

    n = DEFAULT_N if arguments.n is None else chain(*map(_sizes, arguments.n.split(",")))
    t = DEFAULT_T if arguments.t is None else arguments.t.split(",")
    if not arguments.out:
        raise InputError("--out is empty: name a directory")
    try:
        with worker_pool(arguments.jobs) as pool:
            table = build_table(arguments.out, n, t, arguments.lemma, executor=pool, progress=True)
    except KeyboardInterrupt:
        raise KeyboardInterrupt("finished cells are kept, and the same command resumes") from None

    count, brackets = len(table.cells), sum(not cell.exact for cell in table.cells)
    return Output(
        f"Lemma {table.lemma}: {count} certified, {brackets} not exact, in {arguments.out}",
        {"out": arguments.out, "lemma": table.lemma, "certified": count, "brackets": brackets},
        3 if any(map(unfinished, table.cells)) else 0,
    )


def _sizes(item: str) -> range:
    """One entry of --n: a number, or A:B for the odd numbers from A to B."""
    ends = [integer(end, "each n in --n (such as 3,5,11:21)") for end in item.split(":")]
    if len(ends) == 1:
        return range(ends[0], ends[0] + 1)
    if len(ends) > 2 or not 0 <= ends[0] | 1 <= ends[1] <= MAX_N:
        raise InputError(
            f"{reprlib.repr(item)} is not a range A:B that holds odd numbers, from 1 to {MAX_N}"
        )
    return range(ends[0] | 1, ends[1] + 1, 2)
