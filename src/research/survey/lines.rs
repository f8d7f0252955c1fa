//! The lines that a survey prints, and the summary of them.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};
use strum::VariantArray;
use upstar_formats::graphs::without_neutral_colours;
use upstar_values::error::{Error, Limit, unknown};
use upstar_values::short::{Rational, Value, ValueReport};

use super::cells;
use super::schedule::{Chunk, NewValue};

/// The output format of a survey. It can be parsed from its name.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumMessage,
    strum::EnumString,
    VariantArray,
)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown_survey_format)]
#[non_exhaustive]
pub enum SurveyFormat {
    /// JSON Lines
    #[strum(to_string = "jsonl", serialize = "json")]
    Jsonl,
    /// CSV with a header row, and the same fields
    Csv,
}

fn unknown_survey_format(text: &str) -> Error {
    unknown(text, "a format", SurveyFormat::VARIANTS.iter())
}

const CSV_HEADER: &str = "position,value,outcome,temperature,mean,left_stop,right_stop,birthday\n";
const STREAMED_CSV_HEADER: &str =
    "position,value,outcome,temperature,mean,left_stop,right_stop,birthday,line,input\n";

/// The fields of an output line that the summary needs. The value is empty if the position was out
/// of reach.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub(super) struct Row {
    pub(super) position: String,
    pub(super) value: String,
    pub(super) temperature: String,
    /// The number of the input line, if the position came from a stream.
    pub(super) line: Option<u64>,
}

impl Row {
    pub(super) fn new(report: ValueReport, line: Option<u64>) -> Row {
        let ValueReport { position, value, temperature, .. } = report;
        Row { position, value: value.unwrap_or_default(), temperature, line }
    }

    pub(super) fn has_position_of(&self, other: &Row) -> bool {
        without_neutral_colours(&self.position) == without_neutral_colours(&other.position)
            && self.line == other.line
    }
}

/// The line of a stream that a position came from.
#[derive(Clone, Copy)]
pub(super) struct Origin<'a> {
    pub(super) line: u64,
    pub(super) input: &'a str,
}

/// A JSON line for a stream, which has two extra fields.
#[derive(Serialize)]
struct Streamed<'a, T> {
    #[serde(flatten)]
    fields: T,
    line: u64,
    input: &'a str,
}

#[derive(Serialize)]
struct OutOfReach<'a> {
    position: &'a str,
    error: Limit,
}

/// The fields of a report, as the cells under `CSV_HEADER`.
fn csv_cells(report: &ValueReport) -> impl Serialize {
    let numbers = [&report.temperature, &report.mean, &report.left_stop, &report.right_stop];
    (
        cells::of_position(&report.position),
        cells::of_value(report.value.as_deref().unwrap_or_default()),
        report.outcome,
        numbers.map(|number| cells::of_value(number)),
        cells::of_value(&report.birthday.to_string()).into_owned(),
    )
}

impl SurveyFormat {
    pub(super) fn header(self, is_streamed: bool) -> &'static str {
        match self {
            SurveyFormat::Jsonl => "",
            SurveyFormat::Csv if is_streamed => STREAMED_CSV_HEADER,
            SurveyFormat::Csv => CSV_HEADER,
        }
    }

    fn line(self, fields: &impl Serialize) -> String {
        let mut bytes = Vec::with_capacity(256);
        match self {
            SurveyFormat::Jsonl => drop(serde_json::to_writer(&mut bytes, fields)),
            SurveyFormat::Csv => drop(
                csv::WriterBuilder::new()
                    .has_headers(false)
                    .buffer_capacity(256)
                    .from_writer(&mut bytes)
                    .serialize(fields),
            ),
        }
        [str::from_utf8(&bytes).unwrap_or_default().trim_end(), "\n"].concat()
    }

    /// Formats a report whose position is empty. Returns the text before and after the place where
    /// a position goes.
    pub(super) fn around_position(self, report: &ValueReport) -> (&'static str, String) {
        match self {
            SurveyFormat::Jsonl => {
                let before = "{\"position\":\"";
                (before, self.valued(report, None).split_off(before.len()))
            }
            SurveyFormat::Csv => ("", self.valued(report, None)),
        }
    }

    /// Escapes the position in `lines[start..]` as a CSV cell, if the format is CSV.
    #[inline]
    pub(super) fn escape_position(self, lines: &mut String, start: usize) {
        if self == SurveyFormat::Csv {
            let cell = cells::of_position(&lines[start..]);
            if matches!(cell, Cow::Owned(_)) || cell.contains([',', '"']) {
                let quoted = self.line(&[cell]);
                lines.replace_range(start.., quoted.trim_end());
            }
        }
    }

    /// The line for `fields`, followed by the line number and the input if they came from a stream.
    fn line_from(self, fields: impl Serialize, origin: Option<Origin<'_>>) -> String {
        let Some(Origin { line, input }) = origin else { return self.line(&fields) };
        match self {
            SurveyFormat::Jsonl => self.line(&Streamed { fields, line, input }),
            SurveyFormat::Csv => self.line(&(fields, line, cells::of_position(input))),
        }
    }

    /// The line for a position whose value is known.
    pub(super) fn valued(self, report: &ValueReport, origin: Option<Origin<'_>>) -> String {
        match self {
            SurveyFormat::Jsonl => self.line_from(report, origin),
            SurveyFormat::Csv => self.line_from(csv_cells(report), origin),
        }
    }

    /// The line for a position whose evaluation hit a limit.
    pub(super) fn out_of_reach(
        self,
        position: &str,
        error: Limit,
        origin: Option<Origin<'_>>,
    ) -> String {
        match self {
            // Stored surveys of families have these two fields in the order that `json!` gives.
            SurveyFormat::Jsonl if origin.is_none() => {
                self.line(&serde_json::json!({ "position": position, "error": error }))
            }
            SurveyFormat::Jsonl => self.line_from(OutOfReach { position, error }, origin),
            SurveyFormat::Csv => self.line_from((cells::of_position(position), [""; 7]), origin),
        }
    }

    /// Reads a line that a survey wrote.
    pub(super) fn parse(self, line: &str) -> Option<Row> {
        match self {
            SurveyFormat::Jsonl => serde_json::from_str(line).ok(),
            SurveyFormat::Csv => {
                let mut reader = csv::ReaderBuilder::new()
                    .has_headers(false)
                    .buffer_capacity(256)
                    .from_reader(line.as_bytes());
                let record = reader.records().next()?.ok()?;
                let position = record.get(0)?.trim_start().to_owned();
                let value = |i: usize| record.get(i).map(|cell| cells::value_in(cell).to_owned());
                let line = record.get(8).and_then(|number| number.parse().ok());
                Some(Row { position, value: value(1)?, temperature: value(3)?, line })
            }
        }
    }
}

