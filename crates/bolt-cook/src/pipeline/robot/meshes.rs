//! Cooks each of a robot's meshes once, in parallel.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use bolt_import::internal::{InFile, Result};
use bolt_import::{Imported, LinkGeometry, Model, Robot};
use rayon::prelude::*;

use crate::collider::Cooked;
use crate::export::{Collider, OutputFormat};
use crate::pipeline::options::CookOptions;
use crate::pipeline::{job, prepare, report};

/// A file at one scale, the links that have it, and its collider.
pub struct Mesh<'a> {
    file: &'a Arc<Imported>,
    pub model: &'a Model,
    pub links: Vec<&'a str>,
    made: Made,
}

enum Made {
    Hulls(Cooked),
    Triangles(Model),
}

/// What tells one shared mesh from another.
pub fn key(file: &Arc<Imported>) -> *const Imported {
    Arc::as_ptr(file)
}

/// In the order of their first use.
pub fn cook<'a>(
    robot: &'a Robot,
    options: &CookOptions,
    format: OutputFormat,
    progress: impl Fn(f32) -> ControlFlow<()> + Sync,
) -> Result<Vec<Mesh<'a>>> {
    let (mut uses, mut numbers) = (Vec::<(_, Vec<&str>)>::new(), HashMap::new());
    for link in robot.links() {
        for part in &link.parts {
            let LinkGeometry::Mesh(file) = &part.geometry else { continue };
            let number = *numbers.entry(key(file)).or_insert(uses.len());
            if number == uses.len() {
                uses.push((file, Vec::new()));
            }
            let links = &mut uses[number].1;
            links.extend((links.last() != Some(&&*link.name)).then_some(&*link.name));
        }
    }
    let shares = Mutex::new(vec![0.0; uses.len()]);
    let report = |mesh: usize, share: f32| {
        let mut shares = shares.lock().unwrap_or_else(PoisonError::into_inner);
        shares[mesh] = share;
        progress(shares.iter().sum::<f32>() / shares.len() as f32)
    };
    let cook = |(number, (file, links)): (usize, (&'a Arc<Imported>, Vec<&'a str>))| {
        job::proceed(report(number, 0.0))?;
        let model = file.model()?;
        let made = make(model, options, format, |share| report(number, share))
            .map_err(|it| it.in_file(path_of(file)).in_link(links[0]))?;
        job::proceed(report(number, 1.0))?;
        Ok(Mesh { file, model, links, made })
    };
    // Collected first, so that the error is the same on any number of threads.
    let meshes: Vec<_> = uses.into_par_iter().enumerate().with_max_len(1).map(cook).collect();
    meshes.into_iter().collect()
}

fn make(
    model: &Model,
    options: &CookOptions,
    format: OutputFormat,
    progress: impl FnMut(f32) -> ControlFlow<()>,
) -> Result<Made> {
    match job::hulls(model, options, format, progress)? {
        Some(cooked) => Ok(Made::Hulls(cooked)),
        None => prepare::tidy(model).map(Made::Triangles),
    }
}

fn path_of(file: &Imported) -> &Path {
    &file.sources()[0]
}

impl Mesh<'_> {
    pub fn key(&self) -> *const Imported {
        key(self.file)
    }

    pub fn path(&self) -> &Path {
        path_of(self.file)
    }

    pub fn cooked(&self) -> Option<&Cooked> {
        if let Made::Hulls(cooked) = &self.made { Some(cooked) } else { None }
    }

    pub fn collider(&self) -> Collider<'_> {
        match &self.made {
            Made::Hulls(cooked) => Collider::Hulls(&cooked.hulls),
            Made::Triangles(model) => Collider::Triangles(model),
        }
    }

    /// What the user should know of its fit.
    pub fn notes(&self, options: &CookOptions) -> Vec<String> {
        let notes = report::notes(self.model, self.cooked(), options);
        notes.iter().map(|note| format!("link {:?}: {note}", self.links[0])).collect()
    }
}
