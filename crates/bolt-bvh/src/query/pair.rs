//! Queries between two trees, which descend both together.

use bolt_core::{Pose, Vector};
use fearless_simd::Simd;

use super::best::{Best, Closest, Nearest};
use super::boxes::{Boxes, Transform};
use super::measure::{Distance, Measure, Overlap, Span, Sweep};
use super::probe::is_finite;
use super::walk::{self, Descent, Fork};
use crate::ROUNDING;
use crate::node::Slot;
use crate::tree::Tree;

/// Two trees, A and B, at a relative pose. Callbacks get A's id and then B's.
///
/// ```
/// use bolt_bvh::StaticTree;
/// use bolt_core::{Aabb, Point, Pose, Vector};
///
/// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
/// let tree = StaticTree::new([(0, cube(0.0)), (1, cube(5.0))])?;
///
/// let mut pairs = Vec::new();
/// tree.against(&tree, &Pose::translation(5.0, 0.0, 0.0)).for_each(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(1, 0)]);
/// # Ok::<(), bolt_bvh::TreeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct TreePair<'a> {
    trees: [&'a Tree; 2],
    pose: Pose,
    reach: f32,
}

impl Tree {
    /// Pairs this tree, A, with a tree B that stands at `pose` in A's frame.
    #[inline]
    pub fn against<'a>(&'a self, other: &'a Tree, pose: &Pose) -> TreePair<'a> {
        TreePair { trees: [self, other], pose: *pose, reach: 0.0 }
    }
}

impl<'a> TreePair<'a> {
    /// Counts boxes as touching when they are within `reach`. A negative or NaN reach is none.
    #[inline]
    #[must_use]
    pub fn with_reach(self, reach: f32) -> Self {
        Self { reach: if reach > 0.0 { reach } else { 0.0 }, ..self }
    }

    /// Calls `visit` with each pair of proxies that may touch.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(u32, u32)) {
        self.any(|a, b| {
            visit(a, b);
            false
        });
    }

    /// Whether `accept` returns true for a pair that may touch. It stops at the first.
    #[inline]
    pub fn any(&self, mut accept: impl FnMut(u32, u32) -> bool) -> bool {
        self.walk_touching(&mut |slots| {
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
        self.walk_along(motion, cap, &mut |slots| {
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
        self.walk_outward(cap, &mut |slots| {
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

    fn walk_touching(&self, accept: &mut dyn FnMut([Slot; 2]) -> bool) -> bool {
        self.descent([Overlap, Overlap], self.reach)
            .is_some_and(|descent| walk::any(self.trees[0].level, &descent, accept))
    }

    fn walk_along(&self, motion: Vector, cap: f32, visit: &mut dyn FnMut([Slot; 2]) -> f32) {
        // In each tree's frame, it is the other that moves.
        let motions = [-motion, self.pose.inverse_transform_vector(&motion)];
        let reach = self.reach + (motion.abs() * ROUNDING).sum();
        if is_finite(motion)
            && let Some(descent) = self.descent(motions.map(Sweep::new), reach)
        {
            walk::in_order(self.trees[0].level, &descent, cap, visit);
        }
    }

    fn walk_outward(&self, cap: f32, visit: &mut dyn FnMut([Slot; 2]) -> f32) {
        if let Some(descent) = self.descent([Distance, Distance], self.reach) {
            walk::in_order(self.trees[0].level, &descent, cap, visit);
        }
    }

    /// `None` if there can be no pair.
    #[inline]
    fn descent<M>(&self, measures: [M; 2], reach: f32) -> Option<Dual<'a, M>> {
        let rotation = self.pose.rotation.to_rotation_matrix().into_inner();
        let translation = self.pose.translation.vector;
        let inverse = rotation.transpose();
        let back = -(inverse * translation);
        let into =
            [Transform::new(rotation, translation, reach), Transform::new(inverse, back, reach)];
        // Whatever is not finite in the pose shows in its inverse.
        let usable = is_finite(back) && !self.trees[0].is_empty() && !self.trees[1].is_empty();
        usable.then_some(Dual { trees: self.trees, into, measures })
    }
}

/// Two trees against each other. A place is a slot in each, and the larger of them is opened.
struct Dual<'a, M> {
    trees: [&'a Tree; 2],
    /// Into each tree's frame from the other's.
    into: [Transform; 2],
    measures: [M; 2],
}

impl<M: Measure> Descent for Dual<'_, M> {
    type Place = [Slot; 2];
    type Fork = DualFork;

    #[inline(always)]
    fn root(&self) -> [Slot; 2] {
        [Slot::ROOT; 2]
    }

    #[inline(always)]
    fn open<S: Simd>(&self, simd: S, slots: [Slot; 2]) -> (DualFork, Span<S>) {
        let children = [self.trees[0].child(slots[0]), self.trees[1].child(slots[1])];
        let [a, b] = &children;
        let opens_b = a.is_leaf | !b.is_leaf & (b.bounds.size().sum() > a.bounds.size().sum());
        let (opened, kept) = (usize::from(opens_b), usize::from(!opens_b));
        let node = self.trees[opened].node(children[opened].link);
        let (many, one) = (Boxes::of_node(simd, node), Boxes::splat(simd, &children[kept].bounds));

        // Testing in both frames tries the six face normals of two oriented boxes.
        let here = many.minus(&one.transformed(&self.into[opened]));
        let there = one.minus(&many.transformed(&self.into[kept]));
        let span = self.measures[opened].span(simd, &here);
        let fork = DualFork {
            node: children[opened].link,
            kept: slots[kept],
            opens_b,
            used: node.used,
            leaves: if children[kept].is_leaf { node.leaves } else { 0 },
        };
        (fork, span.intersection(self.measures[kept].span(simd, &there)))
    }
}

/// A node of one tree, beside a slot of the other.
#[derive(Clone, Copy)]
struct DualFork {
    node: u32,
    kept: Slot,
    opens_b: bool,
    used: u8,
    leaves: u8,
}

impl Fork for DualFork {
    type Place = [Slot; 2];

    #[inline(always)]
    fn used(&self) -> u8 {
        self.used
    }

    #[inline(always)]
    fn leaves(&self) -> u8 {
        self.leaves
    }

    #[inline(always)]
    fn place(&self, lane: usize) -> [Slot; 2] {
        let opened = Slot::new(self.node, lane);
        if self.opens_b { [self.kept, opened] } else { [opened, self.kept] }
    }
}
