//! A point against a cylinder or a cone, in the half-plane that holds the point and their axis.

use bolt_core::internal::{Core, DVec, larger, smaller};

use super::segment_box::{Foot, foot_of_point};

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

/// In the plane, where the cone is a right triangle with its apex on X.
#[inline(always)]
fn foot_on_cone(point: DVec, half_height: f64, radius: f64, resolution: f64) -> Option<Foot> {
    let (apex, slant) = (DVec::X * half_height, DVec::new(-2.0 * half_height, radius, 0.0));
    let side = DVec::new(radius, 2.0 * half_height, 0.0).try_normalize()?;
    let (under_base, over_side) = (-half_height - point.x, side.xy_dot(point - apex));
    if larger(larger(under_base, over_side), larger(point.x - half_height, point.y - radius)) > 0.0
    {
        let share = smaller(larger(slant.xy_dot(point - apex) / slant.xy_dot(slant), 0.0), 1.0);
        let is_under = (under_base > 0.0) & (point.y < radius);
        let on_core =
            if is_under { DVec { x: -half_height, ..point } } else { apex + slant * share };
        let separation = (point - on_core).length();
        if separation > resolution {
            return Some(Foot {
                on_core,
                normal: (point - on_core) * (1.0 / separation),
                separation,
            });
        }
    }
    let (normal, separation) =
        if under_base > over_side { (-DVec::X, under_base) } else { (side, over_side) };
    Some(Foot { on_core: point - normal * separation, normal, separation })
}
