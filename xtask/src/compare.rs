//! Times Bolt beside parry3d, row by row.

use std::io::Write;
use std::time::{Duration, Instant};

use anyhow::ensure;
use bolt_benches::{Row, Side, Workload};
use serde::Serialize;

/// The sides take turns for this long, and for at least this many passes each.
const TIME_PER_ROW: Duration = Duration::from_millis(600);
const LEAST_PASSES: usize = 7;

#[derive(clap::Args)]
pub struct Arguments {
    /// Run only the rows whose name contains this.
    filter: Option<String>,
    /// Print one JSON object a row.
    #[arg(long)]
    json: bool,
    /// The seed of the inputs.
    #[arg(long, default_value_t = bolt_benches::SEED)]
    seed: u64,
}

#[derive(Serialize)]
struct Timing {
    row: &'static str,
    bolt_ns: f64,
    parry_ns: f64,
    ratio: f64,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    let filter = arguments.filter.as_deref().unwrap_or_default();
    let (rows, others): (Vec<Row>, Vec<Row>) =
        bolt_benches::rows().into_iter().partition(|row| row.name.contains(filter));
    let names: Vec<_> = others.iter().map(|row| row.name).collect();
    ensure!(!rows.is_empty(), "no row contains {filter:?}; the rows are {}", names.join(", "));

    let mut out = std::io::stdout().lock();
    if !arguments.json {
        writeln!(out, "{:<27}     bolt ns    parry ns   ratio  floor   goal", "row")?;
    }
    for row in rows {
        let [bolt_ns, parry_ns] = best_nanoseconds(&mut row.workload(arguments.seed));
        let timing = Timing { row: row.name, bolt_ns, parry_ns, ratio: parry_ns / bolt_ns };
        let line =
            if arguments.json { serde_json::to_string(&timing)? } else { line(&row, &timing) };
        writeln!(out, "{line}")?;
    }
    Ok(())
}

/// Each side's best time for one operation. The best pass is the one least disturbed.
fn best_nanoseconds(workload: &mut Workload) -> [f64; 2] {
    let start = Instant::now();
    let mut best = [Duration::MAX; 2];
    let mut passes = 0;
    while passes < LEAST_PASSES || start.elapsed() < TIME_PER_ROW {
        for (best, side) in best.iter_mut().zip(Side::BOTH) {
            *best = workload.time(side).min(*best);
        }
        passes += 1;
    }
    best.map(|pass| pass.as_secs_f64() * 1e9 / f64::from(workload.operations()))
}

fn line(&Row { name, floor, goal, .. }: &Row, timing: &Timing) -> String {
    let Timing { bolt_ns, parry_ns, ratio, .. } = *timing;
    let verdict = match (ratio >= floor, ratio >= goal) {
        (_, true) => "at goal",
        (true, false) => "above floor",
        (false, false) => "BELOW FLOOR",
    };
    format!("{name:<27}{bolt_ns:>12.1}{parry_ns:>12.1}{ratio:>8.2}{floor:>7}{goal:>7}  {verdict}")
}
