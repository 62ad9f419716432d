import pytest

from tests.mail.reading.mails import parsed

REPORT = "Content-Type: multipart/report; report-type=delivery-status; boundary=b"


def report(**actions):
    status = "".join(
        f"\nFinal-Recipient: rfc822; {name}@Example.org\nAction: {action}\n"
        for name, action in actions.items()
    )
    head = "Content-Type: message/delivery-status\n\nReporting-MTA: dns; x\n"
    return parsed(f"--b\n\nSorry.\n--b\n{head}{status}--b--\n", REPORT)


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied; owner=x",
        "Return-Path: <>\nPrecedence: bulk",
        "List-Id: <cave.example.org>\nX-Auto-Response-Suppress: All",
        "Subject: [EXTERNAL] Automatic reply: [cave] Day 1",
        "Content-Type: text/calendar; method=REPLY",
        "X-Autoreply: yes",
        "Subject: Automatische Antwort: [cave] Day 1",
        "Subject: Out of Office: Re: [cave] Day 1",
        "Auto-Submitted: auto-replied\nSubject: Away: [cave] Mail not delivered",
        "Content-Type: multipart/report; report-type=disposition-notification",
    ],
)
def test_automatic_mail(header):
    assert parsed("Back soon.", header).machine == "automatic"


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: no",
        "X-Auto-Response-Suppress: DR, OOF, AutoReply",
        "Disposition-Notification-To: alice@example.org",
        "List-Unsubscribe: <mailto:relay@example.org>",
        "Subject: Out of office: my vote, early",
        "Subject: Re: Automatic reply: [cave] Day 1",
        "Subject: Undeliverable: my last vote?",
    ],
)
def test_a_person_is_no_machine_on_weak_evidence(header):
    assert parsed("I am out of the office. VOTE Bob", header).machine is None


def test_an_undeliverable_mail_of_ours_is_a_bounce_whoever_reports_it():
    assert parsed("Sorry.", "Subject: Undeliverable: [cave] Day 1").machine == "bounce"


def test_a_person_may_be_a_postmaster():
    assert (
        parsed("VOTE Bob", "Subject: Re: [cave] Day 1", sender="postmaster@x.org").machine is None
    )


def test_status_reports():
    mixed = report(bob="failed", ann="delayed")
    assert (mixed.machine, mixed.failed) == ("bounce", ("bob@example.org",))
    assert (report(bob="delayed").machine, report(bob="delayed").failed) == ("delay", ())
    assert report(bob="delivered").machine == "automatic"


def test_notices_in_plain_words():
    daemon = "MAILER-DAEMON@example.net"
    body = "Your mail from st@x.org to <Bob@x.org> failed.\n\nReceived: by y\nCc: ann@x.org"
    bounce = parsed(body, "To: st@x.org\nSubject: Failed: [cave] Delay", sender=daemon)
    assert (bounce.machine, bounce.failed) == ("bounce", ("bob@x.org",))
    assert parsed(body, "Subject: Warning: delayed 4 hours", sender=daemon).machine == "delay"
    assert parsed("", "X-Failed-Recipients: a@x.org, b@x.org").failed == ("a@x.org", "b@x.org")
