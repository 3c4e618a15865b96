//! Mesh repair: consistent winding, hole filling and outward orientation.
//!
//! The method is Bolt's own, and adds triangles but never moves one:
//!
//! 1. Neighbors must run along their common edge in opposite directions. That fixes each patch's
//!    winding but for one choice, which goes to the larger area.
//! 2. Boundary edges form holes. A fan about its center caps each.
//! 3. A body with a negative signed volume is turned, unless it is a cavity in another.
//! 4. A body whose exposed caps are a large share of its area is a sheet, and loses them.

use bolt_core::Aabb;
use bolt_core::internal::{VectorF64, gather};

use crate::geometry::{Surface, UnitFrame, area, area_vector, cone_volume, narrow};
use crate::model::{DisjointSets, Model, by_edge, sorted_half_edges};

/// A body whose open holes are over this share of its area is a sheet, such as a bowl of no
/// thickness. A cup as tall as it is wide has 0.2.
const MAX_HOLE_SHARE: f64 = 0.15;

/// A surface covers a hole from up to this many of the hole's widths away.
const MAX_COVER_DISTANCE: f64 = 0.5;

/// A cover may also lie behind the hole by this share of that distance, as a flush one does.
const FLUSH: f64 = 0.02;

/// A connected component: the triangles of one body.
#[derive(Clone, Debug, Default)]
struct Component {
    triangles: Vec<[u32; 3]>,
    /// Fans that close its holes.
    caps: Vec<[u32; 3]>,
}

/// A model with closed bodies that face outwards, and sheets that enclose nothing.
#[derive(Clone, Debug)]
pub struct Repaired {
    /// The welded positions, and then the centers of the holes.
    pub vertices: Vec<VectorF64>,
    /// In an order that does not depend on how they were given.
    pub triangles: Vec<[u32; 3]>,
    /// The triangles from here on belong to sheets.
    pub first_sheet: usize,
}

/// Repairs the model, and gives it in `frame`.
pub fn repair(model: &Model, frame: &UnitFrame) -> Repaired {
    let welded = model.loosely_welded();
    let mut vertices: Vec<_> = welded.positions().iter().map(|&point| frame.local(point)).collect();
    let mut triangles = welded.triangles().to_vec();
    wind_consistently(&vertices, &mut triangles);
    let mut bodies = bodies(&mut vertices, &triangles);
    face_outwards(&vertices, &mut bodies);

    // Keep a body's caps only if its holes are small.
    let (mut closed, mut sheets) = (Vec::<[u32; 3]>::new(), Vec::new());
    let exposed_areas = exposed_areas(&vertices, &bodies);
    for (Component { triangles, caps }, exposed) in bodies.iter().zip(exposed_areas) {
        if exposed <= MAX_HOLE_SHARE * total(&vertices, triangles, area) {
            closed.extend(triangles.iter().chain(caps));
        } else {
            sheets.extend(triangles);
        }
    }
    // Start each triangle at its lowest corner and sort them, so that the input's order is lost.
    for triangles in [&mut closed, &mut sheets] {
        for triangle @ &mut [a, b, c] in triangles.iter_mut() {
            *triangle = [a, b, c].min([b, c, a]).min([c, a, b]);
        }
        triangles.sort_unstable();
    }
    Repaired { vertices, first_sheet: closed.len(), triangles: [closed, sheets].concat() }
}

fn total(
    vertices: &[VectorF64],
    triangles: &[[u32; 3]],
    measure: fn([VectorF64; 3]) -> f64,
) -> f64 {
    triangles.iter().map(|&corners| measure(gather(vertices, corners))).sum()
}

/// Winds each patch of triangles as most of its area is wound.
fn wind_consistently(vertices: &[VectorF64], triangles: &mut [[u32; 3]]) {
    // Member 2t is triangle t as it is, and 2t + 1 its reverse. A set is a patch, wound one way.
    let mut windings = DisjointSets::new(2 * triangles.len());
    for edge in by_edge(&sorted_half_edges(triangles)) {
        if let [a, b] = edge {
            let agreeing = 2 * b.triangle + u32::from(a.is_reversed == b.is_reversed);
            windings.join(2 * a.triangle, agreeing);
            windings.join(2 * a.triangle + 1, agreeing ^ 1);
        }
    }
    let mut votes = vec![0.0; 2 * triangles.len()];
    for (index, &corners) in (0..).zip(&*triangles) {
        votes[windings.root(2 * index) as usize] += area(gather(vertices, corners));
    }
    for (index, corners) in (0..).zip(triangles) {
        let [kept, reversed] = [2 * index, 2 * index + 1].map(|member| {
            let root = windings.root(member);
            (votes[root as usize], root)
        });
        // Equal areas go to the higher root, so that a whole patch decides alike.
        if reversed > kept {
            corners.reverse();
        }
    }
}

