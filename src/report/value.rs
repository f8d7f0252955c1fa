//! A value with its facts.

use serde::Serialize;

use crate::error::Limit;
use crate::value::{Forms, Game, Notation, Outcome, Player, Store, Thermograph, Value, notation};

/// How a report writes values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) notation: Notation,
    /// For a program, a text is whole or an error. For a person, a long one is abridged.
    pub(crate) whole: bool,
}

impl Style {
    pub(crate) fn game(self, forms: &Forms, g: Game) -> Result<String, Limit> {
        match self.whole {
            true => notation::write(forms, g, self.notation),
            false => Ok(notation::abridge(forms, g, self.notation)),
        }
    }

    /// A label for a picture, which is cut to fit.
    pub(crate) fn brief(self, forms: &Forms, g: Game) -> String {
        notation::label(forms, g, self.notation)
    }

    pub(crate) fn value(self, value: &Value) -> Result<String, Limit> {
        self.game(&value.forms, value.root)
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ValueReport {
    pub(crate) position: String,
    pub(crate) value: String,
    pub(crate) outcome: Outcome,
    pub(crate) temperature: String,
    pub(crate) mean: String,
    pub(crate) left_stop: String,
    pub(crate) right_stop: String,
    pub(crate) birthday: u64,
    /// For a person: the value, and its options if it has a name.
    #[serde(skip)]
    pub(crate) definition: String,
}

impl ValueReport {
    pub(crate) fn new(
        position: String,
        store: &mut Store,
        g: Game,
        style: Style,
    ) -> Result<ValueReport, Limit> {
        let (mean, temperature) = store.mast(g)?;
        let birthday = store.birthday(g)?;
        let forms = &store.forms;
        Ok(ValueReport {
            position,
            value: style.game(forms, g)?,
            outcome: forms.outcome(g),
            temperature: temperature.to_string(),
            mean: mean.to_string(),
            left_stop: forms.stop(g, Player::Left).to_string(),
            right_stop: forms.stop(g, Player::Right).to_string(),
            birthday,
            definition: if style.whole {
                String::new()
            } else {
                notation::define(forms, g, style.notation)
            },
        })
    }
}

#[derive(Clone, Debug, Serialize)]
pub(crate) struct ThermographReport {
    value: String,
    temperature: String,
    mean: String,
    /// Corners from the foot up, each a value and a temperature.
    left_wall: Vec<[String; 2]>,
    right_wall: Vec<[String; 2]>,
}

impl ThermographReport {
    pub(crate) fn new(value: String, thermograph: &Thermograph) -> ThermographReport {
        let [left_wall, right_wall] = Player::BOTH.map(|player| {
            thermograph
                .wall(player)
                .iter()
                .map(|(value, t)| [value.to_string(), t.to_string()])
                .collect()
        });
        ThermographReport {
            value,
            temperature: thermograph.temperature().to_string(),
            mean: thermograph.mean().to_string(),
            left_wall,
            right_wall,
        }
    }
}
