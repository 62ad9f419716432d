import pytest

from pbm.config.providers import PROVIDERS
from pbm.mail.reading import Proof, identity, parse_mail
from tests.mail.reading.mails import parsed, raw

RESULTS = "Authentication-Results:"
PASS = "dmarc=pass header.from=example.org"


@pytest.mark.parametrize(
    ("results", "proof"),
    [
        ("dmarc=pass (p=NONE (nested))\n header.from=Example.org", Proof.PASS),
        ("dkim=pass header.i=@example.org; dmarc=none", Proof.PASS),
        ("spf=pass smtp.mailfrom=a=b@bounces.example.org", Proof.PASS),
        ("dkim=pass header.d=example.org; dmarc=fail header.from=example.org", Proof.FAIL),
        ("dmarc=pass header.from=example.net", Proof.NONE),
        ("dkim=pass header.d=notexample.org", Proof.NONE),
        ("dkim=pass header.d=org", Proof.NONE),
        ("dkim=fail header.d=example.org; spf=pass smtp.mailfrom=a@example.net", Proof.NONE),
        ("spf=pass smtp.helo=example.org", Proof.NONE),
        (f"spf=none (said; {PASS} ) smtp.mailfrom=example.net", Proof.NONE),
        (f'spf=none smtp.mailfrom="; {PASS} "@example.net', Proof.NONE),
        (f'spf=none (domain of "); {PASS} ("@example.net)', Proof.NONE),
        (f"none\n{RESULTS} mx.example.org; {PASS}", Proof.NONE),
    ],
)
def test_the_trusted_servers_verdict(results, proof):
    assert parsed(headers=f"{RESULTS} mx.example.org; {results}").proof is proof


SPLIT = f"mx1.example.com; spf=none\n{RESULTS} mx1.example.com; {PASS}"


@pytest.mark.parametrize(
    ("header", "trusted", "proof", "server"),
    [
        (f"mx.example.net; {PASS}", "mx.example.org", Proof.NONE, "mx.example.net"),
        (f"mx.example.org 1; {PASS}", None, Proof.NONE, "mx.example.org"),
        (f"spf=none (ip); {PASS}", "none", Proof.PASS, "none"),
        (f"spf=none (ip); {PASS}", "mx.example.org", Proof.NONE, "none"),
        (SPLIT, "*.example.com", Proof.PASS, "mx1.example.com"),
        (SPLIT.replace("\n", "\nReceived: by x\n"), "*.example.com", Proof.NONE, "mx1.example.com"),
        (f"badexample.com; {PASS}", "*.example.com", Proof.NONE, "badexample.com"),
    ],
)
def test_whose_verdict_is_believed(header, trusted, proof, server):
    read = parse_mail(raw(headers=f"{RESULTS} {header}"), trusted)
    assert (read.proof, read.authserv_id) == (proof, server)


@pytest.mark.parametrize(
    "sender",
    [
        "a@example.org, b@example.org",
        "a@example.org\nFrom: b@example.org",
        "a@example.org <b@x.net>",
    ],
)
def test_several_senders_are_never_proven(sender):
    assert parsed(headers=f"{RESULTS} mx.example.org; {PASS}", sender=sender).proof is Proof.NONE


@pytest.mark.parametrize(
    ("sender", "address", "name"),
    [
        ("=?utf-8?q?Jos=C3=A9=0AS?= <Jose@Example.org>", "jose@example.org", "José S"),
        ('"bob@example.org, B" <eve@example.net>', "eve@example.net", "bob@example.org, B"),
        ("Lee, Ann <ann@example.org>", "ann@example.org", "Ann"),
        ("ann@example.org <ann@example.org>", "ann@example.org", ""),
        ("a@", "", ""),
        ("<<>", "", ""),
    ],
)
def test_sender(sender, address, name):
    read = parsed(sender=sender)
    assert (read.sender, read.sender_name) == (address, name)


def test_an_address_repeated_as_its_own_name_is_one_sender():
    sender = "ann@example.org <Ann@example.org>"
    assert parsed(headers=f"{RESULTS} mx.example.org; {PASS}", sender=sender).proof is Proof.PASS


