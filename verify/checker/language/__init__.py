"""What a claim means: its terms, and the goals that together are the claim."""
