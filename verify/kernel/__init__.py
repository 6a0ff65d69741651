"""Has Coq compile theorems, and reads back what its kernel accepted (docs/guide/kernel.md)."""
