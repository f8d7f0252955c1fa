//! The lines that a survey prints, and the summary of them.

use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

use crate::value::Rational;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    /// JSON Lines
    #[value(alias = "json")]
    Jsonl,
    Csv,
}

const CSV_HEADER: &str = "position,value,outcome,temperature,mean,left_stop,right_stop,birthday\n";

/// What the summary needs of a line. One for a position out of reach has no value.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Row {
    pub(super) position: String,
    pub(super) value: String,
    pub(super) temperature: String,
}

impl Format {
    pub(crate) fn header(self) -> &'static str {
        if self == Format::Csv { CSV_HEADER } else { "" }
    }

    /// A line whose first field is an empty position, cut where the position goes.
    pub(super) fn around_position(self, fields: &impl Serialize) -> (&'static str, String) {
        let mut bytes = Vec::with_capacity(256);
        match self {
            Format::Jsonl => drop(serde_json::to_writer(&mut bytes, fields)),
            Format::Csv => drop(
                csv::WriterBuilder::new()
                    .has_headers(false)
                    .buffer_capacity(256)
                    .from_writer(&mut bytes)
                    .serialize(fields),
            ),
        }
        let before = if self == Format::Csv { "" } else { "{\"position\":\"" };
        let line = str::from_utf8(&bytes[before.len()..]).unwrap_or_default();
        (before, [line.trim_end(), "\n"].concat())
    }

    pub(super) fn parse(self, line: &str) -> Option<Row> {
        match self {
            Format::Jsonl => serde_json::from_str(line).ok(),
            Format::Csv => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .buffer_capacity(256)
                    .from_reader(line.as_bytes());
                let record = reader.records().next()?.ok()?;
                let field = |i: usize| record.get(i).map(String::from);
                Some(Row { position: field(0)?, value: field(1)?, temperature: field(3)? })
            }
        }
    }
}

#[derive(Clone, Debug, Default, Serialize)]
pub(crate) struct Summary {
    /// The positions that were looked at, in this run and those that it resumes.
    pub(crate) examined: u64,
    /// The lines that were printed with a value.
    pub(crate) matched: u64,
    pub(crate) out_of_reach: u64,
    /// Told apart by 64-bit hashes of their texts. Absent once those outgrow their share of memory.
    pub(crate) distinct_values: Option<usize>,
    /// The first position with the top temperature, and that temperature.
    pub(crate) hottest: Option<[String; 2]>,
    pub(crate) nimbers: BTreeSet<u64>,
    #[serde(skip)]
    temperature: Option<Rational>,
    #[serde(skip)]
    seen: FxHashSet<u64>,
    #[serde(skip)]
    memory: usize,
}

impl Summary {
    pub(super) fn new(memory: usize) -> Summary {
        Summary { distinct_values: Some(0), memory, ..Summary::default() }
    }

    /// Takes note of a value. `nimber` is its size, if it is one.
    pub(super) fn note(&mut self, row: &Row, nimber: Option<u64>) {
        if self.seen.len() > self.memory / 32 {
            (self.distinct_values, self.seen) = (None, FxHashSet::default());
        }
        if self.distinct_values.is_some() {
            self.seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&row.value));
            self.distinct_values = Some(self.seen.len());
        }
        self.nimbers.extend(nimber);
        let temperature = row.temperature.parse().ok();
        if temperature > self.temperature {
            (self.temperature, self.hottest) =
                (temperature, Some([row.position.clone(), row.temperature.clone()]));
        }
    }
}
