"""Structured reasons, in the shopper's language."""
