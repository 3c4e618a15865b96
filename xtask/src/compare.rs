//! Times Bolt beside parry3d, row by row.

use std::io::Write;
use std::time::Duration;

use anyhow::ensure;
use bolt_benches::Row;
use serde::Serialize;

const TIME_PER_ROW: Duration = Duration::from_millis(800);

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
        writeln!(out, "{:<29}     bolt ns    parry ns   ratio  floor   goal", "row")?;
    }
    for row in rows {
        let [bolt_ns, parry_ns] = row.workload(arguments.seed).best_nanoseconds(TIME_PER_ROW);
        let timing = Timing { row: row.name, bolt_ns, parry_ns, ratio: parry_ns / bolt_ns };
        let line =
            if arguments.json { serde_json::to_string(&timing)? } else { line(&row, &timing) };
        writeln!(out, "{line}")?;
    }
    Ok(())
}

fn line(&Row { name, floor, goal, .. }: &Row, timing: &Timing) -> String {
    let Timing { bolt_ns, parry_ns, ratio, .. } = *timing;
    let verdict = match (ratio >= floor, ratio >= goal) {
        (_, true) => "at goal",
        (true, false) => "above floor",
        (false, false) => "BELOW FLOOR",
    };
    format!(
        "{name:<29}{bolt_ns:>12.1}{parry_ns:>12.1}{ratio:>8.2}{floor:>7.2}{goal:>7.2}  {verdict}"
    )
}
