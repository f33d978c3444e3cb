"""A real PostgreSQL of the tests' own, in a temporary folder and on the loopback address."""

import os
import shutil
import socket
import subprocess
import tempfile
from functools import cached_property
from itertools import count
from pathlib import Path

import psycopg

from facedown.db.connect import open_engine


def programs():
    """Debian keeps the server's programs off the path."""
    debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
    initdb = debian[-1] if debian else shutil.which("initdb")
    assert initdb, "PostgreSQL is not installed; ./dev test gets it."
    return Path(initdb).resolve().parent


class Postgres:
    def __init__(self, syncs=True):
        """Only a power cut needs syncs, and with them a restart first syncs every database."""
        self._syncs = syncs
        self.folder = Path(tempfile.mkdtemp(prefix="facedown-postgres-"))
        # It refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None
        self._names = (f"games{number}" for number in count())
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]

    def __enter__(self):
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run(
            "initdb", "-D", "data", "-U", "facedown", "-A", "trust", "-E", "UTF8", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        settings = f"-h 127.0.0.1 -p {self.port} -k '' -c fsync={self._syncs}"
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-o", settings)

    def stop(self):
        self._run("pg_ctl", "stop", "-D", "data", "-m", "immediate")

    def new_database(self, encoding="UTF8"):
        """The URL of an empty database."""
        return self._create(f"ENCODING '{encoding}' TEMPLATE template0")

    def migrated_database(self):
        """The URL of one that has today's tables. A copy is much quicker than the migrations."""
        return self._create(f"TEMPLATE {self._template}")

    @cached_property
    def _template(self):
        open_engine(url := self.new_database()).dispose()
        return url.rpartition("/")[2]

    def _create(self, settings):
        name = next(self._names)
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {settings}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://facedown@127.0.0.1:{self.port}/{name}"

    def _run(self, program, *arguments):
        done = subprocess.run(
            [programs() / program, *arguments],
            cwd=self.folder,
            user=self._user,
            env=os.environ | {"LC_ALL": "C"},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 0, done.stderr
