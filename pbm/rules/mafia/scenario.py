"""A host's settings, put together: the roles that exist, those to deal, and their words."""

from collections import Counter
from collections.abc import Iterable, Mapping

from pbm.api import SettingError, Settings
from pbm.api._reading import one_of, plain
from pbm.rules.hidden.state import Entry
from pbm.rules.mafia.powers import KILL, ORDERED
from pbm.rules.mafia.roles import BUILT_IN, MAFIA, TOWN, TOWNIE, role_of
from pbm.rules.mafia.setups import NAMED, SIZES, Pack, suited_to
from pbm.rules.mafia.theme import Theme
from pbm.rules.mafia.wins import winner_among


class Scenario:
    """Raises SettingError if the keys don't fit together. It holds a closed set-up, so no template
    may be given one."""

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.theme: Theme = settings["theme"]
        self.named = NAMED[settings["setup"]] if settings["setup"] else None
        self.roles = dict(BUILT_IN)
        self._words = dict(self.theme["roles"])
        for name, keys in (settings["own_roles"] or {}).items():
            self._add_role(name, keys)
        self.listed = None if settings["roles"] is None else self._pack_of(settings["roles"])
        if self.named and self.listed is not None:
            raise SettingError("roles is set too. Keep one of the two.", "setup")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Scenario) and self.settings == other.settings

    def spellings(self) -> dict[str, str]:
        """Each role, by its standard name and by the theme's."""
        return {word: role for role in self.roles for word in (self.name_of(role), role)}

    def name_of(self, role: str) -> str:
        return str(self._words[role]["name"])

    def describe(self, role: str) -> Entry:
        """All that a card says of a role, in the theme's words."""
        facts, sides = self.roles[role], self.theme["sides"]
        return {
            **vars(facts),
            **self._words[role],
            "side": sides.get(facts.side),  # none for a lone role
            "villain": facts.side == MAFIA,
            "lone_killer": facts.lone_killer,
            "disguised": facts.looks_guilty != (facts.side == MAFIA),
            "orders": facts.orders,
            "sides": sides,
            "verbs": self.theme["verbs"],
        }

    def line(self, lines: str, turn: int = 1) -> str:
        """The theme's words for one moment of the story."""
        options: list[str] = self.theme["story"][lines]
        return options[(turn - 1) % len(options)]

    def packs(self, players: int) -> list[Pack]:
        """One is drawn, if there are several."""
        if self.named:
            return self.named.choices()
        return [suited_to(players) if self.listed is None else self.listed]

    def table(self, pack: Pack, players: int) -> list[str]:
        return [*pack, *[TOWNIE] * (players - len(pack))]

    def counted(self, roles: Iterable[str]) -> list[tuple[str, int]]:
        counts = Counter(roles)
        return [(self.name_of(role), counts[role]) for role in self.roles if role in counts]

    def possible_roles(self, sizes: Iterable[int]) -> list[str]:
        """As far as players can tell."""
        if not self.settings["open_setup"]:
            return list(self.roles)
        dealt = {role for n in sizes for pack in self.packs(n) for role in self.table(pack, n)}
        return [role for role in self.roles if role in dealt]

    def possible_orders(self, sizes: Iterable[int]) -> list[str]:
        roles = [self.roles[role] for role in self.possible_roles(sizes)]
        held = {power for role in roles for power in role.orders}
        held |= {KILL.name for role in roles if role.side == MAFIA}
        return [power for power in ORDERED if power in held]

    def sizes(self) -> range:
        """The tables that the set-up fits, or else all of them."""
        fitting = [players for players in SIZES if not self.misfit(players)] or SIZES
        return range(fitting[0], fitting[-1] + 1)

    def misfit(self, players: int) -> SettingError | None:
        if self.named and players != self.named.players:
            return SettingError(
                f"{self.named.title} seats {self.named.players}, not {players}. Seat that many, "
                "or choose other roles.",
                "setup",
            )
        if self.listed is None:
            return None
        if len(self.listed) > players:
            fault = f"There are {len(self.listed)} roles for {players} players. List fewer roles"
            return SettingError(f"{fault}, or more players.", "roles")
        winner = winner_among([self.roles[role] for role in self.table(self.listed, players)])
        if winner == TOWN:
            return SettingError("The Town has no enemy. Add one, such as Goon = 2.", "roles")
        if winner:
            return SettingError(
                f"The Mafia are at least half of {players} players, and win at the deal. "
                f"Deal at most {(players - 1) // 2} of them, or seat more players.",
                "roles",
            )
        return None

    def _add_role(self, name: str, keys: Entry) -> None:
        if plain(name) in map(plain, self.spellings()):
            raise SettingError(f"There is a role {name} already. Rename yours.", "own_roles")
        try:
            role = role_of(keys, self.theme["sides"])
        except SettingError as fault:
            raise SettingError(f"{name}: {fault}", "own_roles") from None
        self.roles[name], self._words[name] = role, {"name": name, "text": role.text}

    def _pack_of(self, counts: Mapping[str, int]) -> Pack:
        spellings, found = self.spellings(), dict[str, int]()
        for typed, count in counts.items():
            try:
                role = spellings[one_of(spellings)(typed)]
            except SettingError as fault:
                own = "A role of your own needs its [own_roles.NAME] table."
                raise SettingError(f"The role {fault} {own}", "roles") from None
            if role in found:
                raise SettingError(f"{role} is there twice, by two names. Keep one.", "roles")
            found[role] = count
        return [role for role in self.roles for _ in range(found.get(role, 0))]
