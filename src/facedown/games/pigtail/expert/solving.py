"""`facedown solve pigtail`: checks memory and disk, solves with checkpoints, and reports."""

import errno
import shutil
import time
from pathlib import Path

from facedown.games.pigtail.solver import layout, solve_all
from facedown.games.pigtail.solver.layout import Deck
from facedown.games.pigtail.solver.lookup import Solved
from facedown.games.pigtail.solver.positions import opening
from facedown.games.pigtail.solver.tablebase import Tablebase
from facedown.kit import BadInput
from facedown.kit.expert import Solution, Task, cores, free_memory, system_cause
from facedown.kit.text import _, format_number

SECONDS_BETWEEN_SAVES = 45.0
_OVERHEAD = 200_000_000  # Bytes for the compiler and small arrays.


def solve(ranks: int, task: Task) -> Solution:
    keep, tablebase = bool(task.keep), Tablebase(ranks, whole=bool(task.keep))
    workers = _check_room(ranks, tablebase, keep, task)
    try:
        pages = _work(ranks, tablebase, keep, workers, task)
    except (MemoryError, OSError) as error:
        if not isinstance(error, OSError) or error.errno == errno.ENOMEM:
            raise BadInput(_("Memory ran out. Free some, and solve again to resume.")) from None
        message = _("{folder} cannot be written: {cause}. Solve again to resume.")
        raise BadInput(message.format(folder=tablebase.folder, cause=system_cause(error))) from None

    value = round(float(Solved(ranks, pages.__getitem__).values(opening(ranks))[0]), 5)
    sentences = [
        _(
            "With best play by both, the first player's expected result is {value} "
            "(a win is 1, a tie 0 and a loss -1)."
        ).format(value=format_number(value, "+.4f"))
    ]
    if keep:
        message = _("The table is in {folder}. The expert and advise use it from now on.")
        sentences.append(message.format(folder=tablebase.folder))
    else:
        tablebase.clear()
    facts = {"value": value, "proven": True, "table": str(tablebase.folder) if keep else None}
    return Solution(facts, sentences)


def _work(
    ranks: int, tablebase: Tablebase, keep: bool, workers: int, task: Task
) -> solve_all.Pages:
    sizes = range(1, 4 * ranks + 1)
    work = {x: layout.table_bytes(x, ranks) for n in sizes for x in layout.decks_of_size(n, ranks)}
    total, resumed = sum(work.values()), tablebase.latest()
    done = [amount for deck, amount in work.items() if sum(deck) <= resumed]
    pages = tablebase.load(resumed) if resumed else {}
    if resumed:
        task.say(_("Resuming after the decks of size {size}.").format(size=resumed))

    def visit(deck: Deck, _pages: solve_all.Pages) -> None:
        done.append(work[deck])
        what = _("Decks of size {size} of {last}").format(size=sum(deck), last=sizes[-1])
        task.progress(what, sum(done), total)

    saved_at = time.monotonic()
    for size in solve_all.solve_sizes(ranks, pages, workers=workers, visit=visit, after=resumed):
        if keep or time.monotonic() - saved_at >= SECONDS_BETWEEN_SAVES:
            tablebase.save(size, pages)
            if not keep:
                tablebase.drop_before(size)
            saved_at = time.monotonic()
    return pages


def _check_room(ranks: int, tablebase: Tablebase, keep: bool, task: Task) -> int:
    """Says what is needed, and returns how many workers fit in memory."""
    memory = free_memory()
    needs = {n: solve_all.peak_bytes(ranks, n) + _OVERHEAD for n in range(1, cores() + 1)}
    workers = max((n for n, need in needs.items() if need <= memory), default=1)
    sizes = [solve_all.size_bytes(n, ranks) for n in range(tablebase.latest() + 1, 4 * ranks + 1)]
    # A checkpoint is deleted only when the next is complete, so two are on disk at once.
    disk = sum(sizes) if keep else 2 * max(sizes, default=0)
    space = shutil.disk_usage(_nearest_existing(tablebase.folder)).free

    facts = {"memory": _amount(needs[workers]), "disk": _amount(disk), "folder": tablebase.folder}
    need = _("This needs {memory} of memory, and {disk} of disk in {folder}.").format(**facts)
    if needs[workers] > memory:
        message = _("{need} Only {free} of memory is free.")
        raise BadInput(message.format(need=need, free=_amount(memory)))
    if disk > space:
        message = _("{need} Only {free} of disk is free; FACEDOWN_HOME names another folder.")
        raise BadInput(message.format(need=need, free=_amount(space)))
    task.say(need)
    return workers


def _nearest_existing(folder: Path) -> Path:
    return next(path for path in (folder, *folder.absolute().parents) if path.exists())


def _amount(size: int) -> str:
    if size >= 10**8:
        return _("{amount} GB").format(amount=format_number(size / 10**9, ".1f"))
    return _("{amount} MB").format(amount=max(1, round(size / 10**6)))
