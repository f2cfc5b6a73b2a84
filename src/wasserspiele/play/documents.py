"""Every kind of document that a device's progress consists of. They are stored, and travel in the one file.

Two documents with the same key are merged by `progress.merged`, so a document holds facts that only grow. Add a field
only with a default. Any other change raises the kind's `version`, and the kind goes on reading its earlier versions.
"""

from typing import ClassVar, Literal

from wasserspiele.core.validation import Model


class Document(Model):
    kind: ClassVar[str]
    """Its name in storage and in files. At most 32 characters."""
    is_saved: ClassVar[bool] = True
    """False for what can be worked out again. That stays out of the one file, and may have any size."""
    version: Literal[1] = 1


def kinds() -> dict[str, type[Document]]:
    return {each.kind: each for each in Document.__subclasses__() if each.__module__ == __name__}
