//! An upright capsule, placed by its lowest point.

use bolt_core::internal::{ConvexProxy, Core, DVec, Frame, Posed};

/// The slack as a share of the radius. It is wider than the rounding of a level's vertices, so
/// that seams are not felt, and so narrow that even a corner of 10° turns it into no visible shake.
const SLACK: f64 = 2e-5;

#[derive(Clone, Copy, Debug)]
pub(super) struct Body {
    /// A unit vector.
    pub up: DVec,
    pub radius: f64,
    /// From tip to tip.
    pub height: f64,
    /// The gap that it keeps from everything.
    pub skin: f64,
}

impl Body {
    /// How far something may reach into the skin before it counts.
    pub fn slack(&self) -> f64 {
        SLACK * self.radius
    }

    /// The part of a vector that lies across up.
    pub fn level(&self, vector: DVec) -> DVec {
        vector - self.up * vector.dot(self.up)
    }

    pub fn at(&self, feet: DVec) -> Posed<'static> {
        let (half_height, radius) = ((0.5 * self.height - self.radius) as f32, self.radius as f32);
        let [y, z] = self.up.basis();
        let origin = feet + self.up * (half_height as f64 + radius as f64);
        Posed {
            proxy: ConvexProxy::new(Core::Segment { half_height }, half_height).inflated(radius),
            frame: Frame { axes: [self.up, y, z], origin },
        }
    }
}
