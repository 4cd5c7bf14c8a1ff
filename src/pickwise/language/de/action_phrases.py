"""German replies to questions about products and words, to sorting and filtering, and to small talk."""

PHRASES: dict[str, str] = {}
