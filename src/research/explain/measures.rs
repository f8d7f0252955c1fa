//! Derives the stops and the birthday of a game from those of its options.

use upstar_values::error::Error;
use upstar_values::short::{Player, Value};

use super::{Line, Topic, Working, limited};

/// How many levels of options are worked out. The results for deeper options are taken as known.
const MAX_LEVELS: usize = 4;
/// No further option is worked out once this many have been.
const MAX_WORKED: usize = 100;

/// Lists `start` and the entries on which it depends, each after those on which it depends.
pub(super) fn from_the_bottom<T: PartialEq>(
    start: T,
    needs: &dyn Fn(&T) -> Result<Vec<T>, Error>,
) -> Result<Vec<T>, Error> {
    fn visit<T: PartialEq>(
        entry: T,
        level: usize,
        needs: &dyn Fn(&T) -> Result<Vec<T>, Error>,
        order: &mut Vec<T>,
    ) -> Result<(), Error> {
        if level < MAX_LEVELS {
            for needed in needs(&entry)? {
                if order.len() < MAX_WORKED && !order.contains(&needed) {
                    visit(needed, level + 1, needs, order)?;
                }
            }
        }
        order.push(entry);
        Ok(())
    }
    let mut order = Vec::new();
    visit(start, 0, needs, &mut order)?;
    Ok(order)
}

/// Left's options, and then Right's.
pub(super) fn all_options(game: &Value) -> Result<Vec<Value>, Error> {
    Ok([limited(game.options(Player::Left))?, limited(game.options(Player::Right))?].concat())
}

fn is_integer(game: &Value) -> bool {
    game.as_number().is_some_and(|number| number.is_integer())
}

impl Working<'_> {
    pub(super) fn stops(&mut self, first: Player) -> Result<(), Error> {
        if self.value.as_number().is_some() {
            let text = "The game is a number, so play has stopped. Both stops are that number.";
            self.add_section(Topic::Stops, text, Vec::new());
            return Ok(());
        }
        let needs = |(game, player): &(Value, Player)| {
            let options = limited(game.options(*player))?.into_iter();
            let unfinished = options.filter(|option| option.as_number().is_none());
            Ok(unfinished.map(|option| (option, !*player)).collect())
        };
        let mut lines = Vec::new();
        for (game, player) in from_the_bottom((self.value.clone(), first), &needs)? {
            self.budget.check()?;
            let mut results = Vec::new();
            for option in limited(game.options(player))? {
                let name = self.writer.inline(&option)?;
                results.push(if option.as_number().is_some() {
                    format!("the number {name}")
                } else {
                    let stop = self.writer.math(&self.writer.number(option.stop(!player)));
                    format!("{name}, whose {} stop is {stop}", !player)
                });
            }
            let name = self.writer.value(&game)?;
            let stop = self.writer.number(game.stop(player));
            let text = format!(
                "In {}, {player} can move to {}. So its {player} stop is {}.",
                self.writer.math(&name),
                results.join(", or to "),
                self.writer.math(&stop)
            );
            lines.push(Line {
                game: Some(name),
                player: Some(player),
                value: Some(stop),
                ..Line::new(text)
            });
        }
        let text = "Play stops at a number. The Left stop is the greatest Right stop of Left's \
                    options, and the Right stop is the least Left stop of Right's options.";
        self.add_section(Topic::Stops, text, lines);
        Ok(())
    }

    pub(super) fn birthdays(&mut self) -> Result<(), Error> {
        let needs = |game: &Value| {
            let mut options = all_options(game)?;
            options.retain(|option| !is_integer(option));
            Ok(options)
        };
        let mut lines = Vec::new();
        for game in from_the_bottom(self.value.clone(), &needs)? {
            let mut options = Vec::new();
            for option in all_options(&game)? {
                let day = option.birthday(self.budget)?;
                let words = format!("{} (day {day})", self.writer.inline(&option)?);
                if !options.contains(&words) {
                    options.push(words);
                }
            }
            let name = self.writer.value(&game)?;
            let day = game.birthday(self.budget)?;
            let reason = match options.len() {
                0 => "no options".to_owned(),
                1 => format!("the option {}", options[0]),
                _ => format!("the options {}", options.join(", ")),
            };
            let text =
                format!("{} has {reason}, so it is born on day {day}.", self.writer.math(&name));
            lines.push(Line { game: Some(name), value: Some(day.to_string()), ..Line::new(text) });
        }
        let text = "A canonical form is born one day after the last of its options. So 0 is born \
                    on day 0, and the integers n and -n are born on day n.";
        self.add_section(Topic::Birthday, text, lines);
        Ok(())
    }
}
