//! The working that reduces an expression or a position to its canonical form, step by step.
//!
//! ```
//! use upstar::Budget;
//! use upstar::api::explain::{ExplainRequest, Rule};
//! use upstar::api::{Calculator, Engine};
//!
//! let request = ExplainRequest::default();
//! let working =
//!     Engine::new().explain("{0,*|1}", &mut Calculator::new(), &request, &Budget::default())?;
//! assert_eq!(working.steps[0].rule, Rule::Reversible);
//! assert_eq!(working.value, "1/2");
//! # Ok::<(), upstar::Error>(())
//! ```

use upstar_values::budget::Budget;
use upstar_values::error::Error;
use upstar_values::short::{Player, Value};

use super::moves::text::move_label;
use super::values::Style;
use super::{AnyPosition, Calculator, Engine};
pub use crate::research::explain::{
    BinaryRow, Explanation, Item, Line, Reason, Rule, Section, Step, Topic, Why,
};
use crate::research::explain::{Positions, Question, Written, explain};

/// Which part of the working to show. The default is the working for the whole game.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ExplainRequest {
    /// The label of an option or part to explain instead, such as `L1`. `L1.R2` goes two levels down.
    pub expand: Option<String>,
    /// The number of a step whose comparison is to be proved, such as `2`. `2.1` proves the first
    /// case of that proof.
    pub why: Option<String>,
    /// The style of the values, if it is not the engine's.
    pub style: Option<Style>,
}

impl Engine {
    /// Explains an expression as it is written. `calculator` supplies the variables. For a
    /// comparison, or a call such as `temperature(G)`, it explains the answer to that question.
    ///
    /// # Errors
    /// [`Error::Input`] if the expression is not a short game, or if the request names a step or an
    /// option that does not exist. [`Error::Limit`] says which limit was reached.
    pub fn explain(
        &mut self,
        expression: &str,
        calculator: &mut Calculator,
        request: &ExplainRequest,
        budget: &Budget,
    ) -> Result<Explanation, Error> {
        let (game, question, notes) =
            self.lend_to(calculator, |calculator| calculator.written(expression, budget))?;
        Ok(Explanation { notes, ..self.explain_written(game, question, request, budget)? })
    }

    /// Explains the value of a position, starting from its regions or its moves.
    ///
    /// # Errors
    /// The same as for [`explain`](Engine::explain).
    pub fn explain_position(
        &mut self,
        position: &AnyPosition,
        request: &ExplainRequest,
        budget: &Budget,
    ) -> Result<Explanation, Error> {
        let value = self.canonical_form(position, budget)?;
        self.explain_written(
            Written::of_position(position.clone(), value),
            Question::Value,
            request,
            budget,
        )
    }

    /// Explains a position that was read from `text`. Reading replaces braces by their value, so if
    /// the text is an expression with such a part, it is explained as it is written.
    pub fn explain_as_read(
        &mut self,
        text: &str,
        position: &AnyPosition,
        request: &ExplainRequest,
        budget: &Budget,
    ) -> Result<Explanation, Error> {
        let parts = position.summands().unwrap_or(std::slice::from_ref(position));
        if parts.iter().any(|part| part.as_value().is_some()) {
            let value = self.canonical_form(position, budget)?;
            match self.lend_to(&mut Calculator::new(), |calculator| {
                calculator.written(text.trim(), budget)
            }) {
                Ok((game, Question::Value, _)) if game.value == value => {
                    return self.explain_written(game, Question::Value, request, budget);
                }
                // The calculator does not read a sum such as `2x3 - 1/2`.
                Ok(_) | Err(Error::Input(_)) => {}
                Err(error) => return Err(error),
            }
        }
        self.explain_position(position, request, budget)
    }

    fn explain_written(
        &mut self,
        game: Written,
        question: Question,
        request: &ExplainRequest,
        budget: &Budget,
    ) -> Result<Explanation, Error> {
        let style = request.style.unwrap_or(self.style);
        let mut positions = EnginePositions { engine: self, budget };
        explain(
            game,
            question,
            request.expand.as_deref(),
            request.why.as_deref(),
            &mut positions,
            style,
            budget,
        )
    }
}

struct EnginePositions<'a> {
    engine: &'a mut Engine,
    budget: &'a Budget,
}

impl Positions for EnginePositions<'_> {
    fn value(&mut self, position: &AnyPosition) -> Result<Value, Error> {
        self.engine.canonical_form(position, self.budget)
    }

    fn moves(
        &mut self,
        position: &AnyPosition,
        player: Player,
    ) -> Result<Vec<(String, AnyPosition)>, Error> {
        // The engine's tables share the memory, so the list may take only a part of it.
        let budget = self.budget.clone().with_memory(self.budget.memory() / 8);
        let moves = position.moves(player, &budget)?.into_iter();
        Ok(moves.map(|(name, after)| (move_label(position, &name), after)).collect())
    }
}
