"""The claim language, and the checker of its certificates: the standard library and mpmath only.

Read terms, parser and rewrites for what a claim means. Then polynomials and exact for one method,
and enclosures, tails, peaks and taylor for the other. replay joins them. The comments' Facts C1 to
C8 are those of docs/proofs/claims.md.
"""
