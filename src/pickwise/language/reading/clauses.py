"""Cuts a message into clauses, and decides what each of them does."""

from itertools import takewhile

from pickwise.language.reading.acts import classify
from pickwise.language.reading.lexicon import Lexicon
from pickwise.language.reading.likes import LIKE, is_plain_like, may_be_like
from pickwise.language.reading.products import place_of, points_at_product
from pickwise.language.reading.reading import Reading
from pickwise.language.reading.tokens import phrase_key
from pickwise.language.reading.words import Clause, Word, link

_SENTENCE_ENDS = (".", "!", "?", ";", "\n")
_STATEMENTS = ("wish", "rejection", "no_preference", "unsure")
_MAX_CLAUSES = 60
_LONGEST_COMMAND = 10  # words


def cut(text: str, words: list[Word]) -> list[Clause]:
    """Return the clauses of a prepared text. The marks between them belong to none."""
    link(words)
    groups: list[tuple[list[Word], int]] = [([], 0)]
    sentence = 0
    for word in words:
        is_end = (word.text in _SENTENCE_ENDS or word.text.startswith("..")) and not _is_inside_range(word)
        is_gap = is_end or (word.text == "," and not (_is_inside_list(word) or _is_inside_comparison(groups[-1][0])))
        if _is_afterthought(word):
            continue
        sentence += is_end
        if is_gap or (word.has("break") and not word.meaning.options):
            groups.append(([], sentence))
        if not is_gap:
            groups[-1][0].append(word)
    return [_clause(text, group, sentence) for group, sentence in groups if group][:_MAX_CLAUSES]


def _clause(text: str, words: list[Word], sentence: int) -> Clause:
    has_mark = words[-1].next.text == "?"
    opening = next((word for word in words if word.has("asks_first") or not word.has("polite", "break")), words[0])
    is_inverted = opening.has("asks_first") and opening.next.has("pointer", "filler")
    is_question = has_mark or is_inverted or any(word.has("asks") for word in words)
    return Clause(words, text[words[0].start : words[-1].end] + "?" * has_mark, sentence, is_question)


def _is_inside_range(word: Word) -> bool:
    return word.has("to") and bool(word.previous.numeral and word.next.numeral)


def _is_inside_list(comma: Word) -> bool:
    """ "No Acer, HP or Dell" is one clause, and "not HP, Dell please" is two."""
    if not (comma.previous.meaning.options and comma.next.meaning.options):
        return False
    listed = takewhile(lambda word: word.meaning.options or word.has("and", "or") or word.text == ",", comma.after())
    return any(word.has("and", "or") and word.next.meaning.options for word in listed)


def _is_inside_comparison(so_far: list[Word]) -> bool:
    """Whether a comma after these words goes on listing, as in "compare 1, 2 and 3" and "compare, 1 and 2"."""
    since = list(takewhile(lambda word: not word.has("compare"), reversed(so_far)))
    if len(since) in (0, len(so_far)):
        return len(since) < len(so_far)
    following = so_far[-1].next.next
    is_open = not any(word.has("and") for word in since)
    return is_open and place_of(since[0], 0, is_expected=True) is not None and not following.has("want", "break")


def _is_afterthought(mark: Word) -> bool:
    """The mark of "Acer? no" parts nothing."""
    is_lone_topic = mark.text in ("?", ",") and mark.previous.is_topic and mark.previous.previous.is_mark
    return is_lone_topic and mark.next.has("not", "indifferent") and not mark.next.next


def decide_acts(clauses: list[Clause], lexicon: Lexicon, reading: Reading) -> None:
    previous = None
    for clause in clauses:
        if command := exact_command(clause.words, lexicon):
            clause.act = command
        elif len(clauses) == 1 and all(word.is_name for word in clause.words):
            clause.act = "product_question"
        elif is_plain_like(clause, reading):
            clause.act = LIKE
        elif previous and _continues(clause, previous):
            clause.act = previous.act
        elif not _is_plain_answer(clause, reading):
            clause.odds = _weighed(classify(_without_names(clause), lexicon.pack.code), clause, reading)
            clause.act = max(clause.odds, key=clause.odds.__getitem__)
        previous = clause


def _without_names(clause: Clause) -> str:
    """The classifier knows "#1" for a product, and would take a name's figures for wishes."""
    text, offset = clause.text, clause.words[0].start
    for name in (word for word in reversed(clause.words) if word.is_name):
        text = f"{text[: name.start - offset]}#1{text[name.end - offset :]}"
    return text


def exact_command(words: list[Word], lexicon: Lexicon) -> str | None:
    """Return the command that these words are, apart from polite ones at either end."""
    if len(words) > _LONGEST_COMMAND:
        return None
    keys = [phrase_key(word.text) for word in words]
    first, last = (len(list(takewhile(lambda w: w.has("polite") or w.is_mark, row))) for row in (words, words[::-1]))
    spans = ((start, len(words) - end) for start in range(first + 1) for end in range(last + 1))
    command = next(filter(None, (lexicon.commands.get(" ".join(keys[start:end])) for start, end in spans)), None)
    if command in (None, "skip", "repair"):
        return None
    return command if "." in command else f"exact.{command}"


