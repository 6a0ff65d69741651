"""Classifiers whose expected error never rises with the sample size. They need scikit-learn."""

from verify.formats.extras import extra

with extra("rules"):
    from verify.rules.circle import CircleRuleClassifier
    from verify.rules.tree import MonotoneTreeClassifier

__all__ = ["CircleRuleClassifier", "MonotoneTreeClassifier"]
