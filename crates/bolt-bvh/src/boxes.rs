//! Eight boxes in SIMD lanes.

use bolt_core::nalgebra::Matrix3;
use bolt_core::{Aabb, Vector};
use fearless_simd::{f32x8, mask32x8, prelude::*};

use crate::node::Node;
use crate::rounding::ROUNDING;

/// One value for each axis. A closure would not inherit the SIMD level unless it were inlined.
macro_rules! each_axis {
    ($axis:ident => $value:expr) => {
        [
            {
                let $axis = 0;
                $value
            },
            {
                let $axis = 1;
                $value
            },
            {
                let $axis = 2;
                $value
            },
        ]
    };
}

pub(crate) use each_axis;

/// Eight vectors, as their x, y and z.
pub(crate) type Vectors<S> = [f32x8<S>; 3];

#[inline(always)]
pub(crate) fn splat<S: Simd>(simd: S, vector: &Vector) -> Vectors<S> {
    each_axis!(axis => f32x8::splat(simd, vector[axis]))
}

/// Zero where a vector is finite, and NaN elsewhere.
#[inline(always)]
pub(crate) fn zero_if_finite<S: Simd>([x, y, z]: Vectors<S>) -> f32x8<S> {
    x * 0.0 + y * 0.0 + z * 0.0
}

#[derive(Clone, Copy)]
pub(crate) struct Boxes<S: Simd> {
    pub min: Vectors<S>,
    pub max: Vectors<S>,
}

/// A change of frame, and how much to grow the boxes that undergo it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    rotation: Matrix3<f32>,
    absolute: Matrix3<f32>,
    translation: Vector,
    padding: f32,
}

impl Transform {
    #[inline]
    pub fn new(rotation: Matrix3<f32>, translation: Vector, query_margin: f32) -> Self {
        let padding = query_margin + (translation.abs() * ROUNDING).sum() + query_margin * ROUNDING;
        Self { rotation, absolute: rotation.abs(), translation, padding }
    }
}

impl<S: Simd> Boxes<S> {
    #[inline(always)]
    pub fn of_node(simd: S, node: &Node) -> Self {
        Self {
            min: each_axis!(axis => f32x8::load_array_ref(simd, &node.corners[0][axis])),
            max: each_axis!(axis => f32x8::load_array_ref(simd, &node.corners[1][axis])),
        }
    }

    #[inline(always)]
    pub fn splat(simd: S, bounds: &Aabb) -> Self {
        Self { min: splat(simd, &bounds.min().coords), max: splat(simd, &bounds.max().coords) }
    }

    #[inline(always)]
    pub fn splat_lane(simd: S, node: &Node, lane: usize) -> Self {
        Self {
            min: each_axis!(axis => f32x8::splat(simd, node.corners[0][axis][lane])),
            max: each_axis!(axis => f32x8::splat(simd, node.corners[1][axis][lane])),
        }
    }

    #[inline(always)]
    pub fn select(mask: mask32x8<S>, yes: &Self, no: &Self) -> Self {
        Self {
            min: each_axis!(axis => mask.select(yes.min[axis], no.min[axis])),
            max: each_axis!(axis => mask.select(yes.max[axis], no.max[axis])),
        }
    }

    /// Which boxes are finite and hold a point.
    #[inline(always)]
    pub fn are_valid(&self) -> mask32x8<S> {
        let [x, y, z] = each_axis!(axis => self.min[axis].simd_le(self.max[axis]));
        x & y & z & zero_if_finite(self.min).simd_eq(zero_if_finite(self.max))
    }

    /// For factors that are not negative.
    #[inline(always)]
    pub fn scaled(&self, scale: &Vector) -> Self {
        Self {
            min: each_axis!(axis => self.min[axis] * scale[axis]),
            max: each_axis!(axis => self.max[axis] * scale[axis]),
        }
    }

    /// The sum of the sides.
    #[inline(always)]
    pub fn extent_sum(&self) -> f32x8<S> {
        let [x, y, z] = each_axis!(axis => self.max[axis] - self.min[axis]);
        x + y + z
    }

    /// The Minkowski difference: the moves of `other` after which it touches these boxes.
    /// Each sign is exact and each error relative, however far from the origin they are.
    #[inline(always)]
    pub fn minus(&self, other: &Self) -> Self {
        Self {
            min: each_axis!(axis => self.min[axis] - other.max[axis]),
            max: each_axis!(axis => self.max[axis] - other.min[axis]),
        }
    }

    /// Bounds in another frame, which hold these in spite of rounding. After Arvo, "Transforming
    /// Axis-Aligned Bounding Boxes" (1990): the half extents go through the absolute matrix.
    #[inline(always)]
    pub fn transformed(&self, to: &Transform) -> Self {
        let center = each_axis!(axis => self.max[axis] * 0.5 + self.min[axis] * 0.5);
        let half = each_axis!(axis => self.max[axis] * 0.5 - self.min[axis] * 0.5);
        let [x, y, z] = each_axis!(axis => center[axis].abs() + half[axis]);
        let padding = (x + y + z) * ROUNDING + to.padding;
        let center =
            each_axis!(axis => row_times(&to.rotation, axis, &center) + to.translation[axis]);
        let half = each_axis!(axis => row_times(&to.absolute, axis, &half) + padding);
        Self {
            min: each_axis!(axis => center[axis] - half[axis]),
            max: each_axis!(axis => center[axis] + half[axis]),
        }
    }
}

#[inline(always)]
fn row_times<S: Simd>(matrix: &Matrix3<f32>, row: usize, vector: &Vectors<S>) -> f32x8<S> {
    vector[0] * matrix[(row, 0)] + vector[1] * matrix[(row, 1)] + vector[2] * matrix[(row, 2)]
}
