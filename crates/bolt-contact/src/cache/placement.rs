//! Where two shapes stood, and a bound on how far their points have moved since.

use bolt_core::Vector;

use crate::input::ConvexQuery;

/// Two poses, less the translation that they share.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placement {
    quaternions: [[f32; 4]; 2],
    pub offset: Vector,
}

impl Default for Placement {
    /// No pair is near this one.
    fn default() -> Self {
        Self { quaternions: [[0.0; 4]; 2], offset: Vector::repeat(f32::INFINITY) }
    }
}

impl Placement {
    #[inline(always)]
    pub fn of(&ConvexQuery { poses: [a, b], .. }: &ConvexQuery) -> Self {
        Self {
            quaternions: [a.rotation.coords.data.0[0], b.rotation.coords.data.0[0]],
            offset: a.translation.vector - b.translation.vector,
        }
    }

    /// How far A's origin has moved against B's.
    #[inline(always)]
    pub fn shift(&self, query: &ConvexQuery) -> Vector {
        Self::of(query).offset - self.offset
    }

    /// How far turning can have moved a point of each core, in sum, if the old quaternions were of
    /// unit length. A quaternion that changes by `d` turns a unit vector by at most `2 d`.
    #[inline(always)]
    pub fn swing(&self, query: &ConvexQuery) -> f32 {
        let now = Self::of(query).quaternions;
        let swing = |shape: usize| {
            let ([x, y, z, w], old) = (now[shape], self.quaternions[shape]);
            length([x - old[0], y - old[1], z - old[2], w - old[3]])
                * query.shapes[shape].core_bounding_radius
        };
        2.0 * (swing(0) + swing(1))
    }

    /// The length of the shorter quaternion.
    pub fn least_norm(&self) -> f32 {
        length(self.quaternions[0]).min(length(self.quaternions[1]))
    }

    /// Whether neither the shift nor the swing is as long as `distance`.
    #[inline(always)]
    pub fn has_moved_under(&self, query: &ConvexQuery, distance: f32) -> bool {
        self.shift(query).norm_squared() < distance * distance && self.swing(query) < distance
    }
}

#[inline(always)]
fn length([x, y, z, w]: [f32; 4]) -> f32 {
    ((x * x + z * z) + (y * y + w * w)).sqrt()
}
