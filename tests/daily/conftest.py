import asyncio
from functools import partial

import pytest

from facedown import jobs
from tests.server.conftest import ada, bob, eve, site

__all__ = ["ada", "bob", "eve", "site"]


@pytest.fixture(autouse=True)
def worker_jobs(monkeypatch):
    """Runs the workers' jobs in threads, which start sooner, and lists them."""
    names = []

    async def run(function, *arguments, on_progress=None):
        names.append(function.__name__)
        call = partial(function, report=lambda _: None) if on_progress else function
        return await asyncio.to_thread(call, *arguments)

    monkeypatch.setattr(jobs.REVIEWS, "run", run)
    return names
