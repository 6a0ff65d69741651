"""Results that the search proposes, and that are returned only once the checker accepts them."""
