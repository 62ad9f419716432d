"""The picture of one vote: voters on the left, each with a line to a target on the right."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import replace

from pbm.api import Dot, Label, Picture, Seat, Stroke
from pbm.rules.hidden.state import Entry

_WIDTH, _ROW, _GAP, _MARGIN = 330, 17, 9, 6
_LEFT, _RIGHT = 104, 206  # where the lines start and end
_LONGEST = 14  # letters of a name that fit beside them
_INK, _LINE, _FALLEN, _VILLAIN = "#222222", "#7d8590", "#b3372c", "#7a2fc0"
_FADED = "#aab0b8"


def draw(
    tally: Sequence[Entry],
    names: Mapping[Seat, str],
    victim: Seat | None,
    villains: Container[Seat],
    alt: str,
) -> Picture:
    """Random votes are dashed, those for the victim red, and the names of `villains` purple.
    A row's `former` voters, who have since changed their minds, are faded and dashed."""

    def by_name(seat: Seat) -> str:
        return names[seat].casefold()

    def label(seat: Seat, x: float, y: float, align: str) -> Label:
        name = names[seat]
        name = name if len(name) <= _LONGEST else f"{name[: _LONGEST - 1]}…"
        return Label(x, y, name, _VILLAIN if seat in villains else _INK, 12, align)

    shapes: list[Dot | Label | Stroke] = []
    top: float = _MARGIN
    for row in tally:
        colour = _FALLEN if row["target"] == victim else _LINE
        voters = [*sorted(row["voters"], key=by_name), *sorted(row["random"], key=by_name)]
        former = sorted(row.get("former", ()), key=by_name)
        height = (len(voters) + len(former)) * _ROW
        middle = top + height / 2
        for place, voter in enumerate([*voters, *former]):
            y = top + (place + 0.5) * _ROW
            line, name = _curve(y, middle), label(voter, _LEFT - 6, y, "end")
            if voter in former:
                shapes += [Stroke(line, _FADED, dashed=True), replace(name, colour=_LINE)]
            else:
                shapes += [Stroke(line, colour, 1.5, dashed=voter in row["random"]), name]
        shapes.append(Dot(_RIGHT + 9, middle, 10, fill=colour))
        shapes.append(Label(_RIGHT + 9, middle, str(row["count"]), "#ffffff", 12))
        shapes.append(label(row["target"], _RIGHT + 24, middle, "start"))
        top += height + _GAP
    return Picture(_WIDTH, round(top - _GAP + _MARGIN), alt, tuple(shapes))


def _curve(start: float, end: float) -> tuple[tuple[float, float], ...]:
    """A line that leaves and arrives level."""
    along = [step / 12 for step in range(13)]
    return tuple(
        (
            round(_LEFT + (_RIGHT - _LEFT) * t, 1),
            round(start + (end - start) * t * t * (3 - 2 * t), 1),
        )
        for t in along
    )
