//! A part of the solid that is to become one hull.

use std::sync::Arc;

use bolt_core::internal::{VectorF64, hull_of, hull_volume_and_area, to_f64};
use bolt_core::{Aabb, Point, Polytope};
use bolt_import::internal::narrow;

use super::cluster::clusters;
use super::fragment::Fragment;
use super::tolerance::SNAP;
use crate::geometry::{ClipPlane, Sides, hull_around};
use crate::solid::Solid;

/// A hull costs its volume with a skin of this thickness, so that flat hulls are not free.
const SKIN: f64 = 1e-4;

/// A piece with more points than this is judged by a thinned set of them.
const MAX_EXACT_POINTS: usize = 20_000;

/// The cells along a piece's diagonal when it is thinned. A ball then shrinks by under 0.1%.
const THINNING_CELLS: f64 = 64.0;

/// What the search minimizes, summed over the hulls.
pub(super) fn hull_cost(points: &[Point]) -> f64 {
    let (volume, area) = hull_volume_and_area(points);
    volume + SKIN * area
}

/// Some fragments, and their hull.
#[derive(Clone, Debug)]
pub(super) struct Piece {
    pub(super) fragments: Vec<Arc<Fragment>>,
    /// For a dense piece, a little inside the exact hull.
    pub(super) hull: Polytope,
    pub(super) bounds: Aabb,
    pub(super) cost: f64,
}

impl Piece {
    pub(super) fn whole(solid: &Solid) -> Self {
        Self::of(vec![Arc::new(Fragment::whole(solid))])
    }

    fn of(fragments: Vec<Arc<Fragment>>) -> Self {
        let mut points: Vec<VectorF64> =
            fragments.iter().flat_map(|fragment| fragment.points()).collect();
        if points.len() > MAX_EXACT_POINTS {
            let bounds = Aabb::from_points(points.iter().copied().map(narrow));
            let spacing = f64::from(bounds.size().norm()) / THINNING_CELLS;
            points = clusters(&points, to_f64(bounds.center()), spacing.max(SNAP)).1;
        }
        Self::new(fragments, &points.into_iter().map(narrow).collect::<Vec<_>>())
    }

    /// The hull that covers the piece, however dense that is.
    pub(super) fn exact_hull(&self) -> Polytope {
        hull_around(self.fragments.iter().flat_map(|fragment| fragment.points()))
    }

    fn new(fragments: Vec<Arc<Fragment>>, points: &[Point]) -> Self {
        let hull = hull_of(points);
        let bounds = Aabb::from_points(hull.vertices().iter().copied());
        Self { fragments, cost: hull_cost(hull.vertices()), hull, bounds }
    }

    pub(super) fn joined(&self, other: &Self) -> Self {
        Self::new([&self.fragments[..], &other.fragments].concat(), &self.vertices_with(other))
    }

    /// How much more one hull around both would cost than the two do.
    pub(super) fn cost_of_joining(&self, other: &Self) -> f64 {
        hull_cost(&self.vertices_with(other)) - self.cost - other.cost
    }

    fn vertices_with(&self, other: &Self) -> Vec<Point> {
        [self.hull.vertices(), other.hull.vertices()].concat()
    }

    /// The two sides of the plane, if each holds anything.
    pub(super) fn split(&self, plane: &ClipPlane, solid: &Solid) -> Option<Sides<Self>> {
        let mut halves = Sides::<Vec<Arc<Fragment>>>::default();
        for fragment in &self.fragments {
            match plane.occupied_sides(fragment.points(), SNAP) {
                [true, true] => {
                    for (half, part) in halves.iter_mut().zip(fragment.split(plane, solid)) {
                        half.extend(part.map(Arc::new));
                    }
                }
                [_, is_in_front] => halves[usize::from(is_in_front)].push(Arc::clone(fragment)),
            }
        }
        halves.iter().all(|half| !half.is_empty()).then(|| halves.map(Self::of))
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

    /// A plane that was cut between the two pieces.
    pub(super) fn shared_cut(&self, other: &Self) -> Option<ClipPlane> {
        let theirs: Vec<ClipPlane> =
            other.fragments.iter().flat_map(|fragment| fragment.cell_planes()).collect();
        let ours = self.fragments.iter().flat_map(|fragment| fragment.cell_planes());
        ours.filter(|plane| theirs.contains(&plane.flipped())).last()
    }
}
