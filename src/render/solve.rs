//! Winners, main lines and comparisons, as text.

use upstar_values::error::Limit;
use upstar_values::short::{Outcome, Player};

use super::Show;
use super::results::{is_short, margin};
use super::text::{explained, position_line};
use crate::api::moves::text::{amazons_board, in_part};
use crate::api::positions::MoveName;
use crate::api::solve::{Comparison, FirstMoves, Relation, Side, SolveReport, Step};

/// The most winning moves that the text of a comparison lists for one player.
const MAX_LISTED: usize = 20;

fn is_in_value(step: &Step) -> bool {
    step.option.as_ref().is_some_and(|option| option.as_value().is_some())
}

/// The move, and in a sum the part in which it is made.
fn placed(step: &Step, is_sum: bool) -> String {
    in_part(&step.text, step.summand.filter(|_| is_sum))
}

/// The move as the end of a sentence that starts with "Left wins".
fn means(step: &Step, is_sum: bool) -> String {
    let start = if is_in_value(step) { "by moving to" } else { "with" };
    format!("{start} {}", placed(step, is_sum))
}

/// The move as a sentence. It gives the result too, unless the move already makes that clear.
fn sentence(player: Player, step: &Step, is_sum: bool) -> String {
    let after = step.option.as_ref().filter(|option| amazons_board(option).is_none());
    let after = after.map(ToString::to_string);
    let placed = placed(step, is_sum);
    let is_named_by_result =
        matches!(&step.name, Some(MoveName::Words(words)) if after.as_ref() == Some(words));
    if is_in_value(step) || is_named_by_result {
        return format!("{player} moves to {placed}");
    }
    match after.filter(|text| !text.is_empty() && is_short(text)) {
        Some(after) => format!("{player} plays {placed}, leaving {after}"),
        None => format!("{player} plays {placed}"),
    }
}

/// The main line of `side`. `remark` gives the words that follow a player's move.
fn main_line(
    first: Player,
    side: &Side,
    is_sum: bool,
    remark: impl Fn(Player, &Step) -> String,
) -> Vec<String> {
    if side.line.is_empty() {
        return Vec::new();
    }
    let mut lines = vec!["  main line:".to_owned()];
    let mut player = first;
    for (number, step) in (1..).zip(&side.line) {
        let sentence = sentence(player, step, is_sum);
        lines.push(format!("  {number:>3}. {sentence}{}", remark(player, step)));
        player = !player;
    }
    let end = if side.line_is_whole { "has no move" } else { "is to move, and play goes on" };
    lines.push(format!("       {player} {end}"));
    lines
}

fn result(player: Player, side: &Side, is_sum: bool) -> String {
    let result = match (side.wins, side.refuted) {
        (Some(true), _) if side.winning.summand.is_none() => "wins, having no move".into(),
        (Some(false), _) if side.draws == Some(true) => {
            format!("draws {}", means(&side.winning, is_sum))
        }
        (Some(true), _) => format!("wins {}", means(&side.winning, is_sum)),
        (Some(false), _) => "loses".into(),
        (None, Some([refuted, all])) => {
            format!("unknown; {refuted} of {all} moves are proved to lose")
        }
        (None, None) => "unknown".into(),
    };
    let margin = side.margin.and_then(margin).map(|margin| format!("; margin {margin}"));
    format!("{player} first: {result}{}", margin.unwrap_or_default())
}

fn part_lines(parts: &[String]) -> impl Iterator<Item = String> {
    (1..).zip(parts).map(|(number, part)| format!("part {number:<3} {part}"))
}

impl SolveReport {
    fn sides(&self) -> impl Iterator<Item = (Player, &Side)> {
        Player::BOTH
            .into_iter()
            .zip([&self.left, &self.right])
            .filter_map(|(player, side)| Some((player, side.as_ref()?)))
    }

    fn is_sum(&self) -> bool {
        !self.parts.is_empty()
    }
}

impl Show for SolveReport {
    fn line(&self) -> String {
        let results = self.sides().map(|(player, side)| result(player, side, self.is_sum()));
        self.outcome
            .iter()
            .map(Outcome::to_string)
            .chain(results)
            .collect::<Vec<String>>()
            .join("\t")
    }

