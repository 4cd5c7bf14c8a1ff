"""The built-in Italian phrases."""

PHRASES: dict[str, str] = {}
