use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::journal::Journal;
use super::options::EXACT_TIME;
use super::watch::Watch;
use super::{Failure, Options, Status, note};
use crate::render::Show;
use crate::report::Rules;
use crate::research::survey::{Format, Shape, Survey};

/// Value every position of a family, up to symmetry, a line each
#[derive(clap::Args)]
#[command(after_help = "Example:\n  upstar survey --size 3x4 --where 'g == *2'")]
pub(super) struct Args {
    /// Rows and columns, as in 2x4. For Nim and subtraction, heaps and their greatest size; for Hackenbush, stalks and their height
    #[arg(long, value_parser = |text: &str| pair(text, &['x', 'X', '×']))]
    size: [u32; 2],
    /// The game
    #[arg(long, default_value = "amazons", ignore_case = true)]
    ruleset: Rules,
    /// Left's pieces [default: 1 in Amazons, 0 in Col and Snort, and otherwise any number]
    #[arg(long, value_name = "N")]
    left: Option<u32>,
    /// Right's pieces
    #[arg(long, value_name = "N")]
    right: Option<u32>,
    /// The amounts of a subtraction game, as in '1 3 4'
    #[arg(long)]
    set: Option<String>,
    /// Keep the positions whose value g meets a condition of `upstar calc`
    #[arg(long = "where", value_name = "CONDITION", allow_hyphen_values = true)]
    condition: Option<String>,
    /// Take only N positions, drawn by --seed [default seed: 0]
    #[arg(long, value_name = "N")]
    sample: Option<u64>,
    /// Do the Kth of N parts, from 1
    #[arg(long, value_name = "K/N", default_value = "1/1", value_parser = shard)]
    shard: [u32; 2],
    /// [default: jsonl, or csv for a file that ends in .csv]
    #[arg(long, ignore_case = true)]
    format: Option<Format>,
    /// Write to a file, and not to standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Go on from where the same command stopped
    #[arg(long, requires = "output")]
    resume: bool,
}

fn pair(text: &str, between: &[char]) -> Result<[u32; 2], String> {
    let positive = |text: &str| text.trim().parse().ok().filter(|&n| n > 0);
    let pair = text.split_once(between).and_then(|(a, b)| Some([positive(a)?, positive(b)?]));
    pair.ok_or_else(|| format!("give two positive numbers, as in 2{}4", between[0]))
}

fn shard(text: &str) -> Result<[u32; 2], String> {
    let [k, n] = pair(text, &['/'])?;
    if k <= n { Ok([k - 1, n]) } else { Err("K is at most N".into()) }
}

pub(super) fn run(args: &Args, options: &Options) -> Result<Status, Failure> {
    let [rows, columns] = args.size;
    let set = args.set.as_ref().map(|set| set.replace(',', " "));
    let shape = Shape { rules: args.ruleset, rows, columns, pieces: [args.left, args.right], set };
    let (style, seed) = (options.program_style(), options.seed_or(0));
    let mut survey =
        Survey::new(&shape, args.condition.clone(), style, options.time.unwrap_or(EXACT_TIME))?;
    let is_csv = args
        .output
        .as_ref()
        .and_then(|path| path.extension())
        .is_some_and(|end| end.eq_ignore_ascii_case("csv"));
    (survey.shard, survey.format) =
        (args.shard, args.format.unwrap_or(if is_csv { Format::Csv } else { Format::Jsonl }));
    let job = serde_json::json!({
        "ruleset": format!("{:?}", args.ruleset), "size": args.size, "pieces": shape.pieces, "set": shape.set,
        "where": args.condition, "sample": args.sample.map(|size| [size, seed]), "shard": args.shard,
        "csv": survey.format == Format::Csv, "notation": format!("{:?}", style.notation),
    });

    let watch = Watch::new(options.budget())?;
    let (budget, [examined, permille]) = (&watch.budget, [0, 0].map(AtomicU64::new));
    let progress = || {
        format!(
            "{} positions, {:.1}% (Ctrl-C stops)",
            examined.load(Relaxed),
            permille.load(Relaxed) as f64 / 10.0
        )
    };
    let mut summary = Survey::summary(budget);
    let ended = watch.showing(progress, || {
        args.sample.map_or(Ok(()), |size| {
            survey.draw(size, seed, &budget.clone().with_time(EXACT_TIME))
        })?;
        let open =
            |path: &PathBuf| Journal::open(path, job, args.resume, &survey, &mut summary, budget);
        let mut journal = args.output.as_ref().map(open).transpose()?;
        if journal.is_none() {
            io::stdout().write_all(survey.format.header().as_bytes())?;
        }
        survey.run(
            journal.as_ref().map_or(0, Journal::next),
            &mut summary,
            budget,
            |chunk, summary| {
                examined.store(summary.examined, Relaxed);
                permille.store((chunk.end as f64 / survey.count() as f64 * 1000.0) as u64, Relaxed);
                Ok::<(), Failure>(match &mut journal {
                    Some(journal) => journal.append(chunk, summary),
                    None if chunk.lines.is_empty() => Ok(()),
                    None => watch.suspend(|| io::stdout().write_all(chunk.lines.as_bytes())),
                }?)
            },
        )?;
        Ok::<(), Failure>(journal.map_or(Ok(()), Journal::finish)?)
    });
    if summary.examined > 0 && !matches!(ended, Err(Failure::Output(_))) {
        note(&if options.json { serde_json::json!(summary).to_string() } else { summary.text() });
    }
    ended.map(|()| if summary.out_of_reach > 0 { Status::Limit } else { Status::Answered })
}
