"""Structured reasons, in English or Chinese."""
