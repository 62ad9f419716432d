"""Mafia's keys in a game's file."""

from collections import Counter

from pbm.api import Setting, SettingError, Settings, as_flag, as_texts, as_whole
from pbm.api._reading import one_of, under
from pbm.rules.hidden.pace import PACE_KEYS
from pbm.rules.mafia.reading import as_name
from pbm.rules.mafia.roles import as_own_roles
from pbm.rules.mafia.setups import NAMED, SIZES
from pbm.rules.mafia.theme import THEMES, as_theme

_ROLES = "roles = { Cop = 1, Doctor = 1, Goon = 2 }"
_OWN_ROLE = """\
[own_roles.Sheriff]
side = "Town"  # or "Mafia", "Alone"
powers = ["investigate", "shoot"]  # one of them a Night
shots = 2  # optional, as are nights = "odd" or "even", and appears = "Mafia"
text = "You wear the star."
"""


def _as_counts(value: object) -> dict[str, int]:
    if not isinstance(value, dict | list | str):
        raise SettingError(f"{value!r} won't do. Write it like {_ROLES}.")
    counts = value if isinstance(value, dict) else Counter(as_texts(value))
    return {as_name(role): under(role, as_whole(0, SIZES[-1]), n) for role, n in counts.items()}


def _choice(key: str, help: str, words: tuple[str, ...]) -> Setting:
    """The first word is the default."""
    return Setting(key, one_of(words), f"{help}: {', '.join(words[:-1])} or {words[-1]}.", words[0])


SETTINGS = (
    Setting(
        "roles",
        _as_counts,
        "The roles to deal. The other seats are Townies. With neither this nor setup, the roles "
        "suit the table's size.",
        example=_ROLES,
    ),
    Setting(
        "setup",
        one_of(NAMED),
        f"A named set-up, in place of roles: {', '.join(NAMED)}.",
        example='setup = "matrix6"',
    ),
    Setting(
        "theme",
        as_theme,
        "The game's words: mafia, werewolf, or the path of a file of your own.",
        THEMES["mafia"],
        file=True,
        built_in=THEMES,
        example='theme = "werewolf"',
    ),
    Setting("open_setup", as_flag, "Whether the list of roles is public.", True),
    _choice("first_phase", "What the game begins with", ("Day", "Night")),
    _choice("votes", "What votes are", ("changeable", "final")),
    Setting("majority_ends_day", as_flag, "The hammer: a majority ends the Day at once.", False),
    _choice("tie", "Who is out after a tie", ("nobody", "dice")),
    _choice("reveal", "What is told of the dead", ("role", "side", "nothing")),
    _choice("dead_talk", "Where the dead may talk", ("graveyard", "public", "none")),
    Setting("whispers", as_flag, "Whether players may write to each other in private.", False),
    *PACE_KEYS,
    Setting(
        "own_roles",
        as_own_roles,
        "A role of your own, to list under roles. Keep it below all the keys above.",
        example=_OWN_ROLE,
    ),
)


def any_game() -> Settings:
    """The defaults, but with a closed set-up, so that every role and order has its place."""
    values = {setting.key: setting.default for setting in SETTINGS}
    return values | {"theme": as_theme(THEMES["mafia"].read_text("utf-8")), "open_setup": False}
