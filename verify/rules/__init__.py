"""Classifiers whose expected error never rises with the sample size. They need scikit-learn."""

from verify.formats.extras import extra

with extra("rules"):
    from verify.rules.circle import CircleRuleClassifier
    from verify.rules.stages import Stage
    from verify.rules.tree import MonotoneTreeClassifier
    from verify.rules.wrapper import MonotoneClassifier

__all__ = ["CircleRuleClassifier", "MonotoneClassifier", "MonotoneTreeClassifier", "Stage"]
