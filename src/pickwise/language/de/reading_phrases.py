"""What the reader says in German when it asks back, or cannot use a part of a message."""

PHRASES: dict[str, str] = {}
