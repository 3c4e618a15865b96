//! The contact of a convex pair along a normal that is not its own.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Frame, Pair, Witness};
use bolt_gjk::internal as gjk;

/// How far A must move along a unit normal to just touch B, and where it then does. It is lifted
/// clear and cast back. There is none if A would pass by, or is further than `limit`.
pub(super) fn separation_on_line(pair: &Pair, normal: DVec, limit: f64) -> Option<Witness> {
    let clearance = 2.0 * pair.thresholds.contact;
    let lift = clearance - pair.separation_along(normal);
    let lifted = Frame { origin: pair.a.frame.origin + normal * lift, ..*pair.a.frame };
    let pair =
        Pair { a: pair.a.proxy.in_frame(&lifted), offset: pair.offset + normal * lift, ..*pair };
    let length = lift + limit + clearance;
    let motion = Motion { heading: -normal, length, limit: length };
    let impact = (length > 0.0).then(|| gjk::cast(&pair, &motion))??;
    let separation = impact.distance - lift;
    let witness = Witness {
        point_a: impact.point + normal * separation,
        point_b: impact.point,
        normal,
        separation,
    };
    (separation <= limit + pair.thresholds.contact).then_some(witness)
}
