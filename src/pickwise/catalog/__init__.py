"""Files to typed columns.

A file becomes a `Table` of text (`table.py`), and that a `Catalog` (`catalog.py`) of typed `Column`s (`columns.py`).
`sources.py` is the way in: `formats/` parses the file, `cleaning.py` drops the rows that are no products, and `shops/`
normalises a shop's export. `cells/` then types each column that the knowledge base uses.
"""
