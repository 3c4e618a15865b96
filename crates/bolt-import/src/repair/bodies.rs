//! Bodies: which are solid and which are sheets, and which are cavities in another.

use std::collections::BTreeMap;

use bolt_core::internal::{VectorF64, gather, to_f64};

use super::faces::{Face, half_edges_of};
use super::lids::lids;
use super::stitch::MAX_CRACK;
use super::{Guesses, Hole, Inside};
use crate::geometry::{Surface, WINDING_RAY, area, area_vector, cone_volume};
use crate::model::{DisjointSets, by_edge};

/// A body whose open holes are over this share of its area is a sheet, such as a bowl of no
/// thickness. A cup as tall as it is wide has 0.2.
const MAX_HOLE_SHARE: f64 = 0.15;

/// A body whose lids are over this share of its area is nearly flat: a sheet, whatever covers it.
const MAX_LID_SHARE: f64 = 0.8;

/// A surface covers a hole from up to this many of the hole's widths away.
const MAX_COVER_DISTANCE: f64 = 0.5;

/// A cover may also lie behind the hole by this share of that distance, as a flush one does.
const FLUSH: f64 = 0.02;

/// The faces that vertices and lids connect.
#[derive(Clone, Debug, Default)]
pub(super) struct Body {
    pub faces: Vec<Face>,
    pub lids: Vec<[u32; 3]>,
    holes: Vec<Hole>,
    /// The widest of the slits, which are too narrow to be holes.
    crack: f64,
}

/// The solid bodies, facing outwards, and the faces that bound no solid.
pub(super) fn classify(
    vertices: &[VectorF64],
    mut faces: Vec<Face>,
    inside: Inside,
    guesses: &mut Guesses,
) -> (Vec<Body>, Vec<Face>) {
    let mut loose: Vec<Face> = faces.extract_if(.., |face| face.weight == 0).collect();
    guesses.sheets = usize::from(has_free_edge(&loose, &faces));
    let (mut solid, mut bodies) = (Vec::new(), bodies(vertices, faces));
    face_outwards(vertices, &mut bodies);
    let exposed_areas = exposed_areas(vertices, &bodies);
    for (body, exposed) in bodies.into_iter().zip(exposed_areas) {
        let own: f64 = body.faces.iter().map(|face| face.area(vertices)).sum();
        let is_sheet = exposed > MAX_HOLE_SHARE * own
            || total(vertices, body.lids.iter().copied(), area) > MAX_LID_SHARE * own;
        if is_sheet && inside == Inside::Auto {
            guesses.sheets += 1;
            loose.extend(body.faces);
        } else {
            guesses.holes.extend(&body.holes);
            guesses.crack = guesses.crack.max(body.crack);
            solid.push(body);
        }
    }
    (solid, loose)
}

/// Whether a wall ends in the open, as a fin does and one between two blocks does not. A
/// sliver that stitching has left is no wall.
fn has_free_edge(walls: &[Face], others: &[Face]) -> bool {
    !walls.is_empty()
        && by_edge(&half_edges_of(&[walls, others].concat()))
            .any(|halves| matches!(halves, [only] if walls.get(only.triangle as usize).is_some_and(|it| !it.is_moved)))
}

fn total(
    vertices: &[VectorF64],
    triangles: impl Iterator<Item = [u32; 3]>,
    measure: fn([VectorF64; 3]) -> f64,
) -> f64 {
    triangles.map(|corners| measure(gather(vertices, corners))).sum()
}

