"""The German catalogue against the messages in the source."""

import re

import pytest

from tools import catalogue as tool
from wasserspiele.locales import Phrase, catalogue, words


def test_every_message_has_german_with_its_placeholders_and_none_is_stale():
    assert [f"{path}: {problem}" for path, problem in tool.problems()] == []


def faults(package, sources, german):
    """Write a small package, and give each problem's file with the message that it is about."""
    for path, entries in german.items():
        sources[path] = "".join(f'msgid "{en}"\nmsgstr "{de}"\n\n' for en, de in entries.items())
    for path, text in sources.items():
        (package / path).parent.mkdir(parents=True, exist_ok=True)
        (package / path).write_text(text)
    return {(path, re.findall("[A-Z][a-z]+(?=['\"]| {)", problem)[0]) for path, problem in tool.problems(package)}


def test_the_comparison_finds_each_kind_of_fault(tmp_path):
    a, b = "locales/de/a.po", "locales/de/b.po"
    sources = {"code.py": 't("Good"), t("New"), t("Hi {name}"), t("Twice")', "script.js": '`${t("Good")}`;'}
    german = {
        a: {"Good": "Gut", "Hi {name}": "Hallo {Name}", "Old": "Alt", "Twice": "Zweimal"},
        b: {"Twice": "Doppelt"},
    }
    expected = {("code.py", "New"), ("script.js", "Good"), (a, "Hi"), (a, "Old"), (f"{a} {b}", "Twice")}
    assert faults(tmp_path, sources, german) == expected


def test_a_game_keeps_its_german_in_its_own_folder(tmp_path):
    shared, own = "locales/de/a.po", "games/one/locales/de/a.po"
    sources = {
        "code.py": 't("Common"), t("Borrowed")',
        "games/one/code.py": 't("Common"), t("Borrowed"), t("Own"), t("Stray")',
        "games/two/code.py": 't("Own")',
    }
    german = {shared: {"Common": "Gemeinsam", "Stray": "Verirrt"}, own: {"Own": "Eigen", "Borrowed": "Geliehen"}}
    expected = {("code.py", "Borrowed"), ("games/two/code.py", "Own"), (shared, "Stray")}
    assert faults(tmp_path, sources, german) == expected


@pytest.mark.parametrize(
    "pattern",
    [
        r"\b(SP|NSF)\b",
        r"\b(Spieler|Mitspieler|Retter|Schwimmer)(n|s|in|innen)?\b",
        r"\bIhre[mnrs]? (Zug|Figur|Spiel)\b",
        r"(?i)partien?\b",
    ],
    ids=["abbreviations", "gendered words for people", "formal address", "a second word for Spiel"],
)
def test_the_german_does_without(pattern):
    assert [text for forms in catalogue("de").values() for text in forms if re.search(pattern, text)] == []


def test_a_parameter_is_never_read_as_a_message_unless_it_is_a_phrase():
    t = words("de")
    assert t("cannot be {value}", value="is missing {0}") == "kann nicht is missing {0} sein"
    assert t("cannot be {value}", value=Phrase("is missing")) == "kann nicht fehlt sein"


def test_an_unknown_language_is_refused_by_name():
    with pytest.raises(ValueError, match="lang: must be one of de, en, not 'fr'"):
        words("fr")