@pytest.mark.parametrize(
    ("subject", "is_reply"),
    [
        *[(s, True) for s in ("Re: x", "AW: x", "[spam] Fwd: x", "回复：x", "Ateb: [cave] Day 1")],
        *[
            (s, False)
            for s in ("VOTE: Bob", "Vote: [b]Bob[/b]", "[cave] VOTE Bob", "SAY: [sighs] No")
        ],
    ],
)
def test_a_subject_prefix_marks_a_reply(subject, is_reply):
    assert parsed(headers=f"Subject: {subject}").is_reply is is_reply


def test_subject_and_threading():
    read = parsed(
        headers="Subject: =?utf-8?b?Sm9zww==?=\n =?utf-8?b?qQ==?= wins\nMessage-ID: <m@x>\n"
        "In-Reply-To: <b@x> (Bob's mail)\nReferences: <a@x>\n\t<b@x>"
    )
    assert (read.subject, read.message_id, read.is_reply) == ("José wins", "m@x", True)
    assert (read.in_reply_to, read.references) == (("b@x",), ("a@x", "b@x"))


def test_identity_survives_redelivery_and_tells_mails_apart():
    first = raw("VOTE Bob\n", "Message-ID: <1@x>")
    assert identity(b"Received: by y\r\n" + first.replace(b"\n", b"\r\n")) == identity(first)
    others = [
        raw("VOTE Ann\n", "Message-ID: <1@x>"),
        raw("VOTE Bob\n", "Message-ID: <2@x>"),
        raw("VOTE Bob\n", "Message-ID: <1@x>", sender="eve@example.org"),
        *(raw("VOTE Bob\n", head) for head in ("Date: 1", "Date: 2", "Date: 1\nSubject: x")),
    ]
    assert len({identity(mail) for mail in [first, *others]}) == 7


SIGNED = "dkim-verifier.icloud.com; dkim=pass header.d=example.org"
UNSIGNED = "dkim-verifier.icloud.com; dkim=none"
BIMI, NO_DMARC = "bimi.icloud.com; bimi=skipped", "dmarc.icloud.com; dmarc=none"
NO_SPF = "spf.icloud.com; spf=none"


@pytest.mark.parametrize(
    ("provider", "headers", "proof"),
    [
        ("outlook", [f"mx.microsoft.com 1; {PASS}"], Proof.PASS),
        ("microsoft365", [f"spf=none; {PASS}"], Proof.PASS),
        ("outlook", ["spf=none", f"mx.microsoft.com 1; {PASS}"], Proof.NONE),
        ("outlook", ["mx.microsoft.com 1; spf=none", f"spf=none; {PASS}"], Proof.NONE),
        ("icloud", [BIMI, f"dmarc.icloud.com; {PASS}", UNSIGNED, NO_SPF], Proof.PASS),
        ("icloud", [BIMI, NO_DMARC, UNSIGNED, SIGNED, NO_SPF], Proof.PASS),
        ("icloud", [BIMI, "dmarc.icloud.com; dmarc=fail", SIGNED, NO_SPF], Proof.FAIL),
        ("icloud", [BIMI, NO_DMARC, NO_SPF, SIGNED], Proof.NONE),
        ("icloud", [BIMI, NO_DMARC, UNSIGNED, SIGNED], Proof.NONE),
        ("icloud", [BIMI, NO_DMARC, f"dmarc.icloud.com; {PASS}"], Proof.NONE),
        ("icloud", [BIMI, NO_DMARC, UNSIGNED, NO_SPF, f"mx.icloud.com; {PASS}"], Proof.NONE),
        ("icloud", [f"{BIMI}\nReceived: by x", SIGNED], Proof.NONE),
        ("icloud", ["mx.example.net; none", SIGNED], Proof.NONE),
    ],
)
def test_a_provider_vouches_in_its_own_way_and_a_senders_copy_does_not(provider, headers, proof):
    mail = raw(headers="\n".join(f"{RESULTS} {header}" for header in headers))
    assert parse_mail(mail, PROVIDERS[provider].authserv_id).proof is proof
