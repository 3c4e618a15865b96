//! A pose at a time, and the swept AABB of the motion from one to the next.
//!
//! Rotations are interpolated by normalized lerp, so a point of the body moves along a circular
//! arc. The bounds at both ends hold the arc's chord, and grow by its sagitta.

use bolt_core::nalgebra::{Isometry3, Vector3};
use bolt_core::{Aabb, Pose, Rotation};

use crate::error::TreeError;
use crate::rounding::ROUNDING;

/// How far a quaternion's squared length may have drifted from one. Long chains of products stay
/// well within it.
const MAX_DRIFT: f32 = 1e-2;

/// A drift moves a rotated point by less than this many times as much, for each unit of radius.
const DRIFT_EFFECT: f64 = 8.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Sample {
    pub time: f64,
    pub pose: Pose,
}

impl Sample {
    pub fn new(id: u32, time: f64, pose: &Pose) -> Result<Self, TreeError> {
        let (translation, rotation) = (pose.translation.vector, pose.rotation.coords);
        if !time.is_finite() {
            Err(TreeError::InvalidTime { id, time })
        } else if translation.iter().all(|value| value.is_finite()) && drift(pose) <= MAX_DRIFT {
            Ok(Self { time, pose: *pose })
        } else {
            Err(TreeError::InvalidPose {
                id,
                translation: translation.into(),
                rotation: rotation.into(),
            })
        }
    }

    /// The pose on the way to `next`: along a straight line, and around the shorter arc.
    pub fn toward(&self, next: &Self, time: f64) -> Pose {
        debug_assert!(self.time <= time && time <= next.time);
        let fraction = ((time - self.time) / (next.time - self.time)).min(1.0);
        let [from, to] = [self, next].map(|sample| sample.pose.translation.vector.cast::<f64>());
        let position = from + (to - from) * fraction;
        let [from, to] = [self, next].map(|sample| sample.pose.rotation.into_inner());
        let to = if from.dot(&to) < 0.0 { -to } else { to };
        let rotation = Rotation::new_normalize(from.lerp(&to, fraction as f32));
        Pose::from_parts(position.cast::<f32>().into(), rotation)
    }

    /// Finite bounds that hold a box at both samples and at every pose between them.
    ///
    /// Turning and moving are bounded apart and then added, so their paces need not match.
    pub fn swept_bounds(&self, next: &Self, local: &Aabb) -> Aabb {
        let (min, max) = (local.min().coords.cast::<f64>(), local.max().coords.cast::<f64>());
        let (center, half) = ((min + max) / 2.0, (max - min) / 2.0);
        let turned = |pose: &Isometry3<f64>| {
            let matrix = pose.rotation.to_rotation_matrix().into_inner();
            [matrix * center - matrix.abs() * half, matrix * center + matrix.abs() * half]
        };
        let [from, to] = [self, next].map(|sample| sample.pose.cast::<f64>());
        let ([from_min, from_max], [to_min, to_max]) = (turned(&from), turned(&to));
        let (start, end) = (from.translation.vector, to.translation.vector);

        // An arc strays from its chord by its radius times one minus the cosine of half its angle.
        let bulge = (1.0 - from.rotation.dot(&to.rotation).abs()).max(0.0);
        let drift = f64::from(drift(&self.pose).max(drift(&next.pose))) * DRIFT_EFFECT;
        let radius = (center.abs() + half).norm();
        let rounding = (start.abs() + end.abs()).add_scalar(radius) * f64::from(ROUNDING);
        let room = rounding.add_scalar(radius * (bulge + drift));
        let finite =
            |corner: Vector3<f64>| corner.map(|value| (value as f32).clamp(f32::MIN, f32::MAX));
        Aabb::new(
            finite(from_min.inf(&to_min) + start.inf(&end) - room).into(),
            finite(from_max.sup(&to_max) + start.sup(&end) + room).into(),
        )
    }
}

fn drift(pose: &Pose) -> f32 {
    (pose.rotation.coords.norm_squared() - 1.0).abs()
}
