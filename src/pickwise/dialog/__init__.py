"""State and message in, turn out; free of I/O."""
