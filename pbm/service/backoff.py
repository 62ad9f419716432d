"""Leaving a server alone after it has turned us away, since eagerness gets accounts locked.

The wait is stored, so that it holds from one `pbm run --once` to the next.
"""

import asyncio
import hashlib
import json
from dataclasses import asdict, dataclass
from functools import lru_cache
from typing import Literal

from pbm.config import Account
from pbm.engine.context import Context
from pbm.mail.server import Kind, ServerError

Protocol = Literal["imap", "smtp"]

_FIRST_SECONDS, _LONGEST_SECONDS = 60, 30 * 60
_NEW_TOKENS = 2  # tried early in one outage: a helper may print another at every call


@dataclass
class _Wait:
    kind: Kind
    message: str
    until: float
    failures: int
    setup: str
    secret: str
    new_secrets: int
    last_sent: float


class Backoff:
    def __init__(self, context: Context, protocol: Protocol) -> None:
        self.context, self.protocol, self._key = context, protocol, f"backoff {protocol}"

    @property
    def _account(self) -> Account:
        return self.context.config.imap if self.protocol == "imap" else self.context.config.smtp

    async def reason_to_wait(self) -> ServerError | None:
        """The last failure, if it is too soon to try again and the host has changed nothing."""
        if (wait := self._stored()) is None:
            return None
        # A longer wait was set by a clock that ran ahead.
        if not 0 < wait.until - self.context.clock().timestamp() <= _LONGEST_SECONDS:
            return None
        if wait.setup != self.context.config.stamp(self._account):
            return None
        source = self._account.password
        minted = self._account.auth == "xoauth2" or (source and source.key == "password_command")
        if not (minted and wait.new_secrets >= _NEW_TOKENS) and wait.secret != await self._secret():
            return None
        return ServerError(wait.kind, wait.message)

    async def failed(self, trouble: ServerError) -> None:
        if trouble.kind in ("unreachable", "tls"):  # no login was tried, or none was minded
            return
        old, now = self._stored(), self.context.clock().timestamp()
        last_sent = self.context.store.sendings.latest() if self.protocol == "smtp" else 0
        if old and old.last_sent != last_sent:  # mail has left since, so this is a new refusal
            old = None
        failures = old.failures if old else 0
        seconds = max(_FIRST_SECONDS * 2 ** min(failures, 10), trouble.wait_seconds)
        wait = _Wait(
            kind=trouble.kind,
            message=str(trouble),
            until=now + min(seconds, _LONGEST_SECONDS),
            failures=failures + 1,
            setup=self.context.config.stamp(self._account),
            secret=await self._secret(),
            new_secrets=0,
            last_sent=last_sent,
        )
        if old and old.setup == wait.setup:
            wait.new_secrets = old.new_secrets + (now < old.until)
        self.context.store.put(self._key, json.dumps(asdict(wait)))

    def worked(self) -> None:
        if self._stored():
            self.context.store.put(self._key, None)

    def _stored(self) -> _Wait | None:
        text = self.context.store.get(self._key)
        return _Wait(**json.loads(text)) if text else None

    async def _secret(self) -> str:
        salt = f"{self.context.store.get('first run')} {self.context.config.address}"
        try:
            return await asyncio.to_thread(lambda: _trace(self._account.secret(), salt))
        except OSError:
            return ""


@lru_cache(maxsize=4)
def _trace(secret: str, salt: str) -> str:
    """Two bytes of a slow hash: enough to notice a change, and too few to confirm a guess."""
    data = secret.encode(errors="replace")
    return hashlib.scrypt(data, salt=salt.encode(), n=2**14, r=8, p=1, dklen=2).hex()
