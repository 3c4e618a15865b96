//! How far hulls stand out from a solid: the one-sided Hausdorff distance from their surfaces to
//! it.
//!
//! A branch and bound over triangular patches of the hulls' surfaces. The distance at a patch's
//! center is a lower bound on the answer. The distance from its corners to any one triangle of the
//! solid is an upper bound for the patch. The patch with the highest upper bound is halved next.

use std::cmp::Ordering;
use std::collections::BinaryHeap;

use bolt_core::Polytope;
use bolt_core::internal::VectorF64;
use bolt_import::internal::closest_on_triangle;

use crate::geometry::{triangles_of, vertices_of};
use crate::solid::Solid;

/// A part of a hull's surface, and the most that any of its points can stand out.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Patch {
    corners: [VectorF64; 3],
    bound: f64,
}

impl Eq for Patch {}

impl Ord for Patch {
    fn cmp(&self, other: &Self) -> Ordering {
        self.bound.total_cmp(&other.bound)
    }
}

impl PartialOrd for Patch {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A search for the point of some hulls' surfaces that is furthest from a solid.
#[derive(Debug)]
pub(crate) struct Deviation<'a> {
    solid: &'a Solid,
    patches: BinaryHeap<Patch>,
    worst: f64,
}

impl<'a> Deviation<'a> {
    pub(crate) fn new<'h>(solid: &'a Solid, hulls: impl IntoIterator<Item = &'h Polytope>) -> Self {
        let mut deviation = Self { solid, patches: BinaryHeap::new(), worst: 0.0 };
        for hull in hulls {
            triangles_of(hull).for_each(|corners| deviation.sample(corners));
            // A hull that is a segment has no triangles.
            if let [from, to] = vertices_of(hull).take(3).collect::<Vec<_>>()[..] {
                deviation.sample([from, to, to]);
            }
        }
        deviation
    }

    /// The greatest distance found so far.
    pub(crate) fn worst(&self) -> f64 {
        self.worst
    }

    /// Halves up to `steps` patches, until `is_settled` accepts the distance's lower and upper
    /// bound.
    pub(crate) fn refine(&mut self, steps: usize, is_settled: impl Fn(f64, f64) -> bool) {
        for _ in 0..steps {
            match self.patches.peek() {
                Some(&Patch { corners: [a, b, c], bound }) if !is_settled(self.worst, bound) => {
                    self.patches.pop();
                    // Bisect the longest edge, so that patches do not become slivers.
                    let length = |[from, to, _]: &[VectorF64; 3]| (to - from).norm_squared();
                    let [a, b, c] =
                        [[b, c, a], [c, a, b]].into_iter().fold([a, b, c], |best, next| {
                            if length(&next) > length(&best) { next } else { best }
                        });
                    self.sample([a, (a + b) / 2.0, c]);
                    self.sample([(a + b) / 2.0, b, c]);
                }
                _ => return,
            }
        }
    }

    fn sample(&mut self, corners: [VectorF64; 3]) {
        let center = corners.iter().sum::<VectorF64>() / 3.0;
        let Some((triangle, closest)) = self.solid.surface.nearest(center) else { return };
        let furthest = |distance: &dyn Fn(VectorF64) -> f64| {
            corners.map(distance).into_iter().fold(0.0, f64::max)
        };
        // The distance to one triangle is convex, so it is greatest at a corner.
        let mut bound = furthest(&|corner| (closest_on_triangle(triangle, corner) - corner).norm());
        if bound <= self.worst {
            return;
        }
        let distance = (closest - center).norm();
        if self.solid.contains(center) {
            // The solid holds a ball of radius `distance` about the center.
            bound = bound.min(furthest(&|corner| (corner - center).norm()) - distance);
        } else {
            self.worst = self.worst.max(distance);
        }
        if bound > self.worst {
            self.patches.push(Patch { corners, bound });
        }
    }
}
