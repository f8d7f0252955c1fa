"""Exact values and perfect play for Amazons and other combinatorial games, and for your own.

>>> import upstar
>>> upstar.value(upstar.position("x.|.#|.o"))
Value("±2")

Every calculator function is also available here, as in `upstar.cool(g, 1)`.
"""

from collections.abc import Callable
from typing import Any

from . import _calculator, _native
from ._calculator import LoopyValue, MisereValue, calc
from ._compare import Comparison, FirstMoves, PartMove, compare
from ._errors import DeclarationError, InputError, LimitError, LoopError, ReadingNote
from ._exact import (
    Move,
    Solution,
    Verification,
    loopy_value,
    misere_form,
    move,
    outcome,
    position,
    rules,
    solve,
    value,
    verify,
    winning_options,
)
from ._explain import Explanation, Section, Step, Why, explain
from ._figures import draw, latex_table, tree
from ._limits import Limits
from ._memory import forget, remember
from ._native import Position, Rules, Value, rulesets
from ._pictures import (
    Picture,
    Region,
    Sequence,
    Split,
    Thermograph,
    Walls,
    game_graph,
    split,
    thermograph,
)
from ._play import Play, PlayedMove, play
from ._quotients import Quotient, quotient
from ._records import AmazonsGame, FocusGame
from ._results import MoveResult, move_results
from ._rules import Game, Negative, Player, Ruleset, Sum
from ._sequences import Family, Formula, Pattern, Table, sequence
from ._surveys import Line, survey
from ._tournament import Standing, Tournament, tournament

__version__ = _native.version()

__all__ = [
    "AmazonsGame",
    "Comparison",
    "DeclarationError",
    "Explanation",
    "Family",
    "FirstMoves",
    "FocusGame",
    "Formula",
    "Game",
    "InputError",
    "LimitError",
    "Limits",
    "Line",
    "LoopError",
    "LoopyValue",
    "MisereValue",
    "Move",
    "MoveResult",
    "Negative",
    "PartMove",
    "Pattern",
    "Picture",
    "Play",
    "PlayedMove",
    "Player",
    "Position",
    "Quotient",
    "ReadingNote",
    "Region",
    "Rules",
    "Ruleset",
    "Section",
    "Sequence",
    "Solution",
    "Split",
    "Standing",
    "Step",
    "Sum",
    "Table",
    "Thermograph",
    "Tournament",
    "Value",
    "Verification",
    "Walls",
    "Why",
    "calc",
    "compare",
    "draw",
    "explain",
    "forget",
    "game_graph",
    "latex_table",
    "loopy_value",
    "misere_form",
    "move",
    "move_results",
    "outcome",
    "play",
    "position",
    "quotient",
    "remember",
    "rules",
    "rulesets",
    "sequence",
    "solve",
    "split",
    "survey",
    "thermograph",
    "tournament",
    "tree",
    "value",
    "verify",
    "winning_options",
]


def __getattr__(name: str) -> Callable[..., Any]:
    return _calculator.function(name)


def __dir__() -> list[str]:
    return sorted({*__all__, "__version__", *_calculator.FUNCTIONS})
