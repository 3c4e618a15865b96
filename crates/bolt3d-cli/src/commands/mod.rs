//! The commands, one a file.

mod collide;
mod cook;
mod inspect;
mod raycast;
mod view;

use crate::output::Output;

#[derive(clap::Subcommand)]
pub enum Command {
    /// Turn a model, or a folder of them, into colliders for an engine or a simulator
    Cook(cook::Cook),
    /// Give the figures of a model, or list the meshes in a Roblox or hull file
    Inspect(inspect::Inspect),
    /// Find where a ray first meets the meshes in a file, or a whole Roblox place
    Raycast(raycast::Raycast),
    /// Find the distance or the contacts between two shapes
    Collide(collide::Collide),
    /// Write a web page that shows hulls over their model, or a whole Roblox place
    View(view::View),
}

impl Command {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        match self {
            Self::Collide(command) => command.run(output),
            Self::Cook(command) => command.run(output),
            Self::Inspect(command) => command.run(output),
            Self::Raycast(command) => command.run(output),
            Self::View(command) => command.run(output),
        }
    }
}
