from dataclasses import dataclass

import upstar
from upstar import Player


@dataclass(frozen=True)
class Row(upstar.Ruleset):
    """Toppling Dominoes, which is also built in."""

    dominoes: str

    def options(self, player):
        for i, domino in enumerate(self.dominoes):
            if domino != ("o" if player is Player.LEFT else "x"):
                yield Row(self.dominoes[:i])
                yield Row(self.dominoes[i + 1 :])
