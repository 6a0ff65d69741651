"""`smart-verify lookup N T`: read a table, with no search and no interpolation."""

from argparse import ArgumentParser, Namespace

from verify.cli.cells import add_cell, describe
from verify.cli.output import Output
from verify.formats.cell import Cell, cell_arguments, cell_name, cell_to_json, size_text
from verify.tables import Table, load_table


def add_arguments(parser: ArgumentParser) -> None:
    add_cell(parser)
    parser.add_argument(
        "--table",
        metavar="PATH",
        help="a table's directory or table.json, whose cell is replayed (default: the shipped one)",
    )
    parser.add_argument(
        "--bound",
        action="store_true",
        help="accept a sufficient value from a cell with a larger n or a smaller t",
    )


def execute(arguments: Namespace) -> Output:
    table = load_table(arguments.table)
    n, t, lemma = cell_arguments(arguments.n, arguments.t, table.lemma)
    cell = table.bound(n, t) if arguments.bound else table.lookup(n, t)
    if arguments.table is not None and (reason := _fault(table, cell)) is not None:
        name = cell_name(cell.n, cell.t, lemma)
        rejected = [{"cell": name, "reason": reason}]
        return Output(f"rejected {name}: {reason}", {"rejected": rejected}, 1)

    text, data = describe(cell), cell_to_json(cell)
    if (cell.n, cell.t) != (n, t):
        # Only the upper bound carries over from another cell.
        data |= {"n": str(n), "t": str(t), "lower": None, "exact": False}
        text = (
            f"Lemma {lemma}: N({n}, {t}) <= {size_text(cell.threshold)}\n"
            f"Sufficient, perhaps not least: taken from the cell n = {cell.n}, t = {cell.t}."
        )
    if arguments.bound:
        data["source"] = cell_to_json(cell)
    return Output(text, data)


def _fault(table: Table, cell: Cell) -> str | None:
    from verify.certified.table_cells import replayed
    from verify.checker.conditions import Rejected

    try:
        replayed(table, cell.n, cell.t)
    except Rejected as error:
        return str(error)
    return None
