"""With real worker processes, on loopback."""

import os
import signal
import threading
from dataclasses import dataclass
from itertools import product

import pytest
import upstar
import upstar.cluster
from distributed import Client, LocalCluster


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "threads_per_worker": 1}
    with LocalCluster(n_workers=2, **options) as cluster, Client(cluster) as client:
        yield client


def test_a_survey_has_the_lines_of_one_machine(client):
    for family in [{}, {"smallest": True}, {"where": "g > 1", "sample": 300, "seed": 4}]:
        assert upstar.cluster.survey(client, size="2x5", **family) == upstar.survey(
            size="2x5", **family
        )


def test_a_killed_worker_loses_and_repeats_nothing(client, tmp_path):
    fuse, parent = tmp_path / "fuse", os.getpid()
    fuse.touch()

    @dataclass(frozen=True)
    class Row(upstar.Ruleset):
        dominoes: str

        def options(self, player):
            if self.dominoes == "oxoxo" and os.getpid() != parent and fuse.exists():
                fuse.unlink()
                os.kill(os.getpid(), signal.SIGKILL)
            own = "x" if player is upstar.Player.LEFT else "o"
            return [
                Row(self.dominoes[:i]) for i, domino in enumerate(self.dominoes) if domino == own
            ]

    rows = [Row("".join(dominoes)) for dominoes in product("xo", repeat=5)]
    assert upstar.cluster.survey(client, rows) == upstar.survey(rows)
    assert not fuse.exists()


def test_a_proof_survives_a_lost_worker_and_a_restart(client, tmp_path):
    client.wait_for_workers(2)
    board, file = upstar.position("5x6", "domineering"), tmp_path / "proof.json"
    limits = {"nodes": 300, "checkpoint": file}
    with pytest.raises(upstar.LimitError):
        upstar.cluster.solve(client, board, "left", time=0.001, **limits)
    victim = min(client.run(os.getpid).values())
    killer = threading.Timer(0.1, os.kill, (victim, signal.SIGKILL))
    killer.start()
    assert not upstar.cluster.solve(client, board, "left", **limits).wins
    killer.join()
    assert not upstar.cluster.solve(client, board, "left", time=0, **limits).wins
    with pytest.raises(upstar.InputError, match="left alone"):
        upstar.cluster.solve(client, board, "right", **limits)
    solution = upstar.cluster.solve(client, board, "right", nodes=3000)
    assert solution.wins and not upstar.solve(solution.option, "left").wins
