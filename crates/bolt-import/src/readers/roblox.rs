//! The parts of a Roblox or hull file as triangles.

use bolt_core::internal::scale_between;
use bolt_core::{HullData, PartGeometry, Point, Polytope, Pose, Vector, tessellate};
use bolt_hulls::{Error, ErrorKind, HullFile};

use crate::file_error::{Result, check_limit, malformed};
use crate::options::ImportOptions;
use crate::parse::soup::Soup;

/// How far a ball's or a cylinder's triangles may fall short, relative to its diagonal.
const ROUNDNESS: f32 = 1e-3;

pub fn read<'a>(file: &HullFile, options: &'a ImportOptions) -> Result<Soup<'a>> {
    let mut soup = Soup::new(options.limits());
    if let Some(name) = options.part() {
        let numbered = name.parse().ok().and_then(|number: usize| file.parts().get(number));
        let part = numbered.map_or_else(|| file.find(name), Ok)?;
        add_hulls(&mut soup, part.hulls()?, part.size(), &Pose::identity())?;
        return Ok(soup);
    }
    check_parts(file)?;
    check_size(file, &soup)?;
    for record in file.records() {
        match record.geometry() {
            PartGeometry::Hulls { data, size } => {
                add_hulls(&mut soup, data, Some(*size), record.pose())?;
            }
            PartGeometry::Convex(shape) => {
                add(&mut soup, &tessellate(shape, ROUNDNESS)?, record.pose())?;
            }
            _ => return Err(malformed(format!("part {:?} has an unknown shape", record.path()))),
        }
    }
    if file.records().is_empty() {
        match file.parts() {
            [only] => add_hulls(&mut soup, only.hulls()?, only.size(), &Pose::identity())?,
            parts if parts.iter().any(|part| part.hulls().is_ok()) => {
                let count = parts.len();
                return Err(malformed(format!(
                    "its {count} meshes stand nowhere; choose one part"
                )));
            }
            _ => return Err(malformed("it has no part with a shape")),
        }
    }
    Ok(soup)
}

pub fn check_parts(file: &HullFile) -> Result<()> {
    left_out(file)
        .find(|&reason| !is_shapeless(reason))
        .map_or(Ok(()), |damage| Err(damage.clone().into()))
}

pub fn note(file: &HullFile, options: &ImportOptions) -> Option<String> {
    let count = left_out(file).count();
    (count > 0 && options.part().is_none())
        .then(|| format!("parts that have no collision data, and were left out: {count}"))
}

/// The reason for each part of the world that has no record.
fn left_out(file: &HullFile) -> impl Iterator<Item = &Error> {
    let reasons = file.skipped().iter().map(|skipped| &skipped.reason);
    reasons.filter(|reason| !matches!(reason.kind(), ErrorKind::NotInWorld))
}

fn is_shapeless(reason: &Error) -> bool {
    reason.kind().is_missing_data() || matches!(reason.kind(), ErrorKind::UnsupportedClass { .. })
}

/// Parts share their hulls, so that a small file can hold more than there is time to build.
fn check_size(file: &HullFile, soup: &Soup) -> Result<()> {
    let (mut hulls, mut vertices) = (0, 0);
    for record in file.records() {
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
    let first = soup.vertex_count() as u32;
    for vertex in hull.vertices() {
        soup.add_vertex((pose * vertex).cast().into())?;
    }
    hull.triangles().iter().try_for_each(|corners| soup.add_face(&corners.map(|it| first + it)))
}
