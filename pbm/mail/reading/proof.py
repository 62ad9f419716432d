"""What the receiving server says about the sender (RFC 8601)."""

import re
from enum import Enum
from itertools import dropwhile, takewhile

from pbm.mail.reading.mime import Part

_HEADER = "authentication-results"
_LONGEST = 20_000
_TOKEN = re.compile(r'\\.?|[()";]|[^\\()";]+', re.S)
_PAIR = re.compile(r"(?<!\S)([\w.-]+)(?:/\d+)? ?= ?(\S*)")

ICLOUD = "*.icloud.com"
# Each of these hosts writes a header, in this order. Only DKIM's repeats, once a signature.
_ICLOUD_CHECKS = [f"{name}.icloud.com" for name in ("bimi", "arc", "dmarc", "dkim-verifier", "spf")]


class Proof(Enum):
    PASS = "pass"
    FAIL = "fail"
    NONE = "none"


def verdict(mail: Part, domain: str, trusted_id: str | None) -> tuple[Proof, str | None]:
    """The proof that `mail` came from `domain`, and the id of the topmost server that judged it."""
    from_top = list(dropwhile(lambda field: field[0] != _HEADER, mail.headers))
    if not from_top:
        return Proof.NONE, None
    # Below the next Received line, a header under any name can be the sender's own.
    above = takewhile(lambda field: field[0] != "received", from_top)
    results = [value for name, value in above if name == _HEADER]
    server = _server(results[0])
    trusted = trusts(trusted_id, server)
    if trusted is None:
        return Proof.NONE, server
    if trusted == ICLOUD:
        own = _by_icloud(results)
    elif trusted.startswith("*."):
        own = list(takewhile(lambda value: _server(value) == server, results))
    else:
        own = results[:1]
    return _judge(own, domain), server


def trusts(trusted_id: str | None, server: str) -> str | None:
    """Which of the ids in `trusted_id`, which stand apart by spaces, covers `server`."""
    for each in (trusted_id or "").lower().split():
        if each == server or (each.startswith("*.") and server.endswith(each[1:])):
            return each
    return None


def _by_icloud(results: list[str]) -> list[str]:
    """The sender's own headers may follow iCloud's directly, so only the order tells them apart."""
    own: list[str] = []
    signatures: list[str] = []  # further DKIM headers, which count only if SPF's follows them
    last = -1
    for header in results:
        server = _server(header)
        place = _ICLOUD_CHECKS.index(server) if server in _ICLOUD_CHECKS else -1
        if place > last:
            own += [*signatures, header]
        elif place == last and server.startswith("dkim-"):
            signatures.append(header)
        else:
            break
        last = place
    return own


def _judge(headers: list[str], domain: str) -> Proof:
    passed, all_sound = False, True
    for header in headers:
        clauses, sound = _clauses(header)
        all_sound &= sound
        if not sound and re.search(r"(?i)\bdmarc=fail", header):
            return Proof.FAIL
        for pairs in filter(None, map(_PAIR.findall, clauses)):
            (method, result), facts = pairs[0], dict(reversed(pairs[1:]))
            if (method, result) == ("dmarc", "fail"):
                return Proof.FAIL
            passed |= result == "pass" and _vouches(method, facts, domain)
    return Proof.PASS if passed and all_sound and domain else Proof.NONE


def _vouches(method: str, facts: dict[str, str], domain: str) -> bool:
    if method == "dmarc":
        return facts.get("header.from", "").rpartition("@")[2] == domain
    signer = facts.get("header.d") or facts.get("header.i")
    named = {"dkim": signer, "spf": facts.get("smtp.mailfrom")}.get(method) or ""
    parent, child = sorted((named.rpartition("@")[2], domain), key=len)
    return "." in parent and f".{child}".endswith(f".{parent}")


def _server(header: str) -> str:
    first = _clauses(header)[0][0]
    return "none" if "=" in first or not first else first.split()[0]


def _clauses(header: str) -> tuple[list[str], bool]:
    """The header's clauses without comments, and whether it is sound enough to believe.

    Comments and quoted strings echo the sender's words. A quoted address inside a comment can
    hold a bracket that seems to end the comment, so such a header is not sound.
    """
    clauses, depth, quoting, sound = [""], 0, False, len(header) <= _LONGEST
    for token in _TOKEN.findall(header[:_LONGEST].lower()):
        if depth:
            depth += (token == "(") - (token == ")")
            sound &= token[0] not in '"\\'
        elif token == '"':
            quoting = not quoting
        elif quoting:
            clauses[-1] += re.sub(r"[\s=]", "_", token)
        elif token == "(":
            depth = 1
            clauses[-1] += " "
        elif token == ";":
            clauses.append("")
        else:
            sound &= token != ")"
            clauses[-1] += token
    return [" ".join(clause.split()) for clause in clauses], sound and not depth and not quoting