def _continues(clause: Clause, previous: Clause) -> bool:
    """Whether a clause only goes on listing, as in "what is its size, weight and price?"."""
    is_open = previous.act == "product_question" or (previous.act == "background" and previous.has("past"))
    is_fragment = not clause.has("want", "break", "myself", "not") and len(clause.words) < 5
    has_wish = previous.act == "product_question" and any(word.meaning.options or word.numeral for word in clause.words)
    return is_open and is_fragment and not has_wish and clause.sentence == previous.sentence


def _is_plain_answer(clause: Clause, reading: Reading) -> bool:
    """Whether every word is known, and nothing suggests that the clause is anything but an answer."""
    if clause.unexplained or clause.is_question or clause.has("past", "compare", "why"):
        return False
    has_answer = any(word.is_value or word.meaning.comparatives for word in clause.words)
    has_stance = clause.has("indifferent", "unsure", "remove", "change", "priority", "keep", "needless")
    is_reply = (
        reading.pending is not None and clause.has("yes", "no", "not", "okay", "any") and not clause.has("different")
    )
    return (has_answer or has_stance or is_reply) and not points_at_product(clause, reading)


def _weighed(odds: dict[str, float], clause: Clause, reading: Reading) -> dict[str, float]:
    """Weigh the classifier's odds by what it cannot know: the shop's words, and what the shopper has in view."""
    words, is_shown = clause.words, bool(reading.context.shown)
    is_pointing = points_at_product(clause, reading)
    # The 3 of "choose 3" is a place, and no value.
    values = [word for word in words if word.is_value and not (is_pointing and place_of(word, 0, is_expected=True))]
    has_value = bool(values)
    has_choice = any(word.numeral or any(each.attribute for each, _ in word.meaning.options) for word in values)
    has_topic = any(word.is_topic for word in words)
    has_term = any(word.has("define") and (word.next.is_topic or word.previous.is_topic) for word in words)
    is_asking = is_shown and clause.is_question and not clause.has("want")
    is_about_it = is_shown and clause.has("pointer") and not (has_choice and clause.has("want"))
    is_about_product = clause.is_question and (is_pointing or is_about_it)
    has_degree = clause.has("less", "more") or any(word.meaning.comparatives for word in words)
    has_extreme = clause.has("least", "most") or any(word.meaning.superlatives for word in words)
    evidence: list[tuple[bool, tuple[str, ...], float]] = [
        (has_value, _STATEMENTS, 3),
        (has_value and clause.has("want"), ("wish", "rejection"), 6),
        (has_choice and not is_about_product and not (words[0].has("asks_first") or has_term), ("wish",), 10),
        (has_value and not clause.is_question and not clause.has("past"), ("wish",), 2),
        (clause.has("indifferent"), ("no_preference",), 20),
        (clause.has("unsure"), ("unsure",), 20),
        (clause.has("priority", "keep", "harms"), ("wish",), 20),
        (clause.has("past"), ("background",), 30),
        (is_about_product, ("product_question",), 6),
        (is_asking and (not has_choice or words[0].has("asks_first")), ("wish", "rejection", "background"), 0.1),
        (is_pointing and not (clause.is_question or has_degree or clause.has("not")), ("command.choose", LIKE), 3),
        (is_shown and clause.is_question and has_topic and not has_choice, ("product_question",), 4),
        (not clause.is_question, ("product_question", "definition"), 0.1),
        (not is_shown, ("product_question",), 0.3),
        (has_term and not is_pointing and (has_value or not is_shown), ("definition",), 10),
        (has_choice and not has_term, ("definition",), 0.1),
        (is_about_product or not clause.has("define"), ("definition",), 0.05),
        (is_shown and clause.has("choose") and is_pointing, ("command.choose",), 5),
        (not (is_pointing or (is_shown and clause.has("pointer") and clause.has("choose"))), ("command.choose",), 0),
        (has_topic and not has_value and not clause.has("choose"), ("command.choose",), 0),
        (clause.has("why") and not clause.has("choose"), ("command.choose",), 0),
        (not may_be_like(clause, reading) or clause.has("choose"), (LIKE,), 0),
        (not (is_pointing or clause.has("likes")), (LIKE,), 0),
        (is_pointing and has_topic and not has_value, ("product_question",), 10),
        (is_shown and clause.has("different"), ("command.more",), 3),
        (has_value or not is_shown, ("command.more",), 0),
        (clause.has("compare"), ("command.compare",), 20),
        (not clause.has("compare") and (has_value or not is_shown), ("command.compare",), 0),
        (clause.has("why") and not has_choice, ("command.why",), 5),
        (clause.has("why") and is_pointing and not has_value, _STATEMENTS, 0),
        (not clause.has("why"), ("command.why",), 0),
        (not has_degree, ("command.critique",), 0),
        (has_extreme, ("command.sort",), 5),
        (not has_extreme, ("command.sort",), 0),
        (has_topic, ("command.results", "command.back", "command.restart", "command.help"), 0),
    ]
    for holds, labels, factor in evidence:
        for label in labels if holds else ():
            odds[label] *= factor
    total = sum(odds.values()) or 1
    return {label: chance / total for label, chance in odds.items()}
