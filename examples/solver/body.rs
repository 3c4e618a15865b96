//! A rigid body.

use bolt::MassProperties;
use bolt::nalgebra::Matrix3;
use bolt::prelude::*;

/// A velocity, a displacement or an impulse, about a body's center of mass.
#[derive(Clone, Copy, Default)]
pub struct Twist {
    pub linear: Vector,
    pub angular: Vector,
}

impl Twist {
    pub fn dot(&self, other: &Self) -> f32 {
        self.linear.dot(&other.linear) + self.angular.dot(&other.angular)
    }

    pub fn add_scaled(&mut self, other: &Self, factor: f32) {
        self.linear += other.linear * factor;
        self.angular += other.angular * factor;
    }
}

/// The default body cannot be moved.
#[derive(Default)]
pub struct Body {
    /// Where it stood when the step began.
    pub pose: Pose,
    /// How far it has moved since.
    pub displacement: Twist,
    pub velocity: Twist,
    center: Point,
    inverse_mass: f32,
    inverse_inertia: Matrix3<f32>,
}

impl Body {
    pub fn new(pose: &Pose, mass: &MassProperties) -> Self {
        Self {
            pose: *pose,
            center: mass.center(),
            inverse_mass: 1.0 / mass.mass(),
            inverse_inertia: mass.inertia().try_inverse().unwrap_or_default(),
            ..Self::default()
        }
    }

    /// A unit impulse along `direction` at `point`.
    pub fn impulse_at(&self, point: Point, direction: Vector) -> Twist {
        Twist { linear: direction, angular: (point - self.pose * self.center).cross(&direction) }
    }

    /// The velocity that an impulse gives.
    pub fn response_to(&self, impulse: &Twist) -> Twist {
        let rotation = self.pose.rotation;
        Twist {
            linear: impulse.linear * self.inverse_mass,
            angular: rotation * (self.inverse_inertia * (rotation.inverse() * impulse.angular)),
        }
    }

    pub fn advance(&mut self, time: f32) {
        self.displacement.add_scaled(&self.velocity, time);
    }

    pub fn finish_step(&mut self) {
        let Twist { linear, angular } = std::mem::take(&mut self.displacement);
        let center = self.pose * self.center + linear;
        let rotation = Rotation::new_normalize(*(Rotation::new(angular) * self.pose.rotation));
        self.pose = Pose::from_parts((center - rotation * self.center).into(), rotation);
    }
}
