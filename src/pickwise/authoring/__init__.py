"""The expert's tools: init, check, test, diff, simulate and report."""
