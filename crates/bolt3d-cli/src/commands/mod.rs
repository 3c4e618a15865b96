//! The commands, one a file.

mod inspect;
mod raycast;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// List the MeshParts, unions and exports in a file, with the figures of their hulls
    Inspect(inspect::Inspect),
    /// Find where a ray first meets the meshes in a file
    Raycast(raycast::Raycast),
}

impl Command {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Inspect(command) => command.run(output),
            Self::Raycast(command) => command.run(output),
        }
    }
}
