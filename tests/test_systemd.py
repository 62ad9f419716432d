import os
import subprocess
from pathlib import Path

import pytest

from pbm.config import ConfigError
from pbm.config.units import SHIPPED, Install
from tests.config.files import IMAP, SMTP, TOP, config_in
from tests.servers import needs

FROM_FILE = IMAP.replace('password = "hunter2"', 'password_file = "key"')


def analyze(*args, **environment):
    command = [needs("systemd-analyze"), *map(str, args)]
    done = subprocess.run(command, capture_output=True, text=True, env=os.environ | environment)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def fitted(tmp_path, per_user=False, text=TOP + 'site_dir = "site"\n' + FROM_FILE + SMTP):
    """Units for an install whose path has much that a unit's syntax treats specially."""
    folder = tmp_path / "100% my $games"
    folder.mkdir()
    program = folder / "pbm"
    program.touch(0o755)
    for name, unit in Install(config_in(folder, text), program, per_user).units().items():
        (tmp_path / name).write_text(unit)
    return tmp_path


def lines(folder, name="pbm.service"):
    return (folder / name).read_text().splitlines()


@pytest.mark.parametrize("kind", ["shipped", "system", "user"])
def test_the_units_verify_with_no_complaint(tmp_path, kind):
    folder = SHIPPED if kind == "shipped" else fitted(tmp_path, kind == "user")
    manager = "--user" if kind == "user" else "--system"
    units = list(folder.glob("pbm*"))
    assert len(units) == 3
    done = analyze("verify", manager, "--man=no", *units, XDG_RUNTIME_DIR=str(tmp_path))
    assert "pbm" not in done.stderr  # a misspelt key is only a warning


@pytest.mark.parametrize("name", ["pbm.service", "pbm-backup.service"])
def test_exposure_is_two_or_less(tmp_path, name):
    for folder in (SHIPPED, fitted(tmp_path)):
        analyze("security", "--offline=true", "--threshold=20", folder / name)


def test_the_owner_of_the_data_runs_the_service_and_reads_their_own_password(tmp_path, monkeypatch):
    monkeypatch.setattr(Install, "owner", "ada")
    unit = lines(fitted(tmp_path))
    home = f"{tmp_path}/100%% my"
    assert f'ExecStart="{home} $games/pbm" run --config "{home} $$games/pbm.toml"' in unit
    assert {"User=ada", "UMask=0022", f'ReadWritePaths="{home} $games/site"'} <= {*unit}
    assert not [line for line in unit if line.startswith(("LoadCredential", "StateDirectory"))]
    backup = {*lines(tmp_path, "pbm-backup.service")}
    assert {f'ReadWritePaths="{home} $games/data{end}"' for end in ("", "-backups")} <= backup


def test_roots_password_is_passed_as_a_credential(tmp_path, monkeypatch):
    monkeypatch.setattr(Install, "owner", "pbm")
    assert f"LoadCredential=key:{tmp_path}/100%% my $games/key" in lines(fitted(tmp_path))
    clash = config_in(tmp_path, TOP + FROM_FILE + SMTP + 'password_file = "smtp/key"')
    with pytest.raises(ConfigError, match="a name of its own"):
        Install(clash, Path("/usr/bin/pbm"), False).units()


def test_a_users_units_ask_for_nothing_that_only_the_system_can_give(tmp_path):
    unit = lines(fitted(tmp_path, per_user=True))
    assert {"Type=notify", "NoNewPrivileges=yes", "WantedBy=default.target"} <= {*unit}
    system_only = ("User=", "Protect", "Private", "Capability", "ReadWrite", "Wants=", "After=")
    assert not [line for line in unit + lines(tmp_path, "pbm-backup.service")
                if line.startswith(system_only)]  # fmt: skip
