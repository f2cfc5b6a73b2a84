"""Compare the German catalogue with the messages in the source.

`python -m tools.catalogue [TEXT…]` prints what is wrong, and missing entries ready to paste into a `.po` file.
With arguments, only problems in files whose path contains one of them are printed.
"""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

from wasserspiele.locales import Key, catalogue_files, forms_of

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
SHARED = "the shared code"


def placeholders(forms: tuple[str, ...]) -> set[str]:
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


def entry(context: str | None, forms: tuple[str, ...]) -> str:
    heads = ["msgctxt"] * bool(context) + ["msgid", "msgid_plural"][: len(forms)]
    texts = [context] * bool(context) + list(forms)
    lines = [f"{head} {json.dumps(text, ensure_ascii=False)}" for head, text in zip(heads, texts, strict=True)]
    return "\n".join(lines + (['msgstr ""'] if len(forms) == 1 else ['msgstr[0] ""', 'msgstr[1] ""']))


def owner(path: str) -> str:
    """The game in whose folder a file of the package lies, or `SHARED`."""
    parts = Path(path).parts
    return parts[1] if parts[0] == "games" and len(parts) > 2 else SHARED


def serves(part: str, source: str) -> bool:
    """Whether a source file may take its German from a `.po` file. A game may use its own files and the shared ones."""
    sent = Path(part).name.startswith(BROWSER) or not source.endswith(".js")
    return sent and owner(part) in (SHARED, owner(source))


def problems(package: Path = PACKAGE) -> Iterator[tuple[str, str]]:
    """Each problem, after the file in which to mend it."""
    german: dict[Key, dict[str, tuple[str, ...]]] = {}
    for path in catalogue_files(package, "de"):
        part = path.relative_to(package).as_posix()
        with path.open("rb") as file:
            for message in read_po(file, locale="de", abort_invalid=True):
                if not message.id:
                    continue
                english = forms_of(message.id)
                forms = forms_of(message.string or "")
                german.setdefault((message.context, english[0]), {})[part] = forms
                if not all(forms) or placeholders(forms) != placeholders(english):
                    yield part, f"empty, or other placeholders than in English: {english[0]!r}"
    users: dict[Key, set[str]] = {}
    options = {"**.html": {"silent": "false"}, "**.js": {"parse_template_string": "true"}}
    for source, _, text, _, context in extract_from_dir(package, METHODS, options, KEYWORDS):
        key = (context, forms_of(text)[0])
        if not any(serves(part, source) for part in german.get(key, ())) and (key not in users or key in german):
            yield source, "missing\n" + entry(context, forms_of(text))
        users.setdefault(key, set()).add(owner(source))
    for key, found in german.items():
        for part in found:
            if key not in users:
                yield part, f"unused: {key[1]!r}"
            elif owner(part) not in users[key]:
                yield part, f"used only by {' and '.join(sorted(users[key]))}, so its German belongs there: {key[1]!r}"
        if len(set(found.values())) > 1:
            yield " ".join(found), f"worded in two ways: {key[1]!r}"


if __name__ == "__main__":
    shown = [(path, text) for path, text in problems() if any(part in path for part in sys.argv[1:] or [""])]
    for path, text in shown:
        print(f"# {path}: {text}\n")
    sys.exit(bool(shown))
