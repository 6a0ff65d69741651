"""Exact and outward-rounded arithmetic, on integers and on mpmath's + - * /."""
