"""Text and TOML as editors save them and as people type them."""

import json
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from pbm.config.faults import ConfigError

_LARGEST = 1_000_000  # bytes
_MOST_MENDS = 300  # the whole file is parsed again after each mended line
# Another alphabet's code page, or damaged UTF-8. Read as Windows-1252, either would garble names.
_NOT_WESTERN = re.compile(rb"[\x80-\xff]{3}|[\xc2-\xdf][\x80-\xbf]")
_PAIR = re.compile(r"\s*([A-Za-z][\w-]*(?: [\w-]+){0,3})\s*[=:]\s*(.*)")
# A quote closes a value only before , ] } # or the line's end, so an apostrophe does not close it.
_PIECE = re.compile(
    r"""(?P<comment>\#.*)
      | (?P<straight>"(?:[^"\\]|\\.)*"|'[^']*')(?=\s*(?:[,\]}\#]|$))
      | (?:["“”„«](?P<double>[^"]*?)["“”»]|['‘’‚](?P<single>.*?)['‘’])(?=\s*(?:[,\]}\#]|$))
      | (?P<space>[^\S\t])""",
    re.VERBOSE,
)


def read_bytes(path: Path) -> bytes:
    """Raises ValueError, naming the cause."""
    try:
        if path.exists() and not path.is_file():
            raise ValueError("This is not a plain file. Name a text file.")
        with path.open("rb") as file:
            return file.read(_LARGEST + 1)
    except OSError as error:
        raise ValueError(
            f"The file can't be read ({error.strerror}). Check its name and its permissions."
        ) from None


def decode(content: bytes) -> str:
    """A text file's lines, ending in \\n. Raises ValueError, naming the cause."""
    if len(content) > _LARGEST:
        raise ValueError("The file is over 1 MB. Check that it is the right one.")
    try:
        text = _as_text(content)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise ValueError(f"Line {line} is not UTF-8. Save the file as plain UTF-8 text.") from None
    text = re.sub("\r+\n|\r", "\n", text.replace("\ufeff", "").removesuffix("\x1a"))
    if stray := re.search(r"[\0-\x08\x0e-\x1f\x7f]|^\{\\rtf", text):
        line = text.count("\n", 0, stray.start()) + 1
        raise ValueError(
            f"Line {line} is not plain text: it holds a control code. "
            "Retype it, or save the file as plain UTF-8 text."
        )
    return text


def _as_text(content: bytes) -> str:
    wide = content[:4].count(0) == 2  # UTF-16 with no byte-order mark can pass for UTF-8
    if not wide:
        with suppress(UnicodeDecodeError):  # no guessing: passwords are too short to guess right
            return content.decode()
    from charset_normalizer import from_bytes

    allowed = ["utf_16", "utf_32"] + (["utf_16_le", "utf_16_be"] if wide else ["cp1252"])
    match = from_bytes(content, cp_isolation=allowed, threshold=100).best()  # however odd it reads
    garbled = match is None or (match.encoding == "cp1252" and _NOT_WESTERN.search(content))
    return content.decode() if garbled else str(match)  # decode() raises, and tells where


def read_toml(path: Path, content: bytes | None = None) -> dict[str, Any]:
    try:
        return _parse(decode(read_bytes(path) if content is None else content))[1]
    except ValueError as error:
        raise ConfigError(f"{path}: {error}") from None


def as_strict_toml(text: str) -> str:
    """For a reader that is less forgiving. Raises ValueError, naming the line and the fix."""
    return _parse(text)[0]


def _parse(text: str) -> tuple[str, dict[str, Any]]:
    """Only a line that TOML refuses is mended, so valid TOML always means what it says."""
    lines, mends = text.split("\n"), 0
    while True:
        try:
            return (text := "\n".join(lines) + "\n"), tomllib.loads(text)
        except tomllib.TOMLDecodeError as error:
            cause = str(error)
        except (RecursionError, ValueError):
            raise ValueError("A value is too long or too deep. Shorten it.") from None
        place = re.search(r"at line (\d+)", cause)
        at = int(place[1]) - 1 if place else len("\n".join(lines).rstrip().split("\n")) - 1
        mended = _mend(lines[at])
        if mended == lines[at] or mends == _MOST_MENDS:
            pair = _PAIR.match(lines[at])
            key = f" ({pair[1]})" if pair else ""
            raise ValueError(f"line {at + 1}{key}: {_explain(cause, lines[at])}")
        lines[at] = mended
        mends += 1


def quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)


def _mend(line: str) -> str:
    if line.lstrip().startswith("```"):  # copied along with an example
        return ""
    line = line.replace("\u200b", "")
    pair = _PAIR.fullmatch(line)
    if not pair:
        return _PIECE.sub(_straighten, line)
    key, value = pair[1].replace(" ", "_"), _PIECE.sub(_straighten, pair[2])
    bare = re.split(r"(?:^|\s)#(?!\S)", pair[2])[0].strip()
    # No guess is made at where a password ends, or at whether "Cave #2" holds a comment.
    if bare and not _is_toml(value) and not key.lower().startswith("pass"):
        if re.fullmatch(r"""[^\[{"'“”„«‘’‚=#][^"“”=#]*""", bare):
            value = quoted(bare)
        elif items := re.fullmatch(r"""\[([^\[\]{}"'“”‘’]*)\]""", bare):
            value = f"[{', '.join(quoted(i.strip()) for i in items[1].split(',') if i.strip())}]"
    return f"{key} = {value}"


def _straighten(piece: re.Match[str]) -> str:
    if piece.lastgroup in ("double", "single"):
        return quoted(piece[piece.lastgroup])
    return " " if piece.lastgroup == "space" else piece[0]


def _is_toml(value: str) -> bool:
    try:
        tomllib.loads(f"key = {value}")
    except (RecursionError, ValueError):
        return False
    return True


def _explain(cause: str, line: str) -> str:
    """In our own words, since the parser's may quote a piece of a password."""
    if re.match(r"\s*(?:;|//)", line):
        return "Start a comment with #."
    if cause.startswith("Cannot") and line.lstrip().startswith("["):
        return (
            "This heading, or a key of its name, is already above. Keep one; "
            "only [[players]], in double brackets, may be repeated."
        )
    if cause.startswith(("Cannot", "Duplicate")):
        return "This key is given twice. Remove one, or add the [heading] missing between them."
    if cause.startswith(("Unescaped", "Invalid hex", "Escaped")):
        return "A backslash is special in double quotes. Put this value in 'single quotes'."
    if cause.startswith("Unclosed") or "end of document" in cause:
        return "A list or a quote is left open, here or above. Add the missing comma, ] or quote."
    if line.count('"') % 2:
        return 'A quote is left open. Close it with ", on the same line.'
    if line.lstrip().startswith("["):
        return "Write a heading on a line of its own, such as [smtp] or [[players]]."
    return (
        'Write key = "value", with the value in quotes, or key = ["one", "two"]. '
        "Check too that any list above ends with ]."
    )
