//! `bolt cook`: from a model, a robot or a folder of models to colliders.

mod report;
mod robot;
mod settings;

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::bail;
use bolt::cook::{
    Batch, CookOptions, InputFormat, OutputFormat, cook_file_with_progress, cook_robot, import,
};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use report::{Cooking, Summary};
use settings::Settings;
pub use settings::{INSIDES, one_of};

use crate::output::Output;

/// The steps of one model's progress bar.
const STEPS: u64 = 1000;

#[derive(clap::Args)]
pub struct Cook {
    /// A model (.obj, .stl, .gltf, .glb, .ply, .dae), a robot (.urdf), a Roblox or hull file, or a folder
    /// of models
    input: PathBuf,
    /// The collider: .blth, .rbxm, .rbxmx, .obj, .stl, .glb, .xml (MJCF), .urdf, .sdf or .usda.
    /// For a folder, another folder
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    settings: Settings,
    /// The outputs' extension [default: blth]
    #[arg(long, value_name = "EXTENSION", help_heading = "For a folder")]
    format: Option<OutputFormat>,
    /// Cook only every Nth model, from the one at I, counted from 0
    #[arg(long, value_name = "I/N", value_parser = shard, help_heading = "For a folder")]
    shard: Option<(usize, usize)>,
    /// Cook even what is up to date
    #[arg(long, help_heading = "For a folder")]
    force: bool,
}

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    let numbers = text.split_once('/').and_then(|(a, b)| a.parse().ok().zip(b.parse().ok()));
    numbers.ok_or("expected I/N, such as 0/16")
}

/// It draws only on a terminal, and leaves nothing behind.
fn progress_bar(length: u64, template: &str) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template(template)?;
    Ok(ProgressBar::new(length).with_style(style).with_finish(ProgressFinish::AndClear))
}

impl Cook {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        if self.input.is_dir() { self.cook_folder(output) } else { self.cook_file(output) }
    }

    fn cook_file(&self, output: &Output) -> anyhow::Result<()> {
        let format = OutputFormat::from_path(&self.output)?;
        if self.shard.is_some() || self.format.is_some_and(|asked| asked != format) {
            bail!("{}: --format and --shard are for a folder", self.input.display());
        }
        let options = self.settings.options(format)?;
        let bar = progress_bar(STEPS, "cooking {wide_bar} {percent:>3}%")?;
        if format == OutputFormat::Urdf && self.is_robot(&options) {
            if self.settings.no_visual {
                bail!(
                    "{}: a robot keeps its visuals, so --no-visual is for models",
                    self.input.display()
                );
            }
            let report = cook_robot(&self.input, &self.output, &options, move |share| {
                bar.set_position((share * STEPS as f32) as u64);
                ControlFlow::Continue(())
            })?;
            report.notes.iter().for_each(|note| output.note_on(&self.input, note));
            return output.report(&robot::Cooking::of(&report));
        }
        let report = cook_file_with_progress(&self.input, &self.output, &options, move |share| {
            bar.set_position((share * STEPS as f32) as u64);
            ControlFlow::Continue(())
        })?;
        report.notes.iter().for_each(|note| output.note_on(&self.input, note));
        output.report(&Cooking::of(&report))
    }

    fn is_robot(&self, options: &CookOptions) -> bool {
        // A pipe can be read only once.
        let by_content = || {
            self.input.is_file()
                && import(&self.input, options.import()).is_ok_and(|it| it.robot().is_some())
        };
        InputFormat::from_path(&self.input).map_or_else(by_content, |it| it == InputFormat::Urdf)
    }

    fn cook_folder(&self, output: &mut Output) -> anyhow::Result<()> {
        if self.format.is_none()
            && !self.output.is_dir()
            && OutputFormat::from_path(&self.output).is_ok()
        {
            bail!(
                "{}: a folder is cooked into a folder; --format sets the extension",
                self.output.display()
            );
        }
        let format = self.format.unwrap_or(OutputFormat::Blth);
        let (index, count) = self.shard.unwrap_or((0, 1));
        let batch = Batch::new(&self.input, &self.output, format, &self.settings.options(format)?)?;
        let batch = if self.force { batch.forced() } else { batch }.shard(index, count)?;
        let bar = progress_bar(batch.inputs().len() as u64, "cooking {wide_bar} {pos}/{len}")?;
        bar.tick();
        let entries = batch.run(move |_| bar.inc(1));
        for entry in &entries {
            match &entry.result {
                Ok(report) => {
                    let notes = report.iter().flat_map(|report| &report.notes);
                    notes.for_each(|note| output.note_on(&entry.input, note));
                }
                Err(error) => output.error(error),
            }
        }
        output.report(&Summary::of(&entries, &batch))
    }
}
