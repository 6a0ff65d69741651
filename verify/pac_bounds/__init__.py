"""Learning from a finite list of classifiers: ERM, and how many examples it needs (docs/pac.md)."""
