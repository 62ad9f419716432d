import re
from dataclasses import replace
from html import unescape
from urllib.parse import unquote

import pytest

from pbm.api import REFEREE, Entrant, Label, Stroke
from pbm.orders import read, usage
from pbm.rules.curse import AdvancedCurse, Curse, TableCurse
from pbm.rules.curse.deal import special_counts
from pbm.rules.curse.roles import ROLES
from tests.rules.curse.caves import (
    VOTE_EXAMPLES,
    CurseTable,
    advanced,
    at_night,
    basic,
    round_a_table,
)
from tests.rules.table import NAMES


class ReadAloud(CurseTable):
    """Renders every receipt, piece of news, letter and opening as the game goes. Its seats have
    ids that no mail may show."""

    def __init__(self, rules, players, **settings):
        self.blocks, self.texts = set(), []
        super().__init__(rules, players, **settings)

    def render(self, template, block=None, **variables):
        seats, self.cast = self.cast, {s: (f"Mx {s[::-1]}", c) for s, (_, c) in self.cast.items()}
        self.texts.append(self.mail(template, block, **variables).text)
        self.cast = seats
        self.blocks.add((template, block))

    def order(self, seat, form, **args):
        view = self.view(seat)
        verdict = super().order(seat, form, **args)
        self.render("receipts.txt", verdict.note, **verdict.data, view=view, reader=seat)
        return verdict

    def step(self, cause):
        events = super().step(cause)
        for event in events:
            if event.telling in ("news", "notice"):
                self.render("news.txt", event.type, **event.data)
            elif event.telling != "silent" and event.audience in ("Ada", "Cleo"):
                self.render(f"letters/{event.type}.txt", **event.data, reader=event.audience)
        if cause["kind"] in ("start", "expire"):
            view, phase = self.view(), self.wait.phase if self.wait else "Finished"
            assert phase in self.page("opening.txt", view=view, phase=phase).subject
            self.render("opening.txt", view=view, phase=phase)
            self.render("board.txt", view=view)
            for reader in ("Ada", "Dov", "Gus", None):
                self.render("todo.txt", view=self.view(reader), reader=reader)
        return events

    def script(self, *lines):
        for line in lines:
            seat, _, text = line.partition(": ")
            self.send(REFEREE if seat == "host" else seat, text) if text else self.expire()
        self.render("page.txt", view=self.view())


@pytest.fixture(scope="module")
def games():
    long = ReadAloud(AdvancedCurse(), 12).redeal(
        Ada="Puppet", Bram="Puppet Sentinel", Cleo="Visionary", Edda="Romantic", Femi="Lover"
    )
    long.all_speak().script(
        "Ada: VOTE Dov\nROLE\nTEAM Hello", "Ada: VOTE Gus", "host: VOID Ada", "host: VOID Ada",
        "Ada: VOTE Gus\nFORGE ROLE Puppet\nFORGE ROLE Scout WITH Dov\nFORGE TEAM Dov: Hush",
        "Dov: I DRINK FROM THE WELLSPRING", "Dov: VOTE Ada", "Gus: VOTE Ada", "dusk",
        "Cleo: VISION Cleo", "Cleo: VISION Ada", "Cleo: VISION Ada", "Ada: PARALYZE Dov",
        "Ada: PARALYZE Edda", "host: VOID Gus", *["Cleo: FORGE NO ANSWER"] * 6, "dawn",
    )  # fmt: skip
    long.step({"kind": "handover", "seat": "Cleo"})
    long.summon("Ada")
    long.step({"kind": "revive", "seat": "Ada"})
    long.summon("Ada")
    long.script(
        "Gus: VOTE Bram", "dusk", "Gus: AWARD RP Storyteller", "Gus: AWARD RP Dov", "the end"
    )
    short = ReadAloud(TableCurse(), 8).redeal(Ada="Puppet", Bram="Puppet", Cleo="Visionary")
    short.vote("Dov", *NAMES[:4])
    short.vote("Edda", *NAMES[4:8])
    short.script("a tie", "Ada: VOTE Gus", "Ada: VOTE Dov", "dusk")
    refusal = short.rules.check_talk(short.view("Ada"), "Ada", public=True)
    short.render("receipts.txt", refusal.note, view=short.view("Ada"), reader="Ada")
    short.render("receipts.txt", "drink_confirm", view=short.view("Ada"), reader="Ada")
    short.render("signup.txt", settings=short.play.setup.settings)
    short.render("opening.txt", view=short.view(), phase="Cancelled")
    return long, short


