"""The scorers, each of which fits and scores in one module. base.py has their contract, and registry.py lists them."""
