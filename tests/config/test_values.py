"""Single values, as they come from a file or by mail."""

from datetime import date, datetime, time

import pytest
import pytz

from pbm.config import Contact, clean_name, parse_contact, parse_date, parse_zone
from pbm.config.times import as_dates, as_moment, as_time


def in_chicago(text):
    return as_moment(text, "America/Chicago")


ADA = Contact("Ada", ("ada@example.org",))
READINGS = [
    (parse_contact, ADA, ["Ada <ADA@Example.org>", '"Ada"<ada@example.org>.',
        "Ada (ada@example.org)", "Ada: ada@example.org", "Ada <mailto:ada@example.org>",
        "Ada <ada@example.org<mailto:ada@example.org>>", "\u202aAda\u202c <ada@example.org>"]),
    (parse_contact, Contact("", ADA.addresses), [" ada@example.org", "<ada@example.org>",
        '"ada@example.org" <ada@example.org>']),
    (parse_contact, Contact("", ("a@xn--bcher-kva.example",)), ["a@Bücher.example"]),
    (clean_name, "Zoë Lee", ["Zoë\r\nLee", " Zoe\u0308\xa0Lee", "\u202eZoë \x1bLee\u200b"]),
    (clean_name, "Ghost", ["Ghost"]),
    (clean_name, "علی\u200cرضا", ["علی\u200cرضا"]),
    (parse_zone, "America/Chicago", ["US/Central", "central", "CST", "Central Time", "chicago",
        "Central Standard Time", "america/chicago"]),
    (parse_zone, "America/New_York", ["EST", "new york", "America/New York"]),
    (parse_zone, "Europe/London", ["london", "Europe/London", "UK time"]),
    (parse_zone, "America/Sao_Paulo", ["São Paulo"]),
    (parse_date, date(2027, 1, 17), ["2027-01-17", "2027/1/17", "20270117", "17.01.2027",
        "1/17/2027", "17th of January 2027", "Sun, Jan. 17, 2027", "2027–01–17"]),
    (as_dates, (date(2027, 1, 7), date(2027, 2, 3)), ["2027-02-03, 2027-01-07",
        "Jan 7, 2027, Feb 3, 2027", [date(2027, 1, 7), "3 Feb 2027", "2027-01-07"]]),
    (as_time, time(23), ["23:00", "11 PM", "11pm", "11:00\u202fp.m.", "23.00", "2300", "23h", 23,
        time(23)]),
    (as_time, time(0, 30), ["12:30 AM", "0:30"]),
    (as_time, time(12), ["12 PM", "noon"]),
    (in_chicago, datetime.fromisoformat("2027-07-08T04:00Z"), ["2027-07-07 23:00",
        "2027-07-07T23:00:00.000", "2027-07-08T06:00:00+02:00", "2027-07-08 04:00 UTC",
        "July 7, 2027, 11 PM", datetime(2027, 7, 7, 23),
        datetime.fromisoformat("2027-07-07T23:00-05:00")]),
    (in_chicago, datetime.fromisoformat("2027-01-17T06:00Z"), [date(2027, 1, 17),
        "Sun 17.01.2027"]),
]  # fmt: skip
REFUSALS = [
    (parse_contact, "not an address", ["Ada", "ada@example", "ada lee@example.org",
        "ada,lee@example.org", "Ada <ada@example.org", "a@example..org", ""]),
    (parse_contact, "several addresses", ["a@example.org, b@example.org"]),
    (parse_contact, "outside ASCII", ["josé@example.org"]),
    (parse_contact, "xn--", ["a@straße.example"]),
    (parse_contact, "referee", ["Storyteller <a@example.org>"]),
    (clean_name, "referee", ["The Storyteller", "St0ry-teIler", "Stоryteller", "ＧＭ", "the host"]),
    (clean_name, "letter or a digit", ["", "!!!", "\u3164", "🙂"]),
    (clean_name, "address", ["ada@example.org", "ada＠example.org", "https://example.org"]),
    (clean_name, "at most 40", ["x" * 41]),
    (parse_zone, "Did you mean America/Chicago", ["Chicgo", "America/Chicgo"]),
    (parse_zone, "could be", ["IST", "GMT", "MST"]),
    (parse_zone, "offset", ["UTC+2", "GMT-6", "Etc/GMT+6"]),
    (parse_zone, "not a time zone", ["", "../../etc/passwd"]),
    (parse_date, "day or the month first", ["01/02/2027"]),
    (parse_date, "year in full", ["Dec 25", "1/17/27", "24-26 December 2027"]),
    (parse_date, "not in the calendar", ["2027-02-29", "2027-17-01"]),
    (parse_date, "is a Thursday", ["Friday 7 January 2027"]),
    (parse_date, "not a date", ["tomorrow"]),
    (as_time, "morning or evening", [11, "6"]),
    (as_time, "begin or end a day", ["midnight", "24:00"]),
    (as_time, "not a time of day", ["25:00", "23:60", "23:00 AM", "11 PM EST", 23.3, True]),
]  # fmt: skip


@pytest.mark.parametrize(("read", "meant", "forms"), READINGS)
def test_a_value_with_one_meaning_is_read(read, meant, forms):
    assert [read(form) for form in forms] == [meant] * len(forms)


@pytest.mark.parametrize(("read", "words", "forms"), REFUSALS)
def test_any_other_is_refused_with_the_cause(read, words, forms):
    for form in forms:
        with pytest.raises(ValueError, match=words):
            read(form)


def test_every_citys_zone_is_itself():
    zones = [zone for zone in pytz.common_timezones if "/" in zone and not zone.startswith("US/")]
    assert [parse_zone(zone) for zone in zones] == zones
