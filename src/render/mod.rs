//! Reports as people read them.

mod board;
mod text;

pub(crate) use text::Show;
