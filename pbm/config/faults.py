"""How faults in a host's files are told."""

from collections.abc import Iterable


class ConfigError(Exception):
    """Each of `faults` names the file, the key or line, and the fix. None echoes a password."""

    def __init__(self, faults: str | list[str]) -> None:
        super().__init__(faults)
        self.faults = [faults] if isinstance(faults, str) else faults

    def __str__(self) -> str:
        return "\n".join(self.faults)


def nearest(word: str, choices: Iterable[str]) -> str | None:
    from difflib import get_close_matches

    choices = list(choices)
    longer = [choice for choice in choices if word in choice.split("_")]
    return next(iter(get_close_matches(word[:60], choices, 1, 0.7) or longer), None)
