from collections import Counter
from dataclasses import dataclass
from itertools import product

import pytest
import upstar
from games import Row
from upstar import Player, Value


def test_a_ruleset_gets_all_that_a_built_in_one_gets():
    for dominoes in map("".join, product("xo#", repeat=4)):
        own, built_in = Row(dominoes), upstar.position(dominoes, "toppling-dominoes")
        assert upstar.value(own) == upstar.value(built_in)
        assert upstar.outcome(own, misere=True) == upstar.outcome(built_in, misere=True)
    row = Row("xoxxo")
    g = upstar.value(row)
    assert upstar.value(row + upstar.position("2", "nim") + 1) == g + Value("1*2")
    winning = upstar.winning_options(row, Player.LEFT)
    assert winning == [option for option in row.options(Player.LEFT) if upstar.value(option) >= 0]
    assert upstar.solve(row, Player.LEFT).option in winning
    assert upstar.move(row, Player.LEFT).position in winning
    assert upstar.value(upstar.solve(row + Value("-1"), Player.RIGHT).option) <= 0
    assert "<svg" in upstar.thermograph(row).svg and "xoxx" in upstar.game_graph(row)


def test_options_are_asked_for_once():
    calls = Counter()

    @dataclass(frozen=True)
    class Kayles(upstar.Ruleset):
        rows: tuple

        def options(self, player):
            calls[self, player] += 1
            for i, n in enumerate(self.rows):
                others = self.rows[:i] + self.rows[i + 1 :]
                for rest in (n - 1, n - 2):
                    yield from (Kayles((*others, a, rest - a)) for a in range(rest + 1))

        def split(self):
            return [Kayles((n,)) for n in self.rows]

    values = [upstar.value(Kayles((n,))) for n in range(30)]
    assert values == [Value(f"*{n}") for n in upstar.sequence("kayles", 29).values]
    assert upstar.solve(Kayles((25, 3)), "left").wins and set(calls.values()) == {1}


def test_a_normal_form_may_exchange_the_players():
    @dataclass(frozen=True)
    class Number(upstar.Ruleset):
        n: int

        def options(self, player):
            assert self.n >= 0
            return [Number(self.n - 1)] if self.n and player is Player.LEFT else []

        def normal_form(self):
            return Number(abs(self.n)), self.n < 0

    assert upstar.value(Number(-20000)) == -20000
    with pytest.raises(upstar.LimitError, match="depth"):
        upstar.value(Number(10**6))


@pytest.mark.parametrize("ask", [upstar.value, upstar.outcome, upstar.game_graph, upstar.split])
def test_an_exception_in_a_rule_arrives_as_itself(ask):
    error = KeyError("mine")

    @dataclass(frozen=True)
    class Failing(upstar.Ruleset):
        n: int

        def options(self, player):
            if self.n == 0:
                raise error
            return [Failing(self.n - 1)]

    for _ in range(2):
        with pytest.raises(KeyError) as raised:
            ask(Failing(5))
        assert raised.value is error


@dataclass(frozen=True)
class Ring(upstar.Ruleset):
    n: int

    def options(self, player):
        return [type(self)((self.n + 1) % 3 if self.n < 3 else 0)]


@pytest.mark.parametrize("ask", [upstar.value, upstar.outcome])
def test_a_loop_is_shown(ask):
    with pytest.raises(upstar.LoopError) as raised:
        ask(Ring(7))
    assert raised.value.cycle == [Ring(0), Ring(1), Ring(2), Ring(0)]


def test_a_ruleset_may_be_loopy():
    class Loopy(Ring):
        loopy = True

    assert (str(upstar.loopy_value(Loopy(0))), upstar.outcome(Loopy(0))) == ("dud", "D")


def test_memory_is_limited_and_a_rule_may_call_the_engine():
    @dataclass(frozen=True)
    class Wide(upstar.Ruleset):
        path: tuple

        def options(self, player):
            limit = upstar.value(upstar.position("x.")).as_number() if not self.path else 1
            return [Wide((*self.path, i)) for i in range(20) if len(self.path) < 9 * limit]

    with pytest.raises(upstar.LimitError, match="memory"):
        upstar.value(Wide(()), memory="20M")
    with pytest.raises(TypeError, match="options"):
        upstar.value(object())
