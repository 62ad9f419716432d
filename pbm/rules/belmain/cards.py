"""The character cards and the chance cards, and their data files."""

from dataclasses import dataclass

from pbm.api import SettingError, as_flag, as_text, as_texts, as_whole
from pbm.rules.belmain.tables import (
    Keys,
    Row,
    as_name,
    as_number,
    distinct,
    entry,
    load,
    named_rows,
    one_of,
    rows,
)


@dataclass(frozen=True)
class Card:
    """One figure's card, with its weapon and missile filled in."""

    name: str
    title: str
    follows: str | None
    places: list[str]
    keys: list[str]
    rank: str
    knight: bool
    magic: bool
    move: int
    melee: int
    weapon: str
    strike: int
    breach: int | None
    shield: int | None
    missile: Row | None  # name, range, hit, strike
    morale: int
    dead: int
    crippled: int
    wounded: int


_FACTOR = as_number(-9, 9)
_CARD: Keys = {
    "rank": one_of(("queen", "magician", "high courtier", "courtier", "guard", "commoner")),
    "knight": (as_flag, False),
    "magic": (as_flag, False),
    "move": as_whole(1, 24),
    "melee": _FACTOR,
    "weapon": as_text,
    "shield": (as_whole(2, 10), None),
    "missile": (as_text, None),
    "morale": (_FACTOR, 0),
    "dead": as_whole(1, 30),
    "crippled": as_whole(1, 30),
    "wounded": as_whole(1, 30),
}
_FIGURE: Keys = {
    "name": as_name,
    "card": as_text,
    "follows": (as_name, None),
    "places": (as_texts, []),
    "keys": (as_texts, []),
}
_MISSILE: Keys = {"range": as_whole(1, 15), "hit": as_whole(1, 10), "strike": _FACTOR}
_CHARACTERS: Keys = {
    "figures": rows(_FIGURE),
    "weapons": named_rows({"strike": _FACTOR, "breach": (_FACTOR, None)}),
    "missiles": (named_rows(_MISSILE), {}),
    "cards": named_rows(_CARD),
}
_WITH_AMOUNT = ("pace", "morale", "strike")
_CHANCE: Keys = {
    "text": as_text,
    "effect": one_of(("nothing", "double", "heal", "glimpse", *_WITH_AMOUNT)),
    "amount": (_FACTOR, None),
    "copies": (as_whole(1, 99), 1),
}


def read_characters(text: str) -> list[Row]:
    """The fields of a Card for each figure."""
    file = load(text, _CHARACTERS)
    cards = {title: _armed(title, card, file) for title, card in file["cards"].items()}
    figures = file["figures"]
    distinct((figure["name"] for figure in figures), "figures")
    for number, figure in enumerate(figures, 1):
        title = one_of(cards, f"figures: {entry(number, figure)}: card: ")(figure.pop("card"))
        figure.update(cards[title], title=title)
    leaders = [each["name"] for each in figures if each["rank"] in ("queen", "high courtier")]
    for number, figure in enumerate(figures, 1):
        _place(figure, f"figures: {entry(number, figure)}: ", leaders)
    queens = [figure["name"] for figure in figures if figure["rank"] == "queen"]
    if len(queens) < 2:
        raise SettingError('figures: A game takes two Queens. Give two a card of rank "queen".')
    for queen in queens:
        if not any(figure["magic"] and figure["follows"] == queen for figure in figures):
            raise SettingError(
                f"figures: {queen} has no Magician. Add a figure with follows = {queen!r}, "
                "whose card has magic = true."
            )
    return list(figures)


def _armed(title: str, card: Row, file: Row) -> Row:
    where = f"cards: {title}: "
    if not card["wounded"] <= card["crippled"] <= card["dead"]:
        raise SettingError(
            f"{where}Make wounded the least of the three numbers, and dead the most."
        )
    weapon = one_of(file["weapons"], f"{where}weapon: ")(card["weapon"])
    armed = {**card, "weapon": weapon, **file["weapons"][weapon]}
    if card["missile"]:
        missile = one_of(file["missiles"], f"{where}missile: ")(card["missile"])
        armed["missile"] = {"name": missile, **file["missiles"][missile]}
    return armed


def _place(figure: Row, where: str, leaders: list[str]) -> None:
    """Each figure starts in just one way: as a Queen, with a leader, or at a place."""
    if figure["rank"] == "queen":
        if figure["follows"] or figure["places"]:
            raise SettingError(f"{where}A Queen's start is drawn. Remove follows and places.")
    elif bool(figure["follows"]) == bool(figure["places"]):
        raise SettingError(f'{where}Give it either follows = "a name" or places = ["a place"].')
    elif figure["follows"]:
        if figure["name"] in leaders:
            raise SettingError(f"{where}A High Courtier follows nobody. Give it places instead.")
        figure["follows"] = one_of(leaders, f"{where}follows: ")(figure["follows"])


def read_chance(text: str) -> list[Row]:
    cards: list[Row] = load(text, {"cards": rows(_CHANCE)})["cards"]
    for number, card in enumerate(cards, 1):
        if (card["effect"] in _WITH_AMOUNT) == (card["amount"] is None):
            fix = (
                "needs an amount. Add one" if card["amount"] is None else "has no amount. Remove it"
            )
            raise SettingError(
                f"cards: {entry(number, card)}: The effect {card['effect']!r} {fix}."
            )
    return cards
