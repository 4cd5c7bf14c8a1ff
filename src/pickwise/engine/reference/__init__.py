"""A slow and plain twin of the engine, to which the tests and `test --cross-check` hold it."""