fn bodies(vertices: &mut Vec<VectorF64>, triangles: &[[u32; 3]]) -> Vec<Component> {
    let mut sets = DisjointSets::of_vertices(vertices.len(), triangles);
    let mut bodies = vec![Component::default(); vertices.len()];
    for &corners in triangles {
        bodies[sets.root(corners[0]) as usize].triangles.push(corners);
    }
    for corners in caps(vertices, triangles) {
        bodies[sets.root(corners[0]) as usize].caps.push(corners);
    }
    bodies.retain(|body| !body.triangles.is_empty());
    bodies
}

/// A fan about the center of each hole, after which every edge is run as often each way.
fn caps(vertices: &mut Vec<VectorF64>, triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let mut holes = DisjointSets::new(vertices.len());
    let mut boundary = Vec::new();
    for half_edges in by_edge(&sorted_half_edges(triangles)) {
        let [low, high] = half_edges[0].edge;
        let reversed = half_edges.iter().filter(|half| half.is_reversed).count();
        let forward = half_edges.len() - reversed;
        if forward != reversed {
            holes.join(low, high);
            let missing = if forward > reversed { [high, low] } else { [low, high] };
            boundary.extend(std::iter::repeat_n(missing, forward.abs_diff(reversed)));
        }
    }
    // Boundary edges that share vertices are one hole.
    let mut boundary: Vec<_> =
        boundary.into_iter().map(|edge| (holes.root(edge[0]), edge)).collect();
    boundary.sort_unstable();
    let mut caps = Vec::new();
    for hole in boundary.chunk_by(|a, b| a.0 == b.0) {
        let sum: VectorF64 = hole.iter().map(|(_, [from, _])| vertices[*from as usize]).sum();
        caps.extend(hole.iter().map(|&(_, [from, to])| [from, to, vertices.len() as u32]));
        vertices.push(sum / hole.len() as f64);
    }
    caps
}

/// Reverses the bodies that are inside out, but for those that are cavities in another.
fn face_outwards(vertices: &[VectorF64], bodies: &mut [Component]) {
    let measure = |Component { triangles, caps }: &Component| {
        let corners =
            triangles.as_flattened().iter().map(|&index| narrow(vertices[index as usize]));
        let volume = total(vertices, triangles, cone_volume) + total(vertices, caps, cone_volume);
        (volume, Aabb::from_points(corners))
    };
    let measures: Vec<(f64, Aabb)> = bodies.iter().map(measure).collect();
    let sign = measures.iter().map(|(volume, _)| volume).sum::<f64>().signum();
    for (body, (volume, bounds)) in bodies.iter_mut().zip(&measures) {
        let surrounds =
            |(outer, around): &(f64, Aabb)| outer * sign > volume.abs() && around.contains(bounds);
        let is_cavity = volume * sign < 0.0 && measures.iter().any(surrounds);
        if (*volume < 0.0) != is_cavity {
            body.triangles.iter_mut().chain(&mut body.caps).for_each(|corners| corners.reverse());
        }
    }
}

/// The area of each body's caps that nothing covers. A hole that another part hides is no opening.
fn exposed_areas(vertices: &[VectorF64], bodies: &[Component]) -> Vec<f64> {
    if bodies.iter().all(|body| body.caps.is_empty()) {
        return vec![0.0; bodies.len()];
    }
    let all = bodies.iter().flat_map(|body| body.triangles.iter().chain(&body.caps));
    let surface = Surface::new(all.map(|&corners| gather(vertices, corners)).collect());
    let mut end = 0;
    let exposed_area = |Component { triangles, caps }: &Component| {
        end += triangles.len() + caps.len();
        let own_caps = end - caps.len()..end;
        let cover_distance = total(vertices, caps, area).sqrt() * MAX_COVER_DISTANCE;
        let is_exposed = |&corners @ [a, b, c]: &[VectorF64; 3]| {
            let probe =
                area_vector(corners).try_normalize(0.0).unwrap_or_default() * cover_distance;
            // Off center, so as to miss the edges of a cover with the same symmetry.
            let start = a * 0.31 + b * 0.37 + c * 0.32;
            let mut is_covered = false;
            surface.for_each_crossing([start - probe * FLUSH, start + probe], |crossing| {
                is_covered |= !own_caps.contains(&crossing.triangle);
            });
            !is_covered
        };
        surface.triangles()[own_caps.clone()].iter().copied().filter(is_exposed).map(area).sum()
    };
    bodies.iter().map(exposed_area).collect()
}
