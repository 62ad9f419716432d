"""The forgery and swap properties. They run over the catalogue, so they cover a new role."""

import pytest

from pbm.api import PUBLIC
from pbm.orders import spell
from pbm.rules.curse import AdvancedCurse
from pbm.rules.curse.forms import FORGED_RESULTS
from pbm.rules.curse.roles import ROLES
from tests.rules.curse.caves import CurseTable, advanced, at_night, basic, mail_to

FORMS = {form.name: form for form in AdvancedCurse.forms}
EVERY_NIGHT_ORDER = ["PARALYZE Gus", "VISION Gus", "POWER Ada", "POWER Gus AND Ada"]


def dov_as(role, **others):
    """Dov holds this role, and Edda its partner. Ada, Bram and Kit are Puppets unless Dov is."""
    roles = {"Kit": "Warrior" if ROLES[role].puppet else "Puppet", "Dov": role, **others}
    return advanced(**roles, Edda=ROLES[role].partner or "Warrior")


def forging_order(table, real):
    """What to type to get this mail."""
    data = real.data
    if real.type == "result":
        [form] = [name for name, power in FORGED_RESULTS.items() if power == data["power"]]
        args = {**data["answer"], "addressee": data["addressee"]}
    else:
        form = {"card": "forge_role", "team": "forge_team"}[real.type]
        args = {key: value for key, value in data.items() if value}
    names = {"seat": table.names, **table.rules.vocabularies(table.view())}
    return spell(FORMS[form], args, names)


def real_mail(role):
    """All that the holder of a role gets, with every power tried both free and bound."""
    mail = []
    for bound in ("Juno", "Dov"):
        table = at_night(dov_as(role, Femi="Binder"))
        table.say("Dov", "ROLE")
        mail += table.last
        table.say("Ada", "TEAM Who is next?\nThink hard.")
        mail += table.last
        for order in EVERY_NIGHT_ORDER:
            table.say("Dov", order)
        table.vote("Gus", "Ada")
        table.say("Cleo", "VISION Ada")
        table.say("Femi", f"POWER {bound}")
        mail += table.expire()
    return list({repr(event): event for event in mail_to(mail, "Dov")}.values())


@pytest.mark.parametrize("role", ROLES)
def test_whatever_mail_a_role_gets_any_other_can_get_at_the_same_time(role):
    mail = real_mail(role)
    assert len([event for event in mail if event.type == "result"]) == 2 * bool(ROLES[role].forgery)
    for real in mail:
        for forger in ("Warrior", "Puppet"):
            table = at_night(advanced(Hana=forger))
            assert table.say("Hana", forging_order(table, real)).ok
            at_once = mail_to(table.last, "Hana")
            at_dawn = mail_to(table.night("Gus"), "Hana")
            [forged] = at_once + at_dawn
            assert bool(at_dawn) == (real.type == "result")
            assert table.letter(forged) == table.letter(real)


def test_no_subject_or_preview_line_depends_on_a_secret():
    table, shown = advanced(), {}
    for role in ROLES:
        for event in real_mail(role):
            _, subject, text, _ = table.letter(event)
            shown.setdefault(event.type, set()).add((subject, " ".join(text.split())[:160]))
    assert {kind: len(looks) for kind, looks in shown.items()} == {
        "card": 1,
        "result": 1,
        "team": 1,
    }


def test_role_resends_the_card_that_was_dealt():
    table = CurseTable(AdvancedCurse(), 23)
    for seat in table.seats:
        table.say(seat, "ROLE")
        assert table.last == mail_to(table.steps[0].events, seat)


def test_a_forgery_goes_only_to_its_owner_and_fills_in_no_secret():
    table = basic()
    verdict = table.say("Ada", "FORGE ROLE Puppet FOR Dov")
    [card] = [event for event in table.last if event.telling != "silent"]
    assert (card.audience, card.data["mates"]) == ("Ada", [])
    assert (verdict.data["named"], verdict.data["usual"]) == (0, 1)


def test_a_card_that_no_role_could_get_is_refused():
    assert basic().say("Ada", "FORGE ROLE Warrior WITH Dov").note == "card_names_nobody"


def test_the_paralyzed_may_forge_and_a_days_forgery_waits_for_dawn():
    table = basic()
    table.drink("Dov")
    assert table.say("Dov", "FORGE VISION Ada IS a Puppet").ok
    assert not mail_to(table.expire(), "Dov") and len(mail_to(table.night("Gus"), "Dov")) == 1


def test_five_results_at_most_and_a_real_one_silently_displaces_a_forgery():
    table = at_night(basic())
    for seat in ("Cleo", "Dov"):
        table.say(seat, "VISION Ada")
        assert [table.say(seat, "FORGE VISION Gus IS Puppet").ok for _ in range(6)].count(True) == 5
    dawn = table.night("Gus")
    named = [[e.data["answer"]["target"] for e in mail_to(dawn, seat)] for seat in ("Cleo", "Dov")]
    assert [sorted(each) for each in named] == [["Ada"] + ["Gus"] * 4, ["Gus"] * 5]
    assert table.say("Dov", "FORGE VISION Gus IS Puppet").ok


def test_a_replacement_gets_the_card_and_past_results_and_is_told_which_were_forged():
    table = at_night(basic())
    table.say("Cleo", "FORGE VISION Gus IS Puppet")
    results = mail_to(table.night("Gus", Cleo="VISION Ada"), "Cleo")
    table.send("Cleo", "VOTE Ada\nFORGE VISION Dov IS Puppet")
    card, *again, forgeries = table.step({"kind": "handover", "seat": "Cleo"})
    assert card.data["role"] == "Visionary" and again == results
    assert [each["answer"]["target"] for each in forgeries.data["results"]] == ["Gus", "Dov"]
    assert table.status().game["votes"] == {"Cleo": "Ada"}


def all_that_dov_sees(table):
    """Verdicts, views and public events, through a Day of random votes and a busy Night."""
    seen = [table.expire()]
    extras = ["TEAM Hello?", "ROLE", "FORGE ROLE Puppet WITH Ada", "FORGE NO ANSWER"]
    for order in ["VISION Dov", "POWER Dov AND Gus", *EVERY_NIGHT_ORDER * 2, *extras]:
        seen += [table.say("Dov", order), [e for e in table.last if e.audience == PUBLIC]]
        seen += [table.view("Dov"), table.view(), table.wait, table.status()]
    return seen


@pytest.mark.parametrize("role", ROLES)
def test_verdicts_views_and_public_events_are_blind_to_roles(role):
    assert all_that_dov_sees(dov_as(role)) == all_that_dov_sees(advanced())


def test_night_orders_change_nothing_that_another_can_see():
    table = at_night(advanced())
    before = table.view(), table.view("Dov"), table.wait, table.status()
    todo = table.mail("todo.txt", view=table.view("Ada"), reader="Ada")
    for order in [*EVERY_NIGHT_ORDER, "FORGE NO ANSWER"]:
        table.say("Ada", order)
    assert (table.view(), table.view("Dov"), table.wait, table.status()) == before
    for reader in ("Ada", "Cleo", "Dov"):
        assert table.mail("todo.txt", view=table.view(reader), reader=reader) == todo


def test_secret_rolls_do_not_move_public_ones():
    quiet, busy = at_night(basic()), at_night(basic())
    quiet.vote("Gus", "Ada")
    busy.vote("Gus", "Ada", "Bram")
    for table in (quiet, busy):
        table.expire()
    assert quiet.expire() == busy.expire()
