"""Runs one `facedown` command again and again, and pays for its imports only once.

Each line of input starts a process. Its id is written first, and `gone` when it has ended.
"""

import os
from importlib import import_module

from facedown.cli import main

if __name__ == "__main__":
    for module in ("facedown.cli.app", "facedown.server.run", "psycopg"):
        import_module(module)
    while os.read(0, 1):
        if os.fork() == 0:
            print(os.getpid(), flush=True)
            main()
        os.wait()
        print("gone", flush=True)
