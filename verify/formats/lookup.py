"""A table in memory, and look-ups in it. Nothing here replays a proof: that is `verify.check`."""

from dataclasses import dataclass, field
from fractions import Fraction
from pathlib import Path

from verify.formats.cell import Cell, cell_arguments
from verify.formats.certificate import Certificate, certificate_from_json, claim
from verify.formats.documents import read_document
from verify.formats.errors import InputError, MissingCell
from verify.formats.numbers import RationalLike
from verify.formats.table import certificate_file, table_from_json


@dataclass(frozen=True, repr=False)
class Table:
    """Values of N(n,t) for one lemma, sorted by n and then t. Get one from `load_table`."""

    cells: tuple[Cell, ...]
    _directory: Path = field(compare=False)

    @property
    def lemma(self) -> int:
        return self.cells[0].lemma

    def __repr__(self) -> str:
        return f"<Table of Lemma {self.lemma}, cells: {len(self.cells)}>"

    def _repr_markdown_(self) -> str:
        from verify.formats.jupyter import table_markdown

        return table_markdown(self.cells)

    def lookup(self, n: int | str, t: RationalLike) -> Cell:
        """The cell for exactly (n, t), or MissingCell."""
        n, t, _ = cell_arguments(n, t, self.lemma)
        stronger = self._stronger(n, t)
        for cell in stronger:
            if (cell.n, cell.t) == (n, t):
                return cell
        other = ", or take a sufficient value with --bound (Table.bound)" if stronger else ""
        raise MissingCell(f"the table has no cell n = {n}, t = {t}: {self._advice(n, t)}{other}")

    def bound(self, n: int | str, t: RationalLike) -> Cell:
        """The cell of least threshold among those with n' >= n and t' <= t, or MissingCell.

        Its `threshold` is sufficient for (n, t), as N(n,t) rises with n and falls with t
        (docs/proofs/thresholds.md). Its `lower` and `exact` speak only of its own n' and t'.
        """
        n, t, _ = cell_arguments(n, t, self.lemma)
        stronger = self._stronger(n, t)
        if not stronger:
            raise MissingCell(
                f"the table has no cell with n >= {n}, t <= {t}: {self._advice(n, t)}"
            )
        return min(stronger, key=lambda cell: (cell.threshold, cell.n, -cell.t))

    def certificate(self, n: int | str, t: RationalLike) -> Certificate:
        """The stored certificate of the cell (n, t). It makes the row's claim, or is refused."""
        cell = self.lookup(n, t)
        path = certificate_file(self._directory, cell.n, cell.t, cell.lemma)
        try:
            certificate = certificate_from_json(read_document(path))
        except OSError as error:
            raise InputError(f"{path}: {error.strerror}") from None
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
        if claim(certificate) != cell:
            raise InputError(f"{path} claims '{certificate}', but the table's row is '{cell}'")
        return certificate

    def _stronger(self, n: int, t: Fraction) -> list[Cell]:
        return [cell for cell in self.cells if cell.n >= n and cell.t <= t]

    def _advice(self, n: int, t: Fraction) -> str:
        return f"compute it with `smart-verify threshold {n} {t} --lemma {self.lemma}`"


def read_table(file: Path) -> Table:
    try:
        return Table(table_from_json(read_document(file)), file.parent.absolute())
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
