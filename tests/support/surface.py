"""All that programs may rely on, as data. `python -m tests.support.surface` prints it, as the sample of a release."""

import dataclasses
import inspect
import json
import tempfile

import typer

import wasserspiele as ws
from tests.support.servers import Server, client
from wasserspiele.adapters import gymnasium, pettingzoo
from wasserspiele.cli import app


def parameters(function):
    """Each parameter as its name, its kind, and its default if it has one."""
    return [
        [each.name, each.kind.name, *([] if each.default is each.empty else [repr(each.default)])]
        for each in inspect.signature(function).parameters.values()
    ]


def python_api():
    found = {"pettingzoo.env": parameters(pettingzoo.env)}
    for name in "env", "vector_env", "encode", "action":
        found[f"gymnasium.{name}"] = parameters(getattr(gymnasium, name))
    for name in ws.__all__:
        value = getattr(ws, name)
        found[name] = parameters(value) if inspect.isfunction(value) or dataclasses.is_dataclass(value) else []
        for member, inner in vars(value).items() if inspect.isclass(value) else ():
            if not member.startswith("_"):
                found[f"{name}.{member}"] = parameters(inner) if inspect.isfunction(inner) else []
    return found | {"Bot": parameters(ws.Bot)}


def command_line(command=None, path="wasserspiele"):
    """Each command's flags and arguments, with their defaults and variables."""
    command = command or typer.main.get_command(app)
    flags = {
        name: {"required": each.required, "default": repr(each.default), "variable": each.envvar}
        for each in command.params
        for name in (*each.opts, *each.secondary_opts)
    }
    found = {path: flags}
    for name, inner in getattr(command, "commands", {}).items():
        found |= command_line(inner, f"{path} {name}")
    return found


def without_prose(schema):
    if not isinstance(schema, dict):
        return schema
    prose = ("title", "description", "summary")
    return {key: without_prose(value) for key, value in schema.items() if key not in prose}


def http_api(url):
    with client(url) as http:
        return without_prose(http.get("/api/openapi.json").json())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, Server(folder) as server:
        surface = {"python": python_api(), "commands": command_line(), "http": http_api(server.url)}
    print(json.dumps(surface))
