"""Laws with finitely many atoms, and lists of hypotheses on them, from Python or from CSV."""
