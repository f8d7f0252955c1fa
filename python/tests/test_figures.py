from xml.etree import ElementTree

import pytest
import upstar
from upstar import Value


def texts(svg):
    return [node.text for node in ElementTree.fromstring(svg).findall("{*}text")]


def test_a_tree_shows_each_follower():
    picture = upstar.tree(Value("^"))
    assert texts(picture._repr_svg_()) == ["↑", "0", "*", "0", "0"]
    assert "tikzpicture" in picture.tikz
    assert texts(upstar.tree(Value(3), depth=1).svg) == ["3", "2", "…"]


def test_the_text_of_a_position_stays_text():
    class Odd(upstar.Ruleset):
        def options(self, player):
            return []

        def __str__(self):
            return r"<b>&|\input{x}%"

    picture = upstar.tree(Odd())
    assert texts(picture.svg) == [str(Odd()), "= 0"]
    assert r"<b>\&|\symbol{92}input\symbol{123}x\symbol{125}\%" in picture.tikz


def test_a_board_has_coordinates_and_only_legal_moves():
    board = upstar.position("x..|..o")
    picture = upstar.draw(board, coordinates=True, moves="a2-c2/b1")
    assert texts(picture.svg) == list("21abc")
    assert picture.svg.count("<polyline") == 2
    with pytest.raises(upstar.InputError):
        upstar.draw(board, moves=["a2-c1/b1"])


def test_a_survey_becomes_a_table():
    lines = [*upstar.survey(["x..o"]), upstar.Line("x#", error="time")]
    table = upstar.latex_table(lines)
    assert r"\texttt{x..o} & $\pm 1$ & N & $1$ & $0$" in table
    assert r"\texttt{x\#} & \multicolumn{4}{l}{a limit was reached}" in table


def test_a_family_has_a_formula():
    found = upstar.sequence(lambda n: Value(f"Tiny({n})"), to=8)
    assert found.formula == upstar.Formula(["Tiny(n)"], start=1, terms=8, proved=False)
