"""`pickwise report`: what shoppers did. `gathering` makes the figures, and `drawing` makes a page of them."""