/// What a survey has found. See [`Survey`](super::Survey) for an example.
#[derive(Clone, Debug, Default, Serialize)]
#[non_exhaustive]
pub struct Summary {
    /// The number of positions examined, in this run and in the runs that it resumes.
    pub examined: u64,
    /// The number of lines that were written with a value.
    pub matched: u64,
    /// The number of lines that were written with no value, because a limit was hit.
    pub out_of_reach: u64,
    /// The number of lines of a stream that were not positions.
    #[serde(skip_serializing_if = "is_zero")]
    pub bad_lines: u64,
    /// The number of different values, which are compared by 64-bit hashes of their text. It is
    /// `None` if the hashes outgrew their memory limit.
    pub distinct_values: Option<usize>,
    /// The first position with the highest temperature, and that temperature.
    pub hottest: Option<[String; 2]>,
    /// Each `n` for which the nimber `*n` is among the values.
    pub nimbers: BTreeSet<u64>,
    #[serde(skip)]
    temperature: Option<Rational>,
    #[serde(skip)]
    seen: FxHashSet<u64>,
    #[serde(skip)]
    memory: usize,
}

pub(super) fn is_zero(count: &u64) -> bool {
    *count == 0
}

impl Summary {
    pub(super) fn new(memory: usize) -> Summary {
        Summary { distinct_values: Some(0), memory, ..Summary::default() }
    }

    /// Counts a chunk. With `smallest`, it also removes the lines whose values appeared earlier.
    pub(super) fn add(&mut self, chunk: &mut Chunk, smallest: bool) -> Result<(), Limit> {
        let mut repeats = Vec::new();
        for NewValue { row, nimber, line } in &chunk.new_values {
            let is_new = self.is_new(row, *nimber);
            if smallest && !is_new? {
                repeats.push(line.clone());
            }
        }
        self.examined += chunk.examined;
        self.matched += chunk.matched - repeats.len() as u64;
        self.out_of_reach += chunk.out_of_reach;
        self.bad_lines += chunk.bad_lines;
        repeats.into_iter().rev().for_each(|line| chunk.lines.replace_range(line, ""));
        Ok(())
    }

    /// Records a value, and returns whether it is new. Fails if there are too many values to
    /// remember.
    pub(super) fn is_new(&mut self, row: &Row, nimber: Option<u64>) -> Result<bool, Limit> {
        let before = self.distinct_values;
        self.record(row, nimber);
        Ok(Some(self.distinct_values.ok_or(Limit::Memory)?) != before)
    }

    /// Counts a line of an earlier run.
    pub(super) fn recount(&mut self, row: &Row) {
        if row.value.is_empty() {
            self.out_of_reach += 1;
            return;
        }
        self.matched += 1;
        let is_cold = row.value == "0" || row.temperature == "0";
        let value = is_cold.then(|| row.value.parse::<Value>().ok()).flatten();
        self.record(row, value.and_then(|value| value.root.as_nimber()));
    }

    /// Records a value. `nimber` is `n` if the value is `*n`.
    fn record(&mut self, row: &Row, nimber: Option<u64>) {
        if self.seen.len() > self.memory / 32 {
            self.distinct_values = None;
            self.seen = FxHashSet::default();
        }
        if self.distinct_values.is_some() {
            self.seen.insert(BuildHasherDefault::<DefaultHasher>::default().hash_one(&row.value));
            self.distinct_values = Some(self.seen.len());
        }
        self.nimbers.extend(nimber);
        let temperature = row.temperature.parse().ok();
        if temperature > self.temperature {
            self.temperature = temperature;
            self.hottest = Some([row.position.clone(), row.temperature.clone()]);
        }
    }
}
