//! The parts of a Roblox or hull file as triangles.

use bolt_core::internal::{scale_between, to_f64};
use bolt_core::{HullData, PartGeometry, PartRecord, Point, Polytope, Pose, Vector, tessellate};
use bolt_hulls::{Error, ErrorKind, HullFile, Skipped};

use super::ROUNDNESS;
use crate::file_error::{Result, check_limit, malformed};
use crate::options::ImportOptions;
use crate::parse::soup::Soup;

/// The file with the world that the options ask for.
pub fn select(file: HullFile, options: &ImportOptions) -> Result<HullFile> {
    let file = match options.subtree() {
        Some(name) => file.subtree(name)?,
        None => file,
    };
    Ok(if options.takes_boxes() { file.with_boxes() } else { file })
}

pub fn read(file: &HullFile, options: &ImportOptions, soup: &mut Soup) -> Result<()> {
    if let Some(name) = options.part() {
        let numbered = name.parse().ok().and_then(|number: usize| file.parts().get(number));
        let part = numbered.map_or_else(|| file.find(name), Ok)?;
        return add_hulls(soup, part.hulls()?, part.size(), &Pose::identity());
    }
    let records = modeled(file, options);
    let is_wanted = |it: &&Skipped| records.is_empty() || !is_terrain(it);
    check(left_out(file).filter(is_wanted))?;
    check_size(&records, soup)?;
    for record in &records {
        match record.geometry() {
            PartGeometry::Hulls { data, size } => {
                add_hulls(soup, data, Some(*size), record.pose())?;
            }
            PartGeometry::Convex(shape) => {
                add(soup, &tessellate(shape, ROUNDNESS)?, record.pose())?;
            }
            PartGeometry::Terrain(terrain) => {
                soup.check_room(0, terrain.triangle_count())?;
                let surface = terrain.surface();
                add_mesh(soup, &surface.vertices, &surface.triangles, record.pose())?;
            }
            _ => return Err(malformed(format!("part {:?} has an unknown shape", record.path()))),
        }
    }
    if records.is_empty() && !file.records().is_empty() {
        return Err(malformed("every part has CanCollide off, so none is solid"));
    }
    if records.is_empty() {
        match file.parts() {
            [only] => add_hulls(soup, only.hulls()?, only.size(), &Pose::identity())?,
            parts if parts.iter().any(|part| part.hulls().is_ok()) => {
                let count = parts.len();
                return Err(malformed(format!(
                    "its {count} meshes stand nowhere; choose one part"
                )));
            }
            _ => return Err(malformed("it has no part with a shape")),
        }
    }
    Ok(())
}

pub fn check_parts(file: &HullFile) -> Result<()> {
    check(left_out(file))
}

fn check<'a>(left_out: impl Iterator<Item = &'a Skipped>) -> Result<()> {
    let damage = left_out.map(|it| &it.reason).find(|&reason| !is_shapeless(reason));
    damage.map_or(Ok(()), |damage| Err(damage.clone().into()))
}

pub fn notes(file: &HullFile, options: &ImportOptions) -> Vec<String> {
    if options.part().is_some() {
        return Vec::new();
    }
    let mut notes = world_notes(file, options);
    let is_taken = modeled(file, options).iter().any(|record| !is_part(record));
    let has_terrain = file.terrain().is_some()
        || left_out(file).any(|it| is_terrain(it) && !is_shapeless(&it.reason));
    if has_terrain && !is_taken {
        notes.push("the terrain was left out; `--subtree Terrain` takes it alone".into());
    }
    notes
}

/// What the user should know of the records that the options take, terrain among them.
pub fn world_notes(file: &HullFile, options: &ImportOptions) -> Vec<String> {
    let shapeless = || left_out(file).filter(|it| is_shapeless(&it.reason));
    let mut notes = Vec::new();
    if let count @ 1.. = shapeless().filter(|it| !is_terrain(it)).count() {
        notes.push(format!("parts that have no collision data, and were left out: {count}"));
    }
    if let Some(old) = shapeless().find(|it| is_terrain(it)) {
        notes.push(format!("the terrain was left out: {}", old.reason.kind()));
    }
    let mut passable = file.records().iter().filter(|record| !record.can_collide());
    if let Some(first) = passable.next().filter(|_| !options.is_solid_only()) {
        let (path, others) = (first.path(), passable.count());
        let others = if others > 0 { format!(" and {others} more") } else { String::new() };
        notes.push(format!(
            "parts that have CanCollide off were taken as solid: {path:?}{others}; \
             `--solid-only` leaves them out"
        ));
    }
    notes
}

/// Terrain would dwarf the parts, and is no subject for convex hulls, so it counts only alone.
fn modeled<'a>(file: &'a HullFile, options: &ImportOptions) -> Vec<&'a PartRecord> {
    let taken = file.records().iter().filter(|it| it.can_collide() || !options.is_solid_only());
    let (parts, terrain): (Vec<_>, Vec<_>) = taken.partition(|record| is_part(record));
    if parts.is_empty() { terrain } else { parts }
}

fn is_part(record: &PartRecord) -> bool {
    !matches!(record.geometry(), PartGeometry::Terrain(_))
}

fn is_terrain(skipped: &Skipped) -> bool {
    skipped.properties.as_ref().is_some_and(|it| &*it.class == "Terrain")
}

/// Each part of the world that has no record.
fn left_out(file: &HullFile) -> impl Iterator<Item = &Skipped> {
    file.skipped().iter().filter(|it| !matches!(it.reason.kind(), ErrorKind::NotInWorld))
}

fn is_shapeless(reason: &Error) -> bool {
    reason.kind().is_missing_data() || matches!(reason.kind(), ErrorKind::UnsupportedClass { .. })
}

/// Parts share their hulls, so that a small file can hold more than there is time to build.
fn check_size(records: &[&PartRecord], soup: &Soup) -> Result<()> {
    let (mut hulls, mut vertices) = (0, 0);
    for record in records {
        if let PartGeometry::Hulls { data, .. } = record.geometry() {
            hulls += data.hulls().len();
            vertices += data.hulls().iter().map(|hull| hull.vertices().len()).sum::<usize>();
            check_limit("hulls", soup.limits.hulls(), hulls)?;
            soup.check_room(vertices, 0)?;
        }
    }
    Ok(())
}

/// The stored triangles need not be the hull's, so that it is built anew.
fn add_hulls(soup: &mut Soup, data: &HullData, size: Option<Vector>, pose: &Pose) -> Result<()> {
    let scale = scale_between(data.size(), size.unwrap_or(data.size()))?;
    for hull in data.hulls() {
        let scaled = hull.placed_vertices().map(|it| Point::from(it.coords.component_mul(&scale)));
        add(soup, &Polytope::new(&scaled.collect::<Vec<_>>())?, pose)?;
    }
    Ok(())
}

fn add(soup: &mut Soup, hull: &Polytope, pose: &Pose) -> Result<()> {
    add_mesh(soup, hull.vertices(), hull.triangles(), pose)
}

fn add_mesh(
    soup: &mut Soup,
    vertices: &[Point],
    triangles: &[[u32; 3]],
    pose: &Pose,
) -> Result<()> {
    soup.add_mesh(vertices.iter().map(|vertex| to_f64(pose * vertex)), triangles)
}
