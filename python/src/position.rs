//! `upstar.Position`.

use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};
use upstar::Error;
use upstar::api::positions::without_neutral_colours;
use upstar::api::positions::{AnyRuleset, Reading};
use upstar::api::{AnyPosition, Builtin};
use upstar::render::{self, Medium};

use crate::rule_files::{Rules, RulesetArgument};
use crate::work::{player, raise, warn};

/// A position of a built-in ruleset or of a rule file. `upstar.position` reads one.
#[pyclass(frozen, eq, hash, module = "upstar")]
pub struct Position {
    pub inner: AnyPosition,
    ruleset: AnyRuleset,
    impartial: bool,
}

impl Position {
    /// The key for equality and hashing. It uses the text because reading one graph twice gives
    /// positions that the engine treats as different, while a user expects them to be equal.
    fn identity(&self) -> (&'static str, bool, String) {
        let rules = match self.ruleset {
            AnyRuleset::Builtin(builtin) => builtin.name(),
            AnyRuleset::File(file) => file.text(),
        };
        (rules, self.impartial, self.inner.to_string())
    }

    /// The text in a pickle. Cluster checkpoints hold hashes of it, so it must not change between
    /// releases. It leaves out the `:g` that only helps a strict reader to recognise a lone vertex.
    fn stored_text(&self) -> String {
        let text = self.inner.to_string();
        let is_same = |shorter: &String| {
            self.ruleset.read_stored(shorter).is_ok_and(|read| read.board.to_string() == text)
        };
        let Some((others, _)) = text.rsplit_once(' ').filter(|_| text.contains(":g")) else {
            // A single name that could be a graph, such as `P4`, has always been stored with its colour.
            let name = Some(without_neutral_colours(&text))
                .filter(|name| name.len() < text.len() && name.starts_with(char::is_lowercase));
            return name.filter(is_same).unwrap_or(text);
        };
        let shorter = [&text, others].map(without_neutral_colours);
        shorter.into_iter().find(is_same).unwrap_or(text)
    }

    pub fn amazons(inner: AnyPosition) -> Position {
        Position { inner, ruleset: Builtin::AMAZONS.into(), impartial: false }
    }

    pub fn with(&self, inner: AnyPosition) -> Position {
        Position { inner, ..*self }
    }
}

impl PartialEq for Position {
    fn eq(&self, other: &Position) -> bool {
        self.identity() == other.identity()
    }
}

impl std::hash::Hash for Position {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}

/// Words the advice in an error for Python, where the format is a keyword argument.
fn with_keyword(mut error: Error) -> Error {
    if let Error::Input(error) = &mut error {
        error.cause = error.cause.replace("--input-format ", "format=");
    }
    error
}

type Any<'py> = Bound<'py, PyAny>;

