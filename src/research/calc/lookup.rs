//! Finds help from what a person types: a name, a misspelt name, or everyday words.

use super::{Calculator, FunctionHelp};

/// Everyday words that the help does not use, and the names that they should find.
const EVERYDAY: &[(&str, &[&str])] = &[
    ("winner winning loser lose result ahead solve", &["outcome", "misere_outcome"]),
    ("simplify simplest reduce value evaluate", &["canonical_form", "reduced_canonical_form"]),
    ("hot hotness hottest cold urgency thermograph plot", &["temperature", "mean", "cool"]),
    ("chill chilling", &["cool"]),
    ("warm warming", &["heat", "overheat"]),
    ("score points", &["mean", "left_stop", "right_stop"]),
    ("moves children", &["options", "left_options", "right_options"]),
    ("grundy sprague nimber mex", &["nim_value"]),
    ("xor", &["nim_sum"]),
    ("multiply multiplication times", &["conway_product", "norton_product", "nim_product"]),
    ("add addition plus", &["ordinal_sum", "conjunctive_sum", "nim_sum", "upsum", "downsum"]),
    ("divide division", &["div", "mod"]),
    ("depth age day born", &["birthday"]),
    ("round rounding", &["floor", "ceiling"]),
    ("biggest largest maximum", &["max"]),
    ("smallest minimum", &["min"]),
    ("fraction", &["numerator", "denominator", "is_number"]),
    ("blank grid rectangle", &["empty"]),
    ("dominoes", &["domineering", "cram"]),
    ("draw tie forever infinite infinity endless loop", &["on", "off", "dud", "onside", "offside"]),
    ("monoid", &["misere_quotient"]),
];

/// Words of a question that say nothing about its subject.
const FILLERS: &[&str] =
    &["a", "an", "do", "does", "find", "game", "how", "i", "is", "of", "the", "to", "what"];

/// No name is longer than this, so a longer word is not compared with the names.
const MAX_NAME: usize = 40;

/// The words of a text, in lower case and without accents.
fn words(text: &str) -> Vec<String> {
    let plain = text.to_lowercase().replace('è', "e");
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn letters(text: &str) -> String {
    words(text).concat()
}

/// A word without its English ending, so that "cooling" finds "cooled".
fn stem(word: &str) -> &str {
    let mut stems = ["ing", "ed", "s"].into_iter().filter_map(|ending| word.strip_suffix(ending));
    stems.find(|stem| stem.len() >= 3).unwrap_or(word)
}

/// The built-in name that `word` is most likely a misspelling of.
pub(super) fn nearest_name(word: &str) -> Option<&'static str> {
    let word = letters(word);
    if !(3..=MAX_NAME).contains(&word.len()) {
        return None;
    }
    let names = Calculator::help().into_iter().flat_map(|row| row.names);
    let distances = names.map(|name| (strsim::osa_distance(&word, &letters(name)), name));
    let (distance, name) = distances.min_by_key(|(distance, _)| *distance)?;
    (1..=word.len() / 3).contains(&distance).then_some(name)
}

impl FunctionHelp {
    /// Whether a name or the topic contains `part`. A very short part must begin it.
    fn has_in_title(&self, part: &str) -> bool {
        let mut titles = self.names.iter().chain([&self.topic]).map(|title| letters(title));
        titles.any(|title| title.starts_with(part) || part.len() > 2 && title.contains(part))
    }

    /// How many of the `stems` begin a word that describes this row.
    fn relevance(&self, stems: &[&str]) -> usize {
        let everyday = EVERYDAY.iter().filter(|(_, names)| names.contains(&self.names[0]));
        let texts = everyday.map(|(text, _)| *text).chain([self.topic, self.call, self.meaning]);
        let known: Vec<String> = texts.flat_map(words).collect();
        stems.iter().filter(|stem| known.iter().any(|word| word.starts_with(**stem))).count()
    }
}

impl Calculator {
    /// The rows of [`help`](Calculator::help) that match a name, a topic or everyday words. An
    /// exact name comes first, and an empty query matches every row.
    ///
    /// ```
    /// use upstar::api::Calculator;
    ///
    /// assert_eq!(Calculator::find_help("who is the winner?")[0].names[0], "outcome");
    /// ```
    pub fn find_help(query: &str) -> Vec<FunctionHelp> {
        let query: String = query.chars().take(5 * MAX_NAME).collect();
        let whole = letters(&query);
        let words = words(&query);
        let subjects = words.iter().filter(|word| !FILLERS.contains(&word.as_str()));
        let stems: Vec<&str> = subjects.map(|word| stem(word)).collect();
        let is_named = |row: &FunctionHelp| row.names.iter().any(|name| letters(name) == whole);

        let mut rows = Calculator::help();
        let is_title = rows.iter().any(|row| is_named(row) || letters(row.topic) == whole);
        let best = rows.iter().map(|row| row.relevance(&stems)).max().filter(|&best| best > 0);
        rows.retain(|row| {
            row.has_in_title(&whole) || !is_title && Some(row.relevance(&stems)) == best
        });
        rows.sort_by_key(|row| !is_named(row));
        match nearest_name(&query) {
            Some(name) if rows.is_empty() => Calculator::find_help(name),
            _ => rows,
        }
    }
}
