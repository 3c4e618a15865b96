//! A ray or a moving box against one tree, by the slab test of Ize, "Robust BVH Ray Traversal"
//! (2013).
//!
//! This is the hottest traversal, so it chooses each axis's near and far plane once, and is set up
//! so that no NaN can arise.

use bolt_core::internal::quad;
use fearless_simd::{f32x4, f32x8, prelude::*};

use super::box_tests::Interval;
use super::payload::Payload;
use super::probe::Probe;
use super::traverse::{self, Traversal};
use crate::boxes::{Vectors, each_axis};
use crate::node::Node;
use crate::rounding::ROUNDING;
use crate::tree::Tree;

/// The box grows by at least this. An axis with no motion has the reciprocal `f32::MAX`, and the
/// product of the two is over 1, so a ray that lies in a face stays in that slab for its whole
/// length.
const MIN_GROWTH: f32 = 4.0 * f32::MIN_POSITIVE;

pub(super) struct CastTraversal<'a, S: Simd> {
    nodes: &'a [Node],
    root: Option<u32>,
    is_backward: [bool; 3],
    /// The sides of the box that go first and last.
    front: Vectors<S>,
    back: Vectors<S>,
    /// Reciprocals of the motion, rounded so that entries come early and exits late.
    entry_reciprocal: Vectors<S>,
    exit_reciprocal: Vectors<S>,
    payload: Payload<'a>,
}

impl<'a, S: Simd> CastTraversal<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, tree: &'a Tree, probe: &Probe, payload: Payload<'a>) -> Self {
        let min = quad::lanes(simd, &probe.bounds.min().into());
        let max = quad::lanes(simd, &probe.bounds.max().into());
        let motion = quad::lanes(simd, &probe.motion.into());
        let is_valid = min.simd_le(max) & (min * 0.0 + max * 0.0 + motion * 0.0).simd_eq(0.0);
        // Grow the box past the rounding of the subtractions in `open`.
        let min = min - (min.abs() * f32::EPSILON + MIN_GROWTH);
        let max = max + (max.abs() * f32::EPSILON + MIN_GROWTH);
        let (is_backward, reciprocal) = (motion.is_sign_negative(), motion.recip());
        let finite = |reciprocal: f32x4<S>| reciprocal.max(f32::MIN).min(f32::MAX);
        let signs = is_backward.to_bitmask();
        Self {
            nodes: &tree.nodes,
            root: (is_valid.all_true() && !tree.is_empty()).then_some(tree.root),
            is_backward: each_axis!(axis => signs >> axis & 1 != 0),
            front: splat_axes(is_backward.select(min, max)),
            back: splat_axes(is_backward.select(max, min)),
            entry_reciprocal: splat_axes(finite(reciprocal) * (1.0 - ROUNDING)),
            exit_reciprocal: splat_axes(finite(reciprocal * (1.0 + ROUNDING))),
            payload,
        }
    }
}

#[inline(always)]
fn splat_axes<S: Simd>(vector: f32x4<S>) -> Vectors<S> {
    each_axis!(axis => f32x8::splat(vector.simd, vector[axis]))
}

impl<'a, S: Simd> Traversal<S> for CastTraversal<'a, S> {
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
        // The box is entered at the last of the near planes, and left at the first of the far ones.
        let [x, y, z] = each_axis!(axis => {
            let near = &node.corners[usize::from(self.is_backward[axis])][axis];
            (f32x8::load_array_ref(simd, near) - self.front[axis]) * self.entry_reciprocal[axis]
        });
        let start = x.max(y).max(z.max(0.0));
        let [x, y, z] = each_axis!(axis => {
            let far = &node.corners[usize::from(!self.is_backward[axis])][axis];
            (f32x8::load_array_ref(simd, far) - self.back[axis]) * self.exit_reciprocal[axis]
        });
        self.payload.prefetch_under(simd.level(), place);
        (node, Interval { start, end: x.min(y).min(z.min(1.0)) })
    }
}

/// Visits ids from front to back, while they are within the fraction that `visit` last returned.
/// NaN stops it.
///
/// It is for a caller that is under a SIMD dispatch already, and whose tree is from `build_grouped`
/// with an item for each group.
#[inline(always)]
pub fn traverse_front_to_back<S: Simd, T>(
    simd: S,
    (tree, items): (&Tree, &[T]),
    probe: &Probe,
    visit: impl FnMut(u32) -> f32,
) {
    traverse::in_order(
        simd,
        &CastTraversal::new(simd, tree, probe, Payload::new(tree, items)),
        1.0,
        visit,
    );
}

/// As [`traverse_front_to_back`], but in any order, and until `accept` returns true.
#[inline(always)]
pub fn traverse_until<S: Simd, T>(
    simd: S,
    (tree, items): (&Tree, &[T]),
    probe: &Probe,
    accept: impl FnMut(u32) -> bool,
) {
    let traversal = CastTraversal::new(simd, tree, probe, Payload::new(tree, items));
    traverse::leaves_first(simd, &traversal, accept);
}
