"""People's names and addresses, from a file or from a mail."""

import re
import unicodedata
from dataclasses import dataclass

from pbm.addresses import ascii_domain, mailbox
from pbm.api._names import fold
from pbm.api._reading import shown
from pbm.config.section import as_list

_LONGEST = 40
_LOCAL = r"[a-z0-9!#$%&'*+/=?^_`{|}~-][a-z0-9!#$%&'*+/=?^_`{|}~.-]{0,63}"
_LABEL = r"[a-z0-9](?:[a-z0-9-]{0,61}[a-z0-9])?"
_ADDRESS = re.compile(rf"{_LOCAL}@(?:(?:{_LABEL}\.)+{_LABEL}|localhost)")
# A space alone doesn't end a name, since "ann lee@example.org" may be a typo for ann.lee@.
_NAMED = re.compile(r"([^<>]*)<([^<>]*)>|([^@]*)\(([^()]*@[^()]*)\)|([^@]*: )?(\S+@\S+)")
_JOINERS = "\u200c\u200d"  # Persian, Indian scripts and emoji are spelled with these
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0"  # letters and signs that print as nothing
_LOOKALIKES = str.maketrans("аеорѕтуміӏнгαεοτγμ0135li", "aeopstymllhraeotymolesll")
_REFEREES = re.compile(r".*(?:storyteller|gamemaster).*|(?:the)?(?:referee|host|gm|narrator)")


@dataclass(frozen=True)
class Contact:
    name: str
    addresses: tuple[str, ...]  # mail goes to the first, and is accepted from all


def one_line(value: object) -> str:
    """Text with nothing in it that can break a header, hide or reorder what follows."""
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise ValueError(f"{shown(value)} won't do. Write some words in quotes.")
    text = " ".join(str(value).split())
    if not (text.isascii() and text.isprintable()):
        seen = (c for c in text if c in _JOINERS or (_prints(c) and c not in _BLANKS))
        text = unicodedata.normalize("NFC", " ".join("".join(seen).split()).strip(_JOINERS))
    return text


def _prints(character: str) -> bool:
    return unicodedata.category(character) not in ("Cc", "Cf", "Cs")


def any_name(value: object) -> str:
    """A name for anybody, the referee included."""
    name = one_line(value)
    if len(name) > _LONGEST:
        raise ValueError(f"{shown(name)} is too long. Use at most {_LONGEST} characters.")
    if re.search(r"\S@\S+\.\w|://", unicodedata.normalize("NFKC", name)):
        raise ValueError("A name is shown to every player, so it can't hold an address.")
    if not fold(name):
        raise ValueError("A name needs a letter or a digit, so that others can type it.")
    return name


def clean_name(text: str) -> str:
    """A player's name or nickname."""
    name = any_name(text)
    if _REFEREES.fullmatch(fold(name).replace(" ", "").translate(_LOOKALIKES)):
        raise ValueError(f"{shown(name)} would pass for the referee. Choose another name.")
    return name


def parse_address(text: str) -> str:
    address = re.sub(f"[{_JOINERS}]|^mailto:", "", one_line(text).lower()).removesuffix(".")
    local, _, domain = address.rpartition("@")
    if not local.isascii():
        raise ValueError(
            f"{shown(text)} has a character outside ASCII before the @, which many mail servers "
            "refuse. Use another address."
        )
    if not domain.isascii():
        if not (encoded := ascii_domain(domain)):
            raise ValueError(
                f"The domain {shown(domain)} has no sure ASCII form. Write its xn-- form."
            )
        address = f"{local}@{encoded}"
    if len(address) > 254 or not _ADDRESS.fullmatch(address):
        raise ValueError(f"{shown(text)} is not an address. Write it like alice@example.org.")
    return address


def _split(text: str) -> tuple[str, str]:
    # Outlook turns a typed address into "a@b<mailto:a@b>".
    line = re.sub(r"(@[\w.-]+) ?<mailto:[^<>]*>", r"\1", one_line(text)[:1000]).rstrip(" .,;")
    if line.count("@") > 1 + line.count("<") or line.count("<") > 1:
        raise ValueError(f"{shown(text)} holds several addresses. Give one for each person.")
    if not (match := _NAMED.fullmatch(line)):
        raise ValueError(
            f"{shown(text)} is not an address. Write alice@example.org or "
            "Alice <alice@example.org>."
        )
    end = match.lastindex or 0
    name, address = (match[end - 1] or "").strip(" ,:-"), parse_address(match[end])
    name = re.sub(r"""^["“'‘](.*)["”'’]$""", r"\1", name).replace('\\"', '"').strip()
    # Mail programs repeat the address where they know no name.
    return "" if name.lower() == address else name, address


def parse_contact(text: str) -> Contact:
    """A player, from "Alice <a@example.org>". A bare address gives the name ""."""
    name, address = _split(text)
    return Contact(name and clean_name(name), (address,))


def as_contacts(value: object) -> list[Contact]:
    """A list of people, or one text with commas between them, as copied from a To line."""
    contacts = []
    for item in as_list(value):
        if not isinstance(item, str):
            raise ValueError('Write an address in quotes, like "Alice <alice@example.org>".')
        for text in re.findall(r"[^@]*@[^,;\n]*|[^@]+", item):
            if text := text.strip(",; \t\n"):
                name, address = _split(text)
                contacts.append(Contact(name and any_name(name), (address,)))
    return contacts


def as_person(value: object) -> Contact:
    """One person, who may have several addresses."""
    contacts = as_contacts(value)
    names = {fold(contact.name): contact.name for contact in contacts if contact.name}
    if len(names) > 1 or not contacts:
        raise ValueError('Name one person, like "Alice <alice@example.org>".')
    addresses = dict.fromkeys(contact.addresses[0] for contact in contacts)
    return Contact(next(iter(names.values()), ""), tuple(addresses))


def refuse_mailbox(contact: Contact, own: str) -> None:
    for address in contact.addresses:
        if mailbox(address) == mailbox(own):
            raise ValueError(
                f"{address} leads to the games' own mailbox, which holds every secret. "
                "Give this person an address of their own."
            )
