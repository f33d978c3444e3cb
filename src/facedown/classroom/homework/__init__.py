"""Bot homework: students upload bots, and the server checks and grades them.

service.py    takes uploads, and opens them for those who may see them
versions.py   the SQL for a student's versions, and which of them counts
quota.py      how much may be uploaded
reports.py    what a student and a teacher are shown
queue.py      decides whose job runs next; claims.py has its SQL
steps.py      the jobs that a version goes through; worker_jobs.py has their functions
workers.py    runs a job, here or through Dask
"""

import asyncio
from importlib import import_module


async def import_grading() -> None:
    """Call this before a local import of anything that runs or grades bots.

    Those modules are left out of the server's start, and would stall the event loop if it were
    the first to import them.
    """
    await asyncio.to_thread(import_module, f"{__name__}.steps")
