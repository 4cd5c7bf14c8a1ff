"""Conversations and tables in a terminal."""
