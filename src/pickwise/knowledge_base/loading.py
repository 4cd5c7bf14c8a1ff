"""Reads a knowledge base section by section, and raises all its errors at once."""

import os
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from pickwise.catalog.arrow import release_memory
from pickwise.catalog.columns import Kind
from pickwise.catalog.feeds import Download, is_address
from pickwise.catalog.formats.encodings import decode
from pickwise.errors import CatalogError, InputError, KnowledgeBaseError, Place, Problem
from pickwise.knowledge_base.answers import read_answer
from pickwise.knowledge_base.computed import ComputedReader
from pickwise.knowledge_base.constraints import bound_to_musts, judged_by_words, read_compatibility, read_filter
from pickwise.knowledge_base.document import MAX_BYTES, Document, KeyPath
from pickwise.knowledge_base.expected_values import read_expected_values
from pickwise.knowledge_base.former_phrases import without_former
from pickwise.knowledge_base.indentation import relocated
from pickwise.knowledge_base.model import KnowledgeBase, Products, TestCase
from pickwise.knowledge_base.products import hide_unnamed, read_products
from pickwise.knowledge_base.questions import declare_questions, finish_questions, read_conditions
from pickwise.knowledge_base.readings import Attempt, best_reading
from pickwise.knowledge_base.schema import CaseSection, CatalogSection, KnowledgeBaseFile
from pickwise.knowledge_base.scope import Scope
from pickwise.knowledge_base.structure import read_structure, value_at
from pickwise.knowledge_base.translations import read_translation
from pickwise.knowledge_base.utility import read_utility
from pickwise.knowledge_base.yaml_errors import MISALIGNED
from pickwise.text import hint, quoted, spoken

# Downloads that were made already, each under its feed's copies. With this, other feeds are read from their last good
# copies. With None, every address is asked.
AtHand = Mapping[object, Download] | None
_Others = Mapping[str, KnowledgeBase | None]  # the advisor of each entry of `goes_with`; None for the same file


def load_knowledge_base(
    path: Path, phrases: Mapping[str, str], frame: object = None, at_hand: AtHand = None
) -> KnowledgeBase:
    """Load a file, which may reword the built-in `phrases`. `frame` stands in for catalog.source."""
    return read_knowledge_base(read_document(path), phrases, frame, at_hand=at_hand)


def read_document(path: Path) -> Document:
    if path.suffix.lower() in (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".parquet") and os.path.isfile(path):
        message = f"This is a table, not a knowledge base. `pickwise init {path.name}` writes one for it."
        raise KnowledgeBaseError([Problem(Place(str(path), 1, 1), "file", message)])
    text = _read(path)
    try:
        return Document(text, str(path))
    except KnowledgeBaseError as error:
        problems = (relocated(each, text) if each.message == MISALIGNED else each for each in error.problems)
        raise KnowledgeBaseError(problems) from None


def read_knowledge_base(
    document: Document,
    phrases: Mapping[str, str],
    frame: object = None,
    *,
    with_extras: bool = True,
    at_hand: AtHand = None,
) -> KnowledgeBase:
    """Check a document, and then the translation files that it names."""
    kb, files = read_original(document, phrases, frame, with_extras=with_extras, at_hand=at_hand)
    translations, problems = {}, []
    for language, file in files.items():
        if not os.path.isfile(file):
            message = (
                f"There is no file {quoted(file.name)}. Write it with `pickwise translate {kb.path.name} {language}`."
            )
            problems.append(Problem(document.place(("translations", language)), "file", message))
            continue
        try:
            translations[language] = read_translation(read_document(file), language, kb)
        except KnowledgeBaseError as error:
            problems += error.problems
    if problems:
        raise KnowledgeBaseError(problems)
    texts = {document.data["translations"][language]: each.document.source for language, each in translations.items()}
    return replace(kb, translations=translations, sources={**kb.sources, **texts})


