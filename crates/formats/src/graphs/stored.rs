//! Compares the text of a graph with the text that an earlier release stored for it.

/// Removes each colour `:g`, which means no colour. Earlier releases left it out for some lone
/// vertices, so a stored text must be compared without it.
///
/// ```
/// use upstar_formats::graphs::without_neutral_colours;
///
/// assert_eq!(without_neutral_colours("a-b carol:g d:L e:g"), "a-b carol d:L e");
/// ```
pub fn without_neutral_colours(text: &str) -> String {
    let mut pieces = text.split(":g");
    let mut result = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        // This `:g` is only the start of a longer word.
        if piece.starts_with(char::is_alphanumeric) {
            result.push_str(":g");
        }
        result.push_str(piece);
    }
    result
}
