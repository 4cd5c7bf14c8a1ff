"""The store of events, conversations and trained models."""
