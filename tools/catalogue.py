"""Compare the German catalogue with the messages in the source.

`python tools/catalogue.py [TEXT…]` prints what is wrong, and missing entries ready to paste into a `.po` file.
With arguments, only problems in files whose path contains one of them are printed.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from wasserspiele.locales import Key, forms_of

PACKAGE = Path(__file__).resolve().parent.parent / "src" / "wasserspiele"
METHODS = [
    ("locales/**", "ignore"),
    ("**.py", "python"),
    ("**.html", "jinja2.ext:babel_extract"),
    ("**.js", "javascript"),
]
KEYWORDS = {"t": None, "N_": None, "Phrase": None, "plural": (1, 2), "within": ((1, "c"), 2)}
BROWSER = "browser-"
"""Scripts are sent only the files with this prefix."""


def placeholders(forms: tuple[str, ...]) -> set[str]:
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def entry(context: str | None, forms: tuple[str, ...]) -> str:
    heads = ["msgctxt"] * bool(context) + ["msgid", "msgid_plural"][: len(forms)]
    texts = [context] * bool(context) + list(forms)
    lines = [f"{head} {json.dumps(text, ensure_ascii=False)}" for head, text in zip(heads, texts, strict=True)]
    return "\n".join(lines + (['msgstr ""'] if len(forms) == 1 else ['msgstr[0] ""', 'msgstr[1] ""']))


def problems() -> Iterator[tuple[str, str]]:
    """Each problem, after the file in which to mend it."""
    german: dict[Key, dict[str, tuple[str, ...]]] = {}
    for part in sorted((PACKAGE / "locales" / "de").glob("*.po")):
        with part.open("rb") as file:
            for message in read_po(file, locale="de", abort_invalid=True):
                if not message.id:
                    continue
                english, forms = forms_of(message.id), forms_of(message.string or "")
                german.setdefault((message.context, english[0]), {})[part.name] = forms
                if not all(forms) or placeholders(forms) != placeholders(english):
                    yield part.name, f"empty, or other placeholders than in English: {english[0]!r}"
    used: set[Key] = set()
    options = {"**.html": {"silent": "false"}}
    for path, _, text, _, context in extract_from_dir(PACKAGE, METHODS, options, KEYWORDS):
        key = (context, forms_of(text)[0])
        parts = [name for name in german.get(key, ()) if name.startswith(BROWSER) or not path.endswith(".js")]
        if not parts and (key not in used or key in german):
            yield path, "missing\n" + entry(context, forms_of(text))
        used.add(key)
    for key, found in german.items():
        if key not in used:
            yield " ".join(found), f"unused: {key[1]!r}"
        if len(set(found.values())) > 1:
            yield " ".join(found), f"worded in two ways: {key[1]!r}"


if __name__ == "__main__":
    shown = [(path, text) for path, text in problems() if any(part in path for part in sys.argv[1:] or [""])]
    for path, text in shown:
        print(f"# {path}: {text}\n")
    sys.exit(bool(shown))
