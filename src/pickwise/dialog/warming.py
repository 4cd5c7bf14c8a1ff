"""Builds ahead what is otherwise built when first needed, for a server in which one slow request holds up the rest."""

from pickwise.catalog.arrow import release_memory
from pickwise.dialog.actions import read_action
from pickwise.dialog.conversation import Dialog
from pickwise.engine.warming import warm_engine
from pickwise.recommender.recommender import Recommender


def warm(recommender: Recommender, dialog: Dialog) -> None:
    for each in (recommender, *(recommender.extras.others.values() if recommender.extras else ())):
        warm_engine(each.engine)
    _ = recommender.variety, recommender.describer.phrases.notation.plural(1)  # both import modules
    read_action({"action": "results"})  # pydantic builds its validator for the first
    dialog.listener.warm([recommender.kb.language])
    release_memory()
