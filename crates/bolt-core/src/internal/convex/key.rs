//! What a cache remembers of a convex shape.

use super::{ConvexProxy, Core};
use crate::Point;

/// Enough of a convex shape to tell it from any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ProxyKey {
    /// A small number, or a hash of the vertices.
    kind: u64,
    /// The bits of the core's three sizes, and of the convex radius.
    lengths: [u32; 4],
}

impl ProxyKey {
    /// There is none for a custom shape, which can change unseen.
    #[inline(always)]
    pub fn of(shape: &ConvexProxy) -> Option<Self> {
        let (kind, [x, y, z]) = match shape.core {
            Core::Point => (0, [0.0; 3]),
            Core::Segment { half_height } => (1, [half_height, 0.0, 0.0]),
            Core::Cuboid { half_size } => (2, half_size),
            Core::Ellipsoid { half_size } => (3, half_size),
            Core::Cylinder { half_height, radius } => (4, [half_height, radius, radius]),
            Core::Cone { half_height, radius } => (5, [half_height, radius, radius]),
            Core::Triangle(corners) => (fingerprint(corners), [0.0; 3]),
            Core::Hull { geometry, scale } => (geometry.fingerprint(), scale),
            Core::Custom(_) => return None,
        };
        Some(Self {
            kind,
            lengths: [x.to_bits(), y.to_bits(), z.to_bits(), shape.radius.to_bits()],
        })
    }
}

/// Fibonacci hashing (Knuth, volume 3, section 6.4), with the high bits folded back after each step.
#[inline(never)]
fn fingerprint(corners: &[Point; 3]) -> u64 {
    corners.iter().flat_map(|corner| corner.iter()).fold(u64::MAX, |hash, value| {
        let mixed = (hash ^ u64::from(value.to_bits())).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        mixed ^ mixed >> 32
    })
}
