//! Misère canonical forms as text.

use std::fmt;

use super::MisereValue;
use super::misere::Node;
use crate::budget::with_stack;
use crate::error::Limit;
use crate::value::Style;

/// Writes a heap as its size, and any other game as its options in brackets, the youngest first.
fn write(nodes: &[Node], node: &Node, text: &mut String, limit: usize) -> Result<(), Limit> {
    match node.heap {
        _ if text.len() > limit => return Err(Limit::Text),
        Some(size) => text.push_str(&size.to_string()),
        None => {
            for (i, &option) in node.options.iter().rev().enumerate() {
                text.push(if i == 0 { '[' } else { ',' });
                with_stack(|| write(nodes, &nodes[option as usize], text, limit))?;
            }
            text.push(']');
        }
    }
    Ok(())
}

impl MisereValue {
    /// The text, which is the same in every notation.
    pub fn to_text(&self, style: Style) -> Result<String, Limit> {
        // One item in the outer brackets stands for itself, and several for a game's options.
        let is_item = self.root().heap.is_some() || self.root().options.len() == 1;
        let (open, close) = if is_item { ("*[", "]") } else { ("*", "") };
        style.bounded(|text, limit| {
            text.push_str(open);
            write(&self.nodes, self.root(), text, limit).map(|()| text.push_str(close))
        })
    }
}

impl fmt::Display for MisereValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.to_text(Style::default()).map_err(|_| fmt::Error)?)
    }
}

impl fmt::Debug for MisereValue {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl serde::Serialize for MisereValue {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = self.to_text(Style::whole(Default::default()));
        serializer.serialize_str(&text.map_err(serde::ser::Error::custom)?)
    }
}
