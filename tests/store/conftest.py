import pytest

from tests.faults.install import Install
from tests.servers import dovecot, smtp_sink


@pytest.fixture(scope="module")
def servers():
    with dovecot() as imap, smtp_sink() as sink:
        yield imap, sink


@pytest.fixture
def install(tmp_path, servers):
    return Install(tmp_path, *servers)
