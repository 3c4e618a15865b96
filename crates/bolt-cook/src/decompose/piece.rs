//! A part of the solid that is to become one hull.

use std::sync::{Arc, OnceLock};

use bolt_core::{Aabb, Point};

use super::depth::{Probe, probes};
use super::fragment::Fragment;
use super::sketch::Sketch;
use super::wireframe::Wireframe;
use crate::fit::{Demands, Fitted, prune};
use crate::geometry::{ClipPlane, Sides, hull_around, vertices_of};
use crate::solid::Solid;

/// Some fragments, and their hull.
#[derive(Debug)]
pub(super) struct Piece {
    pub(super) fragments: Vec<Arc<Fragment>>,
    /// A little inside the exact hull.
    pub(super) hull: Sketch,
    pub(super) bounds: Aabb,
    fitted: OnceLock<Fitted>,
    probes: OnceLock<Vec<Probe>>,
}

impl Piece {
    pub(super) fn whole(solid: &Solid) -> Self {
        Self::of(vec![Arc::new(Fragment::whole(solid))])
    }

    fn of(fragments: Vec<Arc<Fragment>>) -> Self {
        let points: Vec<Point> = fragments.iter().flat_map(|it| &it.extremes).copied().collect();
        Self::new(fragments, &points)
    }

    fn new(fragments: Vec<Arc<Fragment>>, points: &[Point]) -> Self {
        let hull = Sketch::new(points);
        let bounds = Aabb::from_points(hull.vertices.iter().copied());
        Self { fragments, hull, bounds, fitted: OnceLock::new(), probes: OnceLock::new() }
    }

    /// The hull that is written: it covers the piece, however dense that is, and meets the demands.
    pub(super) fn fitted(&self, solid: &Solid, demands: Demands) -> &Fitted {
        self.fitted.get_or_init(|| {
            let points = self.fragments.iter().flat_map(|fragment| fragment.points(solid));
            Fitted::new(&prune(hull_around(points)), &solid.frame, demands)
        })
    }

    pub(super) fn probes(&self, solid: &Solid) -> &[Probe] {
        self.probes.get_or_init(|| probes(self.fragments.iter().map(Arc::as_ref), solid))
    }

    pub(super) fn cost(&self) -> f64 {
        self.hull.cost
    }

    pub(super) fn diagonal(&self) -> f64 {
        self.bounds.size().norm().into()
    }

    pub(super) fn wireframe(&self, max_points: usize) -> Wireframe {
        let parts: Vec<_> = self.fragments.iter().map(|fragment| &fragment.wireframe).collect();
        Wireframe::coarse(&parts, &self.bounds, max_points)
    }

    pub(super) fn joined(&self, other: &Self) -> Self {
        Self::new([&self.fragments[..], &other.fragments].concat(), &self.vertices_with(other))
    }

    /// How much more one hull around both would cost than the two do.
    pub(super) fn cost_of_joining(&self, other: &Self) -> f64 {
        Sketch::new(&self.vertices_with(other)).cost - self.cost() - other.cost()
    }

    fn vertices_with(&self, other: &Self) -> Vec<Point> {
        [&self.hull.vertices[..], &other.hull.vertices].concat()
    }

    /// The two sides of the plane, if each holds anything.
    pub(super) fn split(&self, plane: &ClipPlane, solid: &Solid) -> Option<Sides<Self>> {
        let [back, front] = self.parts(plane, solid);
        Some([back?, front?])
    }

    /// What lies on each side of the plane. A side that held only a corner of a cell, which barely
    /// touched the solid, may turn out to hold nothing.
    pub(super) fn parts(&self, plane: &ClipPlane, solid: &Solid) -> Sides<Option<Self>> {
        let mut halves = Sides::<Vec<Arc<Fragment>>>::default();
        for fragment in &self.fragments {
            match fragment.occupied_sides(plane, solid) {
                [true, true] => {
                    for (half, part) in halves.iter_mut().zip(fragment.split(plane, solid)) {
                        half.extend(part.map(Arc::new));
                    }
                }
                [_, is_in_front] => halves[usize::from(is_in_front)].push(Arc::clone(fragment)),
            }
        }
        halves.map(|half| (!half.is_empty()).then(|| Self::of(half)))
    }

    /// The distance between the two pieces' bounds.
    pub(super) fn distance_to(&self, other: &Self) -> f64 {
        let (a, b) = (&self.bounds, &other.bounds);
        (a.min() - b.max())
            .sup(&(b.min() - a.max()))
            .map(|distance| distance.max(0.0))
            .norm()
            .into()
    }

    /// The plane that was last cut through its first fragment, or else one of the first cell's.
    pub(super) fn last_cut(&self) -> Option<ClipPlane> {
        self.fragments.first()?.cell_planes().last()
    }

    /// Of the planes that were cut between the two pieces, the one that parts them best.
    pub(super) fn shared_cut(&self, other: &Self) -> Option<ClipPlane> {
        let theirs: Vec<ClipPlane> =
            other.fragments.iter().flat_map(|fragment| fragment.cell_planes()).collect();
        let ours = self.fragments.iter().flat_map(|fragment| fragment.cell_planes());
        let overlap = |plane: ClipPlane| {
            let height = |piece: &Self, normal| {
                ClipPlane::supporting(vertices_of(piece.hull.shell()), normal).offset
            };
            (height(self, plane.normal) + height(other, -plane.normal), plane)
        };
        let shared = ours.filter(|plane| theirs.contains(&plane.flipped())).map(overlap);
        shared.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, plane)| plane)
    }
}
