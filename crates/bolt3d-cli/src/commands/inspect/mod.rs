//! `bolt inspect`: what a file holds.

mod model;
mod parts;
mod robot;
mod world;

use crate::arguments::Input;
use crate::output::Output;

#[derive(clap::Args)]
pub struct Inspect {
    #[command(flatten)]
    input: Input,
}

impl Inspect {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        let imported = self.input.open(output)?;
        match imported.hull_file() {
            Some(file) => parts::run(file, output),
            None => {
                imported.model()?.check_memory(self.input.reading.unconverted().limits())?;
                output.report(&model::Inspection::of(&imported)?)
            }
        }
    }
}
