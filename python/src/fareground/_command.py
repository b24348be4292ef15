"""The `fareground` command, which is a Node program. Nothing here installs or downloads it."""

import json
import os
import shlex
import shutil
import subprocess
import tempfile
from pathlib import Path

from ._http import FaregroundError

MAX_STOP_SECONDS = 20

INSTALL = (
    "Install Node.js 20.19 or later, clone Fareground, and set FAREGROUND_COMMAND to "
    '"node /path/to/clone/bin/fareground.js". Or install its packed tarball with "npm install -g ./fareground-*.tgz". '
    "To join a running server instead, give its url and operator_key (in pytest, --fareground-url and "
    "FAREGROUND_OPERATOR_KEY)."
)


def find_command() -> list[str]:
    if given := os.environ.get("FAREGROUND_COMMAND", "").strip():
        try:
            words = [word.strip('"') for word in shlex.split(given, posix=os.name != "nt")]
        except ValueError as error:
            raise FaregroundError(f"FAREGROUND_COMMAND can't be read: {error}.") from None
        if not (program := shutil.which(words[0])):
            raise FaregroundError(f'FAREGROUND_COMMAND names "{words[0]}", which was not found. {INSTALL}')
        return [program, *words[1:]]
    here = Path.cwd()
    folders = [*(str(folder / "node_modules" / ".bin") for folder in (here, *here.parents)), *os.get_exec_path()]
    if not (program := shutil.which("fareground", path=os.pathsep.join(folders))):
        raise FaregroundError(f"The fareground command was not found. {INSTALL}")
    if not shutil.which("node"):
        raise FaregroundError(f"{program} needs Node.js, which was not found. Install Node.js 20.19 or later.")
    return [program]


def run_command(*arguments: str) -> subprocess.CompletedProcess[str]:
    command = [*find_command(), *arguments]
    return subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8", check=False)


class Throwaway:
    """A server on loopback. It ends when its standard input closes, and so even if this process is killed."""

    def __init__(self) -> None:
        command = [*find_command(), "throwaway"]
        with tempfile.TemporaryFile() as log:
            # In a session of its own it outlasts Ctrl-C, so that the runs so far can still be graded.
            self._process = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, stderr=log, start_new_session=True
            )
            for line in self._process.stdout or ():
                if line.startswith(b'{"url"'):
                    address = json.loads(line)
                    self.url: str = address["url"]
                    self.operator_key: str = address["operator_key"]
                    return
            self.stop()
            log.seek(0)
            said = log.read().decode(errors="replace").strip()
        raise FaregroundError(f"{shlex.join(command)} started no server.\n{said}\n{INSTALL}")

    def stop(self) -> None:
        try:
            self._process.communicate(timeout=MAX_STOP_SECONDS)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
