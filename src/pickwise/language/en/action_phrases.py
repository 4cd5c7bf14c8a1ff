"""English replies to questions about products and words, to sorting and filtering, and to small talk."""

PHRASES = {
    # Questions about products
    "entry": "{name}: {text}",
    "numbered": "{product} (#{number})",
    "about_value": "{attribute} of {product}: {value}.",
    "about_same": "{attribute}: {value}, for all of them.",
    "about_each": "{attribute}:",
    "about_unknown": "I cannot find that in the catalog.",
    "about_one": "This is what I know about {product}:",
    "about_several": "This is what I know about them:",
    "about_best": "I will answer for the products that fit best so far.",
    # Questions about words
    "between_terms": ",|/| and | or | vs | vs. | versus ",  # never said: it parts several terms
    "no_definition": "I have no explanation of “{term}”.",
    "define_place": "In {attribute}, it is step {place} of {total}.",
    "define_scale": "From lowest to highest: {values}.",
    # Sorting and filtering
    "sorted_less": "Sorted by {attribute}, lowest first.",
    "sorted_more": "Sorted by {attribute}, highest first.",
    "filter_less": "below {value}",
    "filter_more": "above {value}",
    "filter_ended": "I have removed the filter on {filters}.",
    "filter_given_up": "Nothing fits {filters} together with your other wishes, so I have left that out.",
    "no_filter": "There is no filter on {attribute}.",
    "no_such_value": "No product has “{value}” as its {attribute}.",
    "too_many_filters": "I cannot hold more filters. Remove one first.",
    "stale_filter": "The advisor has changed, so I had to forget a filter.",
    # Small talk
    "chat_thanks": "You're welcome.",
    "chat_goodbye": "Goodbye, and thank you for stopping by.",
    "chat_other": "I can only help with choosing among these products.",
    # The terminal and the page
    "filters": "Filters:",
    "page_set_aside": "set aside",
    "page_remove": "Remove: {filter}",
}
