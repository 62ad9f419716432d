"""Seeded properties over mails made of the parser's own words and marks."""

from random import Random

from pbm.orders import spell
from tests.orders.parlour import NAMES, found, orders

WORDS = (
    "VOTE|vote|I vote for|MY VOTE|ROB|POWER|AND|FAKE|ROLE|NOTE|WITH|FOR|JOIN|AS|SAY|WHISPER|SHOW|"
    "YES|help|go|SEARCH|SWAP|I GIVE UP|Finn|Dora|Mary|Jo|Zoë|Capt.|Orm the|Fin|me|Spy|Archer|if|"
    "not|so|please|because|no wait|said|Day 3|Night|tonight|:|=|,|.|?|!|...|-|(|)|\"|'|*|_|~~|>|"
    "[b]|[/b]|[s]|[/s]|[vote]|[/vote]|1.|🎲|\u0301|\u0336|\ufeff|\x00|\t|İ|ß|\n|\n|\n|\n|\n\n"
)


def mails(seed, count):
    random = Random(seed)
    for _ in range(count):
        pieces = random.choices(WORDS.split("|"), k=random.randint(1, 12))
        yield "".join(piece + random.choice(["", " ", " ", " "]) for piece in pieces)


def check_sound(text, timer):
    """Returns how many orders and suggestions were spelt and read back."""
    finds, spelt = found(text, timer), 0
    assert [each.lines.start for each in finds] == sorted(each.lines.start for each in finds)
    for each in finds:
        assert 0 <= each.lines.start < each.lines.stop <= text.count("\n") + 1
        assert not (each.doubt and (each.args or each.exact))
        for args in each.suggestions if each.doubt else [each.args]:
            line = spell(each.form, args, NAMES)
            if each.form.name not in ("join", "swap", "plan"):  # their free text may hold anything
                assert orders(line) == [(each.form.name, args)]
                spelt += 1
    return spelt


def test_any_mail_is_read_soundly():
    assert sum(check_sound(text, "night") for text in mails(1, 600)) > 20


def test_nothing_counts_on_doubtful_lines():
    finds = [each for text in mails(2, 1000) for each in found(text, doubtful=range(99))]
    assert {each.doubt for each in finds} >= {"untrusted"}
    assert all(each.doubt for each in finds)


def test_nothing_struck_out_is_read():
    for text in mails(3, 500):
        assert found(f"[s]{text.replace('[/s]', '')}[/s]") == []


def test_huge_mails_are_read_to_the_end():
    for filler in ("a" * 100_000, "*[~" * 30_000, "." * 100_000, "Hm.\n" * 3000):
        assert orders(f"{filler}.\n\nVOTE Finn") == [("vote", {"target": "finn"})]
