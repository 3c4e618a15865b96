//! Development tasks, run as `cargo xtask`.

mod answer;
mod compare;
mod figures;
mod fixtures;
mod soak;

use clap::Parser;

/// Bolt's development tasks.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Answer the query cases in a JSON Lines file.
    Answer(answer::Arguments),
    /// Time Bolt beside parry3d.
    Compare(compare::Arguments),
    /// Compare the bits of a seeded workload between platforms.
    Platforms,
    /// Draw the figures of the manual.
    Figures,
    /// Write everything in `fixtures/`.
    Fixtures(fixtures::Arguments),
    /// Check a great many awkward queries by their certificates.
    Soak(soak::Arguments),
}

fn main() -> anyhow::Result<()> {
    match Task::parse() {
        Task::Answer(arguments) => answer::run(&arguments),
        Task::Platforms => bolt_platforms::run(),
        Task::Figures => figures::run(),
        Task::Fixtures(arguments) => fixtures::run(&arguments),
        Task::Soak(arguments) => soak::run(&arguments),
        Task::Compare(arguments) => compare::run(&arguments),
    }
}
