//! The results of a survey as a LaTeX table.

use serde::Deserialize;
use upstar_values::budget::Budget;
use upstar_values::error::Error;
use upstar_values::short::Value;

use super::tex;
use crate::latex;

const MAX_ROWS: usize = 10_000;
const FIRST_LINE: &str = "% A survey by Upstar.";
const HEADING: &str = "Position & Value & Outcome & Temperature & Mean \\\\\n\\hline\n";

/// The fields of a survey's line that the table shows. A line with no value hit a limit.
#[derive(Deserialize)]
struct Line {
    position: String,
    value: Option<String>,
    outcome: Option<String>,
    temperature: Option<String>,
    mean: Option<String>,
}

/// Collects the lines of a survey, and writes them as a LaTeX table.
///
/// ```
/// use upstar::api::{Builtin, Survey, SurveyRequest};
/// use upstar::{Budget, render::SurveyTable};
///
/// let budget = Budget::default();
/// let mut table = SurveyTable::default();
/// let mut survey = Survey::new(SurveyRequest::new(Builtin::AMAZONS, 1, 4), &budget)?;
/// survey.run(&budget, |lines, _| table.add(lines, &budget))?;
/// assert!(table.to_latex().contains(r"\texttt{x..o} & $\pm 1$"));
/// # Ok::<(), upstar::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct SurveyTable {
    rows: Vec<String>,
}

impl SurveyTable {
    /// Adds a row for each of `lines`, which are a survey's output as JSON Lines.
    ///
    /// # Errors
    /// [`Error::Input`] if a line is not from a survey, or if the table would have more than 10,000
    /// rows. [`Error::Limit`] if the budget runs out while a value is read.
    pub fn add(&mut self, lines: &str, budget: &Budget) -> Result<(), Error> {
        for line in lines.lines() {
            if self.rows.len() == MAX_ROWS {
                return Err(Error::input(
                    "a LaTeX table has at most 10,000 rows; choose fewer positions, or another format",
                ));
            }
            let line: Line = serde_json::from_str(line)
                .map_err(|error| Error::input(format!("this is not a survey's line: {error}")))?;
            self.rows.push(row(&line, budget)?);
        }
        Ok(())
    }

    /// The table: a `tabular`, or a `longtable` if it has more than 40 rows.
    pub fn to_latex(&self) -> String {
        let (packages, kind, end_of_heading) = match self.rows.len() > tex::ROWS_ON_A_PAGE {
            true => ("amsmath,longtable", "longtable", "\\endhead\n"),
            false => ("amsmath", "tabular", ""),
        };
        format!(
            "{FIRST_LINE} Needs \\usepackage{{{packages}}}.\n\\begin{{{kind}}}{{llccc}}\n\
             {HEADING}{end_of_heading}{}\\end{{{kind}}}\n",
            self.rows.concat()
        )
    }

    /// Whether a file that begins with `start` holds such a table.
    #[cfg(feature = "cli")]
    pub(crate) fn is_start_of_table(start: &str) -> bool {
        start.starts_with(FIRST_LINE)
    }
}

fn row(line: &Line, budget: &Budget) -> Result<String, Error> {
    let position = latex::typewriter(&line.position);
    if line.value.is_none() {
        return Ok(format!("{position} & \\multicolumn{{4}}{{l}}{{a limit was reached}} \\\\\n"));
    }
    let formula = |text: &Option<String>| match text {
        Some(text) => Ok(format!("${}$", tex::value(&Value::try_parse(text, budget)?))),
        None => Ok::<_, Error>(String::new()),
    };
    let value = formula(&line.value)?;
    let outcome = latex::escaped(line.outcome.as_deref().unwrap_or_default());
    let temperature = formula(&line.temperature)?;
    let mean = formula(&line.mean)?;
    Ok(format!("{position} & {value} & {outcome} & {temperature} & {mean} \\\\\n"))
}
