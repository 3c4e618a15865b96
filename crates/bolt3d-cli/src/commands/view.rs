//! `bolt view`.

use std::path::PathBuf;

use anyhow::ensure;
use bolt::cook::{Inside, Page, import};
use serde::Serialize;

use crate::arguments::Input;
use crate::commands::cook::{INSIDES, one_of};
use crate::output::{Output, Report};

#[derive(clap::Args)]
pub struct View {
    #[command(flatten)]
    input: Input,
    /// Hulls to show over the model, as `bolt cook` wrote them (.blth, .rbxm, .rbxmx, .obj, .glb)
    hulls: Option<PathBuf>,
    /// What counts as the model's inside when the hulls' fit is measured, as for `bolt cook`
    #[arg(long, default_value = "auto", value_parser = one_of(INSIDES))]
    inside: Inside,
    /// The page to write
    #[arg(short, long, value_name = "PAGE.html")]
    output: PathBuf,
}

#[derive(Serialize)]
struct Written {
    page: String,
}

impl View {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        let extension = self.output.extension().unwrap_or_default().to_ascii_lowercase();
        ensure!(extension == "html" || extension == "htm", "{:?} must end in .html", self.output);

        let file = self.input.open(output)?;
        // Cooking has already scaled and turned the hulls.
        let options = self.input.reading.unconverted();
        let hulls = self.hulls.as_ref().map(|it| import(it, &options)).transpose()?;
        if file.hull_file().is_none() || hulls.is_some() {
            file.model()?.check_memory(options.limits())?;
        }
        let mut page = match &hulls {
            Some(hulls) => Page::from_files(&file, hulls)?,
            None => Page::from_file(&file)?,
        };
        page.set_inside(self.inside);
        page.notes().iter().for_each(|note| output.note(note));
        page.write(&self.output)?;
        if let Err(damage) = hulls.as_ref().unwrap_or(&file).check_parts() {
            output.error(damage);
        }
        output.report(&Written { page: self.output.to_string_lossy().into() })
    }
}

impl Report for Written {
    fn lines(&self) -> Vec<String> {
        vec![format!("wrote {}", self.page)]
    }
}
