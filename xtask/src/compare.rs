//! Times Bolt beside parry3d, row by row or over the whole matrix of queries and kinds.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, ensure};
use bolt_benches::matrix::{Cell, heat_map};
use bolt_benches::{PARRY, Row, Timing};
use serde::Serialize;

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
    /// Time every query on every pair of kinds that parry can answer, touching and apart.
    #[arg(long)]
    matrix: bool,
    /// Also write the matrix to this file, as a heat map in SVG.
    #[arg(long, requires = "matrix")]
    picture: Option<PathBuf>,
}

/// A cliff's ratio is to its neighboring input, where that and not parry is its other side.
#[derive(Serialize)]
struct Figures<'a> {
    row: &'a str,
    bolt_ns: f64,
    parry_ns: Option<f64>,
    ratio: Option<f64>,
    median_ns: Option<f64>,
    slowest_ns: Option<f64>,
}

pub fn run(arguments: &Arguments) -> anyhow::Result<()> {
    if !arguments.json {
        let columns =
            ["bolt ns", "median", "slowest", "other ns"].map(|name| format!("{name:>12}"));
        writeln!(std::io::stdout(), "{:<46}{}   ratio", "row", columns.concat())?;
    }
    let filter = arguments.filter.as_deref().unwrap_or_default();
    if arguments.matrix { matrix(filter, arguments) } else { rows(filter, arguments) }
}

fn rows(filter: &str, arguments: &Arguments) -> anyhow::Result<()> {
    let (rows, others): (Vec<Row>, Vec<Row>) =
        bolt_benches::rows().into_iter().partition(|row| row.name.contains(filter));
    let names: Vec<_> = others.iter().map(|row| row.name).collect();
    ensure!(!rows.is_empty(), "no row contains {filter:?}; the rows are {}", names.join(", "));
    for row @ Row { floor, goal, .. } in rows {
        let timing = Timing::of(row.workload(arguments.seed));
        let verdict = match timing.ratio() {
            None => String::new(),
            Some(ratio) if ratio >= goal => "at its goal".to_owned(),
            Some(ratio) if ratio >= floor => format!("short of its goal, {goal:.2}"),
            Some(_) => format!("BELOW ITS FLOOR, {floor:.2}"),
        };
        print(row.name, &timing, &verdict, arguments)?;
    }
    Ok(())
}

fn matrix(filter: &str, arguments: &Arguments) -> anyhow::Result<()> {
    let (all, mut timed) = (Cell::all(), Vec::new());
    let cells: Vec<_> = all.iter().filter(|cell| cell.name().contains(filter)).collect();
    ensure!(!cells.is_empty(), "no cell contains {filter:?}; one is named {}", all[0].name());
    for cell in cells {
        let Some([bolt, parry]) = cell.time(arguments.seed) else { continue };
        let timing = Timing { bolt, spread: None, others: vec![(PARRY, parry)] };
        print(&cell.name(), &timing, if parry < bolt { "BEHIND" } else { "" }, arguments)?;
        timed.push((*cell, parry / bolt));
    }
    let Some(path) = &arguments.picture else { return Ok(()) };
    std::fs::write(path, heat_map(&timed)).with_context(|| format!("writing {}", path.display()))
}

fn print(row: &str, timing: &Timing, verdict: &str, arguments: &Arguments) -> anyhow::Result<()> {
    let [median_ns, slowest_ns] = [0, 1].map(|which| timing.spread.map(|spread| spread[which]));
    let (bolt_ns, parry_ns, ratio) = (timing.bolt, timing.of_side(PARRY), timing.ratio());
    let line = if arguments.json {
        serde_json::to_string(&Figures { row, bolt_ns, parry_ns, ratio, median_ns, slowest_ns })?
    } else {
        let times = [Some(bolt_ns), median_ns, slowest_ns, timing.others.first().map(|it| it.1)];
        let times =
            times.map(|time| time.map_or(format!("{:>12}", "-"), |time| format!("{time:>12.1}")));
        let ratio = ratio.map_or("-".to_owned(), |ratio| format!("{ratio:.2}"));
        format!("{row:<46}{}{ratio:>8}  {verdict}", times.concat())
    };
    Ok(writeln!(std::io::stdout(), "{}", line.trim_end())?)
}
