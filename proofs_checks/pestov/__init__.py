"""Checks of V. Pestov, "A universally consistent learning rule with a universally monotone error".

The `checker_*` modules are ours: they hold the identities behind the certificate checker.
So is `wrapper`, which is about MonotoneClassifier.
"""

from proofs_checks.editions import with_earlier
from proofs_checks.pestov import (
    checker_beta,
    checker_binomial,
    checker_student,
    checker_vote,
    circle,
    envelope,
    eq_2,
    eq_3,
    even_sizes,
    lemma_1,
    lemma_2,
    lemma_3,
    lemma_4,
    lemma_5,
    lemma_6,
    lemma_8,
    lemma_8_tail,
    lemma_8_to_9,
    lemma_9,
    lemma_10,
    lemma_11,
    lemma_11_every_n,
    main_theorem,
    remark_7,
    theorem_12,
    wrapper,
)
from proofs_checks.pestov.theorems import with_theorems

CHECKS = with_earlier(
    __name__,
    main_theorem.CHECK,
    *eq_2.CHECKS,
    lemma_1.CHECK,
    eq_3.CHECK,
    lemma_2.CHECK,
    lemma_3.CHECK,
    lemma_4.CHECK,
    envelope.CHECK,
    lemma_5.CHECK,
    lemma_6.CHECK,
    *remark_7.CHECKS,
    lemma_8.CHECK,
    lemma_8_tail.CHECK,
    lemma_8_to_9.CHECK,
    lemma_9.CHECK,
    lemma_10.CHECK,
    *lemma_11.CHECKS,
    lemma_11_every_n.CHECK,
    theorem_12.CHECK,
    *circle.CHECKS,
    *even_sizes.CHECKS,
    checker_vote.CHECK,
    checker_binomial.CHECK,
    checker_beta.CHECK,
    checker_student.CHECK,
    wrapper.CHECK,
)
CHECKS = with_theorems(CHECKS)
