//! Manifold reduction: manifolds of nearly equal normal become one patch of at most four points.

use bolt_contact::internal::{Candidate, choose, is_corner_of, swapped};
use bolt_contact::{FeatureId, Manifold, ManifoldPoint};
use bolt_core::internal::{DVec, larger, smaller};
use bolt_core::{ChildId, Vector};

use super::request::Request;
use crate::internal_edges::Found;
use crate::midphase::PosedShape;
use crate::options::Options;
use crate::patch::{Patch, PatchPoint};
use crate::scratch::{Scratch, scratch};

/// The cosine from which normals are merged, that of 2.5°.
const NEARLY_EQUAL: f32 = 0.999;

/// A shape's own corners stand for a patch if they span this share of what any points could. They
/// stay put as it slides, where a seam's crossings come and go.
const NEARLY_AS_WIDE: f64 = 0.9;

/// A support that is narrower than this share of its length is a line, as under a log.
const SLENDER: f64 = 0.05;

/// A manifold is compared with this many of the latest patches, which keeps the cost linear.
const MAX_COMPARED: usize = 32;

const USUAL_POINTS: usize = 96;

/// The manifolds that make one patch.
#[derive(Clone, Copy)]
struct Cluster {
    /// That of its first manifold. All are compared with it, so that a chain of them cannot bend.
    first_normal: Vector,
    /// Those of its deepest manifold.
    normal: Vector,
    depth: f32,
    obstacle: u32,
    materials: [Option<u32>; 2],
    /// Lengths within this count as equal.
    close: f64,
}

pub(super) struct Merger<'m> {
    request: &'m Request<'m>,
    keeps_materials_apart: bool,
    clusters: Scratch<Cluster, 8>,
    /// Each with the place of its cluster, and its own.
    points: Scratch<([u32; 2], PatchPoint), USUAL_POINTS>,
}

impl<'m> Merger<'m> {
    #[inline(always)]
    pub fn new(request: &'m Request<'m>, options: &Options) -> Self {
        let (clusters, points) =
            (scratch!(Cluster, 8), scratch!(([u32; 2], PatchPoint), USUAL_POINTS));
        Self { request, keeps_materials_apart: options.keeps_materials_apart(), clusters, points }
    }

    pub fn add(&mut self, manifold: &Manifold, found: &Found) {
        let (scene, obstacle, normal, depth) =
            (&self.request.scene, found.id.obstacle, manifold.normal, manifold.depth());
        let material = |shape: &PosedShape, side: usize| {
            Some(shape.surface()?.attributes?[found.id.children[side] as usize])
        };
        let materials = match self.keeps_materials_apart {
            true => {
                [material(scene.body, 0), scene.with_obstacle(obstacle, |other| material(other, 1))]
            }
            false => [None; 2],
        };
        let is_alike = |it: &Cluster| {
            it.first_normal.dot(&normal) >= NEARLY_EQUAL
                && (it.obstacle, it.materials) == (obstacle, materials)
        };
        let count = self.clusters.len();
        let index = (count.saturating_sub(MAX_COMPARED)..count)
            .find(|&index| is_alike(&self.clusters[index]))
            .unwrap_or_else(|| {
                let close = found.thresholds.accuracy;
                self.clusters.push(Cluster {
                    first_normal: normal,
                    normal,
                    depth,
                    obstacle,
                    materials,
                    close,
                });
                count
            });
        let cluster = &mut self.clusters[index];
        if depth > cluster.depth {
            (cluster.normal, cluster.depth) = (normal, depth);
        }
        let (&Manifold { child_a, child_b, .. }, is_swapped) = (manifold, self.request.is_swapped);
        let spares =
            found.spares.iter().map(|&point| if is_swapped { swapped(point) } else { point });
        for ManifoldPoint { point_a, point_b, depth, id, .. } in
            manifold.points().iter().copied().chain(spares)
        {
            let point = PatchPoint { point_a, point_b, depth, id, child_a, child_b };
            self.points.push(([index as u32, self.points.len() as u32], point));
        }
    }

    /// Offers each patch, with its obstacle's place.
    pub fn finish(&mut self, visit: &mut dyn FnMut(usize, Patch)) {
        if self.clusters.len() > 1 {
            self.points.sort_unstable_by_key(|entry| entry.0);
        }
        for entries in self.points.chunk_by(|a, b| a.0[0] == b.0[0]) {
            let cluster = &self.clusters[entries[0].0[0] as usize];
            let mut patch = Patch { normal: cluster.normal, points: Default::default() };
            let side = self.smaller_side(cluster.obstacle);
            let mut keep = |index: usize| {
                let mut point = entries[index].1;
                point.id = lasting_id(&point, side);
                // Two parts can name different points alike, such as the lowest of a curved shape.
                while patch.points.iter().any(|other| other.id == point.id) {
                    point.id = FeatureId::from_bits(point.id.to_bits().wrapping_add(1));
                }
                patch.points.push(point);
            };
            match entries {
                [_] => keep(0),
                _ => reduce(entries, cluster, side, &mut keep),
            }
            visit(cluster.obstacle as usize, patch);
        }
    }