def read_original(
    document: Document,
    phrases: Mapping[str, str],
    frame: object = None,
    *,
    with_extras: bool = True,
    at_hand: AtHand = None,
) -> tuple[KnowledgeBase, dict[str, Path]]:
    """Return a document's knowledge base in its own language, and its translation files, which are not read."""
    if value_at(document.data, ("include",)):
        from pickwise.knowledge_base.includes import read_with_includes  # most advisors start without it

        written, damaged = read_with_includes(document, read_document)
    else:
        written, damaged = read_structure(document, KnowledgeBaseFile)
    if not with_extras:
        written.goes_with = {}
    if written.language in written.translations:
        message = f"This file is itself in {quoted(written.language)}. Remove this translation, or change language."
        document.report(("translations", written.language), "bad-value", message, key=True)
    others = _read_other_advisors(document, written, phrases, at_hand)
    read = partial(_read_with_table, document, written, damaged, others, phrases)
    kb = _read_with_catalog(document, written.catalog, frame, at_hand, read)
    return kb, {language: kb.path.parent / name for language, name in written.translations.items()}


def _read_with_catalog(
    document: Document, catalog: CatalogSection, frame: object, at_hand: AtHand, read: Callable[[object], KnowledgeBase]
) -> KnowledgeBase:
    """Call `read` with the catalog's frame or its feed, or with None for its file."""
    source = catalog.source if frame is None else frame
    if not is_address(source) and catalog.refresh is None and catalog.timeout is None:
        return read(frame)
    from pickwise.knowledge_base.feeds.choosing import read_times, read_with_feed  # most advisors start without it

    times = read_times(document, catalog, is_address(source) or is_address(catalog.source))
    if not is_address(source):
        return read(frame)
    in_structure = list(document.problems)

    def read_afresh(table: object) -> KnowledgeBase:
        document.problems = list(in_structure)
        return read(table)

    return read_with_feed(Path(document.file), str(source), times, at_hand, read_afresh)


def _read_with_table(
    document: Document,
    written: KnowledgeBaseFile,
    damaged: set[KeyPath],
    others: _Others,
    phrases: Mapping[str, str],
    frame: object,
) -> KnowledgeBase:
    """Read the sections with the reading of the table that suits them best."""
    in_structure = list(document.problems)

    def attempt(kinds: dict[str, Kind], plainly: bool) -> Attempt:
        document.problems = list(in_structure)
        scope = Scope(document, set(damaged), written.language, kinds)
        scope.reads_plainly = plainly
        scope.files |= {Path(each.file): each.source for each in document.included}
        return Attempt(scope, _read_sections(scope, written, others, phrases, frame), document.problems)

    return best_reading(attempt)


def _read_other_advisors(
    document: Document, written: KnowledgeBaseFile, phrases: Mapping[str, str], at_hand: AtHand
) -> _Others:
    """Load each file that `goes_with` names, once. An entry whose advisor has errors is left out."""
    loaded: dict[Path, KnowledgeBase | None] = {}
    others: dict[str, KnowledgeBase | None] = {}
    for name, section in written.goes_with.items():
        if not (file := document.named_file(("goes_with", name, "advisor"), section.advisor)):
            continue
        if file.resolve() == Path(document.file).resolve():
            others[name] = None
            continue
        if (key := file.resolve()) not in loaded:
            loaded[key] = None
            try:  # extras have no extras, so advisors that name each other make no circle
                loaded[key] = read_knowledge_base(read_document(file), phrases, with_extras=False, at_hand=at_hand)
            except KnowledgeBaseError as error:
                document.problems += error.problems
        if loaded[key]:
            others[name] = loaded[key]
    return others


