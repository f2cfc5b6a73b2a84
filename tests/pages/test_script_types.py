from tools import script_types


def test_the_scripts_types_are_those_of_the_python_classes():
    assert script_types.FILE.read_text(encoding="utf-8") == script_types.text(), "run python -m tools.script_types"
