//! The descent of two trees together.

use bolt_core::Vector;
use fearless_simd::{mask32x8, prelude::*, u32x8};

use super::measure::{Measure, Span};
use super::pair::TreePair;
use super::walk::{Descent, Fork};
use crate::ROUNDING;
use crate::boxes::{Boxes, Transform, splat, zero_if_finite};
use crate::node::{Slot, WIDTH};
use crate::ranking::LANES;
use crate::tree::Tree;

/// Two trees against each other. A place is a slot in each, and the larger of them is opened.
pub(super) struct Dual<'a, M> {
    trees: [&'a Tree; 2],
    /// Into each tree's frame from the other's.
    into: [Transform; 2],
    measures: [M; 2],
    is_usable: bool,
}

impl<'a, M> Dual<'a, M> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, pair: &TreePair<'a>, motion: Vector) -> Self
    where
        M: Measure<S>,
    {
        let TreePair { trees, pose, reach } = *pair;
        let (rotation, translation) =
            (pose.rotation.to_rotation_matrix().into_inner(), pose.translation.vector);
        let inverse = rotation.transpose();
        let back = -(inverse * translation);
        let reach = reach + (motion.abs() * ROUNDING).sum();
        // In each tree's frame, it is the other that moves.
        let motions = [splat(simd, &-motion), splat(simd, &(inverse * motion))];
        // Whatever is not finite in the pose shows in its inverse.
        let is_finite = zero_if_finite(splat(simd, &back)).simd_eq(zero_if_finite(motions[1]));
        Self {
            trees,
            into: [
                Transform::new(rotation, translation, reach),
                Transform::new(inverse, back, reach),
            ],
            measures: [M::new(motions[0]), M::new(motions[1])],
            is_usable: is_finite.any_true() && !trees[0].is_empty() && !trees[1].is_empty(),
        }
    }
}

impl<S: Simd, M: Measure<S>> Descent<S> for Dual<'_, M> {
    type Place = [Slot; 2];
    type Fork = DualFork;

    #[inline(always)]
    fn root(&self) -> Option<[Slot; 2]> {
        self.is_usable.then_some([Slot::ROOT; 2])
    }

    #[inline(always)]
    fn open(&self, simd: S, slots: [Slot; 2]) -> (DualFork, Span<S>) {
        let (a, b) =
            (Side::at(simd, self.trees[0], slots[0]), Side::at(simd, self.trees[1], slots[1]));
        let opens_b =
            a.is_leaf | !b.is_leaf & b.bounds.girth().simd_gt(a.bounds.girth()).any_true();
        let (opened, kept) = (usize::from(opens_b), usize::from(!opens_b));
        let index = [a.link, b.link][opened];
        let node = self.trees[opened].node(index);
        let many = Boxes::of_node(simd, node);
        let one = Boxes::select(mask32x8::splat(simd, opens_b), &a.bounds, &b.bounds);

        // Testing in both frames tries the six face normals of two oriented boxes.
        let here = self.measures[opened].span(&many.minus(&one.transformed(&self.into[opened])));
        let there = self.measures[kept].span(&one.minus(&many.transformed(&self.into[kept])));
        let leaves = if a.is_leaf | b.is_leaf { node.leaves } else { 0 };
        let fork = DualFork { node: index, kept: slots[kept], opens_b, used: node.used, leaves };
        (fork, here.intersection(there))
    }
}

/// What a slot holds, with its bounds in every lane.
struct Side<S: Simd> {
    bounds: Boxes<S>,
    link: u32,
    is_leaf: bool,
}

impl<S: Simd> Side<S> {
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
pub(super) struct DualFork {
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
