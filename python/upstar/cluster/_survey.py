"""A survey, cut into jobs."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain, zip_longest
from typing import Any

from distributed import Client

from .._limits import Limits
from .._rules import Game
from .._surveys import Line, family, listed, parsed, separated, shard, thinned

JOBS_A_THREAD = 8


def on_a_worker(limits: Limits) -> Limits:
    """Dask gives each job one thread."""
    return {"threads": 1, **limits, "progress": False}


def slots(client: Any) -> int:
    return max(1, int(sum(client.nthreads().values())))


def gathered(client: Any, function: Any, jobs: list[tuple[Any, ...]]) -> list[Any]:
    futures = [client.submit(function, *job, pure=False) for job in jobs]
    try:
        return list(client.gather(futures))
    finally:
        client.cancel(futures)


def survey(
    client: Client,
    positions: Iterable[Game] | None = None,
    jobs: int | None = None,
    **keywords: Any,
) -> list[Line]:
    """As `upstar.survey`, with the same lines in the same order. The limits are for each job.

    Every job of a whole family must value most of its smaller positions for itself, so there is one
    job a thread. Samples and lists are cut finer, unless `jobs` says.
    """
    options, limits = separated(keywords)
    wanted, limits = family(positions is not None, **options), on_a_worker(limits)
    is_whole = positions is None and wanted.sample is None
    count = jobs or slots(client) * (1 if is_whole else JOBS_A_THREAD)
    if positions is None:
        shards = gathered(client, shard, [(wanted, i, count, limits) for i in range(count)])
        # Shards take the chunks of a survey in turn.
        return thinned(parsed(chain(*zip_longest(*shards, fillvalue=""))), wanted)
    games = list(positions)
    runs = [
        Run(games[len(games) * i // count : len(games) * (i + 1) // count]) for i in range(count)
    ]
    return thinned(
        list(chain(*gathered(client, listed, [(run, wanted, limits) for run in runs]))), wanted
    )


class Run:
    """Positions for one job. Dask would look inside a list, and rebuild the dataclasses in it."""

    def __init__(self, games: list[Game]) -> None:
        # A class may print otherwise once it has been sent to a worker.
        self.games = [(str(game), game) for game in games]

    def __iter__(self) -> Any:
        return iter(self.games)
