"""What the reader says in Italian when it asks back, or cannot use a part of a message."""

PHRASES: dict[str, str] = {}
