"""The checker of claims: of their proofs (replay), their refutations (witnesses), and digits."""
