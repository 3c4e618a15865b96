//! Seeded inputs. No trigonometry is used, so a seed gives the same bits on every platform.

use bolt::nalgebra::Quaternion;
use bolt::{Point, Pose, Rotation, Vector};

/// A seeded source of numbers, points and poses.
#[derive(Clone, Debug)]
pub struct Random(fastrand::Rng);

impl Random {
    /// The source that `seed` names.
    pub fn new(seed: u64) -> Self {
        Self(fastrand::Rng::with_seed(seed))
    }

    /// A number, uniform between `low` and `high`.
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * (self.0.u32(..1 << 24) as f32 / (1 << 24) as f32)
    }

    /// A whole number, uniform below `count`.
    pub fn below(&mut self, count: usize) -> usize {
        self.0.u32(..count as u32) as usize
    }

    /// One of the choices, each as likely as any other.
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    /// A vector, uniform in the cube that reaches `half` from the origin.
    pub fn in_cube(&mut self, half: f32) -> Vector {
        Vector::from_fn(|_, _| self.between(-half, half))
    }

    /// A vector, uniform in the unit ball.
    pub fn in_ball(&mut self) -> Vector {
        loop {
            let vector = self.in_cube(1.0);
            if (1e-6..=1.0).contains(&vector.norm_squared()) {
                return vector;
            }
        }
    }

    /// A uniform unit vector.
    pub fn direction(&mut self) -> Vector {
        self.in_ball().normalize()
    }

    /// A uniform rotation.
    pub fn rotation(&mut self) -> Rotation {
        loop {
            let quaternion = Quaternion::from_parts(self.between(-1.0, 1.0), self.in_cube(1.0));
            if (1e-4..=1.0).contains(&quaternion.norm_squared()) {
                return Rotation::new_normalize(quaternion);
            }
        }
    }

    /// A pose at `position`, with a uniform rotation.
    pub fn pose_at(&mut self, position: Vector) -> Pose {
        Pose::from_parts(position.into(), self.rotation())
    }

    /// Points on the ellipsoid with these semi-axes.
    pub fn on_ellipsoid(&mut self, count: usize, semi_axes: Vector) -> Vec<Point> {
        (0..count).map(|_| self.direction().component_mul(&semi_axes).into()).collect()
    }
}
