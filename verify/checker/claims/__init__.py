"""The checker of claims: of their proofs and refutations, and of certified digits.

Read taylor and identity, which give enclosures and ≡; then context, limits and the rules; and last
refutation and replay, which join them.
"""
