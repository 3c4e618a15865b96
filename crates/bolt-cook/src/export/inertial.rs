//! Mass and inertia as a simulator accepts them.

use bolt_core::nalgebra::Matrix3;
use bolt_core::{MassProperties, Vector};

/// Simulators refuse moments of which the largest is more than the other two together. A flat body
/// lies on that edge, and is kept this far from it, relative to their sum, to survive rounding.
const CLEARANCE: f32 = 1e-5;

pub struct Inertial {
    pub mass: f32,
    pub center: [f32; 3],
    pub tensor: Matrix3<f32>,
    pub moments: [f32; 3],
    /// The principal axes, as W, X, Y and Z.
    pub axes: [f32; 4],
}

impl Inertial {
    pub fn new(properties: &MassProperties) -> Self {
        let (moments, axes) = (properties.principal_moments(), properties.principal_axes());
        let lift = (CLEARANCE * moments.sum() - (moments.x + moments.y - moments.z)).max(0.0);
        Self {
            mass: properties.mass(),
            center: properties.center().into(),
            tensor: properties.inertia() + Matrix3::from_diagonal_element(lift),
            moments: (moments + Vector::repeat(lift)).into(),
            axes: [axes.w, axes.i, axes.j, axes.k],
        }
    }

    pub fn is_usable(&self) -> bool {
        self.moments.iter().chain([&self.mass]).all(|value| value.is_normal() && *value > 0.0)
    }

    /// The tensor's entries by the names that URDF and SDF give them.
    pub(super) fn entries(&self) -> [(&'static str, f32); 6] {
        let it = &self.tensor;
        [
            ("ixx", it.m11),
            ("ixy", it.m12),
            ("ixz", it.m13),
            ("iyy", it.m22),
            ("iyz", it.m23),
            ("izz", it.m33),
        ]
    }
}
