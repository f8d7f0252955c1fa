//! No text makes a reader of positions or records panic, and a position's own text reads back.

#![no_main]

use upstar::{amazons, focus};

libfuzzer_sys::fuzz_target!(|text: &str| {
    upstar::cli::fuzz::read(text);
    if let Ok(position) = text.parse::<amazons::Position>() {
        assert_eq!(position.to_string().parse(), Ok(position));
    }
    if let Ok(position) = focus::Position::parse(text, focus::Rules::CLASSIC, None) {
        assert!(focus::Position::parse(&position.to_string(), position.rules(), None).is_ok());
    }
});
