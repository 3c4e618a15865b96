//! Cooking every model in a folder.

use std::collections::BTreeMap;
use std::fs;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use bolt_import::internal::{InFile, Result, foreign_format, invalid_request, io_failure};
use bolt_import::{FileError, InputFormat};
use rayon::prelude::*;
use walkdir::{DirEntry, WalkDir};

use super::job::Job;
use super::options::CookOptions;
use super::report::CookReport;
use super::stamp::{self, Stamp};
use crate::export::{Name, OutputFormat, distinct_names};
use crate::write::{ProtectedFiles, write_all};

/// The folder among the outputs that records what each was made from.
const STAMPS: &str = ".bolt";

/// The models in a folder and in those below it, each with a place in another folder.
///
/// ```no_run
/// use bolt::cook::{Batch, CookOptions, OutputFormat};
///
/// let batch = Batch::new("models", "cooked", OutputFormat::Urdf, &CookOptions::default())?;
/// for entry in batch.run(|_| {}) {
///     if let Err(error) = entry.result {
///         eprintln!("{error}");
///     }
/// }
/// # Ok::<(), bolt::cook::FileError>(())
/// ```
#[derive(Debug)]
pub struct Batch {
    folder: PathBuf,
    format: OutputFormat,
    options: CookOptions,
    tasks: Vec<Task>,
    passed_over: Vec<(PathBuf, &'static str)>,
    inputs: ProtectedFiles,
    is_forced: bool,
}

#[derive(Debug)]
struct Task {
    input: PathBuf,
    /// The output's path from the batch's folder, or why the input could not be listed.
    name: Result<PathBuf>,
    /// What the asset is called, if another model has its stem.
    asset: Option<String>,
}

/// What became of one model in a [`Batch`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct BatchEntry {
    /// The model.
    pub input: PathBuf,
    /// Its report, or `None` if its output was up to date.
    pub result: Result<Option<CookReport>, FileError>,
}

impl Batch {
    /// Lists the models by their extensions, in order of their paths. Hidden files are left out.
    ///
    /// `a/mug.obj` becomes `a/mug.urdf`, or `a/mug.obj.urdf` if another model would too. Assets
    /// of one stem are named by their paths: `mug/model.obj` is `mug_model`.
    ///
    /// # Errors
    /// If the options do not suit the format, the folders are one, or there is no model.
    pub fn new(
        input: impl AsRef<Path>,
        output: impl AsRef<Path>,
        format: OutputFormat,
        options: &CookOptions,
    ) -> Result<Self, FileError> {
        let (input, output) = (input.as_ref(), output.as_ref());
        options.check(format)?;
        let cooked = fs::canonicalize(output).ok();
        let is_output = |path: &Path| cooked.is_some() && fs::canonicalize(path).ok() == cooked;
        if is_output(input) || output.is_file() {
            let reason = "the outputs of a folder need another folder, of their own";
            return Err(invalid_request(reason).in_file(output));
        }
        if let Some(name) = options.name() {
            return Err(
                invalid_request(format!("the name {name:?} is for one model")).in_file(input)
            );
        }
        let mut passed_over = Vec::new();
        let mut tasks = list(input, is_output, &mut passed_over);
        if tasks.is_empty() {
            let others = passed_over.first().map(|(path, format)| {
                let (count, path) = (passed_over.len(), path.display());
                format!(
                    " that a folder is cooked from; {count} passed over, such as {path} ({format})"
                )
            });
            let reason = format!("there is no model in it{}", others.unwrap_or_default());
            return Err(invalid_request(reason).in_file(input));
        }
        name_assets(&mut tasks);
        name_outputs(&mut tasks, format);
        let inputs = ProtectedFiles::new(tasks.iter().map(|task| &task.input));
        let (folder, options) = (output.into(), options.clone());
        Ok(Self { folder, format, options, tasks, passed_over, inputs, is_forced: false })
    }

    /// Only every `count`th model, from the one at `index`, so that machines can share a folder.
    ///
    /// # Errors
    /// Unless `index` is below `count`.
    pub fn shard(mut self, index: usize, count: usize) -> Result<Self, FileError> {
        if index >= count {
            return Err(invalid_request(format!(
                "there is no shard {index} of {count}; they count from 0"
            )));
        }
        self.tasks = self.tasks.into_iter().skip(index).step_by(count).collect();
        Ok(self)
    }

    /// The batch, set to cook even what is up to date.
    #[must_use]
    pub fn forced(self) -> Self {
        Self { is_forced: true, ..self }
    }

    /// The models, in the order of the entries that [`Batch::run`] returns.
    pub fn inputs(&self) -> impl ExactSizeIterator<Item = &Path> {
        self.tasks.iter().map(|task| task.input.as_path())
    }

