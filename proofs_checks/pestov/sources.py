"""The texts that the rows speak of."""

from verify.suite import Source

JOURNAL = "V. Pestov, Journal of Machine Learning Research 23(157), 2022"
MANUAL = "The manual of smart-rule-verify"


def paper(statement: str, page: int) -> Source:
    return Source(JOURNAL, statement, page)


def manual(statement: str) -> Source:
    return Source(MANUAL, statement)
