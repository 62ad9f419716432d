import contextlib
import gc
import io
import os
import sys
import threading
from random import Random
from types import SimpleNamespace

import pytest

from pbm import cli
from tests.world import World

gc.set_threshold(50_000)  # the usual 700 has it walk the suite's large heap again and again


def pytest_xdist_auto_num_workers():
    """One more than there are cores, since many tests wait for a server or a browser."""
    return (os.cpu_count() or 1) + 1


@pytest.fixture(autouse=True)
def the_same_dice_each_run(request, monkeypatch):
    random = Random(request.node.nodeid)
    source = SimpleNamespace(token_hex=lambda size: random.randbytes(size).hex())
    monkeypatch.setattr("pbm.engine.flow.lobby.secrets", source)
    monkeypatch.setattr("pbm.demo.stage.Random", lambda: Random(0))


@pytest.fixture
def world(tmp_path):
    made = World(tmp_path)
    yield made
    made.close()


@pytest.fixture
def pbm(world, monkeypatch):
    """Run a command on the world's install, at the world's time, with its post office serving."""
    monkeypatch.setenv("PBM_CONFIG", str(world.folder))
    monkeypatch.chdir(world.folder)
    monkeypatch.setattr("pbm.engine.context.Context.__init__.__defaults__", (lambda: world.now,))

    def run(*args, code=0):
        out, err, status = io.StringIO(), io.StringIO(), 0
        monkeypatch.setattr(sys, "argv", ["pbm", *args])
        office = threading.Thread(target=world.loop.run_forever)
        office.start()
        try:
            with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
                cli.main()
        except SystemExit as stop:
            status = stop.code
        finally:
            world.loop.call_soon_threadsafe(world.loop.stop)
            office.join()
        assert status == code, out.getvalue() + err.getvalue()
        return SimpleNamespace(out=out.getvalue(), err=err.getvalue())

    return run