    /// The models that it does not cook, each with its format: those that Bolt does not read, and
    /// robots, which [`cook_robot`](crate::cook_robot) takes one at a time.
    pub fn passed_over(&self) -> impl ExactSizeIterator<Item = (&Path, &str)> {
        self.passed_over.iter().map(|(path, format)| (path.as_path(), *format))
    }

    /// Cooks on rayon's current pool, goes on past failures, and calls `done` as each model ends.
    ///
    /// An output is up to date if Bolt's version and the options are as they were when a batch made
    /// it, and so are the length and the time of every file that was read or written.
    pub fn run(&self, done: impl Fn(&BatchEntry) + Sync) -> Vec<BatchEntry> {
        let entry = |task: &Task| BatchEntry { input: task.input.clone(), result: self.cook(task) };
        self.tasks.par_iter().with_max_len(1).map(entry).inspect(|entry| done(entry)).collect()
    }

    fn cook(&self, task: &Task) -> Result<Option<CookReport>> {
        let (input, name) = (&task.input, task.name.as_ref().map_err(Clone::clone)?);
        let (output, others) = (&self.folder.join(name), &self.inputs);
        let job = Job {
            input,
            output,
            format: self.format,
            options: &self.options_for(task, name),
            others,
        };
        let record = self.folder.join(STAMPS).join(name).with_added_extension("json");
        if !self.is_forced && Stamp::is_current(&record, &job) {
            return Ok(None);
        }
        let before = stamp::state(input);
        let report = job.run(|_| ControlFlow::Continue(()))?;
        // A stamp that cannot be spelled only means that the model is cooked again.
        let json = serde_json::to_vec(&Stamp::after(&job, &report, before)).unwrap_or_default();
        write_all(&[(record, json)])?;
        Ok(Some(report))
    }

    fn options_for(&self, task: &Task, output: &Path) -> CookOptions {
        let mut options = self.options.clone();
        if let Some(name) = &task.asset {
            options = options.with_name(name);
        }
        if let Some(base) = self.options.base_uri() {
            let folders = output.parent().into_iter().flatten().map(|it| it.to_string_lossy());
            let base = base.strip_suffix('/').unwrap_or(base);
            options =
                options.with_base_uri(folders.fold(format!("{base}/"), |uri, it| uri + &it + "/"));
        }
        options
    }
}

/// The models, each named by its own path from `folder`.
fn list(
    folder: &Path,
    is_output: impl Fn(&Path) -> bool,
    passed_over: &mut Vec<(PathBuf, &'static str)>,
) -> Vec<Task> {
    let is_wanted = |entry: &DirEntry| {
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_output(entry.path()))
    };
    let task = |entry: walkdir::Result<DirEntry>| match entry {
        Ok(entry) => {
            let path = entry.file_type().is_file().then_some(entry.path())?;
            let format = InputFormat::from_path(path);
            if format.is_none_or(|it| it == InputFormat::Urdf) {
                passed_over.push((path.into(), format.map(|_| "URDF").or(foreign_format(path))?));
                return None;
            }
            let name = Ok(entry.path().strip_prefix(folder).ok()?.into());
            Some(Task { input: entry.into_path(), name, asset: None })
        }
        Err(error) => {
            let input = PathBuf::from(error.path().unwrap_or(folder));
            // A link that leads back holds nothing new, and so gives no task.
            let name = Err(io_failure("read it", error.io_error()?).in_file(&*input));
            (input.is_dir() || input == folder || InputFormat::from_path(&input).is_some())
                .then_some(Task { input, name, asset: None })
        }
    };
    let walk = WalkDir::new(folder).follow_links(true).sort_by_file_name();
    walk.into_iter().filter_entry(is_wanted).filter_map(task).collect()
}

fn name_assets(tasks: &mut [Task]) {
    let names = distinct_names(&Vec::from_iter(tasks.iter().flat_map(|task| task.name.as_deref())));
    for (task, name) in tasks.iter_mut().filter(|task| task.name.is_ok()).zip(names) {
        task.asset = (name != Name::of(&task.input).text()).then_some(name);
    }
}

/// Replaces each name's extension, or adds to it where two would else be one, in either case.
fn name_outputs(tasks: &mut [Task], format: OutputFormat) {
    let key = |name: &Path| name.to_string_lossy().to_lowercase();
    let mut claims = BTreeMap::<_, usize>::new();
    for name in tasks.iter().flat_map(|task| &task.name) {
        for claim in [key(&name.with_extension("")), key(name)] {
            *claims.entry(claim).or_default() += 1;
        }
    }
    for name in tasks.iter_mut().flat_map(|task| &mut task.name) {
        if claims[&key(&name.with_extension(""))] == 1 {
            name.set_extension(format.extension());
        } else {
            name.add_extension(format.extension());
        }
    }
}
