//! Writes a user's text for LaTeX. No part of it is read as a command, and pdfLaTeX can set all of
//! it without any package.

/// The letters beyond ASCII that LaTeX's default fonts can set.
const ACCENTED: &str = "ÀÁÂÃÄÅÆÇÈÉÊËÌÍÎÏÑÒÓÔÕÖØÙÚÛÜÝßàáâãäåæçèéêëìíîïñòóôõöøùúûüýÿ\
                        ĆćČčĚěŁłŃńŇňŐőŒœŘřŚśŠšŮůŰűŹźŻżŽž";

/// Characters that exist only in math mode, with their commands in the same order.
const SYMBOLS: [(&str, &str); 3] = [
    ("±↑↓⇑⇓…·×", "pm uparrow downarrow Uparrow Downarrow ldots cdot times"),
    (
        "αβγδεζηθικλμνξπρστυφχψω",
        "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma \
         tau upsilon varphi chi psi omega",
    ),
    ("ΓΔΘΛΞΠΣΥΦΨΩ", "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"),
];

fn math_command(character: char) -> Option<&'static str> {
    let mut pairs =
        SYMBOLS.iter().flat_map(|(symbols, names)| symbols.chars().zip(names.split(' ')));
    pairs.find(|&(symbol, _)| symbol == character).map(|(_, name)| name)
}

/// The number of characters that LaTeX shows for `text`.
pub(crate) fn shown_length(text: &str) -> usize {
    let is_shown = |c: char| c.is_ascii() || ACCENTED.contains(c) || math_command(c).is_some();
    text.chars().map(|character| if is_shown(character) { 1 } else { code(character).len() }).sum()
}

/// What is shown in place of a character that the fonts do not have.
fn code(character: char) -> String {
    format!("[U+{:04X}]", u32::from(character))
}

/// Escapes `text`. `special` writes the ASCII characters whose command depends on the font.
fn escaped_with(text: &str, special: impl Fn(char) -> Option<String>) -> String {
    let mut escaped = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        if let Some(command) = special(character) {
            escaped += &command;
        } else if matches!(character, '#' | '$' | '%' | '&' | '_' | '{' | '}') {
            escaped.extend(['\\', character]);
        } else if character.is_control() {
            escaped.push(' ');
        } else if character.is_ascii() || ACCENTED.contains(character) {
            escaped.push(character);
        } else if let Some(name) = math_command(character) {
            escaped += &format!("\\ensuremath{{\\{name}}}");
        } else {
            escaped += &code(character);
        }
        // An empty group keeps a pair such as `--` from becoming one symbol.
        let next = characters.peek();
        if "-,'`<>!?".contains(character) && (next == Some(&character) || next == Some(&'`')) {
            escaped += "{}";
        }
    }
    escaped
}

/// The text in the ordinary font, for text mode.
pub(crate) fn escaped(text: &str) -> String {
    escaped_with(text, |character| {
        let command = match character {
            '\\' => r"\textbackslash{}",
            '^' => r"\textasciicircum{}",
            '~' => r"\textasciitilde{}",
            '|' => r"\textbar{}",
            '<' => r"\textless{}",
            '>' => r"\textgreater{}",
            '"' => r"\texttt{\symbol{34}}",
            _ => return None,
        };
        Some(command.to_owned())
    })
}

/// The text in the typewriter font, for text or math mode.
pub(crate) fn typewriter(text: &str) -> String {
    // This font has every ASCII character, but commands such as `\{` would take them from others.
    let by_code = |character: char| {
        "\\^~$_{}\"".contains(character).then(|| format!("\\symbol{{{}}}", u32::from(character)))
    };
    format!("\\texttt{{{}}}", escaped_with(text, by_code))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_symbol_has_one_command() {
        for (symbols, names) in SYMBOLS {
            assert_eq!(symbols.chars().count(), names.split(' ').count(), "{symbols}");
        }
    }

    #[test]
    fn no_character_is_read_as_a_command() {
        assert_eq!(escaped(r"a_%#&\{}--"), r"a\_\%\#\&\textbackslash{}\{\}-{}-");
        assert_eq!(escaped("éω日"), r"é\ensuremath{\omega}[U+65E5]");
        assert_eq!(typewriter(r"#|\{"), r"\texttt{\#|\symbol{92}\symbol{123}}");
    }
}
