//! How far a hull stands out from a solid: the one-sided Hausdorff distance from its surface.
//!
//! A branch and bound over triangular patches of the hull's surface. The distance at a point of a
//! patch is a lower bound on the answer. The distance from its corners to any one triangle of the
//! solid is an upper bound for the patch. The most promising patch is split next.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use arrayvec::ArrayVec;
use bolt_core::internal::{VectorF64, gather};
use bolt_import::internal::{area_vector, closest_on_triangle, edges_of};

use crate::geometry::{ClipPlane, Shell, vertices_of};
use crate::solid::Solid;

/// A distance of up to this share of the diagonal is rounding.
pub(crate) const ROUNDING: f64 = 1e-6;

/// No point of a triangle is further from its nearest corner than this share of its longest edge.
const CORNER_DISTANCE: f64 = 0.578;

/// A patch is expected to reach this share of the way from a nearby distance to its upper bound.
/// Going by the bound alone would spend most steps on large faces that lie on or in the solid.
const OPTIMISM: f64 = 0.3;

/// Within the solid it is less likely still, by this share of its bound.
const INSIDE_DISCOUNT: f64 = 0.2;

/// A patch that lies along a triangle is cut at its edge, unless it is this many times as long.
const MAX_LENGTH_RATIO: f64 = 4.0;

/// It lies along the triangle if it is no further from it than this share of its own upper bound.
const MAX_HOVER: f64 = 0.25;

/// One step in so many goes to a triangle that is taken by its number, not its size. Otherwise a short
/// search can spend them all on large cut faces, and miss the small ones that bridge a groove.
const STEPS_PER_SCOUT: usize = 6;
const MIN_SCOUT_STRIDE: usize = 7;

/// A point of a hull's surface, and how far it stands out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Gap {
    pub(crate) distance: f64,
    pub(crate) point: VectorF64,
    /// The nearest point of the solid.
    pub(crate) nearest: VectorF64,
}

impl Gap {
    /// The wider, or of equals the first.
    pub(crate) fn max(self, other: Self) -> Self {
        if other.distance > self.distance { other } else { self }
    }
}

/// A search for the point of a hull's surface that is furthest from a solid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Deviation<'a> {
    pub(crate) solid: &'a Solid,
    /// The most points to try.
    pub(crate) steps: usize,
    /// It ends when the distance is known to within this factor,
    pub(crate) precision: f64,
    /// or to be no more than this,
    pub(crate) floor: f64,
    /// or to be more than this.
    pub(crate) ceiling: f64,
    /// Whether the hull's vertices are known to lie in the solid, which spares measuring them.
    pub(crate) is_inscribed: bool,
    /// Whether the distance is to the model as it was given, in which a lid is a hole.
    pub(crate) ignores_lids: bool,
}

/// A part of a hull's surface, and the most that any of its points can stand out.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Patch {
    corners: [VectorF64; 3],
    bound: f64,
    promise: f64,
}

impl Patch {
    /// `nearby` is how far a point in or beside it stands out.
    fn new(corners: [VectorF64; 3], bound: f64, nearby: f64) -> Self {
        Self { corners, bound, promise: nearby + OPTIMISM * (bound - nearby) }
    }
}

impl Eq for Patch {}

impl Ord for Patch {
    fn cmp(&self, other: &Self) -> Ordering {
        self.promise.total_cmp(&other.promise)
    }
}

impl PartialOrd for Patch {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// What one point tells about those around it.
struct Sample {
    gap: Gap,
    triangle: [VectorF64; 3],
    /// If the point is known to be inside, the radius of a ball about it that is too.
    depth: Option<f64>,
}

impl<'a> Deviation<'a> {
    /// A search that is good enough to report.
    pub(crate) fn thorough(solid: &'a Solid) -> Self {
        Self {
            solid,
            steps: 6000,
            precision: 1.02,
            floor: ROUNDING,
            ceiling: f64::INFINITY,
            is_inscribed: false,
            ignores_lids: false,
        }
    }

    /// The widest gap that is found. The hull is in the solid's frame.
    pub(crate) fn of<'h>(&self, hull: impl Into<Shell<'h>>) -> Gap {
        let hull = hull.into();
        let vertices: Vec<VectorF64> = vertices_of(hull).collect();
        let mut worst = Gap { distance: 0.0, point: vertices[0], nearest: vertices[0] };
        let mut heights = vec![0.0; vertices.len()];
        if !self.is_inscribed {
            for (height, &vertex) in heights.iter_mut().zip(&vertices) {
                *height = self.sample(vertex, &mut worst).gap.distance;
            }
        }
        // A hull that is a segment has no triangles.
        let segment = (vertices.len() == 2).then_some([0, 1, 1]);
        let stride = (STEPS_PER_SCOUT * hull.triangles.len() / self.steps).max(MIN_SCOUT_STRIDE);
        let triangles = hull.triangles.iter().copied().chain(segment).enumerate();
        let patches = triangles.map(|(index, triangle)| {
            let corners = gather(&vertices, triangle);
            let height = gather(&heights, triangle).into_iter().fold(0.0, f64::max);
            let patch = Patch::new(corners, height + CORNER_DISTANCE * length_of(corners), 0.0);
            let is_scout = (index + 1) % stride == 0;
            Patch { promise: if is_scout { f64::INFINITY } else { patch.promise }, ..patch }
        });
        let mut patches: BinaryHeap<Patch> = patches.filter(|it| it.bound > self.floor).collect();
        let mut steps = 0;
        while steps < self.steps
            && worst.distance <= self.ceiling
            && let Some(patch) = patches.pop()
        {
            if patch.bound > self.enough(&worst) {
                self.refine(patch, &mut worst, &mut patches);
                steps += 1;
            }
        }
        worst
    }

