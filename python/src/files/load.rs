//! Reading files.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use bolt::cook::{Axis, CookOptions, Imported, Link, Mode, import, link_shapes_with_progress};
use bolt::hulls::HullFile;
use bolt::world::World;
use bolt::{Hull, Point, Shape};
use pyo3::prelude::*;

use super::{Fields, fields, options};
use crate::arrays::export::{self, Mesh};
use crate::errors::{file_error, value_error};
use crate::keywords::Keywords;
use crate::watch::Watch;
use crate::world::PyWorld;
use crate::{Object, shapes, threads};

/// The layers of a place.
const BODIES: u32 = 1;
const RAYS: u32 = 2;

#[pyfunction]
pub fn load_model<'py>(path: PathBuf, options: &Fields<'py>) -> PyResult<Fields<'py>> {
    let py = options.py();
    let options = Keywords::read(Some(options), |it| options::reading(it, Axis::Y))?;
    let (notes, offset, model) = threads::run(py, &Watch::default(), move |_| {
        let file = import(path, &options).map_err(file_error)?;
        Ok((file.notes().to_vec(), file.offset(), file.into_model().map_err(file_error)?))
    })?;
    fields!(py,
        vertices: export::points(py, model.positions())?,
        faces: export::faces(py, model.triangles())?,
        offset: export::array(py, &[3], offset)?,
        notes: notes,
    )
}

#[pyfunction]
pub fn load_hulls<'py>(path: PathBuf, options: &Fields<'py>) -> PyResult<Vec<Mesh<'py>>> {
    let py = options.py();
    let (options, part) =
        Keywords::read(Some(options), |it| Ok((options::limits(it)?, it.get::<String>("part")?)))?;
    let hulls = threads::run(py, &Watch::default(), move |_| {
        let file = import(&path, &options).map_err(file_error)?;
        let parts = hull_file(&file, &path)?;
        let part = match (part, parts.parts()) {
            (Some(name), _) => parts.find(&name).map_err(file_error)?,
            (None, [only]) => only,
            (None, all) => {
                let (path, count) = (path.display(), all.len());
                return Err(value_error(format!(
                    "{path}: it has {count} parts, so name one with `part`"
                )));
            }
        };
        part.hulls().cloned().map_err(file_error)
    })?;
    export::hulls(py, &hulls)
}

#[pyfunction]
pub fn load_robot<'py>(
    path: PathBuf,
    options: &Fields<'py>,
    progress: &Object,
) -> PyResult<Fields<'py>> {
    let py = options.py();
    let options = Keywords::read(Some(options), |it| {
        let import = options::limits(it)?;
        let options = CookOptions::default().with_import(options::packages(it, import)?);
        let mode = it.choice("mode", &options::MODES[..3])?.unwrap_or(options.mode());
        Ok(options.with_mode(mode).with_hulls(options::hulls(it)?))
    })?;
    let (name, links, notes, parts) = threads::run(py, &Watch::new(Some(progress))?, move |job| {
        let file = import(&path, options.import()).map_err(file_error)?;
        let robot = file.robot().ok_or_else(|| wrong_kind(&file, &path, "a robot"))?;
        let mut parts = link_shapes_with_progress(robot, &options, |share| job.report(share))
            .map_err(file_error)?;
        if options.mode() == Mode::Hull {
            parts.iter_mut().try_for_each(|part| unwrap_hull(&mut part.shape))?;
        }
        Ok((robot.name().to_owned(), robot.links().to_vec(), file.notes().to_vec(), parts))
    })?;
    let shapes = parts.iter().map(|part| shapes::to_python(py, part.shape.clone()));
    let numbers: HashMap<_, _> = links.iter().enumerate().map(|(at, it)| (&it.name, at)).collect();
    let owners: Vec<_> = parts.iter().map(|part| numbers[&part.link]).collect();
    let zero_poses: Vec<_> =
        parts.iter().zip(&owners).map(|(part, &link)| links[link].zero_pose * part.pose).collect();
    let pairs = distant_pairs(&links, &owners);
    fields!(py,
        name: name,
        shapes: shapes.collect::<PyResult<Vec<_>>>()?,
        links: parts.iter().map(|part| &part.link).collect::<Vec<_>>(),
        offsets: export::poses(py, &parts.iter().map(|part| part.pose).collect::<Vec<_>>())?,
        zero_poses: export::poses(py, &zero_poses)?,
        pairs: export::array(py, &[pairs.len(), 2], pairs.iter().flatten().map(|&it| it as i64))?,
        notes: notes,
    )
}

/// The pairs of shapes that are neither on one link nor on neighbors, given the link of each. Links
/// without a shape do not count, so those on either side of one are neighbors.
fn distant_pairs(links: &[Link], owners: &[usize]) -> Vec<[usize; 2]> {
    let above = |link: usize| {
        std::iter::successors(links[link].parent, |&it| links[it].parent)
            .find(|&it| !links[it].parts.is_empty())
    };
    let are_distant = |[a, b]: [usize; 2]| a != b && above(a) != Some(b) && above(b) != Some(a);
    let all = (0..owners.len()).flat_map(|a| (a + 1..owners.len()).map(move |b| [a, b]));
    all.filter(|pair| are_distant(pair.map(|shape| owners[shape]))).collect()
}

/// Turns a composite of one hull into that hull, which queries answer sooner.
fn unwrap_hull(shape: &mut Shape) -> PyResult<()> {
    if let Shape::Composite(composite) = shape
        && let [child] = composite.children()
        && let bolt::Convex::Hull(hull) = child.shape()
    {
        let points: Vec<Point> = hull.vertices().map(|vertex| child.pose() * vertex).collect();
        *shape = Hull::new(&points).map_err(value_error)?.into();
    }
    Ok(())
}

#[pyfunction]
pub fn load_place<'py>(path: PathBuf, options: &Fields<'py>) -> PyResult<Fields<'py>> {
    let py = options.py();
    let options = Keywords::read(Some(options), |it| {
        let options = options::limits(it)?;
        // What cannot collide is on no layer of the bodies, so the notes must not call it solid.
        options::selection(it, options.with_solid_only(true))
    })?;
    let (world, paths, notes) = threads::run(py, &Watch::default(), move |_| {
        let file = import(&path, &options).map_err(file_error)?;
        let (records, mut world) = (hull_file(&file, &path)?.records(), World::new());
        // Its user data already numbers each collider, by its record.
        world.insert_place(records, BODIES, RAYS).map_err(value_error)?;
        let paths: Vec<_> = records.iter().map(|record| record.path().to_string()).collect();
        Ok((PyWorld::restore((world, records.len())), paths, file.record_notes()))
    })?;
    fields!(py, world: world, paths: paths, notes: notes)
}

fn hull_file<'a>(file: &'a Imported, path: &Path) -> PyResult<&'a HullFile> {
    file.hull_file().ok_or_else(|| wrong_kind(file, path, "a Roblox or .blth file"))
}

fn wrong_kind(file: &Imported, path: &Path, expected: &str) -> PyErr {
    value_error(format!("{}: it is {}, not {expected}", path.display(), file.format()))
}
