"""All words of a language lie in its folder, and every folder has the same keys."""

import ast
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import pickwise
from pickwise.language import DEFAULT_LANGUAGE, LANGUAGES, phrases_of, words_of_language
from pickwise.language.wording.phrases import PLURAL_FORMS
from pickwise.text import PLACEHOLDER

PACKAGE = Path(pickwise.__file__).parent
HOMES = [*(f"language/{code}/" for code in LANGUAGES), "language/other_", "examples/"]
FILES = [
    file
    for file in sorted(PACKAGE.rglob("*"))
    if file.suffix in (".py", ".js", ".html", ".css")
    and not file.relative_to(PACKAGE).as_posix().startswith(tuple(HOMES))
]
# Chinese characters, the letters of German and Italian, and some of their commonest words that English lacks.
FOREIGN = re.compile(
    r"[\u4e00-\u9fff]|[a-z][äöüßàèìòù]|[äöü][a-z]|\b(nicht|und|oder|kein\w*|nein|preis|bitte|che|prezzo|grazie|senza|sono)\b",
    re.IGNORECASE,
)


def language_tests(source):
    """Return the lines that compare something with a language's code, or look something up by one."""
    lines = []
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Compare():
                parts = [node.left, *node.comparators]
                parts += [item for part in parts for item in getattr(part, "elts", ())]
            case ast.Dict():
                parts = node.keys
            case ast.MatchValue():
                parts = [node.value]
            case _:
                continue
        lines += [part.lineno for part in parts if isinstance(part, ast.Constant) and part.value in LANGUAGES]
    return lines


def test_no_text_of_another_language_stands_outside_its_folder():
    found = [(file, FOREIGN.search(file.read_text("utf-8"))) for file in FILES]
    assert [f"{file.relative_to(PACKAGE)}: {word[0]}" for file, word in found if word] == []


def test_no_code_outside_the_folders_asks_which_language_it_has():
    sources = {file: file.read_text("utf-8") for file in FILES if file.suffix == ".py"}
    assert [f"{file.relative_to(PACKAGE)}:{line}" for file in sources for line in language_tests(sources[file])] == []
    imports = re.compile(rf"pickwise\.language\.({'|'.join(LANGUAGES)})\b")
    assert [file.name for file in sources if imports.search(sources[file])] == []


def test_these_searches_find_what_they_look_for():
    assert all(map(FOREIGN.search, ["都没有", "Größe", "più", "nicht gefunden", "senza"]))
    assert language_tests('if kb.language == "zh": pass\nx = y in ("de", "it")\nz = {"en": 1}\nw = "it"') == [
        1,
        2,
        2,
        3,
    ]


def placeholders(language):
    """Languages differ in their plural forms, so those are left out."""
    phrases = phrases_of(language)
    forms = {f"{key}_{form}" for key in phrases for form in PLURAL_FORMS if "{count}" in phrases[key]}
    return {key: set(PLACEHOLDER.findall(text)) for key, text in phrases.items() if key not in forms}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_phrases_and_placeholders(language):
    assert placeholders(language) == placeholders(DEFAULT_LANGUAGE)
    phrases = phrases_of(language)
    for key in phrases.keys() - placeholders(language).keys():
        assert set(PLACEHOLDER.findall(phrases[key])) <= placeholders(language)[key.rpartition("_")[0]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_language_has_the_same_words_for_tables_and_drafts(language):
    def kinds(code, module):
        return {name for name in vars(words_of_language(code, module)) if name.isupper()}

    assert kinds(language, "table_words") == kinds(DEFAULT_LANGUAGE, "table_words")
    own, usual = (words_of_language(code, "drafting") for code in (language, DEFAULT_LANGUAGE))
    for kind in ("ASK", "ASK_ABOUT", "COMMENTS", "TEXTS", "COMPARATIVES"):
        assert getattr(own, kind).keys() == getattr(usual, kind).keys(), kind
    assert own.HEADERS.keys() <= usual.HEADERS.keys()


def test_a_new_language_is_one_folder(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "pickwise")
    shutil.copytree(PACKAGE / "language" / "it", tmp_path / "pickwise" / "language" / "pl")
    with (tmp_path / "pickwise" / "language" / "pl" / "phrases.py").open("a", encoding="utf-8") as phrases:
        phrases.write('PHRASES |= {"matched": "{count} wiele", "matched_few": "{count} kilka"}\n')
    program = (
        "import pickwise; advisor = pickwise.load('diamonds', language='pl')\n"
        "print(ascii([advisor.describer.say('matched', count=count) for count in (22, 25, 12000)]))\n"
        "print(advisor.reply(advisor.start().state, 'pendant').state['language'])"
    )
    environment = os.environ | {"PYTHONPATH": str(tmp_path)}
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert done.stdout.splitlines() == [ascii(["22 kilka", "25 wiele", "12\u00a0000 wiele"]), "pl"], done.stderr
