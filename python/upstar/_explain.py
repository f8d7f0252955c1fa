"""The working that reduces a game to its canonical form."""

from __future__ import annotations

import json
import warnings
from dataclasses import dataclass, field, replace
from html import escape
from typing import TYPE_CHECKING, Any

from . import _native
from ._errors import ReadingNote
from ._limits import Limits, spending
from ._native import Value
from ._rules import Game, Player

if TYPE_CHECKING:
    from typing_extensions import Unpack

# In a notebook, a list with more entries than this starts folded.
MAX_UNFOLDED = 12


@dataclass(frozen=True)
class Question:
    """What is explained. It is kept so that an explanation can answer further questions."""

    game: str | Game
    expand: str | None
    limits: Limits

    def ask(self, why: str | None = None, notation: str = "unicode") -> tuple[Any, str, str]:
        with spending(self.limits) as budget:
            report, folded, full = _native.explain(self.game, self.expand, why, notation, budget)
        return json.loads(report), folded, full


@dataclass(frozen=True)
class Step:
    """One step of an `Explanation`, with the fields of `upstar explain --json`."""

    rule: str
    text: str
    result: str
    """The game after the step. It is text, because a `Value` is always in canonical form."""
    player: Player | None
    option: Value | None
    by: Value | None
    replacements: list[Value] | None
    items: dict[str, str]
    """The options or parts that the step lists, by their labels."""
    has_why: bool
    binary: dict[str, str]
    """In a nim-sum, the binary digits of each part and of the "sum"."""


@dataclass(frozen=True)
class Section:
    """Reasoning that follows the canonical form, such as the best move in each part of a sum."""

    topic: str
    text: str
    lines: list[str]

    def _repr_html_(self) -> str:
        lines = html_list("ul", list(map(escape, self.lines)), "lines") if self.lines else ""
        return f"<p>{escape(self.text)}</p>{lines}"


@dataclass(frozen=True, repr=False)
class Why:
    """One level of the proof of a comparison."""

    text: str
    reasons: dict[str, str]
    """The cases of the proof. Pass a key to `Explanation.why` for the proof of that case."""
    _text: str

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        return f"<p>{escape(self.text)}</p>{labelled(self.reasons)}"


def details(summary: str, html: str) -> str:
    return f"<details><summary>{summary}</summary>{html}</details>"


def html_list(tag: str, entries: list[str], kind: str) -> str:
    html = f"<{tag}>{''.join(f'<li>{entry}</li>' for entry in entries)}</{tag}>"
    return details(f"{len(entries)} {kind}", html) if len(entries) > MAX_UNFOLDED else html


def binary_table(rows: dict[str, str]) -> str:
    html = "".join(
        f"<tr><th>{label}</th><td>{int(digits, 2)}</td><td><code>{digits}</code></td></tr>"
        for label, digits in rows.items()
    )
    return f"<table>{html}</table>" if rows else ""


def labelled(lines: dict[str, str]) -> str:
    entries = [f"<b>{label}</b> {escape(text)}" for label, text in lines.items()]
    return html_list("ul", entries, "lines") if entries else ""


@dataclass(frozen=True, repr=False)
class Explanation:
    """The steps that reduce a game to its canonical form. Print it to read them."""

    game: str
    value: Value
    steps: list[Step]
    remarks: list[str]
    """The conclusions: who wins and how, the stops, or the answer to the question."""
    sections: list[Section]
    question: str | None
    """The question in words, for an expression such as "mean({4|1})" or "^ > *"."""
    answer: str | None
    """The answer to that question."""
    unfolded: str
    """The whole working as text. Printing the explanation folds long working."""
    _text: str
    _question: Question = field(compare=False)

    def why(self, step: int | str) -> Why:
        """Proves the comparison on which a step rests. Steps count from 1, as they are printed.

        "2.1" proves the first case in the proof for step 2.
        """
        report, text, _ = self._question.ask(why=str(step))
        reasons = {reason["path"]: reason["text"] for reason in report["why"]["reasons"]}
        return Why(report["why"]["text"], reasons, text)

    def expand(self, label: str) -> Explanation:
        """Explains an option such as "L1" or "R2", or a part of a sum such as "P1"."""
        path = f"{self._question.expand}.{label}" if self._question.expand else label
        return answer(replace(self._question, expand=path))

    def latex(self) -> str:
        """The whole working as LaTeX."""
        return self._question.ask(notation="latex")[2]

    def __repr__(self) -> str:
        return self._text

    def _repr_html_(self) -> str:
        entries = []
        for number, step in enumerate(self.steps, 1):
            html = escape(step.text) + labelled(step.items) + binary_table(step.binary)
            # Each proof is a new computation, so long working is shown without them.
            if step.has_why and len(self.steps) <= MAX_UNFOLDED:
                html += details("Why?", self.why(number)._repr_html_())
            entries.append(f"{html}<div><code>G = {escape(step.result)}</code></div>")
        question = f"<p>{escape(self.question)}</p>" if self.question else ""
        return (
            f"{question}"
            f"<p><code>G = {escape(self.game)}</code></p>{html_list('ol', entries, 'steps')}"
            f"<p>The canonical form is <code>{escape(str(self.value))}</code>.</p>"
            f"{''.join(section._repr_html_() for section in self.sections)}"
            f"<p>{'<br>'.join(map(escape, self.remarks))}</p>"
        )


def read_step(step: dict[str, Any]) -> Step:
    return Step(
        rule=step["rule"],
        text=step["text"],
        result=step["result"],
        player=Player[step["player"].upper()] if "player" in step else None,
        option=Value(step["option"]) if "option" in step else None,
        by=Value(step["by"]) if "by" in step else None,
        replacements=list(map(Value, step["replacements"])) if "replacements" in step else None,
        items={item["label"]: item["text"] for item in step.get("items", [])},
        has_why=step["has_why"],
        binary={row["label"]: row["digits"] for row in step.get("binary", [])},
    )


def answer(question: Question) -> Explanation:
    report, folded, full = question.ask()
    for note in report.get("notes", []):
        warnings.warn(note, ReadingNote, stacklevel=3)
    steps = [read_step(step) for step in report["steps"]]
    sections = [
        Section(section["topic"], section["text"], [line["text"] for line in section["lines"]])
        for section in report.get("sections", [])
    ]
    return Explanation(
        game=report["game"],
        value=Value(report["value"]),
        steps=steps,
        remarks=report["remarks"],
        sections=sections,
        question=report.get("question"),
        answer=report.get("answer"),
        unfolded=full,
        _text=folded,
        _question=question,
    )


def explain(game: str | Game, **limits: Unpack[Limits]) -> Explanation:
    """Shows step by step how an expression or a position simplifies to its canonical form.

    Give an expression as a string, such as "{0,*|1}". A `Value` has already been simplified.
    For a question such as "temperature({4|1})" or "^ > *", it explains the answer.
    """
    return answer(Question(game, None, limits))
