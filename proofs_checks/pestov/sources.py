"""The texts that the rows speak of."""

from verify.suite import Source

JOURNAL = "V. Pestov, Journal of Machine Learning Research 23(157), 2022"
MANUAL = "The manual of smart-rule-verify"

# Sections of a listing.
CHECKER = "Identities behind the certificate checker"
RULES = "The classifiers of this project"

SECTIONS = {
    1: "1. Introduction",
    2: "2. Learning rules",
    3: "3. Error in a one-point domain",
    4: "4. Partitioning rules",
    5: "5. Cyclic orders",
    7: "7. Monotonicity of the expected error",
    8: "8. Universal consistency",
}


def paper(statement: str, page: int) -> Source:
    return Source(JOURNAL, statement, page)


def manual(statement: str) -> Source:
    return Source(MANUAL, statement)
