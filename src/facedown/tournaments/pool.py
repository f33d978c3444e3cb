"""Plays a tournament's batches in worker processes on this machine."""

from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice

from facedown.bots.sandbox import SandboxSupport, support
from facedown.bots.submissions import Bot
from facedown.jobs import ProcessPool, WorkerDied
from facedown.tournaments.batches import ATTEMPTS, Batch, BatchResult, Config, lost, play_batch


class Pool:
    """Local workers for a tournament. They end with us, however we end, and so do their bots."""

    def __init__(self, size: int) -> None:
        # More batches are queued than can run, so that workers play while results are being saved.
        self._most_queued = 2 * size
        # A worker and its bots only ever take turns, and waking another core for each move is
        # slow. Pinning also keeps a bot with many threads from slowing the other workers' games.
        self._workers = ProcessPool(
            "tournament", size, attempts=ATTEMPTS, own_temp_folder=True, pin_cores=True
        )

    def play(
        self, config: Config, batches: Sequence[Batch], bots: Mapping[str, Bot]
    ) -> Iterator[BatchResult]:
        """Yield each batch's result as it finishes."""
        waiting = iter(batches)
        queued: dict[Future[BatchResult], Batch] = {}
        while True:
            for batch in islice(waiting, self._most_queued - len(queued)):
                first, second = (bots[name] for name in batch.pair)
                queued[self._workers.submit(play_batch, config, batch, first, second)] = batch
            if not queued:
                return
            # On Windows, Ctrl-C does not interrupt a wait that has no timeout.
            for future in wait(queued, timeout=1, return_when=FIRST_COMPLETED).done:
                batch = queued.pop(future)
                if isinstance(future.exception(), WorkerDied):
                    raise lost(batch)
                yield future.result()

    def support(self) -> list[SandboxSupport]:
        return [support()]

    def close(self) -> None:
        self._workers.close()
