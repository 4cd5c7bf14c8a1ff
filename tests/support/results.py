"""Short forms of a result, for catalogs whose ids are single letters."""


def ranked(result):
    return "".join(product.id for product in result.products)


def matching(advisor, **answers):
    """The ids that meet all the answers, in alphabetical order."""
    result = advisor.recommend(answers)
    return "".join(sorted(ranked(result))) if result.status == "matched" else ""


def dumped(result):
    return result.model_dump(mode="json")
