"""A fixture that fails a test which logs a secret or leaves asyncio complaining."""

import asyncio
import gc
import logging

import pytest

from tests.servers import PASSWORD


@pytest.fixture(autouse=True)
async def quiet(caplog):
    caplog.set_level(logging.DEBUG)
    yield
    await asyncio.sleep(0)
    assert asyncio.all_tasks() == {asyncio.current_task()}
    gc.collect(1)  # an exception that nobody retrieved is logged when its task is freed
    records = caplog.get_records("call") + caplog.records
    assert not [r for r in records if r.levelno >= logging.WARNING or "aioimaplib" in r.name]
    log = "".join(record.getMessage() for record in records)
    assert PASSWORD not in log
