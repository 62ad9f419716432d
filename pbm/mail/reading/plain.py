"""The rows of a text/plain part."""

from pbm.mail.reading.text import Row, clean


def plain_rows(text: str, flowed: bool, delete_space: bool) -> list[Row]:
    if not flowed:
        return [Row(line) for line in clean(text).split("\n")]
    # RFC 3676: a line that ends in a space runs on into the next one of the same quote depth.
    paragraphs: list[list[str]] = []
    open_depth = None
    for line in text.replace("\r\n", "\n").split("\n"):
        depth = len(line) - len(line.lstrip(">"))
        words = line[depth:].removeprefix(" ")
        if depth != open_depth or words == "-- ":
            paragraphs.append(["> " * depth])
        runs_on = words.endswith(" ") and words != "-- "
        paragraphs[-1].append(words[:-1] if runs_on and delete_space else words)
        open_depth = depth if runs_on else None
    return [Row(line) for line in clean("\n".join(map("".join, paragraphs))).split("\n")]
