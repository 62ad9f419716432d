"""The units in systemd/, fitted to one install."""

import os
import pwd
import re
import shlex
import sys
from dataclasses import dataclass
from pathlib import Path

from pbm.api import TEMPLATES
from pbm.config.faults import ConfigError
from pbm.config.install import Config

SHIPPED = TEMPLATES.parent / "systemd"
_OWN_USER = "pbm"


@dataclass(frozen=True)
class Install:
    config: Config
    program: Path
    per_user: bool  # for `systemctl --user`

    @property
    def owner(self) -> str:
        """Whoever owns the data runs the service, so that their own commands work beside it."""
        data = self.config.data_dir
        uid = (data if os.path.exists(data) else self.config.path).stat().st_uid  # noqa: PTH110
        try:
            return pwd.getpwuid(uid).pw_name if uid else _OWN_USER
        except KeyError:
            return str(uid)

    @property
    def backups(self) -> Path:
        return Path(f"{self.config.data_dir.resolve()}-backups")

    def units(self) -> dict[str, str]:
        config, site = self.config, self.config.site_dir
        service = self._fit(
            "pbm.service",
            ["run"],
            [config.data_dir, *filter(None, [site])],
            [f"LoadCredential={file.name}:{_literal(file)}" for file in self._credentials()],
        )
        if site:  # a web server must read the pages; the data's folder is closed by its own mode
            service = service.replace("UMask=0077", "UMask=0022")
        backup = ["backup", str(self.backups)]
        return {
            "pbm.service": service,
            "pbm-backup.service": self._fit(
                "pbm-backup.service", backup, [config.data_dir, self.backups], []
            ),
            "pbm-backup.timer": (SHIPPED / "pbm-backup.timer").read_text("utf-8"),
        }

    def _fit(self, name: str, command: list[str], writes: list[Path], more: list[str]) -> str:
        """Each paragraph of a shipped unit is known by the comment that opens it."""
        words = (_word(w).replace("$", "$$") for w in [*command, "--config", self.config.path])
        own = ["# This install.", f"ExecStart={_word(self.program)} {' '.join(words)}"]
        if not self.per_user:
            own += [f"User={self.owner}", *(f"ReadWritePaths={_word(p.resolve())}" for p in writes)]
        unwanted = ["# The daemon, for"]
        if self.per_user:
            unwanted += ["# Deadlines need", "# Hardening that needs"]
        text = "\n\n".join(
            "\n".join(own + more) if paragraph.startswith(own[0]) else paragraph
            for paragraph in (SHIPPED / name).read_text("utf-8").strip().split("\n\n")
            if not paragraph.startswith(tuple(unwanted))
        )
        if self.per_user:
            text = text.replace("multi-user.target", "default.target")
        if any(re.match("(/var)?/tmp/", str(p)) for p in (self.program, self.config.path, *writes)):
            text = text.replace("PrivateTmp=yes\n", "")  # it would hide this install
        return text + "\n"

    def _credentials(self) -> list[Path]:
        """Root's password files. The service reads its user's own, and so sees them change."""
        if self.per_user or self.owner != _OWN_USER:
            return []
        passwords = (self.config.imap.password, self.config.smtp.password)
        files = sorted({Path(p.value) for p in passwords if p and p.key == "password_file"})
        if len({file.name for file in files if re.fullmatch(r"[\w.-]+", file.name)}) < len(files):
            raise ConfigError(
                f"{self.config.path}: password_file: systemd passes a password by its file's name. "
                "Give each file a name of its own, of letters, digits and hyphens."
            )
        return files

    def steps(self, folder: Path | None) -> list[str]:
        """What is left to do, as a shell script, once the units are in `folder` or printed."""
        config, owner = self.config, self.owner
        sudo = "" if self.per_user else "sudo "
        systemctl = "systemctl --user" if self.per_user else "sudo systemctl"
        home = Path("~/.config/systemd/user" if self.per_user else "/etc/systemd/system")
        pbm, option = shlex.quote(str(self.program)), shlex.join(["--config", str(config.path)])
        steps = []
        if folder is None:
            steps.append(f"{sudo}{pbm} systemd{' --user' * self.per_user} --dir {home} {option}")
        elif folder.resolve() != home.expanduser():
            steps.append(f"{sudo}install -D -m 644 -t {home} {shlex.quote(str(folder))}/pbm[.-]*")
        if not self.per_user and owner == _OWN_USER:
            steps.append(f"id {owner} || sudo useradd --system --no-create-home {owner}")
        for mode, folders in (("700", [config.data_dir, self.backups]), ("755", [config.site_dir])):
            if names := shlex.join(str(each) for each in folders if each):
                whose = "" if self.per_user else f"-o {owner} "
                steps.append(f"{sudo}install -d {whose}-m {mode} {names}")
        if not self.per_user and owner == _OWN_USER and os.path.exists(config.data_dir):  # noqa: PTH110
            steps.append(f"sudo chown -R {owner} {shlex.quote(str(config.data_dir))}")
        steps.append(f"{systemctl} daemon-reload")
        steps.append(f"{systemctl} enable --now pbm.service pbm-backup.timer")
        if self.per_user:
            steps.append("loginctl enable-linger  # or it stops when you log out")
        else:
            steps.append("sudo systemctl enable systemd-time-wait-sync  # with chrony: chrony-wait")
            steps.append(f"sudo -u {owner} {pbm} status {option}  # give all commands as {owner}")
        return steps + [f"# {note}" for note in self._notes()]

    def _notes(self) -> list[str]:
        sources = {p.key for p in (self.config.imap.password, self.config.smtp.password) if p}
        edit = f"with: systemctl {'--user ' * self.per_user}edit pbm"
        notes = []
        if "password_env" in sources:
            notes.append(f"password_env needs an EnvironmentFile= line. Add one {edit}")
        if self.per_user:
            return notes
        if "password_command" in sources:
            notes.append(f"If password_command saves tokens, add ReadWritePaths=FOLDER {edit}")
        if self.owner == _OWN_USER:
            needed = (self.program, Path(sys.executable).resolve(), self.config.path)
            shut = sorted({p for n in needed for p in (n, *n.parents) if _closed(p)})
            notes += [f"The user pbm must read {path}, which is closed to it." for path in shut]
        return notes


def _closed(path: Path) -> bool:
    stat = path.stat()
    return stat.st_uid == 0 and not stat.st_mode & 0o005


def _literal(text: object) -> str:
    return str(text).replace("%", "%%")


def _word(text: object) -> str:
    word = _literal(text)
    if re.fullmatch(r"[\w/.%+-]+", word):
        return word
    return '"' + re.sub(r'["\\]', r"\\\g<0>", word).replace("\n", "\\n") + '"'
