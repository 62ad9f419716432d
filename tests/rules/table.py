"""A table with no mail, store or clock: rules, the real order parser and the real templates."""

from datetime import UTC, datetime
from random import Random

from pbm.api import REFEREE, Entrant, Names, Order
from pbm.config.toml import decode
from pbm.engine.game.play import Cause, Play, as_stored, with_characters

NAMES = [
    "Ada", "Bram", "Cleo", "Dov", "Edda", "Femi", "Gus", "Hana", "Ivo", "Juno", "Kit", "Lars",
    "Mina", "Nico", "Opal", "Pia", "Quill", "Rhea", "Sol", "Tomas", "Uma", "Vic", "Wren",
]  # fmt: skip


def read_settings(declared, given):
    values = {}
    for setting in declared:
        value = given.get(setting.key, setting.default)
        if value is not None:
            value = setting.read(decode(value.read_bytes()) if setting.file else value)
        values[setting.key] = value
    return as_stored(values)


class Table:
    """Each seat is named after its player, so that tests read well."""

    def __init__(self, rules, players, seed="seed", entrants=None, **settings):
        self.rules, self.seed = rules, seed
        settings = read_settings(rules.settings, settings)
        own = read_settings(rules.player_settings, {})
        entrants = entrants or [Entrant(name, settings=own) for name in NAMES[:players]]
        entrants = with_characters(entrants, rules.characters(settings), seed)
        self.seats = [entrant.seat for entrant in entrants]
        self.cast = {entrant.seat: (entrant.seat, entrant.character) for entrant in entrants}
        self.names = Names({seat: [*filter(None, both)] for seat, both in self.cast.items()})
        self.cast[REFEREE] = ("Zed", None)
        self.play = Play(rules, seed, entrants, settings)
        self.steps = []
        self.step({"kind": "start"})

    @property
    def state(self):
        return self.play.state

    @property
    def wait(self):
        return self.rules.wait(self.state)

    @property
    def events(self):
        return [event for step in self.steps for event in step.events]

    def view(self, seat=None):
        return self.rules.view(self.state, seat)

    def step(self, cause):
        self.steps.append(self.play.step(Cause.load(cause)))
        return self.steps[-1].events

    def expire(self):
        return self.step({"kind": "expire"})

    def order(self, seat, form, **args):
        """Give an order; `last` is then its events. The engine's own checks are assertions."""
        [row] = [row for row in self.rules.forms if row.name == form]
        assert row.during is None or self.wait.timer in row.during, f"{form} is out of season"
        assert (row.by == "player") == (seat != REFEREE)
        assert not self.rules.removed(self.state, seat)
        verdict = self.rules.check(self.view(seat), Order(form, seat, args), self.names)
        self.last = []
        if verdict.ok:
            order = Order(form, seat, args if verdict.args is None else verdict.args)
            self.last = self.play.relay(order) if row.talk else self.step(Cause.of(order).dump())
        return verdict

    def send(self, seat, text):
        """Type a mail. Returns a verdict for each order in it; an attempt is a test's mistake."""
        from pbm.orders import read

        names = {"seat": self.names, **self.rules.vocabularies(self.view(seat))}
        forms = [row for row in self.rules.forms if (row.by == "player") == (seat != REFEREE)]
        found = read(text.split("\n"), forms, names, timer=self.wait.timer, phase=self.wait.phase)
        assert not [each for each in found if each.doubt], text
        return [self.order(seat, each.form.name, **each.args) for each in found]

    def play_out(self, limit=1000):
        """Let bots finish the game."""
        random = Random(self.seed)
        for _ in range(limit):
            if (wait := self.wait) is None:
                return self
            for seat in [*self.seats, *[REFEREE] * bool(self.rules.referee)]:
                if self.same_wait(wait) and not self.rules.removed(self.state, seat):
                    for text in self.rules.bot(self.state, seat, self.names, random):
                        if self.same_wait(wait) and not self.wait.over:
                            self.send(seat, text)
            if self.same_wait(wait):
                self.expire()
                assert not self.same_wait(wait)
        raise AssertionError("the game did not end")

    def same_wait(self, wait):
        now = self.wait
        return now and (now.phase, now.timer, now.turn) == (wait.phase, wait.timer, wait.turn)

    def verifies(self):
        """The same causes give the same draws and events, and the events alone the same state."""
        setup = self.play.setup
        again = Play(self.rules, self.seed, setup.entrants, setup.settings)
        folded = self.rules.new(setup)
        for step in self.steps:
            assert again.step(step.cause) == step
            for event in step.events:
                self.rules.apply(folded, type(event)(**as_stored(vars(event))))
        return folded == self.state

    def page(self, template, block=None, **variables):
        """Render one of the ruleset's templates with just these variables."""
        from pbm.render import Templates

        return Templates().render(
            f"rules/{template}", variables, block=block, rules=self.rules.templates, cast=self.cast
        )

    def mail(self, template, block=None, **variables):
        """The same, as a mail's body: `.text`, `.html` and `.images`."""
        from pbm.render import Reader, as_mail

        now, deadline = datetime(2027, 1, 8, tzinfo=UTC), datetime(2027, 1, 11, 5, tzinfo=UTC)
        reader = Reader("st@example.org", "test", "A Test", "America/Chicago", now, deadline)
        return as_mail(self.page(template, block, **variables), reader)
