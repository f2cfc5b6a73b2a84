"""Pickles of release 1.0 name classes by modules that are gone. Here such a module is made up when it is asked for."""

import sys
from collections.abc import Mapping
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from pkgutil import resolve_name
from types import ModuleType


class _OldModules(MetaPathFinder, Loader):
    def __init__(self) -> None:
        self.classes: dict[str, dict[str, str]] = {}
        """Where each class is today, by its old module and its old name."""

    def find_spec(self, fullname: str, path: object, target: object = None) -> ModuleSpec | None:
        return ModuleSpec(fullname, self) if fullname in self.classes else None

    def exec_module(self, module: ModuleType) -> None:
        for name, today in self.classes[module.__name__].items():
            setattr(module, name, resolve_name(today))


_OLD_MODULES = _OldModules()
# As the last finder it is asked only for modules that do not exist.
sys.meta_path.append(_OLD_MODULES)


def keep_old_names(package: str, moved: Mapping[str, str]) -> None:
    """Let old pickles find classes that have moved. Nothing is imported until a pickle needs it.

    `moved` leads from each old place to today's. Both are written `module:Class`, with the module inside `package`.
    """
    for old, today in moved.items():
        module, name = old.split(":")
        _OLD_MODULES.classes.setdefault(f"{package}.{module}", {})[name] = f"{package}.{today}"
