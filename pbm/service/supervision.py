"""Signs of life, for systemd and for an outside monitor: a dead mailbox can't report itself."""

import asyncio
import logging
import os
import socket
from contextlib import suppress

log = logging.getLogger("pbm")

HEARTBEAT_SECONDS = 300
LONGEST_ROUND_SECONDS = 900  # past this the watchdog goes unfed, and systemd restarts the daemon


def notify(state: str) -> None:
    """sd_notify(3)."""
    if path := os.environ.get("NOTIFY_SOCKET"):
        with suppress(OSError), socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
            line.setblocking(False)
            line.sendto(state.encode(), "\0" + path[1:] if path.startswith("@") else path)


async def heartbeat(url: str | None) -> None:
    if url is None:
        return
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        await asyncio.to_thread(lambda: urlopen(url, timeout=10).close())
    except (OSError, HTTPException) as error:  # the URL is a secret of sorts, so it is not logged
        log.warning("heartbeat_url did not answer (%s).", type(error).__name__)
