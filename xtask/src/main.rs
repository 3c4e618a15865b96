//! Development tasks, run as `cargo xtask`.

mod answer;
mod compare;

use clap::Parser;

/// Bolt's development tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Answer the query cases in a JSON Lines file.
    Answer(answer::Arguments),
    /// Time Bolt beside parry3d.
    Compare(compare::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Answer(arguments) => answer::run(&arguments),
        Task::Compare(arguments) => compare::run(&arguments),
    }
}
