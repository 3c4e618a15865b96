//! The two ways to answer a convex pair: by GJK alone, or by the fastest method that applies.

use bolt_contact::internal as contact;
use bolt_core::internal::results::{Distance, Impact, Motion};
use bolt_core::internal::{ConvexProxy, Pair};
use bolt_core::{Pose, Ray, RayHit};
use bolt_gjk::internal as gjk;

/// How a pair of convex shapes is answered.
pub(crate) trait Route {
    fn overlap(pair: &Pair) -> bool;
    fn distance(pair: &Pair, limit: f64) -> Distance;
    fn cast(pair: &Pair, motion: &Motion) -> Option<Impact>;
    fn raycast(ray: &Ray, pose: &Pose, shape: &ConvexProxy, tolerance: f32) -> Option<RayHit>;
}

/// Defines a route whose answers are the functions of one module.
macro_rules! route {
    ($(#[$doc:meta])* $name:ident, $module:ident) => {
        $(#[$doc])*
        pub(crate) struct $name;

        impl Route for $name {
            #[inline(always)]
            fn overlap(pair: &Pair) -> bool {
                $module::overlap(pair)
            }

            #[inline(always)]
            fn distance(pair: &Pair, limit: f64) -> Distance {
                $module::distance(pair, limit)
            }

            #[inline(always)]
            fn cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
                $module::cast(pair, motion)
            }

            #[inline(always)]
            fn raycast(
                ray: &Ray,
                pose: &Pose,
                shape: &ConvexProxy,
                tolerance: f32,
            ) -> Option<RayHit> {
                $module::raycast(ray, pose, shape, tolerance)
            }
        }
    };
}

route! {
    /// By support points alone.
    General, gjk
}

route! {
    /// By the fastest exact method for the pair.
    Fastest, contact
}
