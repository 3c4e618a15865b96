//! Turns a welded model into consistently wound bodies, with their small holes closed.

use bolt_core::Aabb;
use bolt_core::internal::{Wide, gather};

use crate::geometry::{Surface, area, area_vector, cone_volume, narrow};
use crate::model::{Groups, by_edge, sorted_sides};

/// A body whose open holes are over this share of its area is a sheet, such as a bowl of no thickness.
/// A cup as tall as it is wide has 0.2.
const MAX_HOLE_SHARE: f64 = 0.15;

/// A surface covers a hole from up to this many of the hole's widths away.
const COVER_REACH: f64 = 0.5;

/// A cover may also lie behind the hole by this share of that reach, as a flush one does.
const FLUSH: f64 = 0.02;

/// Triangles that vertices connect.
#[derive(Clone, Debug, Default)]
struct Body {
    triangles: Vec<[u32; 3]>,
    /// Fans that close its holes.
    lids: Vec<[u32; 3]>,
}

/// A model's triangles, in an order that does not depend on how they were given.
#[derive(Clone, Debug, Default)]
pub(super) struct Repaired {
    /// Closed surfaces that face outwards.
    pub(super) closed: Vec<[u32; 3]>,
    /// Surfaces that enclose nothing.
    pub(super) sheets: Vec<[u32; 3]>,
}

/// Repairs the triangles. The centers of closed holes are appended to `vertices`.
pub(super) fn repair(vertices: &mut Vec<Wide>, mut triangles: Vec<[u32; 3]>) -> Repaired {
    wind_consistently(vertices, &mut triangles);
    let mut bodies = bodies(vertices, &triangles);
    face_outwards(vertices, &mut bodies);
    let mut repaired = Repaired::default();
    for (Body { triangles, lids }, exposed) in bodies.iter().zip(exposed_areas(vertices, &bodies)) {
        if exposed <= MAX_HOLE_SHARE * total(vertices, triangles, area) {
            repaired.closed.extend(triangles.iter().chain(lids));
        } else {
            repaired.sheets.extend(triangles);
        }
    }
    for triangles in [&mut repaired.closed, &mut repaired.sheets] {
        for triangle @ &mut [a, b, c] in triangles.iter_mut() {
            *triangle = [a, b, c].min([b, c, a]).min([c, a, b]);
        }
        triangles.sort_unstable();
    }
    repaired
}

fn total(vertices: &[Wide], triangles: &[[u32; 3]], measure: fn([Wide; 3]) -> f64) -> f64 {
    triangles.iter().map(|&corners| measure(gather(vertices, corners))).sum()
}

/// Winds each patch of triangles as most of its area is wound.
fn wind_consistently(vertices: &[Wide], triangles: &mut [[u32; 3]]) {
    // Member 2t is triangle t as it is, and 2t + 1 its reverse. A group is a patch, wound one way.
    let mut windings = Groups::new(2 * triangles.len());
    for edge in by_edge(&sorted_sides(triangles)) {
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
        if reversed > kept {
            corners.reverse();
        }
    }
}

fn bodies(vertices: &mut Vec<Wide>, triangles: &[[u32; 3]]) -> Vec<Body> {
    let mut groups = Groups::of_vertices(vertices.len(), triangles);
    let mut bodies = vec![Body::default(); vertices.len()];
    for &corners in triangles {
        bodies[groups.root(corners[0]) as usize].triangles.push(corners);
    }
    for corners in lids(vertices, triangles) {
        bodies[groups.root(corners[0]) as usize].lids.push(corners);
    }
    bodies.retain(|body| !body.triangles.is_empty());
    bodies
}

/// A fan about the center of each hole, after which every edge is run as often each way.
fn lids(vertices: &mut Vec<Wide>, triangles: &[[u32; 3]]) -> Vec<[u32; 3]> {
    let mut holes = Groups::new(vertices.len());
    let mut rim = Vec::new();
    for sides in by_edge(&sorted_sides(triangles)) {
        let [low, high] = sides[0].edge;
        let reversed = sides.iter().filter(|side| side.is_reversed).count();
        let forward = sides.len() - reversed;
        if forward != reversed {
            holes.join(low, high);
            let missing = if forward > reversed { [high, low] } else { [low, high] };
            rim.extend(std::iter::repeat_n(missing, forward.abs_diff(reversed)));
        }
    }
    let mut rim: Vec<_> = rim.into_iter().map(|edge| (holes.root(edge[0]), edge)).collect();
    rim.sort_unstable();
    let mut lids = Vec::new();
    for hole in rim.chunk_by(|a, b| a.0 == b.0) {
        let sum: Wide = hole.iter().map(|(_, [from, _])| vertices[*from as usize]).sum();
        lids.extend(hole.iter().map(|&(_, [from, to])| [from, to, vertices.len() as u32]));
        vertices.push(sum / hole.len() as f64);
    }
    lids
}

/// Reverses the bodies that are inside out, but for those that are cavities in another.
fn face_outwards(vertices: &[Wide], bodies: &mut [Body]) {
    let measure = |Body { triangles, lids }: &Body| {
        let corners =
            triangles.as_flattened().iter().map(|&index| narrow(vertices[index as usize]));
        let volume = total(vertices, triangles, cone_volume) + total(vertices, lids, cone_volume);
        (volume, Aabb::from_points(corners))
    };
    let measures: Vec<(f64, Aabb)> = bodies.iter().map(measure).collect();
    let sign = measures.iter().map(|(volume, _)| volume).sum::<f64>().signum();
    for (body, (volume, bounds)) in bodies.iter_mut().zip(&measures) {
        let surrounds =
            |(outer, around): &(f64, Aabb)| outer * sign > volume.abs() && around.contains(bounds);
        let is_cavity = volume * sign < 0.0 && measures.iter().any(surrounds);
        if (*volume < 0.0) != is_cavity {
            body.triangles.iter_mut().chain(&mut body.lids).for_each(|corners| corners.reverse());
        }
    }
}

/// The area of each body's lids that nothing covers. A hole that another part hides is no opening.
fn exposed_areas(vertices: &[Wide], bodies: &[Body]) -> Vec<f64> {
    if bodies.iter().all(|body| body.lids.is_empty()) {
        return vec![0.0; bodies.len()];
    }
    let all = bodies.iter().flat_map(|body| body.triangles.iter().chain(&body.lids));
    let surface = Surface::new(all.map(|&corners| gather(vertices, corners)).collect());
    let mut end = 0;
    let exposed_area = |Body { triangles, lids }: &Body| {
        end += triangles.len() + lids.len();
        let own_lids = end - lids.len()..end;
        let reach = total(vertices, lids, area).sqrt() * COVER_REACH;
        let is_exposed = |&corners @ [a, b, c]: &[Wide; 3]| {
            let way = area_vector(corners).try_normalize(0.0).unwrap_or_default() * reach;
            // Off center, so as to miss the edges of a cover with the same symmetry.
            let start = a * 0.31 + b * 0.37 + c * 0.32;
            let mut is_covered = false;
            surface.for_each_crossing([start - way * FLUSH, start + way], |crossing| {
                is_covered |= !own_lids.contains(&crossing.triangle);
            });
            !is_covered
        };
        surface.triangles()[own_lids.clone()].iter().copied().filter(is_exposed).map(area).sum()
    };
    bodies.iter().map(exposed_area).collect()
}
