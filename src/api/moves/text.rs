//! The text of a move: a short one for programs, and a label for people.

use upstar_games::AnyRuleset;
use upstar_games::adapters::Impartial;
use upstar_games::amazons::{Move, Position};
use upstar_games::board::Square;

use crate::api::AnyPosition;
use crate::api::positions::MoveName;

/// The Amazons board on which `position` is played, under the usual or the impartial rules.
pub(crate) fn amazons_board(position: &AnyPosition) -> Option<&Position> {
    match position.downcast() {
        Some(Impartial(inner)) => amazons_board(inner),
        None => position.downcast(),
    }
}

/// The number of rows, if `position` or its negative is played on an Amazons board.
fn amazons_rows(position: &AnyPosition) -> Option<usize> {
    let rows = |position: &AnyPosition| amazons_board(position).map(Position::rows);
    rows(position).or_else(|| rows(&position.negative()))
}

/// Adds the part of a sum to the text of a move. For people, parts count from 1.
pub(crate) fn in_part(text: &str, summand: Option<usize>) -> String {
    summand.map_or(text.to_owned(), |index| format!("{text} in part {}", index + 1))
}

/// The short text of the move `name` of `position`, which programs read and write. An Amazons move
/// looks like `d1-d7/g7`, and any other move is written as its name.
pub(in crate::api) fn move_text(position: &AnyPosition, name: &MoveName) -> String {
    if let MoveName::Numbers(numbers) = name
        && let (&[from, to, arrow], []) = numbers.as_chunks()
        && let Some(rows) = amazons_rows(position)
    {
        let [from, to, arrow] = [from, to, arrow].map(|[row, column]| Square { row, column });
        let [from, to, arrow] = Move { from, to, arrow }.algebraic_squares(rows);
        return format!("{from}-{to}/{arrow}");
    }
    name.to_string()
}

/// The ruleset that names the moves of `position`, which may be a negative or an impartial version.
fn naming_ruleset(position: &AnyPosition) -> Option<AnyRuleset> {
    let own = |position: &AnyPosition| match position.downcast() {
        Some(Impartial(inner)) => naming_ruleset(inner),
        None => AnyRuleset::of(position),
    };
    if position.as_value().is_some() {
        return None;
    }
    own(position).or_else(|| own(&position.negative()))
}

/// Joins items as a sentence does: `a, b and c`.
fn listed(items: &[String]) -> String {
    match items {
        [others @ .., last] if !others.is_empty() => format!("{} and {last}", others.join(", ")),
        _ => items.concat(),
    }
}

fn counters(count: usize) -> String {
    if count == 1 { "1 counter".to_owned() } else { format!("{count} counters") }
}

/// The label of a move in a built-in game whose moves are not made on squares.
fn counts_label(game: &str, numbers: &[usize]) -> Option<String> {
    Some(match (game, numbers) {
        ("wythoff", &[taken, 0]) => format!("{} from heap 0", counters(taken)),
        ("wythoff", &[0, taken]) => format!("{} from heap 1", counters(taken)),
        ("wythoff", &[taken, _]) => format!("{} from both heaps", counters(taken)),
        ("cutcake", &[cake, width]) => format!("a strip of width {width} from cake {cake}"),
        (
            "nim" | "subtraction" | "partizan-subtraction" | "octal",
            &[heap, taken, ref rest @ ..],
        ) => {
            let mut label = format!("{} from heap {heap}", counters(taken));
            if !rest.is_empty() {
                let sizes: Vec<String> = rest.iter().map(usize::to_string).collect();
                label += &format!(", splitting off {}", listed(&sizes));
            }
            label
        }
        _ => return None,
    })
}

/// The label of a move on a board, where `numbers` holds rows and columns.
fn squares_label(game: &str, numbers: &[usize]) -> String {
    let square = |[row, column]: &[usize; 2]| format!("({row},{column})");
    let squares: Vec<String> = numbers.as_chunks().0.iter().map(square).collect();
    match (game, &squares[..]) {
        (
            "clobber"
            | "konane"
            | "fission"
            | "elephants"
            | "toads-and-frogs"
            | "backsliding-toads-and-frogs"
            | "fox-and-geese",
            [from, targets @ ..],
        ) => format!("{from} to {}", listed(targets)),
        ("toppling-dominoes", [first, .., last]) => format!("{first} through {last}"),
        _ => listed(&squares),
    }
}

/// The move `name` of `position` as a person reads it, such as `d1-d7/g7`, `(0,1) to (0,2)` or
/// `2 counters from heap 1`. Different moves of a position have different labels.
pub(in crate::api) fn move_label(position: &AnyPosition, name: &MoveName) -> String {
    let Some(ruleset) = naming_ruleset(position) else { return move_text(position, name) };
    // A rule file may have the name of a built-in game without having its moves.
    let game = ruleset.builtin().map_or("", |builtin| builtin.name());
    match name {
        _ if game == "amazons" => move_text(position, name),
        MoveName::Numbers(numbers) => {
            counts_label(game, numbers).unwrap_or_else(|| squares_label(game, numbers))
        }
        MoveName::Words(vertex)
            if matches!(game, "col" | "snort" | "node-kayles" | "digraph-placement") =>
        {
            format!("vertex {vertex}")
        }
        MoveName::Words(changes) if game.is_empty() => {
            // A rule file gives each square with its new symbol, as in `0 2=p`.
            let words: Vec<&str> = changes.split(' ').collect();
            let change =
                |[row, rest]: &[&str; 2]| format!("({row},{}", rest.replacen('=', ")=", 1));
            listed(&words.as_chunks().0.iter().map(change).collect::<Vec<String>>())
        }
        _ => name.to_string(),
    }
}
