"""Learning from a finite list of classifiers: ERM, and how many examples it needs.

See docs/guide/pac.md.
"""
