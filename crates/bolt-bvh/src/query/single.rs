//! Queries on one tree.

use bolt_core::internal::{DVec, dispatch, round_up};
use bolt_core::{Aabb, Point, Vector};
use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::best::{Best, Closest, Nearest};
use super::box_tests::{BoxTest, DistanceTest, HeightTest, Interval, OverlapTest};
use super::cast::CastTraversal;
use super::payload::Payload;
use super::probe::Probe;
use super::traverse::{self, Breadth, Children, Traversal};
use crate::boxes::Boxes;
use crate::node::{Node, WIDTH};
use crate::tree::Tree;

impl Tree {
    /// Calls `visit` with the id of each proxy that the probe touches, in no particular order.
    #[doc(alias = "overlap")]
    #[inline]
    pub fn for_each(&self, probe: impl Into<Probe>, mut visit: impl FnMut(u32)) {
        self.traverse_any(&probe.into(), Breadth::BREADTH_FIRST, &mut |id| {
            visit(id);
            false
        });
    }

    /// Replaces the contents of `ids` with the proxies that the probe touches.
    #[inline]
    pub fn list(&self, probe: impl Into<Probe>, ids: &mut Vec<u32>) {
        ids.clear();
        self.for_each(probe, |id| ids.push(id));
    }

    /// Whether `accept` returns true for a proxy that the probe touches. It stops at the first.
    #[inline]
    pub fn any(&self, probe: impl Into<Probe>, mut accept: impl FnMut(u32) -> bool) -> bool {
        self.traverse_any(&probe.into(), Breadth::DEPTH_FIRST, &mut accept)
    }

    /// The first hit along a ray or a sweep, no further than the fraction `cap`.
    ///
    /// Candidates come front to back. `cast` gets an id and the best fraction so far, and returns
    /// the fraction of its own hit, if any. Candidates that could tie with the best still come.
    ///
    /// ```
    /// use bolt::bvh::StaticTree;
    /// use bolt::{Aabb, Point, Ray, Vector};
    ///
    /// let walls = [8.0, 2.0, 5.0];
    /// let wall = |x| Aabb::new(Point::new(x, -1.0, -1.0), Point::new(x, 1.0, 1.0));
    /// let tree = StaticTree::new((0..).zip(walls.map(wall)))?;
    ///
    /// let ray = Ray::new(Point::origin(), Vector::x() * 10.0);
    /// let hit = tree.closest(&ray, 1.0, |id, _best| Some(walls[id as usize] / 10.0));
    /// assert_eq!(hit.map(|hit| (hit.id, hit.fraction)), Some((1, 0.2)));
    /// # Ok::<(), bolt::bvh::TreeError>(())
    /// ```
    #[doc(alias("raycast", "shapecast"))]
    #[inline]
    pub fn closest(
        &self,
        probe: impl Into<Probe>,
        cap: f32,
        mut cast: impl FnMut(u32, f32) -> Option<f32>,
    ) -> Option<Closest> {
        let mut best = Best::up_to(cap);
        self.traverse_front_to_back(&probe.into(), &Payload::NONE, cap, &mut |id| {
            best.offer(id, |best| cast(id, best))
        });
        best.closest()
    }

    /// The nearest proxy, no further than `cap`. A moving probe counts as the bounds of its path.
    ///
    /// Candidates come near to far. `measure` gets an id and the best distance so far, and returns
    /// its own distance, if any. That may be negative for something that overlaps the probe.
    ///
    /// ```
    /// use bolt::bvh::StaticTree;
    /// use bolt::{Aabb, Point};
    ///
    /// let stars = [Point::new(0.0, 9.0, 0.0), Point::new(3.0, 4.0, 0.0)];
    /// let tree = StaticTree::new((0..).zip(stars.map(|star| Aabb::new(star, star))))?;
    ///
    /// let distance = |id: u32, _best| Some(stars[id as usize].coords.norm());
    /// let nearest = tree.nearest(Point::origin(), f32::INFINITY, distance);
    /// assert_eq!(nearest.map(|star| (star.id, star.distance)), Some((1, 5.0)));
    /// # Ok::<(), bolt::bvh::TreeError>(())
    /// ```
    #[doc(alias = "nearest neighbor")]
    #[inline]
    pub fn nearest(
        &self,
        probe: impl Into<Probe>,
        cap: f32,
        measure: impl FnMut(u32, f32) -> Option<f32>,
    ) -> Option<Nearest> {
        nearest_scaled(self, probe.into(), Vector::repeat(1.0), cap, measure)
    }

    #[inline]
    fn traverse_any(
        &self,
        probe: &Probe,
        breadth: Breadth,
        accept: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        if probe.motion == Vector::zeros() {
            self.traverse_overlaps(&probe.bounds, breadth, accept)
        } else {
            self.traverse_swept(probe, breadth, accept)
        }
    }

    fn traverse_overlaps(
        &self,
        bounds: &Aabb,
        breadth: Breadth,
        accept: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        dispatch!(self.level, simd => {
            traverse::any(simd, &BoxTraversal::new(simd, self, bounds, OverlapTest), breadth, accept)
        })
    }

