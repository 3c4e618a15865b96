//! A point against a cylinder or a cone, in the half-plane that holds the point and their axis.

use bolt_core::internal::{Core, DVec, larger, smaller};

use super::segment_box::{Foot, foot_of_point};

/// The way to a point from the nearest of the solid core, in its frame. There is none for any other core.
#[inline(always)]
pub(super) fn offset_from_revolved(core: &Core, point: DVec) -> Option<DVec> {
    let distance = (point.y * point.y + point.z * point.z).sqrt();
    let flat = DVec::new(point.x, distance, 0.0);
    let offset = match *core {
        Core::Cylinder { half_height, radius } => {
            flat - flat.clamped(DVec::new(half_height as f64, radius as f64, 0.0))
        }
        Core::Cone { half_height, radius } => {
            offset_from_cone(flat, half_height as f64, radius as f64)
        }
        _ => return None,
    };
    let share = offset.y / larger(distance, f64::MIN_POSITIVE);
    Some(DVec::new(offset.x, point.y * share, point.z * share))
}

/// In the plane, where the cone is a right triangle with its apex on X.
#[inline(always)]
fn offset_from_cone(point: DVec, half_height: f64, radius: f64) -> DVec {
    let (from_apex, slant) =
        (point - DVec::X * half_height, DVec::new(-2.0 * half_height, radius, 0.0));
    let (under_base, is_narrow) = (-half_height - point.x, point.y <= radius);
    let is_under_side = (radius * from_apex.x <= slant.x * from_apex.y) & (from_apex.x <= 0.0);
    if is_narrow & ((under_base > 0.0) | is_under_side) {
        return DVec::X * -larger(under_base, 0.0);
    }
    from_apex - slant * smaller(larger(slant.xy_dot(from_apex) / slant.xy_dot(slant), 0.0), 1.0)
}

/// The nearest point of the core's surface, in its frame. There is none for any other core, or for
/// one of no size.
#[inline(always)]
pub(super) fn foot_on_revolved(core: &Core, point: DVec, resolution: f64) -> Option<Foot> {
    let distance = (point.y * point.y + point.z * point.z).sqrt();
    let flat = DVec::new(point.x, distance, 0.0);
    let Foot { on_core, normal, separation } = match *core {
        Core::Cylinder { half_height, radius } => {
            foot_of_point(flat, DVec::new(half_height as f64, radius as f64, f64::MAX), resolution)
        }
        Core::Cone { half_height, radius } => {
            foot_on_cone(flat, half_height as f64, radius as f64, resolution)?
        }
        _ => return None,
    };
    let outward =
        if distance > 0.0 { DVec { x: 0.0, ..point } * (1.0 / distance) } else { DVec::Y };
    let turned = |flat: DVec| DVec { x: flat.x, ..outward * flat.y };
    Some(Foot { on_core: turned(on_core), normal: turned(normal), separation })
}

/// In that same plane.
#[inline(always)]
fn foot_on_cone(point: DVec, half_height: f64, radius: f64, resolution: f64) -> Option<Foot> {
    let offset = offset_from_cone(point, half_height, radius);
    let separation = offset.length();
    if separation > resolution {
        return Some(Foot {
            on_core: point - offset,
            normal: offset * (1.0 / separation),
            separation,
        });
    }
    let side = DVec::new(radius, 2.0 * half_height, 0.0).try_normalize()?;
    let (under_base, over_side) =
        (-half_height - point.x, side.xy_dot(point - DVec::X * half_height));
    let (normal, separation) =
        if under_base > over_side { (-DVec::X, under_base) } else { (side, over_side) };
    Some(Foot { on_core: point - normal * separation, normal, separation })
}
