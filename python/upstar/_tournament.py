"""Round robins between computer players."""

from __future__ import annotations

import json
import os
import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._errors import InputError
from ._limits import SECONDS, Limits, amount, cores, spending
from ._rules import Player

if TYPE_CHECKING:
    from typing_extensions import Unpack


@dataclass(frozen=True)
class Standing:
    """One player's results in a tournament."""

    rank: int
    """One more than the number of players with more points."""
    name: str
    """The player's name."""
    points: float
    """One point for each win, and half a point for each draw."""
    games: int
    """The number of games played."""
    forfeits: int
    """The number of games lost by forfeit."""
    elo_estimate: float
    """An estimated Elo rating. The mean of all players is 0."""
    against: list[float | None]
    """The points scored against each player, in the order of the standings."""


@dataclass(frozen=True, repr=False)
class Tournament:
    """The results of `upstar.tournament`. Print it to see the cross table."""

    standings: list[Standing]
    """The players, with the most points first."""
    games: list[dict[str, Any]]
    """The games, with the same fields as in `upstar tournament --json`."""
    seed: int
    """The seed with which the openings can be repeated."""
    text: str = field(compare=False)
    """The cross table, and each player's first forfeit."""

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return f"<pre>{escape(self.text)}</pre>"


def tournament(
    players: Iterable[str],
    *,
    game: Literal["amazons", "focus"] = "amazons",
    games: int = 2,
    jobs: int = 1,
    records: str | os.PathLike[str] | None = None,
    csv: str | os.PathLike[str] | None = None,
    seed: int | None = None,
    start: _native.Position | None = None,
    first: Player | str = Player.RIGHT,
    random_moves: int | None = None,
    grace: float | str = 5,
    **limits: Unpack[Limits],
) -> Tournament:
    """Plays a round robin with `games` games for each pair, and `jobs` games at a time.

    Each player is "PLAYER" or "NAME=PLAYER", as on the command line. With a `records` folder, the
    same call resumes an interrupted tournament. The limits `time` and `nodes` are for each move.
    `start`, `first` (who moves first in `start`) and `grace` are only for Amazons.
    """
    if isinstance(players, str):
        raise TypeError("expected a list of players, not a str")
    if not 1 <= jobs <= 1024:
        raise InputError("jobs must be between 1 and 1024")
    if game not in ("amazons", "focus"):
        raise InputError('game must be "amazons" or "focus"')
    if game == "focus" and start is not None:
        raise InputError("start is only for Amazons")
    rounds = {
        "games": games,
        "jobs": jobs,
        "seed": secrets.randbits(32) if seed is None else seed,
        "keeps_saved_seed": seed is None,
        "random_moves": random_moves,
        "records": records,
        "csv": csv,
    }
    limits.setdefault("threads", max(1, cores() // jobs))
    with spending(limits) as budget:
        if game == "focus":
            report, text = _native.focus_tournament(list(players), rounds, budget)
        else:
            report, text = _native.amazons_tournament(
                list(players), start, Player(first), amount(grace, SECONDS), rounds, budget
            )
    fields = json.loads(report)
    standings = [Standing(**row) for row in fields["standings"]]
    return Tournament(standings, fields["games"], fields["seed"], text)
