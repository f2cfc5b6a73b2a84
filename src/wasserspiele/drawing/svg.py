"""SVG as markup. Plain strings are escaped wherever they go, so users' text stays text."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from markupsafe import Markup, escape

Svg = Markup
Point = tuple[float, float]
Box = tuple[float, float, float, float]
"""Left, top, width and height."""
Parts = str | Iterable[str]
"""What goes into an element: markup or text, or several pieces of them."""
Attribute = str | float | None

FONT = "ui-rounded, 'Segoe UI', system-ui, 'DejaVu Sans', sans-serif"
UNDERLAY = Markup('<g class="underlay"/>')
"""Where the page draws routes and rings: over a board's ground, under its pieces."""


@dataclass(frozen=True)
class Pose:
    """Where a moving part is and what it shows. The page glides from one pose to the next."""

    x: float = 0
    y: float = 0
    turn: float = 0
    """In degrees, clockwise."""
    scale: float = 1
    shown: bool = True
    text: str | None = None
    """The content of the part's first `<text>`."""


Scene = dict[str, Pose]
"""Poses by element id."""


def differing(before: Scene, after: Scene) -> Scene:
    """The poses of `after` that `before` lacks. Scenes share most of their poses, and those need no comparing."""
    if after is before:
        return {}
    return {name: pose for name, pose in after.items() if (old := before.get(name)) is not pose and old != pose}


def num(value: float) -> str:
    """A coordinate in few characters.

    >>> num(1.50), num(-0.001), num(20)
    ('1.5', '0', '20')
    """
    return f"{round(value, 2) + 0.0:g}"


def el(tag: str, /, *children: Parts, **attributes: Attribute) -> Svg:
    """An element. In attribute names `_` becomes `-`, and one at the end is dropped; None leaves an attribute out.

    >>> print(el("text", "<Kim>", class_="name", font_size=4.0))
    <text class="name" font-size="4">&lt;Kim&gt;</text>
    """
    written = "".join(
        f' {name.rstrip("_").replace("_", "-")}="{escape(value) if isinstance(value, str) else num(value)}"'
        for name, value in attributes.items()
        if value is not None
    )
    inner = "".join(escape(part) for child in children for part in ([child] if isinstance(child, str) else child))
    return Markup(f"<{tag}{written}>{inner}</{tag}>" if inner else f"<{tag}{written}/>")


def placed(pose: Pose, /, *children: Parts, **attributes: Attribute) -> Svg:
    """A group in a pose. With an `id` that scenes name, the page moves it."""
    transform = f"translate({num(pose.x)} {num(pose.y)})"
    transform += f" rotate({num(pose.turn)})" if pose.turn else ""
    transform += f" scale({pose.scale:.4g})" if pose.scale != 1 else ""
    return el("g", *children, transform=transform, display=None if pose.shown else "none", **attributes)


def document(box: Box, /, *children: Parts, **attributes: Attribute) -> Svg:
    """A whole picture that shows `box`."""
    view = " ".join(map(num, box))
    return el("svg", *children, xmlns="http://www.w3.org/2000/svg", viewBox=view, font_family=FONT, **attributes)


@dataclass(frozen=True)
class Posed:
    """Draws moving parts as a scene poses them."""

    scene: Scene
    live: bool = field(default=True, kw_only=True)
    """Whether the parts get their ids, for a page to move them. Otherwise hidden ones are left out."""

    def _posed(self, name: str, *children: Svg) -> Svg:
        pose = self.scene[name]
        if self.live:
            return placed(pose, *children, id=name)
        return placed(pose, *children) if pose.shown else Svg()
