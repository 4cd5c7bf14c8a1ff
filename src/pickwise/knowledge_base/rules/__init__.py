"""The rule language: parsed, checked and evaluated here, and never executed."""
