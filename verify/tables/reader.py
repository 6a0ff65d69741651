"""Opens the shipped table, or a user's."""

from verify.formats.documents import StrPath
from verify.formats.lookup import Table as Table
from verify.formats.lookup import read_table
from verify.formats.table import json_file


def load_table(path: StrPath | None = None) -> Table:
    """Read the table in a directory or its table.json. The default is the shipped table.

    >>> load_table().lookup(5, "1/20").threshold
    81
    """
    return read_table(json_file(path))
