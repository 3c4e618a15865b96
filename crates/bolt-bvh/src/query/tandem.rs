//! Tandem traversal of two trees, each in its own frame.
//!
//! Of a pair of boxes, the larger is descended into. Seen from one tree the other's boxes are
//! oriented, so they are compared by the separating axis test, as in Gottschalk, Lin and Manocha,
//! "OBBTree" (1996). Only the six face normals are tried, which may keep a pair but never loses
//! one.

use bolt_core::Vector;
use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::box_tests::{BoxTest, Interval};
use super::pair::TreePair;
use super::traverse::{Children, Traversal};
use crate::boxes::{Boxes, Transform, splat, zero_if_finite};
use crate::node::{Slot, WIDTH};
use crate::ranking::LANES;
use crate::rounding::ROUNDING;
use crate::tree::Tree;

/// Two trees against each other. A place is a slot in each, and the larger of them is opened.
pub(super) struct Tandem<'a, M> {
    trees: [&'a Tree; 2],
    /// The magnitudes of their scales. A mirror is part of the change of frame.
    scales: [Vector; 2],
    /// Into each tree's frame from the other's.
    into: [Transform; 2],
    tests: [M; 2],
    is_usable: bool,
}

impl<'a, M> Tandem<'a, M> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, pair: &TreePair<'a>, motion: Vector) -> Self
    where
        M: BoxTest<S>,
    {
        let &TreePair { trees, pose, query_margin, scales } = pair;
        let [mirror_a, mirror_b] = scales.map(|scale| scale.map(f32::signum));
        let rotation = pose.rotation.to_rotation_matrix().into_inner();
        let rotation = rotation.component_mul(&(mirror_a * mirror_b.transpose()));
        let translation = pose.translation.vector.component_mul(&mirror_a);
        let motion = motion.component_mul(&mirror_a);
        let inverse = rotation.transpose();
        let back = -(inverse * translation);
        let query_margin = query_margin + (motion.abs() * ROUNDING).sum();
        // In each tree's frame, it is the other that moves.
        let motions = [splat(simd, &-motion), splat(simd, &(inverse * motion))];
        // Whatever is not finite in the pose shows in its inverse.
        let is_finite = zero_if_finite(splat(simd, &back)).simd_eq(zero_if_finite(motions[1]));
        Self {
            trees,
            scales: scales.map(|scale| scale.abs()),
            into: [
                Transform::new(rotation, translation, query_margin),
                Transform::new(inverse, back, query_margin),
            ],
            tests: [M::new(motions[0]), M::new(motions[1])],
            is_usable: is_finite.any_true() && !trees[0].is_empty() && !trees[1].is_empty(),
        }
    }
}

impl<S: Simd, M: BoxTest<S>> Traversal<S> for Tandem<'_, M> {
    type Place = [Slot; 2];
    type Children = TandemChildren;

    #[inline(always)]
    fn root(&self) -> Option<[Slot; 2]> {
        self.is_usable.then_some([Slot::ROOT; 2])
    }

    #[inline(always)]
    fn open(&self, simd: S, slots: [Slot; 2]) -> (TandemChildren, Interval<S>) {
        let (a, b) = (
            SlotContent::at(simd, self.trees[0], slots[0]).scaled(&self.scales[0]),
            SlotContent::at(simd, self.trees[1], slots[1]).scaled(&self.scales[1]),
        );
        let opens_b = a.is_leaf
            | !b.is_leaf & b.bounds.extent_sum().simd_gt(a.bounds.extent_sum()).any_true();
        let (opened, kept) = (usize::from(opens_b), usize::from(!opens_b));
        let index = [a.link, b.link][opened];
        let node = self.trees[opened].node(index);
        let many = Boxes::of_node(simd, node).scaled(&self.scales[opened]);
        let one = Boxes::select(mask32x8::splat(simd, opens_b), &a.bounds, &b.bounds);

        // Testing in both frames tries the six face normals of two oriented boxes.
        let here = self.tests[opened].interval(&many.minus(&one.transformed(&self.into[opened])));
        let there = self.tests[kept].interval(&one.minus(&many.transformed(&self.into[kept])));
        let leaves = if a.is_leaf | b.is_leaf { node.leaves } else { 0 };
        let children =
            TandemChildren { node: index, kept: slots[kept], opens_b, used: node.used, leaves };
        (children, here.intersection(there))
    }
}

/// What a slot holds, with its bounds in every lane.
struct SlotContent<S: Simd> {
    bounds: Boxes<S>,
    link: u32,
    is_leaf: bool,
}

impl<S: Simd> SlotContent<S> {
    #[inline(always)]
    fn scaled(self, scale: &Vector) -> Self {
        Self { bounds: self.bounds.scaled(scale), ..self }
    }

    #[inline(always)]
    fn at(simd: S, tree: &Tree, slot: Slot) -> Self {
        if slot == Slot::ROOT {
            return Self {
                bounds: Boxes::splat(simd, &tree.bounds),
                link: tree.root,
                is_leaf: false,
            };
        }
        let (node, lane) = (tree.node(slot.node()), slot.lane());
        let child = node.child(lane);
        Self {
            bounds: Boxes::splat_lane(simd, node, lane),
            link: child.link,
            is_leaf: child.is_leaf,
        }
    }
}

/// A node of one tree, beside a slot of the other.
#[derive(Clone, Copy)]
pub(super) struct TandemChildren {
    node: u32,
    kept: Slot,
    opens_b: bool,
    used: u8,
    leaves: u8,
}

impl Children for TandemChildren {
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

    #[inline(always)]
    fn places<S: Simd>(&self, simd: S, chosen: mask32x8<S>) -> [[Slot; 2]; WIDTH] {
        let opened = u32x8::load_array(simd, LANES).compress(chosen) + Slot::new(self.node, 0).0;
        let (kept, opens_b) =
            (u32x8::splat(simd, self.kept.0), mask32x8::splat(simd, self.opens_b));
        let (a, b) = (opens_b.select(kept, opened), opens_b.select(opened, kept));
        let (low, high) = a.interleave(b);
        let both = low.combine(high).to_array();
        std::array::from_fn(|lane| [Slot(both[2 * lane]), Slot(both[2 * lane + 1])])
    }
}
