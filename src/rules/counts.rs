//! Positions that are lists of numbers, as in `10 7; 1 3 4`.

use crate::board::{Reading, lines};
use crate::error::{Error, Limit, quote};

const MAX_HEAPS: usize = 100;

/// The text's parts between semicolons, with a title left out.
pub(super) fn sections(text: &str) -> Result<Reading<Vec<String>>, Error> {
    let (mut body, mut notes) = (String::new(), Vec::new());
    for (line, text) in lines(text)? {
        // A title is a line of words above the numbers.
        if !body.contains(|c: char| c.is_ascii_digit())
            && text.trim_start().starts_with(char::is_alphabetic)
        {
            if text.contains(|c: char| c.is_ascii_digit()) && notes.is_empty() {
                notes.push(format!("line {line}, {}, is taken for a title", quote(text.trim())));
            }
        } else {
            body += text;
        }
        body.push('\n');
    }
    Ok(Reading { notes, ..Reading::plain(body.split(';').map(String::from).collect()) })
}

/// The numbers of `sections[from..to]`.
pub(super) fn counts(sections: &[String], from: usize, to: usize) -> Result<Vec<u64>, Error> {
    let before: usize = sections.iter().take(from).map(|text| text.matches('\n').count()).sum();
    let text = sections.get(from..to.min(sections.len())).unwrap_or_default().join(" ");
    let mut counts = Vec::new();
    for (line, text) in (before + 1..).zip(text.split('\n')) {
        let words = text.split(|c: char| c.is_whitespace() || ",[](){}\"".contains(c));
        for word in words.filter(|word| !word.is_empty()) {
            let is_count =
                |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
            let (base, power) = word.split_once('^').unwrap_or((word, "1"));
            if !is_count(base) || !is_count(power) {
                return Err(Error::at(line, None, format!("{} is not a count", quote(word))));
            }
            let count = base.parse::<u64>().ok().zip(power.parse().ok());
            let count = count.and_then(|(base, power)| base.checked_pow(power));
            counts.push(
                count.filter(|&n| n < 1 << 62 && counts.len() < MAX_HEAPS).ok_or(Limit::Heaps)?,
            );
        }
    }
    Ok(counts)
}

pub(super) fn list<T: ToString>(numbers: &[T]) -> String {
    numbers.iter().map(T::to_string).collect::<Vec<String>>().join(" ")
}
