//! A scene's shapes at their poses, and the broad phase: bounding spheres, then oriented boxes.

use std::cell::RefCell;

use bolt_core::Pose;
use bolt_core::internal::{DVec, Frame};
use bolt_mesh::Shape;

use super::{Scene, SceneError};

/// Bounds grow by this share of the sizes and positions, which covers the narrow phase's rounding.
const SLACK: f64 = 32.0 * f32::EPSILON as f64;

thread_local! {
    /// The buffers of the thread's last configurations, so that the next need not allocate.
    static SPARES: RefCell<Vec<Vec<PlacedBounds>>> = const { RefCell::new(Vec::new()) };
}

/// A shape's box in its own frame.
#[derive(Clone, Debug)]
pub(super) struct LocalBounds {
    center: DVec,
    half_size: DVec,
    /// Of a sphere about the box's center that holds the shape.
    radius: f64,
    /// Of one about the shape's origin.
    circumradius: f64,
}

impl LocalBounds {
    pub fn of(shape: &Shape) -> Self {
        let bounds = shape.bounds(&Pose::identity());
        let (min, max) = (DVec::from(bounds.min()), DVec::from(bounds.max()));
        let (center, half_size) = ((min + max) * 0.5, (max - min) * 0.5);
        let circumradius = shape.circumradius() as f64;
        let radius = half_size.length().min(circumradius + center.length());
        Self { center, half_size, radius, circumradius }
    }
}

struct PlacedBounds {
    /// The shape's frame, moved to the center of its box.
    frame: Frame,
    slack: f64,
}

/// One checked pose for each shape.
pub(super) struct Configuration<'a> {
    poses: &'a [Pose],
    local: &'a [LocalBounds],
    placed: Vec<PlacedBounds>,
}

impl<'a> Configuration<'a> {
    pub fn new(scene: &'a Scene, poses: &'a [Pose]) -> Result<Self, SceneError> {
        let local = &scene.bounds;
        if poses.len() != local.len() {
            return Err(SceneError::WrongPoseCount { poses: poses.len(), shapes: local.len() });
        }
        let spare = SPARES.try_with(|spares| spares.borrow_mut().pop());
        let mut placed = spare.ok().flatten().unwrap_or_default();
        placed.clear();
        for (shape, (pose, bounds)) in poses.iter().zip(local).enumerate() {
            let frame = Frame::new(pose);
            if !frame.is_finite() {
                let (translation, rotation) =
                    (pose.translation.vector.into(), pose.rotation.coords.into());
                return Err(SceneError::InvalidPose { shape, translation, rotation });
            }
            placed.push(PlacedBounds {
                frame: Frame { origin: frame.transform_point(bounds.center), ..frame },
                slack: SLACK * (frame.origin.abs().sum() + bounds.circumradius),
            });
        }
        Ok(Self { poses, local, placed })
    }

    pub fn pose(&self, shape: usize) -> &'a Pose {
        &self.poses[shape]
    }

    /// How far rounding may move an answer about two shapes. A half-space adds nothing to it.
    pub fn slack(&self, pair: [usize; 2]) -> f64 {
        pair.iter().map(|&shape| self.placed[shape].slack).filter(|it| it.is_finite()).sum()
    }

    /// Whether their bounds prove that two shapes are over `gap` apart. Those of a half-space or an
    /// empty shape are infinite or NaN, and prove nothing.
    #[inline]
    pub fn are_apart(&self, [a, b]: [usize; 2], gap: f64) -> bool {
        let (placed_a, placed_b) = (&self.placed[a], &self.placed[b]);
        let (a, b) = (&self.local[a], &self.local[b]);
        let gap = gap + placed_a.slack + placed_b.slack;
        let offset = placed_a.frame.origin - placed_b.frame.origin;
        if offset.length_squared() > (a.radius + b.radius + gap).powi(2) {
            return true;
        }
        // The separating axis test, on the faces of the two boxes.
        let separates = |own: &Frame, half_size: DVec, other: &Frame, bounds: &LocalBounds| {
            own.axes.iter().zip(half_size.to_array()).any(|(&axis, half)| {
                let extent = other.inverse_rotate(axis).abs().dot(bounds.half_size);
                offset.dot(axis).abs() > half + extent.min(bounds.radius) + gap
            })
        };
        separates(&placed_b.frame, b.half_size, &placed_a.frame, a)
            || separates(&placed_a.frame, a.half_size, &placed_b.frame, b)
    }

    /// An estimate of the gap between two shapes, to choose which pair to measure first.
    pub fn rough_gap(&self, [a, b]: [usize; 2]) -> f64 {
        let toward = |from: usize, to: usize| {
            let center =
                self.placed[to].frame.inverse_transform_point(self.placed[from].frame.origin);
            (center - center.clamped(self.local[to].half_size)).length() - self.local[from].radius
        };
        toward(a, b).max(toward(b, a))
    }

    /// The furthest that a point of a shape gets from where it is now, on its sweep to `end`.
    pub fn travel(&self, end: &Self, shape: usize) -> f64 {
        let position = |at: &Self| DVec::from(at.poses[shape].translation.vector);
        let [from, to] = [self, end].map(|at| at.placed[shape].frame.axes);
        // Two rotations differ by a matrix with two equal singular values, and a zero. They are the
        // chord of the turn, which only grows during a sweep.
        let squares: f64 = (0..3).map(|axis| (to[axis] - from[axis]).length_squared()).sum();
        let chord = (0.5 * squares).sqrt();
        let turn = if chord > 0.0 { chord * self.local[shape].circumradius } else { 0.0 };
        (position(end) - position(self)).length() + turn
    }
}

impl Drop for Configuration<'_> {
    fn drop(&mut self) {
        // A thread that is ending has no spares left.
        let _ =
            SPARES.try_with(|spares| spares.borrow_mut().push(std::mem::take(&mut self.placed)));
    }
}
