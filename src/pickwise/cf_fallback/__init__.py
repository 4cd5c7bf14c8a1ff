"""History and what is learned from it. It only reorders products, and knows nothing of the rules."""
