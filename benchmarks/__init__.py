"""Each module here is one benchmark, and is found by its name.

It has a one-line docstring and `run(settings)`, which yields a `Figure` for each row of its table.
"""
