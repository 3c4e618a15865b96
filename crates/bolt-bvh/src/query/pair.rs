//! Queries between two trees.

use bolt_core::{Pose, Vector};
use fearless_simd::dispatch;

use super::best::{Best, Closest, Nearest};
use super::box_tests::{DistanceTest, OverlapTest, SlabTest};
use super::tandem::Tandem;
use super::traverse::{self, Breadth};
use crate::node::Slot;
use crate::tree::Tree;

/// Two trees, A and B, at a relative pose. Callbacks get A's id and then B's.
///
/// ```
/// use bolt::bvh::StaticTree;
/// use bolt::{Aabb, Point, Pose, Vector};
///
/// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
/// let tree = StaticTree::new([(0, cube(0.0)), (1, cube(5.0))])?;
///
/// let mut pairs = Vec::new();
/// tree.against(&tree, &Pose::translation(5.0, 0.0, 0.0)).for_each(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(1, 0)]);
/// # Ok::<(), bolt::bvh::TreeError>(())
/// ```
#[doc(alias = "tandem traversal")]
#[derive(Clone, Copy, Debug)]
pub struct TreePair<'a> {
    pub(super) trees: [&'a Tree; 2],
    pub(super) pose: Pose,
    pub(super) query_margin: f32,
    pub(super) scales: [Vector; 2],
}

impl Tree {
    /// Pairs this tree, A, with a tree B that stands at `pose` in A's frame.
    #[inline]
    pub fn against<'a>(&'a self, other: &'a Tree, pose: &Pose) -> TreePair<'a> {
        scaled_pair([self, other], [Vector::repeat(1.0); 2], pose)
    }
}

/// As [`Tree::against`], with each tree scaled about its origin first.
#[inline]
pub fn scaled_pair<'a>(trees: [&'a Tree; 2], scales: [Vector; 2], pose: &Pose) -> TreePair<'a> {
    TreePair { trees, pose: *pose, query_margin: 0.0, scales }
}

impl TreePair<'_> {
    /// Counts boxes as touching when they are within `query_margin`. A negative or NaN one
    /// counts as none.
    #[doc(alias = "query margin")]
    #[inline]
    #[must_use]
    pub fn with_reach(self, query_margin: f32) -> Self {
        Self { query_margin: if query_margin > 0.0 { query_margin } else { 0.0 }, ..self }
    }

    /// Calls `visit` with each pair of proxies that may touch.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u32, u32)) {
        self.traverse_overlaps(Breadth::BREADTH_FIRST, &mut |slots| {
            let (a, b) = self.ids(slots);
            visit(a, b);
            false
        });
    }

    /// Whether `accept` returns true for a pair that may touch. It stops at the first.
    #[inline]
    pub fn any(&self, mut accept: impl FnMut(u32, u32) -> bool) -> bool {
        self.traverse_overlaps(Breadth::DEPTH_FIRST, &mut |slots| {
            let (a, b) = self.ids(slots);
            accept(a, b)
        })
    }

    /// The first pair to hit as A moves by `motion`, given in A's frame. See [`Tree::closest`].
    #[inline]
    pub fn closest(
        &self,
        motion: Vector,
        cap: f32,
        mut cast: impl FnMut(u32, u32, f32) -> Option<f32>,
    ) -> Option<Closest<(u32, u32)>> {
        let mut best = Best::up_to(cap);
        self.traverse_front_to_back(motion, cap, &mut |slots| {
            let (a, b) = self.ids(slots);
            best.offer((a, b), |best| cast(a, b, best))
        });
        best.closest()
    }

    /// The nearest pair, no further apart than `cap`. See [`Tree::nearest`].
    #[inline]
    pub fn nearest(
        &self,
        cap: f32,
        mut measure: impl FnMut(u32, u32, f32) -> Option<f32>,
    ) -> Option<Nearest<(u32, u32)>> {
        let mut best = Best::up_to(cap);
        self.traverse_nearest_first(cap, &mut |slots| {
            let (a, b) = self.ids(slots);
            best.offer((a, b), |best| measure(a, b, best))
        });
        best.nearest()
    }

    #[inline]
    fn ids(&self, slots: [Slot; 2]) -> (u32, u32) {
        let id = |side: usize| self.trees[side].node(slots[side].node()).links[slots[side].lane()];
        (id(0), id(1))
    }

    fn traverse_overlaps(
        &self,
        breadth: Breadth,
        accept: &mut dyn FnMut([Slot; 2]) -> bool,
    ) -> bool {
        dispatch!(self.trees[0].level, simd => {
            traverse::any(simd, &Tandem::<OverlapTest>::new(simd, self, Vector::zeros()), breadth, accept)
        })
    }

    fn traverse_front_to_back(
        &self,
        motion: Vector,
        cap: f32,
        visit: &mut dyn FnMut([Slot; 2]) -> f32,
    ) {
        dispatch!(self.trees[0].level, simd => {
            traverse::in_order(simd, &Tandem::<SlabTest<_>>::new(simd, self, motion), cap, visit);
        });
    }

    fn traverse_nearest_first(&self, cap: f32, visit: &mut dyn FnMut([Slot; 2]) -> f32) {
        dispatch!(self.trees[0].level, simd => {
            traverse::in_order(simd, &Tandem::<DistanceTest>::new(simd, self, Vector::zeros()), cap, visit);
        });
    }
}
