"""The templates are compiled once, by the builder, so that the app need not do it at each start."""

from pathlib import Path

from jinja2 import FileSystemBytecodeCache

from wasserspiele.pages.render import TEMPLATES

_COMPILED = Path(__file__).with_name("compiled")


def use_compiled_templates() -> None:
    TEMPLATES.bytecode_cache = FileSystemBytecodeCache(str(_COMPILED))


def compile_templates() -> None:
    """This has to run in Pyodide, since compiled code fits only one version of Python."""
    _COMPILED.mkdir()
    use_compiled_templates()
    for name in TEMPLATES.list_templates(extensions=["html"]):
        TEMPLATES.get_template(name)
