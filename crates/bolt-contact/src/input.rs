//! What a query on two convex shapes is given.

use bolt_core::Pose;
use bolt_core::internal::{ConvexProxy, Pair, PairStorage};

/// Two convex shapes as the caller gave them. A pose that is not finite touches nothing.
#[derive(Clone, Copy, Debug)]
pub struct ConvexQuery<'a> {
    /// Where A and B stand.
    pub poses: [&'a Pose; 2],
    /// A and B.
    pub shapes: [&'a ConvexProxy<'a>; 2],
    /// Shapes this close are in contact.
    pub tolerance: f32,
    /// Contacts are also found across a gap this wide. It is neither negative nor NaN.
    pub prediction: f32,
}

impl ConvexQuery<'_> {
    /// Sets up the frames and thresholds that a search needs, unless a pose is not finite.
    #[inline(always)]
    pub(crate) fn with_pair<T>(&self, ask: impl FnOnce(&Pair) -> Option<T>) -> Option<T> {
        let ([pose_a, pose_b], [a, b]) = (self.poses, self.shapes);
        ask(&PairStorage::new(pose_a, a, pose_b, b).pair(self.tolerance)?)
    }
}

/// Whether the quaternion is plainly finite and not zero.
#[inline(always)]
pub(crate) fn has_rotation(pose: &Pose) -> bool {
    let [x, y, z, w] = pose.rotation.coords.data.0[0];
    let square = (x * x + z * z) + (y * y + w * w);
    (f32::MIN_POSITIVE.to_bits()..f32::INFINITY.to_bits()).contains(&square.to_bits())
}
