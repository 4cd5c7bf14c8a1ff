"""For translators: `originals` lists the texts, `comparing` holds a file against them, and `writing` updates it."""
