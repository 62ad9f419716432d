"""Pictures as plain shapes. The engine draws them as PNG in mail and as SVG on pages."""

from dataclasses import dataclass

# Units are CSS pixels from the top left, and colours are "#rrggbb". A phone shows 330 across.


@dataclass(frozen=True)
class Box:
    x: float
    y: float
    width: float
    height: float
    fill: str | None = None
    edge: str | None = None


@dataclass(frozen=True)
class Stroke:
    points: tuple[tuple[float, float], ...]
    colour: str
    width: float = 1
    dashed: bool = False


@dataclass(frozen=True)
class Dot:
    x: float
    y: float
    radius: float
    fill: str | None = None
    edge: str | None = None


@dataclass(frozen=True)
class Label:
    """One line of text, centred on `y`."""

    x: float
    y: float
    text: str
    colour: str = "#222222"
    size: float = 11
    align: str = "middle"  # or "start", "end"


@dataclass(frozen=True)
class Picture:
    """Drawn on a light ground in both colour schemes. `alt` says the same in words."""

    width: int
    height: int
    alt: str
    shapes: tuple[Box | Stroke | Dot | Label, ...]