    fn text(&self) -> String {
        let mut lines = Vec::new();
        for (player, side) in self.sides() {
            lines.push(result(player, side, self.is_sum()));
            lines.extend(main_line(player, side, self.is_sum(), |_, _| String::new()));
        }
        lines.extend(self.outcome.map(|outcome| format!("outcome  {}", explained(outcome))));
        if self.is_sum() {
            lines.extend(part_lines(&self.parts));
        } else {
            lines.push(position_line(&self.position));
        }
        lines.join("\n")
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}

impl Comparison {
    fn reason(&self) -> &'static str {
        match self.relation {
            Some(Relation::Equal) => "G = H, because the second player wins G - H",
            Some(Relation::Less) => "G < H, because Right wins G - H, whoever moves first",
            Some(Relation::Greater) => "G > H, because Left wins G - H, whoever moves first",
            Some(Relation::Confused) => {
                "G || H (they are confused), because the first player wins G - H"
            }
            None if self.right.side.wins == Some(false) => "G >= H, but G = H is not decided",
            None if self.left.side.wins == Some(false) => "G <= H, but G = H is not decided",
            None => "the relation is unknown",
        }
    }

    /// Lists the parts of G − H, with the game that each one comes from.
    fn parts_text(&self) -> Vec<String> {
        let mut lines: Vec<String> = part_lines(&self.styled_parts).collect();
        let has_many = [self.parts_of_g > 1, self.parts.len() > self.parts_of_g + 1];
        for (index, line) in lines.iter_mut().enumerate() {
            let side = usize::from(index >= self.parts_of_g);
            let start = if has_many[side] { "part of " } else { "" };
            *line += &format!("   ({start}{})", ["G", "-H"][side]);
        }
        lines.push(
            "In -H the players exchange roles: each has the moves that the opponent has in H."
                .into(),
        );
        lines
    }

    /// If `player` makes this move in −H, says what the move is in H.
    fn meaning_in_h(&self, player: Player, step: &Step) -> String {
        if step.summand.is_none_or(|index| index < self.parts_of_g) {
            return String::new();
        }
        let value = step.option.as_ref().filter(|_| is_in_value(step));
        let written = value.and_then(|value| self.style.write(value.negative().as_value()?).ok());
        match written.filter(|text| is_short(text)) {
            Some(option) => format!(" ({}'s move to {option} in H)", !player),
            None => format!(" ({}'s move in H)", !player),
        }
    }

    fn first_moves(&self, player: Player, first: &FirstMoves) -> Vec<String> {
        let remark = |player, step: &Step| self.meaning_in_h(player, step);
        let mut lines =
            vec![result(player, &first.side, true) + &remark(player, &first.side.winning)];
        let listed = first.moves.iter().take(MAX_LISTED).skip(1);
        lines.extend(
            listed.map(|step| format!("  or {}{}", means(step, true), remark(player, step))),
        );
        if first.moves.len() > MAX_LISTED {
            lines.push(format!("  or with {} more move(s)", first.moves.len() - MAX_LISTED));
        }
        if !first.complete && !first.moves.is_empty() {
            lines.push("  other moves may win too, but a limit stopped the search for them".into());
        }
        lines.extend(main_line(player, &first.side, true, remark));
        lines
    }
}

impl Show for Comparison {
    fn line(&self) -> String {
        self.relation.map_or("?".into(), |relation| relation.to_string())
    }

    fn text(&self) -> String {
        let mut lines = vec![
            self.reason().to_owned(),
            format!("G        {}", self.styled_games[0]),
            format!("H        {}", self.styled_games[1]),
            "\nThe game G - H:".to_owned(),
        ];
        lines.extend(self.parts_text());
        lines.extend(self.first_moves(Player::Left, &self.left));
        lines.extend(self.first_moves(Player::Right, &self.right));
        lines.join("\n")
    }

    fn limit(&self) -> Option<Limit> {
        self.limit
    }
}
