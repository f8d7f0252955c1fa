//! Tells a game that starts with a minus sign, such as `-1 + *`, from an option.

use std::ffi::OsString;

use clap::{Arg, Command};
use upstar_values::budget::Budget;

use crate::api::Calculator;
use crate::research::calc::is_expression;

/// Rewrites a command line so that the parser takes no game for an option. Such a game is joined to
/// its option with `=`, or the positional arguments are moved behind `--`. The first word is the
/// program's name.
pub(super) fn with_games_marked(program: &Command, words: Vec<OsString>) -> Vec<OsString> {
    let mut command = program;
    let mut known: Vec<&Arg> = program.get_arguments().collect();
    let mut words = words.into_iter().peekable();
    let mut line: Vec<OsString> = words.next().into_iter().collect();
    // The places of the positional arguments in `line`.
    let mut places = Vec::new();
    let mut has_game = false;
    let mut has_game_like_an_option = false;
    while let Some(word) = words.next_if(|word| word != "--") {
        let text = word.to_string_lossy().into_owned();
        line.push(word);
        if let Some(inner) = command.find_subcommand(&text).filter(|_| places.is_empty()) {
            command = inner;
            known.extend(inner.get_arguments());
        } else if !is_option(&text, &known) {
            places.push(line.len() - 1);
            has_game |= has_dash(&text);
            has_game_like_an_option |= has_dash(&text) && is_spelled_like_an_option(&text);
        } else if let Some(option) = option_named(&text, &known)
            && option.get_action().takes_values()
            && let Some(value) = words.next_if(|next| {
                option.is_allow_hyphen_values_set() || !is_option(&next.to_string_lossy(), &known)
            })
        {
            if has_dash(&value.to_string_lossy()) {
                let last = line.len() - 1;
                line[last].extend([OsString::from("="), value]);
            } else {
                line.push(value);
            }
        }
    }
    // `-v` is a game only if the command needs it. After a position, it is a mistyped option.
    let needed = command.get_positionals().filter(|argument| !argument.is_hide_set()).count();
    if !has_game || needed == 0 || has_game_like_an_option && places.len() > needed {
        return line.into_iter().chain(words).collect();
    }
    let (positional, others): (Vec<_>, Vec<_>) =
        line.into_iter().enumerate().partition(|(place, _)| places.binary_search(place).is_ok());
    let [positional, others] =
        [positional, others].map(|list| list.into_iter().map(|(_, word)| word));
    others.chain(["--".into()]).chain(positional).chain(words.skip(1)).collect()
}

/// Whether a word starts with `-`. That character alone stands for standard input.
fn has_dash(word: &str) -> bool {
    word.len() > 1 && word.starts_with('-')
}

/// Whether a word is dashes and a name, as in `-v`, `--time` and `--time=5s`.
fn is_spelled_like_an_option(word: &str) -> bool {
    let name = word.trim_start_matches('-').split('=').next().unwrap_or_default();
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_alphanumeric() || "-_".contains(c))
}

/// Whether a word is an option, or a mistyped one.
fn is_option(word: &str, known: &[&Arg]) -> bool {
    if !has_dash(word) {
        return false;
    }
    if word == "--" || word.starts_with("--") && is_spelled_like_an_option(word) {
        return true;
    }
    if is_spelled_like_an_option(word) {
        // `-v` and `-over` are games.
        return Calculator::new().position(word, &Budget::default()).is_err();
    }
    // A short option may be joined to its value, as in `-oplot.svg`. But `-on + 1` and
    // `-octal("3; 0.77")` are games.
    let letter = word.chars().nth(1);
    known.iter().any(|option| option.get_short() == letter)
        && !word.contains("(\"")
        && !is_expression(word)
        && !word.split(' ').next().is_some_and(is_expression)
}

/// The option that a word names, if no value is joined to it.
fn option_named<'a>(word: &str, known: &[&'a Arg]) -> Option<&'a Arg> {
    known.iter().copied().find(|option| match word.strip_prefix("--") {
        Some(name) => {
            option.get_long() == Some(name)
                || option.get_all_aliases().is_some_and(|aliases| aliases.contains(&name))
        }
        None => option.get_short().is_some_and(|letter| word == format!("-{letter}")),
    })
}
