"""Words: how values, rules and reasons are put, and the phrases of each language."""
