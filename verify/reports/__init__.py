"""Citations and reports. They print what was established, and decide nothing.

See docs/guide/citing.md.
"""
