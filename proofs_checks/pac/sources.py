"""The text that the rows speak of. It has no page numbers, and does not number its examples."""

from verify.suite import Source

TEXT = "Finite-class PAC learning and ERM guarantees — Examples"
SECTION = "Examples"


def example(ordinal: str) -> Source:
    return Source(TEXT, f"the {ordinal} example")
