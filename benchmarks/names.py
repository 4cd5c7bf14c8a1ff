"""How often a typed name, whole or in part, finds a product that is not on the list, in drafts of real catalogs."""

import random
import shutil
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import pickwise
from benchmarks.support.harness import Figure, Settings
from benchmarks.support.workload import drafted

CATALOGS = (
    "laptop_price.csv", "cars_msrp.csv", "cameras.csv", "shopify_bicycles.csv", "bgg_board_games.csv",
    "mutual_funds_india.csv", "open_ev_data.json", "es_televisions.csv", "alko_price_list.xlsx", "google_feed_pets.tsv",
    "magento_sample_products.csv", "shopify_products.json",
)  # fmt: skip
PRODUCTS = 30  # of each catalog
FORMS = "why not the {}?", "tell me about the {}", "how much is the {}?", "more like the {}", "I'll take the {}"
# Nothing here is meant as a product, though some name may have the word.
OTHER_SUBJECTS = (
    "how is the battery life?|what about the warranty?|tell me about the delivery|how good is the quality?|"
    "what is the return policy?|I like the design|I want the best value|how long is the wait?|is the shipping free?|"
    "something for the office|I'll take the insurance too|what about the sport version?|how loud is the fan?|"
    "does it have the touch screen?|I need it for the city|tell me about the brand"
)


def run(settings: Settings) -> Iterator[Figure]:
    outcomes = {"a whole name": Counter[str](), "a word that only one name has": Counter[str]()}
    others = Counter[str]()
    for name in CATALOGS:
        advisor = pickwise.load(drafted(Path(shutil.copy(settings.file(name), settings.scratch))))
        at_list = advisor.reply(advisor.start().state, {"action": "results"})
        names = _names(advisor)
        unlisted = sorted(set(names.values()) - {names[product] for product in at_list.state["shown"]})
        holders = Counter(word for each in set(names.values()) for word in set(each.split()))
        for meant in random.Random(0).sample(unlisted, min(PRODUCTS, len(unlisted))):
            own = [word for word in meant.split() if holders[word] == 1 and _is_telling(word)]
            for tally, typed in zip(outcomes.values(), [meant, *own[:1]], strict=False):
                turns = (advisor.reply(at_list.state, form.format(typed)) for form in FORMS)
                tally.update(_outcome(turn, meant, names) for turn in turns)
        for message in OTHER_SUBJECTS.split("|"):
            others[_stray(advisor.reply(at_list.state, message), at_list.state["shown"])] += 1
    for kind, tally in outcomes.items():
        yield _share(f"{kind}: found", tally, "taken", "offered")
    yield _share("another subject, taken for a product", others, "taken")


def _share(name: str, tally: Counter[str], *outcomes: str) -> Figure:
    note = ", ".join(f"{count} {outcome}" for outcome, count in tally.most_common())
    return Figure(name, 100 * sum(tally[each] for each in outcomes) / tally.total(), "%", note=note)


def _names(advisor: pickwise.Advisor) -> dict[str, str]:
    """Return the available products' names by id, in lower case."""
    cards = map(advisor.recommender.cards.make, advisor.knowledge_base.products.available.nonzero()[0].tolist())
    return {card.id: card.name.lower() for card in cards}


def _is_telling(word: str) -> bool:
    return len(word) > 3 and word[0].isalpha()


def _stray(turn: pickwise.Turn, shown: list[str]) -> str:
    """Say whether a turn brings in a product that is not on the list."""
    offered = [each.action for each in turn.offers if each.action["action"] != "critique"]
    for outcome, actions in (("taken", turn.understood), ("offered", offered)):
        if any(each.get("product") not in (None, *shown) for each in actions):
            return outcome
    return "not"


def _outcome(turn: pickwise.Turn, meant: str, names: dict[str, str]) -> str:
    if turn.answers or turn.filters:
        return "changed the search"
    if taken := {names[each["product"]] for each in turn.understood if each.get("product")}:
        return "taken" if meant in taken else "taken for another"
    return "offered" if any(names.get(each.action.get("product")) == meant for each in turn.offers) else "missed"
