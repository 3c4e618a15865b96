//! Asks a great many awkward queries, and checks each answer by its certificate.

use std::collections::BTreeMap;
use std::time::Instant;

use anyhow::ensure;
use bolt_trials::certify::{QUERIES, describe, trials};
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

pub fn run(&Arguments { millions, seed, show }: &Arguments) -> anyhow::Result<()> {
    let start = Instant::now();
    let per_seed = trials(seed).count() as u64 * QUERIES;
    let seeds = ((millions * 1e6) as u64).div_ceil(per_seed);
    let failures_of = |seed| {
        let failed = trials(seed)
            .enumerate()
            .filter_map(|(index, (trial, verdict))| Some((verdict.err()?, index, trial)));
        failed.map(move |(why, index, trial)| {
            (why, format!("seed {seed}, trial {index}: {}", describe(&trial)))
        })
    };
    let failures: Vec<_> =
        (seed..seed + seeds).into_par_iter().flat_map_iter(failures_of).collect();

    let mut kinds = BTreeMap::<_, Vec<_>>::new();
    for (why, description) in &failures {
        kinds.entry(why).or_default().push(description);
    }
    for (why, descriptions) in kinds {
        println!("{why} ({} times)", descriptions.len());
        descriptions.iter().take(show).for_each(|description| println!("  {description}"));
    }
    println!(
        "{} queries in {:.0} s, {} trials failed",
        seeds * per_seed,
        start.elapsed().as_secs_f64(),
        failures.len()
    );
    ensure!(failures.is_empty(), "the soak found wrong answers");
    Ok(())
}
