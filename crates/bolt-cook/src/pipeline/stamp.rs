//! What an output was made from, to tell whether it is up to date.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use super::job::Job;
use super::report::CookReport;

/// A file's length and the time of its last change, if it exists.
pub type State = Option<(u64, Duration)>;

#[derive(Deserialize, PartialEq, Serialize)]
pub struct Stamp {
    recipe: String,
    input: State,
    output: State,
    /// By their paths from the input's folder, so that both folders can be moved.
    buffers: Vec<(PathBuf, State)>,
    /// By their paths from the output's folder.
    meshes: Vec<(PathBuf, State)>,
}

pub fn state(path: &Path) -> State {
    let metadata = fs::metadata(path).ok()?;
    Some((metadata.len(), metadata.modified().ok()?.duration_since(UNIX_EPOCH).unwrap_or_default()))
}

impl Stamp {
    /// `input` is the state from before the job ran, so that a change during it is not missed.
    pub fn after(job: &Job, report: &CookReport, input: State) -> Self {
        let relative = |paths: &[PathBuf]| {
            let folder = paths[0].with_file_name("");
            let others = paths[1..].iter();
            others.map(|path| path.strip_prefix(&folder).unwrap_or(path).into()).collect()
        };
        Self { input, ..Self::now(job, relative(&report.sources), relative(&report.files)) }
    }

    /// Whether the stamp at `path` says what one made now would.
    pub fn is_current(path: &Path, job: &Job) -> bool {
        let saved = fs::read(path).ok().and_then(|json| serde_json::from_slice::<Self>(&json).ok());
        saved.is_some_and(|saved| {
            let names = |files: &[(PathBuf, State)]| files.iter().map(|it| it.0.clone()).collect();
            saved == Self::now(job, names(&saved.buffers), names(&saved.meshes))
        })
    }

    fn now(job: &Job, buffers: Vec<PathBuf>, meshes: Vec<PathBuf>) -> Self {
        let states = |names: Vec<PathBuf>, beside: &Path| {
            let folder = beside.with_file_name("");
            names.iter().map(|name| (name.clone(), state(&folder.join(name)))).collect()
        };
        let version = env!("CARGO_PKG_VERSION");
        Self {
            recipe: format!("{version} {:?} {:?}", job.input.file_name(), job.options),
            input: state(job.input),
            output: state(job.output),
            buffers: states(buffers, job.input),
            meshes: states(meshes, job.output),
        }
    }
}