fn bodies(vertices: &[VectorF64], faces: Vec<Face>) -> Vec<Body> {
    let lids = lids(vertices, &faces);
    let covers = lids.iter().flat_map(|lid| lid.triangles.iter().copied());
    let triangles: Vec<_> = faces.iter().map(|face| face.corners).chain(covers).collect();
    let mut sets = DisjointSets::of_vertices(vertices.len(), &triangles);
    let mut bodies: BTreeMap<u32, Body> = BTreeMap::new();
    for face in faces {
        bodies.entry(sets.root(face.corners[0])).or_default().faces.push(face);
    }
    for lid in lids {
        let Some(&[corner, ..]) = lid.triangles.first() else { continue };
        let body = bodies.entry(sets.root(corner)).or_default();
        // This is a slit's width, and a round hole's radius.
        let gap = 2.0 * lid.area / lid.perimeter;
        if gap > MAX_CRACK / 2.0 {
            let (center, width) = (to_f64(lid.bounds.center()), lid.bounds.size().max().into());
            body.holes.push(Hole { center, width });
        } else {
            body.crack = body.crack.max(gap);
        }
        body.lids.extend(lid.triangles);
    }
    bodies.into_values().collect()
}

impl Body {
    fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.faces.iter().flat_map(Face::wound).chain(self.lids.iter().copied())
    }
}

/// The surface of all the bodies, and for each of its triangles the body.
fn surface_of(vertices: &[VectorF64], bodies: &[Body]) -> (Surface, Vec<u32>) {
    let all = (0..).zip(bodies).flat_map(|(index, body)| {
        body.triangles().map(move |corners| (gather(vertices, corners), index))
    });
    let (triangles, owners) = all.unzip();
    (Surface::new(triangles), owners)
}

/// A point that is off center, so as to miss the edges of another surface with the same symmetry.
fn point_on([a, b, c]: [VectorF64; 3]) -> VectorF64 {
    a * 0.31 + b * 0.37 + c * 0.32
}

/// Reverses the bodies that are inside out, but for those that are cavities in another.
fn face_outwards(vertices: &[VectorF64], bodies: &mut [Body]) {
    /// The points of a body that must all lie within others for it to be a cavity.
    const SAMPLES: usize = 32;
    let volumes: Vec<f64> =
        bodies.iter().map(|body| total(vertices, body.triangles(), cone_volume)).collect();
    let sign = volumes.iter().sum::<f64>().signum();
    let is_contrary = |body: usize| volumes[body] * sign < 0.0;
    let all = (0..bodies.len()).any(is_contrary).then(|| surface_of(vertices, bodies));
    for (index, body) in bodies.iter_mut().enumerate() {
        let is_enclosed = |face: &Face| {
            let (start, mut winding) = (point_on(gather(vertices, face.corners)), 0);
            if let Some((surface, owners)) = &all {
                surface.for_each_crossing([start, start + WINDING_RAY], |crossing| {
                    if !is_contrary(owners[crossing.triangle] as usize) {
                        winding += if crossing.is_exit { 1 } else { -1 };
                    }
                });
            }
            winding != 0
        };
        let mut samples = body.faces.iter().step_by(body.faces.len().div_ceil(SAMPLES).max(1));
        let is_cavity = is_contrary(index) && samples.all(is_enclosed);
        if (volumes[index] < 0.0) != is_cavity {
            body.faces.iter_mut().for_each(|face| face.weight = -face.weight);
            body.lids.iter_mut().for_each(|corners| corners.reverse());
        }
    }
}

/// The area of each body's lids that no other body covers. A hidden hole is no opening.
fn exposed_areas(vertices: &[VectorF64], bodies: &[Body]) -> Vec<f64> {
    let has_cover = bodies.len() > 1 && bodies.iter().any(|body| !body.holes.is_empty());
    let (surface, owners) = surface_of(vertices, if has_cover { bodies } else { &[] });
    let exposed_area = |(index, Body { lids, .. }): (u32, &Body)| {
        let distance = total(vertices, lids.iter().copied(), area).sqrt() * MAX_COVER_DISTANCE;
        let is_exposed = |&corners: &[u32; 3]| {
            let corners = gather(vertices, corners);
            let probe = area_vector(corners).try_normalize(0.0).unwrap_or_default() * distance;
            let (start, mut is_covered) = (point_on(corners), false);
            surface.for_each_crossing([start - probe * FLUSH, start + probe], |crossing| {
                is_covered |= owners[crossing.triangle] != index;
            });
            !is_covered
        };
        total(vertices, lids.iter().copied().filter(is_exposed), area)
    };
    (0..).zip(bodies).map(exposed_area).collect()
}
