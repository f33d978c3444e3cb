"""A real `facedown serve` in a process of its own."""

import os
import re
import subprocess
import sys

from tests.server.site import migrated_sqlite


class Server:
    def __init__(self, folder, games=()):
        self._folder = folder
        self._games = games
        self._port = 0
        self._process = None
        self.url = None

    def start(self, database="tables.db"):
        """A second start takes the same port, as a restart would."""
        command = [sys.executable, "-m", "facedown", "serve", "--no-browser"]
        command += ["--port", str(self._port), "--db", migrated_sqlite(self._folder / database)]
        command += [f"--game={game}" for game in self._games]
        log = self._folder / "server.log"
        with log.open("a") as errors:
            self._process = subprocess.Popen(
                command,
                stdout=subprocess.PIPE,
                stderr=errors,
                text=True,
                env={**os.environ, "FACEDOWN_HOME": str(self._folder)},
            )
        address = re.search(r"http://[\w.]+:(\d+)", self._process.stdout.readline())
        if address is None:
            self.kill()
            raise RuntimeError(f"The server did not start:\n{log.read_text()}")
        self.url, self._port = address[0], int(address[1])

    def teacher_link(self):
        """The link that is printed after the address, while there is no teacher."""
        return re.search(r"http://\S+", self._process.stdout.readline())[0]

    def kill(self):
        self._process.kill()
        self._process.communicate()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        if self._process.returncode is None:
            self.kill()
