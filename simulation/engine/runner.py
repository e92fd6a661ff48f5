"""Run a whole request in this process, as notebooks and the command do."""

import os
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from signal import SIG_IGN, SIGINT, signal

from simulation.engine.chunks import plan_chunks, run_chunk, warm_up
from simulation.engine.request import Request
from simulation.engine.results import Result, build_result
from simulation.engine.tallies import Tally, merge_tallies


def run(request: Request, jobs: int = 1, progress: Callable[[int], object] | None = None) -> Result:
    """The request's result, on up to `jobs` processes. `progress` hears how many more worlds are done."""
    chunks = plan_chunks(request)

    def report(tallies: Iterable[Tally]) -> Iterator[Tally]:
        for tally in tallies:
            if progress:
                progress(len(tally["worlds"]))
            yield tally

    work = partial(run_chunk, request)
    processes = min(jobs, len(chunks), os.cpu_count() or 1)
    if processes <= 1:
        return build_result(request, merge_tallies(report(map(work, chunks))))
    warm_up(request.policies)  # Once here, not once in every process.
    # Ctrl-C is left to this process, which cancels the chunks that have not begun.
    with ProcessPoolExecutor(processes, initializer=signal, initargs=(SIGINT, SIG_IGN)) as pool:
        return build_result(request, merge_tallies(report(pool.map(work, chunks))))
