//! The `bolt` program.

mod arguments;
mod commands;
mod mass;
mod output;
mod preset;
mod table;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::Command;
use crate::output::Output;

/// Cooks models into colliders, and inspects and queries models and Roblox files.
#[derive(Parser)]
#[command(name = "bolt", bin_name = "bolt", version)]
struct Program {
    #[command(subcommand)]
    command: Command,
    /// Print one JSON object, for scripts
    #[arg(long, global = true, display_order = 100)]
    json: bool,
}

fn main() -> ExitCode {
    let program = Program::parse();
    let mut output = Output::new(program.json);
    if let Err(error) = program.command.run(&mut output) {
        output.error(format_args!("{error:#}"));
    }
    output.status()
}
