//! Development tasks, run as `cargo xtask`.

mod compare;

use clap::Parser;

/// Bolt's development tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time Bolt beside parry3d.
    Compare(compare::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Compare(arguments) => compare::run(&arguments),
    }
}