def _read_sections(
    scope: Scope, written: KnowledgeBaseFile, others: _Others, phrases: Mapping[str, str], frame: object
) -> KnowledgeBase | None:
    """Return the knowledge base, or None if problems were reported."""
    document, path = scope.document, Path(scope.document.file)
    products = read_products(scope, written.catalog, path.parent, frame)
    release_memory()
    computed = ComputedReader(scope, written)
    declare_questions(scope, written.questions, products, computed.must_sources())
    read_conditions(scope, written.questions)
    values = computed.read_all()
    filters = [read_filter(scope, name, section, products) for name, section in written.filters.items()]
    compatibility = [read_compatibility(scope, name, section) for name, section in written.compatibility.items()]
    matching = finish_questions(scope, written.questions)
    utility = read_utility(scope, written)
    goes_with = {}
    if others:
        from pickwise.knowledge_base.goes_with import read_goes_with

        goes_with = {name: read_goes_with(scope, name, written.goes_with[name], each) for name, each in others.items()}
    _check_history(scope, written, products)
    if not written.catalog.attributes:
        hide_unnamed(scope)
    tests = [_case(scope, name, section, written) for name, section in written.tests.items()]
    _check_questions(scope, ("dialog", "first"), written.dialog.first)
    replacements = without_former(written.phrases, phrases)
    scope.check_phrases(replacements, phrases)
    if document.problems or products is None:
        return None
    rules = tuple(filter(None, compatibility))
    bound = bound_to_musts(scope.questions, rules)
    guarded = (judged_by_words(each, bound, scope.questions, products) for each in (*filters, *matching) if each)
    return KnowledgeBase(
        path=path,
        sources=_sources(scope, others),
        title=written.title or spoken(path.stem),
        language=written.language,
        notice=written.notice,
        phrases=replacements,
        products=products,
        questions=scope.questions,
        compatibility=rules,
        filters=tuple(guarded),
        utility=utility,
        dialog=written.dialog,
        tests=tuple(tests),
        history=written.history,
        absent_values=tuple(scope.absent_values),
        computed=values,
        goes_with=goes_with,
        files=tuple(scope.files),
    )


def _sources(scope: Scope, others: _Others) -> dict[str, bytes]:
    """Return each file of rules as it was read, by its name from the main file's folder."""
    path = Path(scope.document.file)
    files = {path: scope.document.source, **scope.files}
    for other in filter(None, others.values()):
        files |= {other.path.parent / name: content for name, content in other.sources.items()}
    return {Path(os.path.relpath(file, path.parent)).as_posix(): content for file, content in files.items()}


def _read(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if len(data) <= MAX_BYTES:
            return decode(data, None, path.name)
        code, message = "limit", f"The file is past the limit of {MAX_BYTES // 10**6} MB."
    except OSError as error:
        code, message = "file", f"The file cannot be read: {error.strerror}."
    except CatalogError:
        code, message = "file", "This is not a text file. Save the knowledge base as plain text in UTF-8."
    raise KnowledgeBaseError([Problem(Place(str(path)), code, message)])


def _case(scope: Scope, name: str, written: CaseSection, file: KnowledgeBaseFile) -> TestCase:
    path = ("tests", name)
    answers, faults = {}, []
    for key, value in written.answers.items():
        with scope.reporting((*path, "answers", key), "unknown-value"):
            question = scope.question(key)
            answers[key] = read_answer(question, value, keep_unknown=question.follows_catalog)
            try:
                read_answer(question, value)
            except InputError as refusal:  # a value that has left the catalog fails the test, and not the load
                faults.append(str(refusal))
    _check_questions(scope, (*path, "priorities"), written.priorities)
    _check_questions(scope, (*path, "expect", "dropped"), written.expect.dropped or ())
    dimensions = [*file.utility, *(q.name for q in scope.questions.values() if q.ranks)]
    for dimension in written.weights or ():
        if dimension not in dimensions:
            message = f"There is no dimension {quoted(dimension)}. {hint(dimension, dimensions)}"
            scope.report((*path, "weights", dimension), "unknown-name", message, key=True)
    if not written.expect.model_fields_set and path not in scope.damaged:
        scope.report((*path, "expect"), "missing-key", "This test expects nothing. Add, say, status: matched.")
    rule = scope.rule((*path, "expect", "all"), written.expect.all, product=True)
    place = scope.document.place(path, key=True)
    computed = read_expected_values(scope, (*path, "expect", "computed"), written.expect.computed)
    return TestCase(name, place, answers, written.priorities, written.weights, written.expect, rule, faults, computed)


def _check_questions(scope: Scope, path: KeyPath, names: Iterable[str]) -> None:
    for at, name in enumerate(names):
        with scope.reporting((*path, at)):
            scope.question(name)


def _check_history(scope: Scope, written: KnowledgeBaseFile, products: Products | None) -> None:
    if written.history is None:
        return
    if written.catalog.id is None and not (products and products.catalog.ids is not None):  # a shop's export has ids
        message = (
            "history needs catalog.id: with row numbers, a changed catalog would reassign purchases and records. "
            "Name a column that is different for every product, or add one to the table."
        )
        scope.report(("history",), "missing-key", message, key=True)
    for at, name in enumerate(written.history.text):
        with scope.reporting(("history", "text", at)):
            scope.attribute(name, shown=True)
