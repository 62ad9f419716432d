"""A stand-in for a provider, behind a real SMTP socket and in front of Dovecot.

Dovecot can't be made to withhold a mail or to throttle, so only the simulation has those.
"""

from pbm.mail.server import ServerError
from tests.faults.players import Copy
from tests.faults.stand_ins import Smtp


class Wire:
    def __init__(self, install, weather, provider=None):
        self.install, self.weather, self.smtp = install, weather, (provider or Smtp)(weather)
        self.offered, self._arrivals = 0, []
        self.smtp.mailbox, weather.chance = self, 0.01
        install.sink.handle_DATA = self._take

    async def _take(self, server, session, envelope):
        self.offered += 1
        now = self.weather.now = self.install.now
        try:
            self.smtp.take(Copy(envelope.rcpt_tos[0], envelope.content, now), envelope.content)
        except ServerError as trouble:
            if trouble.kind == "unreachable":
                server.transport.abort()
            return "421 4.4.2 Message submission rate has exceeded the limit"
        return "250 OK"

    def new_mail(self):
        taken, self.smtp.taken = self.smtp.taken, []
        return taken

    def add(self, arrival):
        """As the provider's mailbox."""
        self._arrivals.append(arrival)

    def deliver(self):
        """Put the provider's notices, and its copies of our own mail, in the real mailbox."""
        self.weather.now = self.install.now
        if self.smtp.notices:
            self.smtp.deliver_notices()
        with self.install.dovecot.client(self.install.user) as client:
            while self._arrivals:
                arrival = self._arrivals.pop(0)
                assert client.append("INBOX", None, arrival.at, arrival.raw)[0] == "OK"
