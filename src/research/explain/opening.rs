//! The first steps of an explanation, which find the options of the game.

use upstar_games::{AnyPosition, Ruleset, heaps};
use upstar_values::error::Error;
use upstar_values::short::{Player, Value};

use super::nim::nim_values;
use super::reduction::has_name;
use super::writer::sum;
use super::{Item, Rule, Shape, Sides, Step, Working, Written, limited};

/// What an explanation needs to know about positions.
pub(crate) trait Positions {
    fn value(&mut self, position: &AnyPosition) -> Result<Value, Error>;

    /// The text of each move of `player`, and the position after it.
    fn moves(
        &mut self,
        position: &AnyPosition,
        player: Player,
    ) -> Result<Vec<(String, AnyPosition)>, Error>;
}

#[derive(Default)]
pub(super) struct Opening {
    /// The options and parts, each with its label.
    pub(super) items: Vec<(String, Written)>,
    /// The options that remain to be simplified, or `None` if the value has been reached.
    pub(super) sides: Option<Sides>,
    /// The parts, if the game is a sum.
    pub(super) parts: Vec<Written>,
}

/// An option or a part, and the words that say where it comes from.
pub(super) struct Source {
    pub(super) words: String,
    pub(super) game: Written,
}

impl Working<'_> {
    pub(super) fn open(
        &mut self,
        game: &Written,
        positions: &mut dyn Positions,
    ) -> Result<Opening, Error> {
        match &game.shape {
            Shape::Canonical => {
                let options = self.both_options(game, positions)?;
                let text = "Write out the options of the canonical form.";
                let opening = self.list_options(Rule::Definition, text, options)?;
                Ok(Opening { sides: None, ..opening })
            }
            Shape::Braces(sides) => {
                let options = [self.sources(&sides[0])?, self.sources(&sides[1])?];
                let text = "Replace each option by its value.";
                self.list_options(Rule::Options, text, options)
            }
            Shape::Sum(parts) => {
                self.open_sum(Rule::Parts, "Find the value of each part.", parts, positions)
            }
            Shape::Position(position) => {
                let mut regions = match position.summands() {
                    Some(summands) => summands.to_vec(),
                    None => position.parts()?,
                };
                regions.retain(|region| {
                    Player::BOTH.into_iter().any(|player| region.any_option(player, |_| true))
                });
                if regions.len() < 2 {
                    let options = self.both_options(game, positions)?;
                    let text = "List the moves, and the value of the position after each.";
                    return self.list_options(Rule::Moves, text, options);
                }
                let mut parts = Vec::new();
                for region in regions {
                    let value = positions.value(&region)?;
                    parts.push(Written::of_position(region, value));
                }
                let mut text = "Split the position into independent regions. It is their sum.";
                if let Some((rules, sizes)) = heaps::of(position) {
                    let has_move =
                        |&number: &usize| rules.moves(sizes[number], u64::MAX).next().is_some();
                    self.heap_numbers = (0..sizes.len()).filter(has_move).collect();
                    text = "The position is the sum of its heaps. Heaps count from 0, and H0 is heap 0.";
                }
                self.open_sum(Rule::Split, text, &parts, positions)
            }
        }
    }

    fn sources(&self, games: &[Written]) -> Result<Vec<Source>, Error> {
        let source = |game: &Written| {
            Ok(Source { words: self.writer.math(&self.writer.game(game)?), game: game.clone() })
        };
        limited(games)?.into_iter().map(source).collect()
    }

    fn both_options(
        &self,
        game: &Written,
        positions: &mut dyn Positions,
    ) -> Result<[Vec<Source>; 2], Error> {
        Ok([
            self.options(game, Player::Left, positions)?,
            self.options(game, Player::Right, positions)?,
        ])
    }

    /// The moves of a position. For any other game, the options of its canonical form.
    pub(super) fn options(
        &self,
        game: &Written,
        player: Player,
        positions: &mut dyn Positions,
    ) -> Result<Vec<Source>, Error> {
        let Shape::Position(position) = &game.shape else {
            return self.sources(&limited(game.value.options(player).map(Written::canonical))?);
        };
        let mut options = Vec::new();
        for (name, after) in limited(positions.moves(position, player)?)? {
            let mut words = self.writer.math(&self.writer.position(&after)?);
            if name != after.to_string() {
                words += &format!(" (move {})", self.writer.verbatim(&name));
            }
            let value = positions.value(&after)?;
            options.push(Source { words, game: Written::of_position(after, value) });
        }
        Ok(options)
    }

    /// Labels the sources with `letter` and a number, and adds them to `step` and `opening`.
    fn label(
        &self,
        letter: char,
        sources: Vec<Source>,
        step: &mut Step,
        opening: &mut Opening,
    ) -> Result<(), Error> {
        for (number, Source { words, game }) in (1..).zip(sources) {
            let label = match letter {
                'P' => self.part_label(number - 1),
                _ => format!("{letter}{number}"),
            };
            let value = self.writer.value(&game.value)?;
            let inline = self.writer.math(&value);
            let text = if words == inline { words } else { format!("{words} = {inline}") };
            step.items.push(Item { label: label.clone(), value, text });
            opening.items.push((label, game));
        }
        Ok(())
    }

    fn list_options(
        &mut self,
        rule: Rule,
        text: &str,
        options: [Vec<Source>; 2],
    ) -> Result<Opening, Error> {
        let mut text = text.to_owned();
        let mut sides = Sides::default();
        // Options that the user wrote twice stay, and are removed later as dominated.
        let keeps_repeats = rule == Rule::Options;
        let mut has_repeats = false;
        for (side, sources) in sides.iter_mut().zip(&options) {
            for Source { game, .. } in sources {
                if keeps_repeats || !side.contains(&game.value) {
                    side.push(game.value.clone());
                } else {
                    has_repeats = true;
                }
            }
        }
        if has_repeats {
            text += " Equal options are written once.";
        }
        let mut step = Step::new(rule, text, self.writer.sides(&sides)?);
        let mut opening = Opening { sides: Some(sides), ..Opening::default() };
        for (letter, sources) in ['L', 'R'].into_iter().zip(options) {
            self.label(letter, sources, &mut step, &mut opening)?;
        }
        if rule != Rule::Definition || has_name(&self.value) {
            self.push(step, Vec::new());
        }
        Ok(opening)
    }

    fn total<'v>(&self, values: impl IntoIterator<Item = &'v Value>) -> Result<Value, Error> {
        values.into_iter().try_fold(Value::from(0), |total, value| {
            self.budget.check()?;
            Ok(total.try_add(value, self.budget)?)
        })
    }

    fn open_sum(
        &mut self,
        rule: Rule,
        text: &str,
        parts: &[Written],
        positions: &mut dyn Positions,
    ) -> Result<Opening, Error> {
        let values: Vec<Value> = parts.iter().map(|part| part.value.clone()).collect();
        let mut opening = Opening { parts: parts.to_vec(), ..Opening::default() };
        let mut step = Step::new(rule, text.to_owned(), sum(&self.writer.values(&values)?));
        self.label('P', self.sources(parts)?, &mut step, &mut opening)?;
        self.push(step, Vec::new());

        let is_number = |value: &Value| value.as_number().is_some();
        if values.iter().all(is_number) {
            let text = "Numbers add as in ordinary arithmetic.".to_owned();
            self.push(
                Step::new(Rule::Arithmetic, text, self.writer.value(&self.value)?),
                Vec::new(),
            );
            return Ok(opening);
        }
        if let Some(sizes) = nim_values(parts) {
            self.add_nimbers(&sizes)?;
            return Ok(opening);
        }

        // Number translation needs the other parts to add up to a game that is not a number.
        let translates = values.iter().any(is_number) && !is_number(&self.value);
        let mut options = [Vec::new(), Vec::new()];
        for player in Player::BOTH {
            let mut sources = Vec::new();
            for (index, part) in parts.iter().enumerate() {
                if translates && is_number(&part.value) {
                    continue;
                }
                for option in self.options(part, player, positions)? {
                    sources.push(self.option_of_sum(&values, index, option)?);
                }
                sources = limited(sources)?;
            }
            options[player as usize] = sources;
        }
        let listed = if translates {
            let text = "By number translation, neither player needs to move in a number. \
                        List the moves in the other parts.";
            self.list_options(Rule::Translation, text, options)?
        } else {
            let text = "A move in a sum is a move in one of its parts. List these moves.";
            self.list_options(Rule::Sum, text, options)?
        };
        opening.items.extend(listed.items);
        Ok(Opening { sides: listed.sides, ..opening })
    }

    /// The sum of `parts` after a move to `option` in the part at `index`.
    fn option_of_sum(
        &self,
        parts: &[Value],
        index: usize,
        option: Source,
    ) -> Result<Source, Error> {
        let mut values = parts.to_vec();
        values[index] = option.game.value.clone();
        let formula = self.writer.math(&sum(&self.writer.values(&values)?));
        let part = self.writer.inline(&parts[index])?;
        let words = format!("P{} from {part} to {}, leaving {formula}", index + 1, option.words);
        let value = self.total(&values)?;
        let mut after: Vec<Written> = values.into_iter().map(Written::canonical).collect();
        after[index] = option.game;
        Ok(Source { words, game: Written { value, shape: Shape::Sum(after) } })
    }
}
