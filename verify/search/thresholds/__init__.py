"""Finds thresholds, grids and witnesses with Arb."""