    /// The bound at which a patch is of no more interest.
    fn enough(&self, worst: &Gap) -> f64 {
        self.floor.max(self.precision * worst.distance)
    }

    fn refine(&self, patch: Patch, worst: &mut Gap, patches: &mut BinaryHeap<Patch>) {
        let corners @ [a, b, c] = longest_edge_first(patch.corners);
        // A hull bridges a hollow with long triangles, which stand out most halfway along.
        let sample = self.sample((a + b) * 0.42 + c * 0.16, worst);
        let distances = corners.map(|corner| sample.distance_of(corner));
        // The distance to one triangle is convex, so it is greatest at a corner.
        let bound_of = |part: [VectorF64; 3]| {
            let known = |point| corners.iter().position(|&corner| corner == point);
            let distance =
                |at| known(at).map_or_else(|| sample.distance_of(at), |it| distances[it]);
            let to_triangle = part.map(distance).into_iter().fold(0.0, f64::max);
            self.bound_inside(&sample, part).min(to_triangle).min(patch.bound)
        };
        let (bound, enough) = (bound_of(corners), self.enough(worst));
        if bound <= enough {
            return;
        }
        let is_along = sample.gap.distance < MAX_HOVER * bound
            && (b - a).norm() < MAX_LENGTH_RATIO * length_of(sample.triangle);
        let parts = is_along.then(|| cut_at_edge(corners, sample.triangle)).flatten();
        let halves = || [[a, (a + b) / 2.0, c], [(a + b) / 2.0, b, c]].into_iter().collect();
        let nearby =
            if sample.depth.is_some() { -INSIDE_DISCOUNT * bound } else { sample.gap.distance };
        for part in parts.unwrap_or_else(halves) {
            let bound = bound_of(part);
            patches.extend((bound > enough).then(|| Patch::new(part, bound, nearby)));
        }
    }

    fn sample(&self, point: VectorF64, worst: &mut Gap) -> Sample {
        let solid = self.solid;
        // A point this near the surface is no candidate, so any triangle that near will do.
        let near = ROUNDING.max(self.floor.max(worst.distance) / 2.0);
        let any = solid.surface.nearest_among(point, near, |_| true).unwrap_or((0, point));
        let is_lid = |index: usize| self.ignores_lids && solid.invented.contains(&index);
        let given = || solid.surface.nearest_among(point, near, |index| !is_lid(index));
        let (index, nearest) = is_lid(any.0).then(given).flatten().unwrap_or(any);
        let gap = Gap { distance: (nearest - point).norm(), point, nearest };
        let mut sample = Sample { gap, triangle: solid.triangles()[index], depth: None };
        if gap.distance > near {
            // Only the very nearest lid tells how deep the point is.
            let exact = is_lid(any.0).then(|| solid.surface.nearest_among(point, 0.0, |_| true));
            let any = exact.flatten().unwrap_or(any);
            let depth = (any.1 - point).norm();
            // A point on a lid is inside only if another body lies over that.
            let normal = area_vector(solid.triangles()[any.0]).try_normalize(0.0);
            let lift = normal.filter(|_| depth <= ROUNDING).unwrap_or_default() * 2.0 * ROUNDING;
            sample.depth = solid.contains(point + lift).then_some(depth);
            if sample.depth.is_none() {
                *worst = worst.max(gap);
            }
        }
        sample
    }

    /// The most that any point of a triangle can stand out, going by the ball around the sample.
    fn bound_inside(&self, sample: &Sample, corners: [VectorF64; 3]) -> f64 {
        let Some(depth) = sample.depth else { return f64::INFINITY };
        let distances = corners.map(|corner| (corner - sample.gap.point).norm_squared());
        let past = distances.into_iter().fold(0.0, f64::max).sqrt() - depth;
        // The distance leaps up as a point comes out through a lid.
        if past > 0.0 && self.ignores_lids { f64::INFINITY } else { past }
    }
}

impl Sample {
    fn distance_of(&self, point: VectorF64) -> f64 {
        (closest_on_triangle(self.triangle, point) - point).norm()
    }
}

fn longest_edge_first([a, b, c]: [VectorF64; 3]) -> [VectorF64; 3] {
    let length = |[from, to, _]: &[VectorF64; 3]| (to - from).norm_squared();
    [[b, c, a], [c, a, b]]
        .into_iter()
        .fold([a, b, c], |best, next| if length(&next) > length(&best) { next } else { best })
}

fn length_of(corners: [VectorF64; 3]) -> f64 {
    let [from, to, _] = longest_edge_first(corners);
    (to - from).norm()
}

/// The patch, cut at the edge of the triangle that it overhangs most. Halving it would take many
/// steps to show that a face lies on a surface of long triangles.
fn cut_at_edge(
    patch: [VectorF64; 3],
    triangle: [VectorF64; 3],
) -> Option<ArrayVec<[VectorF64; 3], 3>> {
    let normal = area_vector(triangle);
    let walls = edges_of(&triangle)
        .filter_map(|[from, to]| ClipPlane::through(from, (to - from).cross(&normal)))
        .filter(|wall| wall.occupied_sides(patch, ROUNDING) == [true; 2]);
    let overhang = |wall: &ClipPlane| {
        patch.map(|corner| wall.signed_distance(corner)).into_iter().fold(0.0, f64::max)
    };
    let wall = walls.max_by(|a, b| overhang(a).total_cmp(&overhang(b)))?;
    let [mut back, mut front] = [(); 2].map(|()| ArrayVec::<VectorF64, 4>::new());
    wall.split_polygon(&patch, ROUNDING, [&mut back, &mut front]);
    let fans = [&back, &front]
        .into_iter()
        .flat_map(|corners| corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]]));
    Some(fans.collect())
}
