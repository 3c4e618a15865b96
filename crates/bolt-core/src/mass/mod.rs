//! Volume, center of mass and inertia.

mod lathe;
mod moments;
mod principal;
mod shapes;
mod steiner;

use std::iter::Sum;
use std::ops::Add;

pub use moments::Moments;
use moments::square;
use nalgebra::{Matrix3, Rotation3, UnitQuaternion};
pub use principal::principal_axes;

use crate::error::check_length;
use crate::internal::math::larger;
use crate::polytope::VectorF64;
use crate::{Point, Pose, Rotation, ShapeError, Vector};

/// How a body's mass is spread. Shapes give theirs at a density of 1.
///
/// Sums and poses combine parts into a body. All of it is computed in `f64`.
///
/// ```
/// use bolt::MassProperties;
/// use bolt::prelude::*;
///
/// let ball = Sphere::new(0.5)?.mass_properties().with_mass(2.0)?;
/// let at = |x| ball.transformed(&Pose::translation(x, 0.0, 0.0));
/// let dumbbell: MassProperties = [at(1.0), at(3.0)].into_iter().sum();
/// assert_eq!((dumbbell.mass(), dumbbell.center().x), (4.0, 2.0));
/// assert!((dumbbell.inertia().m22 - 4.4).abs() < 1e-6);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct MassProperties {
    volume: f64,
    mass: f64,
    center: VectorF64,
    /// The mean of x xᵀ about the center, which does not change with the mass.
    covariance: Matrix3<f64>,
}

impl MassProperties {
    /// The volume. In a sum, overlaps count once for each part.
    pub fn volume(&self) -> f32 {
        self.volume as f32
    }

    /// The mass.
    pub fn mass(&self) -> f32 {
        self.mass as f32
    }

    /// The center of mass.
    pub fn center(&self) -> Point {
        self.center.cast().into()
    }

    /// The inertia tensor about the center of mass.
    pub fn inertia(&self) -> Matrix3<f32> {
        (self.unit_inertia() * self.mass).cast()
    }

    /// The moments of inertia about the principal axes, in rising order.
    pub fn principal_moments(&self) -> Vector {
        principal_axes(self.unit_inertia()).0.map(|moment| (larger(moment, 0.0) * self.mass) as f32)
    }

    /// The rotation that takes X, Y and Z to the principal axes, in the order of their moments.
    pub fn principal_axes(&self) -> Rotation {
        let axes = Rotation3::from_matrix_unchecked(principal_axes(self.unit_inertia()).1);
        UnitQuaternion::from_rotation_matrix(&axes).cast()
    }

    /// The same spread of mass, with a mean density of `density`.
    ///
    /// # Errors
    /// If the density is negative or not finite.
    pub fn with_density(self, density: f32) -> Result<Self, ShapeError> {
        Ok(Self { mass: self.volume * f64::from(check_length("density", density)?), ..self })
    }

    /// The same spread of mass, with `mass` in all. A shape without volume becomes a point mass.
    ///
    /// # Errors
    /// If the mass is negative or not finite.
    pub fn with_mass(self, mass: f32) -> Result<Self, ShapeError> {
        Ok(Self { mass: check_length("mass", mass)?.into(), ..self })
    }

    /// The properties of the body when it stands at `pose`.
    #[must_use]
    pub fn transformed(&self, pose: &Pose) -> Self {
        let rotation = UnitQuaternion::new_normalize(pose.rotation.cast::<f64>().into_inner());
        let turn = rotation.to_rotation_matrix().into_inner();
        Self {
            center: turn * self.center + pose.translation.vector.cast(),
            covariance: turn * self.covariance * turn.transpose(),
            ..*self
        }
    }

    fn unit_inertia(&self) -> Matrix3<f64> {
        Matrix3::identity() * self.covariance.trace() - self.covariance
    }
}

impl Moments {
    /// The properties at unit density of a region whose moments were taken about `origin`.
    pub fn into_properties(self, origin: VectorF64) -> MassProperties {
        if self.measure <= 0.0 {
            return MassProperties { center: origin, ..MassProperties::default() };
        }
        let mean = self.first / self.measure;
        MassProperties {
            volume: self.measure,
            mass: self.measure,
            center: origin + mean,
            covariance: self.second / self.measure - square(&mean),
        }
    }
}

impl Add for MassProperties {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let mass = self.mass + other.mass;
        let share = if mass > 0.0 { other.mass / mass } else { 0.5 };
        Self {
            volume: self.volume + other.volume,
            mass,
            center: self.center.lerp(&other.center, share),
            covariance: self.covariance * (1.0 - share)
                + other.covariance * share
                + square(&(other.center - self.center)) * (share * (1.0 - share)),
        }
    }
}

impl Sum for MassProperties {
    fn sum<I: Iterator<Item = Self>>(parts: I) -> Self {
        parts.reduce(Add::add).unwrap_or_default()
    }
}
