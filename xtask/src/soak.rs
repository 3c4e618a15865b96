//! Asks a great many awkward queries, and checks each answer by its certificate.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::ensure;
use bolt_trials::certify::{QUERIES, describe, trials};
use bolt_trials::overlaps::{MAX_UNUSUAL, USUAL_DETOUR, overlap};
use bolt_trials::{fields, real};
use rayon::iter::Either;
use rayon::prelude::*;

#[derive(clap::Args)]
pub struct Arguments {
    /// How many queries to ask, in millions.
    #[arg(long, default_value_t = 100.0)]
    millions: f64,
    /// The first seed. A failure names its own.
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Describe this many failures of each kind in full.
    #[arg(long, default_value_t = 1)]
    show: usize,
}

/// An overlap of many parts takes as long to check as this many queries on convex pairs.
const QUERIES_PER_OVERLAP: f64 = 5000.0;

/// A trial of a distance field takes as long as this many.
const QUERIES_PER_FIELD_TRIAL: f64 = 100_000.0;

/// Why a trial failed, and all about it.
type Failure = (String, String);

pub fn run(&Arguments { millions, seed, show }: &Arguments) -> anyhow::Result<()> {
    let start = Instant::now();
    let (queries, mut failures) = convex_pairs(seed, millions * 1e6);
    let (detours, others) = many_parts(seed, (millions * 1e6 / QUERIES_PER_OVERLAP) as u64);
    failures.extend(others);
    let field_trials = (millions * 1e6 / QUERIES_PER_FIELD_TRIAL) as u64;
    failures.extend(distance_fields(seed, field_trials));

    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (why, description) in &failures {
        kinds.entry(why).or_default().push(description);
    }
    for (why, descriptions) in kinds {
        println!("{why} ({} times)", descriptions.len());
        descriptions.iter().take(show).for_each(|description| println!("  {description}"));
    }
    let unusual = detours.iter().filter(|&&detour| detour > USUAL_DETOUR).count();
    println!(
        "{queries} queries on convex pairs, {} overlaps of many parts and {field_trials} trials of fields in {:.0} s, {} trials failed",
        detours.len(),
        start.elapsed().as_secs_f64(),
        failures.len()
    );
    println!("{unusual} overlaps were over {USUAL_DETOUR} times as deep as their way out");
    ensure!(failures.is_empty(), "the soak found wrong answers");
    ensure!(unusual as f64 <= MAX_UNUSUAL * detours.len() as f64, "too many contacts are too deep");
    Ok(())
}

/// How many queries were asked, and what failed.
fn convex_pairs(first_seed: u64, queries: f64) -> (u64, Vec<Failure>) {
    let per_seed = trials(first_seed).count() as u64 * QUERIES;
    let seeds = (queries as u64).div_ceil(per_seed);
    let failures_of = |seed| {
        let failed = trials(seed)
            .enumerate()
            .filter_map(|(index, (trial, verdict))| Some((verdict.err()?, index, trial)));
        failed.map(move |(why, index, trial)| {
            (why, format!("seed {seed}, trial {index}: {}", describe(&trial)))
        })
    };
    (
        seeds * per_seed,
        (first_seed..first_seed + seeds).into_par_iter().flat_map_iter(failures_of).collect(),
    )
}

/// Each sound overlap's depth over its way out, and what failed. Every fourth may have real shapes.
fn many_parts(first_seed: u64, count: u64) -> (Vec<f32>, Vec<Failure>) {
    let real = if std::env::var_os("BOLT_SHARED").is_some() { real::shapes() } else { Vec::new() };
    let check = |seed| {
        let overlap = overlap(seed, if seed % 4 == 0 { &real } else { &[] })?;
        Some(match overlap.certify() {
            Ok(detour) => Either::Left(detour),
            Err(why) => Either::Right((why, format!("seed {seed}: {overlap:?}"))),
        })
    };
    (first_seed..first_seed + count).into_par_iter().filter_map(check).collect()
}

fn distance_fields(first_seed: u64, count: u64) -> Vec<Failure> {
    let all = fields::all();
    let check = |seed| {
        let trial = fields::Trial::new(seed, &all);
        let message = trial.certify().err()?;
        let why = message.split(':').next().unwrap_or_default();
        Some((format!("with a field, {why}"), format!("seed {seed}: {message}: {trial:?}")))
    };
    (first_seed..first_seed + count).into_par_iter().filter_map(check).collect()
}
