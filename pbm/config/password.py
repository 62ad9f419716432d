"""Where a password or token comes from. No message here quotes one, or a command that may."""

import os
import signal
from dataclasses import dataclass, field
from pathlib import Path

from pbm.config.toml import decode, read_bytes

SOURCES = ("password_file", "password_env", "password_command", "password")
COMMAND_SECONDS = 30


@dataclass(frozen=True)
class Password:
    key: str  # one of SOURCES
    value: str = field(repr=False)
    config: Path
    section: str

    def read(self) -> str:
        try:
            match self.key:
                case "password_file":
                    text = self._from_file()
                case "password_env":
                    text = self._from_environment()
                case "password_command":
                    text = self._from_command()
                case _:
                    return self.value
            # Password managers print notes below the first line.
            if secret := text.strip().partition("\n")[0].strip():
                return secret
            raise ValueError("It gives nothing. Make it give the password or token, on one line.")
        except ValueError as error:
            raise OSError(f"{self.config}: {self.key} under [{self.section}]: {error}") from None

    def _from_file(self) -> str:
        path = Path(self.value)
        credentials = os.environ.get("CREDENTIALS_DIRECTORY")
        if credentials and Path(credentials, path.name).is_file():
            path = Path(credentials, path.name)
        return decode(read_bytes(path))

    def _from_environment(self) -> str:
        if self.value not in os.environ:
            raise ValueError("That variable is not set. Set it where pbm runs.")
        return os.environ[self.value]

    def _from_command(self) -> str:
        from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired

        fix = f"Run it by hand in {self.config.parent} to see why."
        with Popen(
            self.value,
            shell=True,
            cwd=self.config.parent,
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=DEVNULL,
            start_new_session=True,  # so that a time-out ends all of a pipeline
        ) as command:
            try:
                output, _ = command.communicate(timeout=COMMAND_SECONDS)
            except TimeoutExpired:
                os.killpg(command.pid, signal.SIGKILL)
                raise ValueError(f"It took over {COMMAND_SECONDS} seconds. {fix}") from None
        if command.returncode == 127:
            raise ValueError("Its program was not found. Write the program's path in full.")
        if command.returncode:
            raise ValueError(f"It failed with exit status {command.returncode}. {fix}")
        return decode(output)