    fn traverse_swept(
        &self,
        probe: &Probe,
        breadth: Breadth,
        accept: &mut dyn FnMut(u32) -> bool,
    ) -> bool {
        dispatch!(self.level, simd => {
            traverse::any(simd, &CastTraversal::new(simd, self, probe, Payload::NONE), breadth, accept)
        })
    }

    pub(super) fn traverse_front_to_back(
        &self,
        probe: &Probe,
        payload: &Payload,
        cap: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        dispatch!(self.level, simd => {
            let traversal = CastTraversal::new(simd, self, probe, *payload);
            traverse::in_order(simd, &traversal, cap, visit);
        });
    }

    fn traverse_nearest_first(
        &self,
        probe: &Probe,
        scale: [f32; 3],
        cap: f32,
        visit: &mut dyn FnMut(u32) -> f32,
    ) {
        let path = &probe.path();
        dispatch!(self.level, simd => {
            traverse::in_order(simd, &BoxTraversal::new(simd, self, path, DistanceTest { scale }), cap, visit);
        });
    }
}

/// A box at rest against one tree. A place is a node's index or a leaf's id.
struct BoxTraversal<'a, S: Simd, M> {
    nodes: &'a [Node],
    root: Option<u32>,
    bounds: Boxes<S>,
    test: M,
}

impl<'a, S: Simd, M: BoxTest<S>> BoxTraversal<'a, S, M> {
    #[inline(always)]
    fn new(simd: S, tree: &'a Tree, bounds: &Aabb, test: M) -> Self {
        let bounds = Boxes::splat(simd, bounds);
        let root = (bounds.are_valid().any_true() && !tree.is_empty()).then_some(tree.root);
        Self { nodes: &tree.nodes, root, bounds, test }
    }
}

impl<'a, S: Simd, M: BoxTest<S>> Traversal<S> for BoxTraversal<'a, S, M> {
    type Place = u32;
    type Children = &'a Node;

    #[inline(always)]
    fn root(&self) -> Option<u32> {
        self.root
    }

    #[inline(always)]
    fn prefetch(&self, simd: S, place: u32) {
        self.nodes[place as usize].prefetch(simd.level());
    }

    #[inline(always)]
    fn open(&self, simd: S, place: u32) -> (Self::Children, Interval<S>) {
        let node = &self.nodes[place as usize];
        let interval = self.test.interval(&Boxes::of_node(simd, node).minus(&self.bounds));
        (node, interval)
    }
}

impl Children for &Node {
    type Place = u32;

    #[inline(always)]
    fn used(&self) -> u8 {
        self.used
    }

    #[inline(always)]
    fn leaves(&self) -> u8 {
        self.leaves
    }

    #[inline(always)]
    fn place(&self, lane: usize) -> u32 {
        self.links[lane]
    }

    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, chosen: mask32x8<S>) -> [u32; WIDTH] {
        u32x8::load_array_ref(simd, &self.links).compress(chosen).to_array()
    }
}

/// As [`Tree::closest`], but faster for a tree from `build_grouped` with an item for each group.
#[inline]
pub fn closest_with_prefetch<T>(
    tree: &Tree,
    items: &[T],
    probe: Probe,
    cap: f32,
    mut cast: impl FnMut(u32, f32) -> Option<f32>,
) -> Option<Closest> {
    let payload = Payload::new(tree, items);
    let mut best = Best::up_to(cap);
    tree.traverse_front_to_back(&probe, &payload, cap, &mut |id| {
        best.offer(id, |best| cast(id, best))
    });
    best.closest()
}

/// As [`Tree::nearest`], with distances as they are once the tree and the probe are scaled.
#[inline]
pub fn nearest_scaled(
    tree: &Tree,
    probe: Probe,
    scale: Vector,
    cap: f32,
    mut measure: impl FnMut(u32, f32) -> Option<f32>,
) -> Option<Nearest> {
    let mut best = Best::up_to(cap);
    tree.traverse_nearest_first(&probe, scale.into(), cap, &mut |id| {
        best.offer(id, |best| measure(id, best))
    });
    best.nearest()
}

/// Visits ids from the lowest along `up`, while their dot product with it may be within what `visit`
/// last returned. NaN stops it.
pub fn lowest_first(tree: &Tree, up: DVec, limit: f64, visit: &mut dyn FnMut(u32) -> f64) {
    let (bounds, scale) = (tree.bounds, up.abs().to_f32());
    let side = |axis: usize| if up.to_array()[axis] < 0.0 { bounds.max() } else { bounds.min() };
    let corner = Point::new(side(0).x, side(1).y, side(2).z);
    let floor = up.dot(corner.into());
    if floor <= limit {
        let cap = |limit: f64| round_up(limit - floor);
        dispatch!(tree.level, simd => {
            let traversal = BoxTraversal::new(simd, tree, &Aabb::new(corner, corner), HeightTest { scale });
            traverse::in_order(simd, &traversal, cap(limit), |id| cap(visit(id)));
        });
    }
}
