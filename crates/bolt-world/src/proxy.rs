//! What the broad phase knows of one collider, and how far that may go before it must look again.

use bolt_core::internal::{larger, smaller};
use bolt_core::{Aabb, Pose};

/// The most leeway for each unit of a collider's radius. More would let many pairs that are apart
/// through to the narrow phase.
const MAX_LEEWAY: f32 = 0.01;

/// After this many radii, the odometer starts again, while it still counts the smallest step.
const MAX_TRAVEL: f64 = 1e6;

/// Covers the rounding of a step's length.
const ROUND_UP: f32 = 1.0 + 1e-5;

#[derive(Clone, Debug)]
pub(crate) struct Proxy {
    /// Holds the collider wherever its leeway lets it go.
    pub bounds: Aabb,
    /// The fat AABB that the tree holds, or else `bounds`.
    pub fat_aabb: Aabb,
    /// No point of the collider is further from its origin.
    pub radius: f32,
    /// An odometer: between two readings, no point of the collider has moved by more than their
    /// difference. An edit sets it back.
    pub travel: f64,
    /// The reading at which the leeway is used up.
    expiry: f64,
}

impl Proxy {
    pub const NOWHERE: Self =
        Self { bounds: Aabb::EMPTY, fat_aabb: Aabb::EMPTY, radius: 0.0, travel: 0.0, expiry: 0.0 };

    /// The leeway is part of the room that `fat_aabb` leaves around `bounds`.
    pub fn place(&mut self, pose: &Pose, bounds: &Aabb, fat_aabb: &Aabb) {
        let origin = pose.translation.vector;
        let (below, above) = (origin - bounds.min().coords, bounds.max().coords - origin);
        self.radius = below.zip_map(&above, larger).norm();
        let room =
            (bounds.min() - fat_aabb.min()).zip_map(&(fat_aabb.max() - bounds.max()), smaller);
        let room = smaller(smaller(room.x, room.y), room.z);
        let leeway = if room > 0.0 { smaller(room, MAX_LEEWAY * self.radius) } else { 0.0 };
        self.bounds = bounds.expanded(leeway);
        self.fat_aabb = *fat_aabb;
        self.expiry = self.travel + leeway as f64;
    }

    /// Takes the leeway away, so that any move places the collider again.
    pub fn pin(&mut self) {
        self.expiry = self.travel;
    }

    /// Counts a move, and says whether the bounds still hold.
    #[inline]
    pub fn follow(&mut self, from: &Pose, to: &Pose) -> bool {
        let shift = to.translation.vector - from.translation.vector;
        let turn = to.rotation.coords - from.rotation.coords;
        // At least the sine of half the angle, whatever the quaternions' lengths.
        let sine = (turn.norm_squared() / smaller(from.rotation.norm_squared(), 1.0)).sqrt();
        self.travel += f64::from((shift.norm() + 2.0 * sine * self.radius) * ROUND_UP);
        self.travel < self.expiry
    }

    /// Whether the odometer can go on counting.
    pub fn is_precise(&self) -> bool {
        self.travel <= MAX_TRAVEL * self.radius as f64
    }
}

/// Whether two boxes, neither of them empty, are within `margin` on every axis.
#[inline]
pub(crate) fn are_near(a: &Aabb, b: &Aabb, margin: f32) -> bool {
    let is_apart = |axis: usize| {
        (a.min()[axis] - b.max()[axis] > margin) | (b.min()[axis] - a.max()[axis] > margin)
    };
    !(is_apart(0) | is_apart(1) | is_apart(2))
}