/// Returns the Python class that implements the operators for all positions.
fn arithmetic(py: Python<'_>) -> PyResult<Any<'_>> {
    py.import("upstar._rules")?.getattr("Arithmetic")
}

#[pymethods]
impl Position {
    /// Only a pickle passes a third positional argument, which says whether the game is impartial.
    /// Its text is read as stored text.
    #[new]
    #[pyo3(signature = (text, ruleset = None, pickled = None, *, impartial = false, format = None))]
    fn new(
        py: Python<'_>,
        text: &str,
        ruleset: Option<Any<'_>>,
        pickled: Option<bool>,
        impartial: bool,
        format: Option<&str>,
    ) -> PyResult<Position> {
        let ruleset = ruleset
            .map(|given| given.extract::<RulesetArgument>())
            .transpose()?
            .unwrap_or_default()
            .0;
        let format = format.map(str::parse).transpose().map_err(raise)?;
        let reading = match pickled {
            Some(_) => ruleset.read_stored(text),
            None => ruleset.read_as(text, format).map_err(with_keyword),
        };
        let Reading { board, notes, .. } = reading.map_err(raise)?;
        let impartial = pickled.unwrap_or(impartial);
        warn(py, &notes)?;
        Ok(Position {
            inner: if impartial { board.impartial() } else { board },
            ruleset,
            impartial,
        })
    }

    /// The name of its built-in ruleset, or the `Rules` of its rule file.
    #[getter]
    fn ruleset<'py>(&self, py: Python<'py>) -> PyResult<Any<'py>> {
        Ok(match self.ruleset {
            AnyRuleset::Builtin(builtin) => PyString::new(py, builtin.name()).into_any(),
            AnyRuleset::File(file) => Bound::new(py, Rules(file))?.into_any(),
        })
    }

    /// Whether play can return to an earlier position.
    #[getter]
    fn loopy(&self) -> bool {
        self.inner.is_loopy()
    }

    /// Each legal move of `player`, as the numbers or name that `upstar moves --json` gives,
    /// with the position after it.
    fn moves(&self, player: &Bound<'_, PyAny>) -> PyResult<Vec<(String, Position)>> {
        let py = player.py();
        let player = self::player(player)?;
        let moves = py
            .detach(|| self.inner.moves(player, &upstar::Budget::default().with_memory(256 << 20)));
        Ok(moves
            .map_err(raise)?
            .into_iter()
            .map(|(name, after)| (name.to_string(), self.with(after)))
            .collect())
    }

    /// The positions to which `player` can move.
    fn options(&self, player: &Bound<'_, PyAny>) -> PyResult<Vec<Position>> {
        Ok(self.moves(player)?.into_iter().map(|(_, after)| after).collect())
    }

    /// The independent regions. The position is their sum.
    fn split(&self) -> PyResult<Vec<Position>> {
        Ok(self.inner.parts().map_err(raise)?.into_iter().map(|part| self.with(part)).collect())
    }

    /// A picture, as SVG.
    fn svg(&self) -> PyResult<String> {
        render::board(&self.inner, Medium::Svg).map_err(raise)
    }

    /// A picture, as TikZ.
    fn tikz(&self) -> PyResult<String> {
        render::board(&self.inner, Medium::Tikz).map_err(raise)
    }

    fn _repr_svg_(&self) -> Option<String> {
        self.svg().ok()
    }

    fn __add__<'py>(this: &Bound<'py, Self>, other: Any<'py>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__add__", (this, other))
    }

    fn __radd__<'py>(this: &Bound<'py, Self>, other: Any<'py>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__radd__", (this, other))
    }

    fn __sub__<'py>(this: &Bound<'py, Self>, other: Any<'py>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__sub__", (this, other))
    }

    fn __rsub__<'py>(this: &Bound<'py, Self>, other: Any<'py>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__rsub__", (this, other))
    }

    fn __mul__<'py>(this: &Bound<'py, Self>, other: Any<'py>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__mul__", (this, other))
    }

    fn __rmul__<'py>(this: &Bound<'py, Self>, other: Any<'py>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__rmul__", (this, other))
    }

    fn __neg__<'py>(this: &Bound<'py, Self>) -> PyResult<Any<'py>> {
        arithmetic(this.py())?.call_method1("__neg__", (this,))
    }

    fn __str__(&self) -> String {
        self.inner.to_string()
    }

    fn __repr__(&self) -> String {
        let impartial = if self.impartial { ", impartial=True" } else { "" };
        let ruleset = match self.ruleset {
            AnyRuleset::Builtin(builtin) => format!("{:?}", builtin.name()),
            AnyRuleset::File(file) => format!("rules({:?})", file.text().trim_end()),
        };
        format!("position({:?}, {ruleset}{impartial})", self.inner.to_string())
    }

    fn __reduce__<'py>(
        this: &Bound<'py, Self>,
    ) -> PyResult<(Bound<'py, PyType>, (String, Any<'py>, bool))> {
        let position = this.get();
        let ruleset = position.ruleset(this.py())?;
        Ok((this.get_type(), (position.stored_text(), ruleset, position.impartial)))
    }
}
