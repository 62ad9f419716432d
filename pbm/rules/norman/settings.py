"""The keys of a heist's file."""

import tomllib

from pbm.api import TEMPLATES, Setting, SettingError, as_duration, as_flag, as_text, as_texts
from pbm.rules.norman.critters import SKILLS, are_distinct
from pbm.rules.norman.state import SHEET

FOLDER = TEMPLATES / "norman"


def _as_needed(value: object) -> str:
    word = str(value).strip().lower()
    if word not in ("all", "most"):
        raise SettingError(f'{value!r} won\'t do. Write "all" or "most".')
    return word


def _as_lots(text: str) -> dict[str, list[str]]:
    try:
        lists = tomllib.loads(text)
    except tomllib.TOMLDecodeError as fault:
        raise SettingError(f"The file is not TOML: {fault}. Correct that line.") from None
    lots = {part: as_texts(lists.get(part, [])) for part in ("target", *SHEET)}
    for part, entries in lots.items():
        least = SKILLS if part == "skills" else 1
        if len(entries) < least:
            raise SettingError(f'List at least {least} in the file, as {part} = ["...", "..."].')
    if not are_distinct(lots["skills"]):
        raise SettingError("Two skills in the file read alike, or one has no letters. Reword it.")
    return lots


SETTINGS = (
    Setting("target", as_text, "What the crew is out to rob. Left out, it is drawn by lot."),
    Setting("turn_length", as_duration, "The longest that any one wait lasts.", "24h"),
    Setting(
        "tests_needed",
        _as_needed,
        'How many of an Action\'s tests must pass. With "all", a first Action succeeds 30% of the '
        'time, and Norman mostly falls over. With the kinder "most", it succeeds 74% of the time.',
        "all",
    ),
    Setting(
        "narrate_each",
        as_flag,
        "Whether the dice wait for the game master's narration between planned Actions.",
        False,
    ),
    Setting(
        "lots",
        _as_lots,
        "A file of lists from which a missing target or critter is drawn.",
        FOLDER / "lots.toml",
        file=True,
    ),
)