@pytest.mark.parametrize("template", ["news.txt", "receipts.txt"])
def test_play_renders_every_block(games, template):
    written = set(re.findall(r"{% block (\w+)", (Curse.templates / template).read_text("utf-8")))
    assert {block for game in games for name, block in game.blocks if name == template} == written


def test_play_renders_every_letter(games):
    written = {f"letters/{path.name}" for path in (Curse.templates / "letters").iterdir()}
    assert written <= {name for game in games for name, _ in game.blocks}


def test_no_mail_shows_a_seats_id(games):
    ids = re.compile(rf"\b({'|'.join([*NAMES[:12], REFEREE])})\b")
    assert [text for game in games for text in game.texts if ids.search(text)] == []


@pytest.fixture(scope="module")
def rulebook():
    table = advanced()
    orders = [(usage(form), table.page("orders.txt", form.name)) for form in AdvancedCurse.forms]
    return table.mail("rules.txt", orders=orders).text


def test_no_line_of_our_own_is_an_order(games, rulebook):
    table = advanced()
    names = {"seat": table.names, **table.rules.vocabularies(table.view())}
    lines = {line for game in games for text in game.texts for line in text.splitlines()}
    for line in sorted(lines | set(rulebook.splitlines())):
        found = read([line], table.rules.forms, names, timer="night", phase="Night 1")
        assert all(each.doubt for each in found), line


def test_the_rulebook_describes_every_role_and_order(rulebook):
    words = " ".join(rulebook.split())
    assert all(f" {role}. " in words for role in ROLES)
    assert all(usage(form) in words for form in AdvancedCurse.forms)
    assert all(example in words for example in VOTE_EXAMPLES)


def test_the_rulebooks_chart_is_the_one_that_is_dealt(rulebook):
    rows = re.findall(r"(\d+) to (\d+)\D+?(\d) to (\d)\n", rulebook)
    printed = {n: (int(c), int(d)) for a, b, c, d in rows for n in range(int(a), int(b) + 1)}
    assert printed == {n: (special_counts(n)[0], special_counts(n)[-1]) for n in Curse.players}


def buttons(table, reader):
    html = table.mail("todo.txt", view=table.view(reader), reader=reader).html
    return [unquote(body).strip() for body in re.findall(r'body=([^"&]*)', unescape(html))]


def test_there_is_a_button_for_each_legal_vote():
    table = basic()
    table.summon("Dov")
    assert buttons(table, "Gus") == [f"VOTE {seat}" for seat in table.those("active")]
    table.vote("Ada", "Gus")
    assert buttons(table, "Gus") == buttons(table, "Dov") == []


def test_night_buttons_offer_the_active_for_votes_and_the_paralyzed_too_for_powers():
    table = at_night(round_a_table(6))
    assert buttons(table, "Dov") == [
        *(f"PARALYZE {seat}" for seat in NAMES[:5]),
        *(f"VISION {seat}" for seat in NAMES[:6]),
    ]


def test_a_players_name_stays_text():
    table = basic(entrants=[Entrant(name, "**x** `y` <i>") for name in NAMES[:9]])
    body = table.mail("news.txt", "dawn", night=1, victims=["Dov"])
    assert "**x** `y` <i>" in body.text and "<i>" not in body.html


def test_the_picture_has_a_line_for_each_vote_and_marks_puppets_only_after_the_reveal():
    table = basic()
    table.vote("Dov", "Ada", "Bram")
    table.vote("Ada", "Cleo")
    table.expire()
    view, names = table.view(), {seat: seat for seat in table.seats}
    [ballot] = view.ballots

    def shapes(view, kind):
        picture = view.chart(ballot["tally"], ballot["victim"], names, "")
        return [shape for shape in picture.shapes if isinstance(shape, kind)]

    assert sorted(line.dashed for line in shapes(view, Stroke)) == [False] * 3 + [True] * 6
    before, after = shapes(view, Label), shapes(replace(view, puppets=["Ada", "Bram"]), Label)
    assert {old.text for old, new in zip(before, after, strict=True) if old != new} == {
        "Ada",
        "Bram",
    }
    assert len(table.mail("page.txt", view=view).images) == 1
