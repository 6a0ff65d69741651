"""The checker of threshold certificates."""
