"""The keys that a Belmain game's file may have."""

from pathlib import Path

from pbm.api import Setting, SettingError, Settings, as_duration, as_flag, as_whole
from pbm.rules.belmain.cards import Card, read_chance, read_characters
from pbm.rules.belmain.palace import Palace
from pbm.rules.belmain.palace_file import read_palace
from pbm.rules.belmain.tables import one_of

DATA = Path(__file__).parent / "data"

SETTINGS = (
    Setting("turn_length", as_duration, "How long each turn waits for orders.", "24h"),
    Setting("turn_limit", as_whole(1, 200), "The game ends undecided after this turn.", 30),
    Setting("early_turns", as_flag, "Whether a turn ends as soon as all have said READY.", True),
    Setting("d10_from_zero", as_flag, "Whether a D10 reads 0 to 9, and not 1 to 10.", False),
    Setting("palace", read_palace, "A plan of your own.", DATA / "palace.toml", file=True),
    Setting(
        "characters",
        read_characters,
        "Character cards of your own.",
        DATA / "characters.toml",
        file=True,
    ),
    Setting("chance", read_chance, "Chance cards of your own.", DATA / "chance.toml", file=True),
)


def queens(settings: Settings) -> list[str]:
    return [card["name"] for card in settings["characters"] if card["rank"] == "queen"]


def review(settings: Settings, players: int) -> None:
    """The three files must fit each other, and the table."""
    palace = Palace(settings["palace"])
    if len(palace.starts) < players:
        raise SettingError(f"starts: {players} players need as many places. Add some.", "palace")
    if len(queens(settings)) < players:
        raise SettingError(
            f"figures: {players} players need as many Queens. Add some.", "characters"
        )
    try:
        fitted_cards(settings, palace)
    except SettingError as fault:
        raise SettingError(str(fault), "characters") from None


def fitted_cards(settings: Settings, palace: Palace) -> dict[str, Card]:
    """The cards, with their places and keys spelt as the palace spells them."""
    cards = {}
    for card in settings["characters"]:
        where = f"figures: {card['name']}: "
        places = [*map(one_of(palace.places, f"{where}places: "), card["places"])]
        keys = [*map(one_of(palace.doors, f"{where}keys: "), card["keys"])]
        cards[card["name"]] = Card(**{**card, "places": places, "keys": keys})
    return cards
