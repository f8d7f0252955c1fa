"""Exact values and perfect play for Amazons and other combinatorial games, and for your own.

>>> import upstar
>>> upstar.value(upstar.position("x.|.#|.o"))
Value("±2")

Every function of the calculator is here too, as in `upstar.cool(g, 1)`.
"""

from collections.abc import Callable
from typing import Any

from . import _calculator
from ._calculator import LoopyValue, MisereValue, calc
from ._errors import InputError, LimitError, LoopError, ReadingNote
from ._exact import (
    Move,
    Solution,
    Verification,
    loopy_value,
    misere_form,
    move,
    outcome,
    position,
    solve,
    value,
    verify,
    winning_options,
)
from ._limits import Limits
from ._native import Position, Value, forget, rulesets
from ._pictures import Picture, Region, Sequence, Split, game_graph, sequence, split, thermograph
from ._records import AmazonsGame, FocusGame
from ._rules import Game, Player, Ruleset, Sum
from ._surveys import Line, survey

__all__ = [
    "AmazonsGame",
    "FocusGame",
    "Game",
    "InputError",
    "LimitError",
    "Limits",
    "Line",
    "LoopError",
    "LoopyValue",
    "MisereValue",
    "Move",
    "Picture",
    "Player",
    "Position",
    "ReadingNote",
    "Region",
    "Ruleset",
    "Sequence",
    "Solution",
    "Split",
    "Sum",
    "Value",
    "Verification",
    "calc",
    "forget",
    "game_graph",
    "loopy_value",
    "misere_form",
    "move",
    "outcome",
    "position",
    "rulesets",
    "sequence",
    "solve",
    "split",
    "survey",
    "thermograph",
    "value",
    "verify",
    "winning_options",
]


def __getattr__(name: str) -> Callable[..., Any]:
    return _calculator.function(name)


def __dir__() -> list[str]:
    return sorted({*__all__, *_calculator.FUNCTIONS})
