"""The built-in German phrases."""

PHRASES: dict[str, str] = {}
