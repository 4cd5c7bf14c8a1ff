"""What is learned from history, as it is served. It only reorders, and knows nothing of the rules."""
