//! Derives the temperature and the mean of a game from the walls of its options.

use upstar_values::error::Error;
use upstar_values::short::{Player, Rational, Thermograph, Value};

use super::measures::{all_options, from_the_bottom};
use super::writer::operand;
use super::{Line, Topic, Working, limited};

/// A straight piece of a wall: `constant + slope * t`, for a tax `t` of at most `end`.
#[derive(Clone, Copy)]
struct Piece {
    constant: Rational,
    /// -1, 0 or 1.
    slope: i8,
    end: Option<Rational>,
}

/// The pieces of a wall below the mast.
fn below_mast(thermograph: &Thermograph, player: Player) -> Vec<Piece> {
    let piece = |corners: &[(Rational, Rational)]| {
        let (value, start) = corners[0];
        let (next_value, end) = corners[1];
        let slope = next_value.cmp(&value) as i8;
        Piece { constant: value - start * i128::from(slope), slope, end: Some(end) }
    };
    thermograph.wall(player).windows(2).map(piece).collect()
}

/// The pieces of a wall, ending with the mast.
fn with_mast(thermograph: &Thermograph, player: Player) -> Vec<Piece> {
    let mut pieces = below_mast(thermograph, player);
    pieces.pop_if(|last| last.slope == 0);
    pieces.push(Piece { constant: thermograph.mean(), slope: 0, end: None });
    pieces
}

/// The two numbers of a game in which each player's only move is to a number.
fn as_switch(game: &Value) -> Option<[Rational; 2]> {
    let [left, right] = Player::BOTH.map(|player| {
        let mut options = game.options(player);
        options.next()?.as_number().filter(|_| options.next().is_none())
    });
    Some([left?, right?])
}

impl Working<'_> {
    /// Adds the section on cooling, and returns the thermograph of the game.
    pub(super) fn cooling(&mut self) -> Result<Thermograph, Error> {
        let thermograph = self.value.thermograph(self.budget)?;
        if self.value.as_number().is_some() {
            let text = "The game is a number, so it is its own mean. Nobody gains by moving in it. \
                        Its temperature is -1 divided by its denominator.";
            self.add_section(Topic::Cooling, text, Vec::new());
            return Ok(thermograph);
        }
        let needs = |game: &Value| {
            let mut options = all_options(game)?;
            options.retain(|option| option.as_number().is_none());
            Ok(options)
        };
        let mut lines = Vec::new();
        for game in from_the_bottom(self.value.clone(), &needs)? {
            self.cool(&game, &mut lines)?;
        }
        let text = "Cool the game: charge a tax t for each move until a number is reached. A \
                    player's wall is the score when that player starts. The walls meet at the \
                    temperature. Above it they form the mast, which stays at the mean.";
        self.add_section(Topic::Cooling, text, lines);
        Ok(thermograph)
    }

    /// Adds the lines that derive the walls of `game`, which is not a number.
    fn cool(&self, game: &Value, lines: &mut Vec<Line>) -> Result<(), Error> {
        let thermograph = game.thermograph(self.budget)?;
        let name = self.writer.value(game)?;
        let inline = self.writer.math(&name);
        let temperature = self.writer.number(thermograph.temperature());
        let mean = self.writer.number(thermograph.mean());
        let text = if let Some([high, low]) = as_switch(game) {
            let left = self.formula(&Piece { constant: high, slope: -1, end: None });
            let right = self.formula(&Piece { constant: low, slope: 1, end: None });
            let high = self.writer.number(high);
            let low = operand(&self.writer.number(low));
            format!(
                "In {inline}, each player moves to a number. The Left wall is {} and the Right \
                 wall is {}. They meet at the temperature {}, and the mean is {}.",
                self.writer.math(&left),
                self.writer.math(&right),
                self.writer.math(&format!("({high} - {low})/2 = {temperature}")),
                self.writer.math(&format!("({high} + {low})/2 = {mean}"))
            )
        } else {
            for player in Player::BOTH {
                for option in limited(game.options(player))? {
                    lines.push(self.taxed_move(&name, player, &option)?);
                }
            }
            let walls = Player::BOTH.map(|player| below_mast(&thermograph, player));
            let meeting = match (walls[0].last(), walls[1].last()) {
                (Some(left), Some(right)) => format!(
                    "The Left wall is {}. The Right wall is {}. They meet where {}",
                    self.wall(&walls[0]),
                    self.wall(&walls[1]),
                    self.writer.math(&format!("{} = {}", self.formula(left), self.formula(right)))
                ),
                _ => "These are already equal with no tax".to_owned(),
            };
            format!(
                "In {inline}, Left takes the greatest score and Right the least. {meeting}, so \
                 the temperature is {} and the mean is {}.",
                self.writer.math(&temperature),
                self.writer.math(&mean)
            )
        };
        lines.push(Line {
            game: Some(name),
            value: Some(mean),
            temperature: Some(temperature),
            ..Line::new(text)
        });
        Ok(())
    }

    /// The score that `player` gets by moving from `game` to `option` and paying the tax.
    fn taxed_move(&self, game: &str, player: Player, option: &Value) -> Result<Line, Error> {
        let mut pieces = with_mast(&option.thermograph(self.budget)?, !player);
        let name = self.writer.value(option)?;
        let target = if option.as_number().is_some() {
            format!("the number {}", self.writer.math(&name))
        } else {
            format!("{}, whose {} wall is {}", self.writer.math(&name), !player, self.wall(&pieces))
        };
        for piece in &mut pieces {
            piece.slope -= player.orient(1);
        }
        let score = self.wall(&pieces);
        let text = format!(
            "In {}, {player} can move to {target}. After the tax, the score is {score}.",
            self.writer.math(game)
        );
        Ok(Line {
            game: Some(game.to_owned()),
            player: Some(player),
            option: Some(name),
            value: Some(score),
            ..Line::new(text)
        })
    }

    fn formula(&self, piece: &Piece) -> String {
        let constant = self.writer.number(piece.constant);
        match (piece.slope.signum(), constant.as_str()) {
            (0, _) => constant,
            (1, "0") => "t".to_owned(),
            (1, _) => format!("{constant} + t"),
            (_, "0") => "-t".to_owned(),
            _ => format!("{constant} - t"),
        }
    }

    /// A wall in words, such as `1 + t up to t = 1, then 2`.
    fn wall(&self, pieces: &[Piece]) -> String {
        let mut text = String::new();
        for (index, piece) in pieces.iter().enumerate() {
            text += &self.writer.math(&self.formula(piece));
            if let Some(end) = piece.end.filter(|_| index + 1 < pieces.len()) {
                let end = self.writer.math(&format!("t = {}", self.writer.number(end)));
                text += &format!(" up to {end}, then ");
            }
        }
        text
    }
}
