"""The font of everything that we print. It is installed with the program."""

from pathlib import Path

FONT = "Nunito"


def font_files() -> list[Path]:
    """Upright and italic."""
    # The app fetches these files with its typesetter, and does not have the package.
    import fontpkg

    return sorted(fontpkg.path(FONT).parent.glob("*.ttf"))
