//! The `bolt` program as a function, for packages that install it by other means than Cargo.

mod arguments;
mod commands;
mod mass;
mod output;
mod preset;
mod table;

use std::ffi::OsString;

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

/// Runs the program, and returns its exit status. The first argument is the program's own name.
///
/// It ends the process itself if the arguments are wrong, or ask for help or for the version.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let program = Program::parse_from(arguments);
    let mut output = Output::new(program.json);
    if let Err(error) = program.command.run(&mut output) {
        output.error(format_args!("{error:#}"));
    }
    output.status()
}
