"""The German catalogue against the messages in the source."""

import re

import pytest

from tools import catalogue as tool
from wasserspiele.locales import Phrase, catalogue, words


def test_every_message_has_german_with_its_placeholders_and_none_is_stale():
    assert [f"{path}: {problem}" for path, problem in tool.problems()] == []


def test_the_comparison_finds_each_kind_of_fault(tmp_path, monkeypatch):
    (tmp_path / "locales/de").mkdir(parents=True)
    (tmp_path / "code.py").write_text('t("Good"), t("New"), t("Hi {name}"), t("Twice")')
    (tmp_path / "script.js").write_text('t("Good");')
    entries = {"Good": "Gut", "Hi {name}": "Hallo {Name}", "Old": "Alt", "Twice": "Zweimal"}
    (tmp_path / "locales/de/a.po").write_text("".join(f'msgid "{en}"\nmsgstr "{de}"\n\n' for en, de in entries.items()))
    (tmp_path / "locales/de/b.po").write_text('msgid "Twice"\nmsgstr "Doppelt"\n')
    monkeypatch.setattr(tool, "PACKAGE", tmp_path)
    found = {(path, re.findall("Good|New|Hi|Old|Twice", problem)[0]) for path, problem in tool.problems()}
    assert found == {("code.py", "New"), ("script.js", "Good"), ("a.po", "Hi"), ("a.po", "Old"), ("a.po b.po", "Twice")}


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
