"""The swap test must be able to fail: each leak planted here is caught, in its own channel."""

import logging
from dataclasses import replace

import pytest

from pbm.engine.flow import phases
from pbm.engine.outgoing import alerts
from pbm.reports import site
from pbm.reports import status as reports
from pbm.rules.curse import orders
from pbm.service import composing
from tests.secrecy.script import generate
from tests.secrecy.twins import Leak, compare


def a_counter_in_the_message_id(wrap):
    def compose(real, context, content, mail):
        return real(context, content, replace(mail, key=f"{mail.key}.{mail.id}"))

    wrap(composing, "addressed", compose)


def a_card_sent_at_once_to_puppets_alone(wrap):
    def obey(real, cave, order):
        yield from real(cave, order)
        if order.form == "vote" and order.seat in cave.puppets:
            yield orders.messages.own_card(cave, "s1")

    wrap(orders, "obey", obey)


def a_log_line_for_each_order(wrap):
    def obey(real, cave, order):
        logging.getLogger("pbm").debug("an order")
        return real(cave, order)

    wrap(orders, "obey", obey)


def a_page_written_again_unchanged(wrap):
    def save(real, path, content):
        path.unlink(missing_ok=True)
        real(path, content)

    wrap(site, "_save", save)


def roles_in_the_status(wrap):
    wrap(reports, "status", lambda real, game, spoilers: real(game, True))


def all_mail_explained(wrap):
    wrap(reports, "mails", lambda real, context, game, seat, _: real(context, game, seat, True))


def an_alert_for_any_bounce(wrap):
    wrap(alerts, "alert", lambda real, *args, **data: real(*args, **data | {"spoiler": False}))


@pytest.mark.parametrize(
    ("plant", "channel"),
    [
        (a_counter_in_the_message_id, r"mail to \w+"),
        (a_card_sent_at_once_to_puppets_alone, "mail to Ada"),
        (a_log_line_for_each_order, "log"),
        (a_page_written_again_unchanged, "site"),
        (roles_in_the_status, "status"),
        (all_mail_explained, "explain"),
        (an_alert_for_any_bounce, "mail to Ada"),
    ],
)
def test_a_planted_leak_is_caught(tmp_path, monkeypatch, plant, channel):
    def wrap(module, name, leaky):
        real = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *args, **kwargs: leaky(real, *args, **kwargs))

    plant(wrap)
    with pytest.raises(Leak, match=f"^{channel}, "):
        compare(tmp_path, generate("curse-table", 7, 4))


def test_a_charge_that_depends_on_a_role_is_caught(tmp_path, monkeypatch):
    def send_letters(context, game, events, charge):
        context.store.db.execute("UPDATE charges SET cost = ? WHERE id = ?", (len(events), charge))
        real(context, game, events, charge)

    real = phases.send_letters
    monkeypatch.setattr(phases, "send_letters", send_letters)
    with pytest.raises(Leak, match=r"^(mail to \w+|status), "):
        compare(tmp_path, generate("curse", 9, 3, 3), daily_limit=100)
