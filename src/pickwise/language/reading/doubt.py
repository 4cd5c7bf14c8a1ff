"""The one rule of doubt: whether a value that a clause names is applied, or only offered."""

from pickwise.knowledge_base.model import Question
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.words import Clause, Word

_FEW = 2  # unknown words in a clause of a long message
_CLEAR_WISH = 0.8


def is_sure(
    question: Question | None, first: Word, last: Word, clause: Clause, reading: Reading, is_named: bool
) -> bool:
    """Return whether the words from `first` to `last` can be taken for an answer.

    They can if the clause states a wish, and if what speaks for the reading outweighs the unexplained words around it.
    `is_named` says that a label or a unit ties the value to its question.
    """
    is_asked = question is not None and question is reading.pending
    # Shoppers state a need by telling about themselves, as in "I play games".
    is_told = clause.act == "background" and not clause.has("past") and question is not None
    is_told = is_told and (is_asked or is_named or (question is not None and question.attribute is None))
    if not (clause.is_statement or is_told) or clause.act == "unsure" or clause.has("unsure"):
        return False
    if reading.only_asks and not is_asked:
        return False  # its other clauses more often describe that product than ask for a new one
    nearest = next((word for word in first.before() if word.has("want", "past", "unsure")), first)
    if nearest.has("past", "unsure"):
        return False
    if question and question.must and (first.is_guess or clause.has("hedge")):
        return False
    # "Any in red?" asks for red, but "is gaming expensive?" asks for nothing.
    is_value = question is None or (question.attribute is not None and question.type != "boolean" and not question.must)
    if clause.is_question and not clause.has("want") and (first.is_guess or not is_value):
        return False
    is_loose_grade = (
        last.has("grade") and not is_named and (last.next.is_unknown or (clause.unexplained and not is_asked))
    )
    if is_loose_grade and not (
        clause.has("want") and not last.next.is_unknown
    ):  # "high returns" is about something else
        return False
    beside = first.previous.is_unknown + last.next.is_unknown
    is_wanted = clause.has("want") or clause.odds.get("wish", 0) + clause.odds.get("rejection", 0) > _CLEAR_WISH
    if reading.is_long:
        is_plain = not (
            first.is_respelt or clause.has("hedge", "needless") or (clause.has("not") and not first.numeral)
        )
        return is_plain and clause.has("want") and clause.unexplained <= _FEW * (1 + is_named * bool(first.numeral))
    return 2 * (is_wanted or is_asked or is_named or is_told) >= beside + first.is_guess * bool(beside)
