"""Which products may be shown, and in what order."""
