from dataclasses import dataclass

import pytest
import upstar
from upstar import Player, Value


def test_steps_start_from_the_expression_as_written():
    working = upstar.explain("{0,*|1}")
    assert [step.rule for step in working.steps] == ["reversible", "simplicity"]
    first = working.steps[0]
    assert (first.player, first.option, first.by) == (Player.LEFT, Value("*"), Value("0"))
    assert working.value == Value("1/2")
    assert list(working.why(1).reasons) == ["1.1"]
    assert "\\begin{enumerate}" in working.latex()
    assert "<summary>Why?</summary>" in working._repr_html_()
    with pytest.raises(upstar.InputError):
        working.why(9)


def test_options_of_a_position_expand_in_turn():
    working = upstar.explain(upstar.position("2x3", "domineering"))
    assert working.value == Value("{2|-1/2}")
    option = working.expand("R1")
    assert option.value == Value("-1/2")
    assert option.expand("L1").value == -1


def test_a_python_ruleset_is_explained_and_its_text_is_escaped():
    @dataclass(frozen=True)
    class Heap(upstar.Ruleset):
        size: int

        def options(self, player):
            return [Heap(size) for size in range(self.size)]

        def __str__(self):
            return f"<heap {self.size}>"

    working = upstar.explain(Heap(3))
    assert [step.rule for step in working.steps] == ["moves", "mex"]
    assert "<heap" not in working._repr_html_()


def test_questions_and_nim_sums_are_explained():
    working = upstar.explain("temperature({4|1})")
    assert working.answer == "3/2"
    assert [section.topic for section in working.sections] == ["cooling"]
    assert "(4 - 1)/2 = 3/2" in working._repr_html_()

    nim = upstar.explain(upstar.position("3 5 7", "nim"))
    assert nim.steps[1].binary == {"H0": "011", "H1": "101", "H2": "111", "sum": "001"}
    assert "<code>011</code>" in nim._repr_html_()
    assert "even number of 1s" in nim.why(2).text