    /// Whether the caller's A (0) or B (1) is the shape that slides over the other's seams.
    fn smaller_side(&self, obstacle: u32) -> usize {
        let Request { scene, is_swapped, .. } = self.request;
        let is_body = scene.obstacle_count() > 1
            || scene.with_obstacle(obstacle, |other| {
                !other.is_bounded() || scene.body.bounding_radius() <= other.bounding_radius()
            });
        usize::from(is_body == *is_swapped)
    }
}

/// Offers the places of the points that stand for a cluster.
fn reduce(
    entries: &[([u32; 2], PatchPoint)],
    cluster: &Cluster,
    side: usize,
    keep: &mut dyn FnMut(usize),
) {
    let (origin, [x, y]) = (DVec::from(entries[0].1.point_b), DVec::from(cluster.normal).basis());
    let (mut corners, mut all) = (scratch!(Candidate, 32), scratch!(Candidate, USUAL_POINTS));
    let (mut least, mut least_corner) = (f64::INFINITY, f64::INFINITY);
    for (index, (_, point)) in (0..).zip(entries) {
        let (offset, separation) = (DVec::from(point.point_b) - origin, -point.depth as f64);
        let candidate = Candidate {
            on_b: DVec::new(offset.dot(x), offset.dot(y), 0.0),
            separation,
            id: FeatureId::from_bits(index),
        };
        all.push(candidate);
        least = smaller(separation, least);
        if is_corner_of(point.id, side) && !is_lowest(point) {
            corners.push(candidate);
            least_corner = smaller(separation, least_corner);
        }
    }
    // The lowest point of a curve lasts as a corner does, but is wanted only for its depth.
    let lowest =
        all.iter().zip(entries).find(|(it, entry)| it.separation == least && is_lowest(&entry.1));
    if let Some((&lowest, _)) = lowest.filter(|_| least + cluster.close < least_corner) {
        corners.push(lowest);
        least_corner = least;
    }
    // By id and once each, so that of equal corners the same ones win on whichever parts they lie.
    let id_of = |corner: &Candidate| lasting_id(&entries[corner.id.to_bits() as usize].1, side);
    corners.sort_unstable_by_key(|corner| (id_of(corner), corner.id));
    let has_others = corners.len() < all.len();
    let mut distinct = corners.len().min(1);
    for index in 1..corners.len() {
        if id_of(&corners[index]) != id_of(&corners[distinct - 1]) {
            (corners[distinct], distinct) = (corners[index], distinct + 1);
        } else if corners[index].separation < corners[distinct - 1].separation {
            corners[distinct - 1] = corners[index];
        }
    }
    let chosen = |points: &mut [Candidate], least: f64| {
        if points.is_empty() { 0 } else { choose(points, least, cluster.close) }
    };
    let corner_count = chosen(&mut corners[..distinct], least_corner);
    let count = if has_others { chosen(&mut all, least) } else { 0 };
    let ([length, area], [full_length, full_area]) =
        (width(&corners[..corner_count]), width(&all[..count]));
    let are_enough = least_corner <= least + cluster.close
        && length >= NEARLY_AS_WIDE * full_length
        && area + SLENDER * length * length >= NEARLY_AS_WIDE * full_area;
    let kept = if are_enough { &corners[..corner_count] } else { &all[..count] };
    kept.iter().for_each(|point| keep(point.id.to_bits() as usize));
}

/// Whether a point lies on no edge of either shape.
fn is_lowest(point: &PatchPoint) -> bool {
    is_corner_of(point.id, 0) && is_corner_of(point.id, 1)
}

/// The length and twice the area that chosen points span. The first two are far apart.
fn width(points: &[Candidate]) -> [f64; 2] {
    let [first, second, others @ ..] = points else { return [0.0; 2] };
    let base = second.on_b - first.on_b;
    let heights = others.iter().map(|point| base.perp_dot(point.on_b - first.on_b));
    let (low, high) = heights
        .fold((0.0, 0.0), |(low, high), height| (smaller(height, low), larger(height, high)));
    [base.length(), high - low]
}

/// An id that tells a point from those on other children, but leaves out the child that a corner of
/// the shape on `side` happens to be over.
fn lasting_id(point: &PatchPoint, side: usize) -> FeatureId {
    let mut children = [point.child_a, point.child_b];
    if is_corner_of(point.id, side) {
        children[1 - side] = None;
    }
    let [a, b] = children.map(|child| child.map_or(0, |child: ChildId| child.index() as u64 + 1));
    // An odd factor sends different children to different numbers, far from any feature's own.
    FeatureId::from_bits(point.id.to_bits() ^ (a << 32 | b).wrapping_mul(0x9E37_79B9_7F4A_7C15))
}
