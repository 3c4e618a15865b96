//! Where the Z axis first intersects a point, an edge or a triangle that is inflated by a sphere.

use bolt_core::internal::DVec;

/// A direction from the line toward a feature. The support search can start on `direction`
/// while the square root for `normal` is still under way.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PortalPlane {
    pub direction: DVec,
    pub normal: DVec,
}

impl PortalPlane {
    #[inline(always)]
    pub fn along(direction: DVec) -> Self {
        Self { direction, normal: direction * (1.0 / direction.length()) }
    }

    /// From an `offset` that is known to be `radius` long.
    #[inline(always)]
    fn at(offset: DVec, radius: f64) -> Self {
        Self { direction: offset, normal: offset * (1.0 / radius) }
    }
}

/// Where the line enters the ball around `point`.
#[inline(always)]
pub(crate) fn point(point: DVec, radius: f64) -> Option<PortalPlane> {
    let rest = radius * radius - point.xy_dot(point);
    if rest >= 0.0 { Some(PortalPlane::at(DVec { z: rest.sqrt(), ..point }, radius)) } else { None }
}

/// Where the line enters the side of the cylinder around the edge from `a` to `b`.
#[inline(always)]
pub(crate) fn edge(a: DVec, b: DVec, radius: f64) -> Option<PortalPlane> {
    let edge = b - a;
    let (width_squared, aside) = (edge.xy_dot(edge), edge.perp_dot(a));
    let rest = radius * radius * width_squared - aside * aside;
    if rest <= 0.0 {
        return None;
    }
    let across = DVec::new(-edge.y, edge.x, 0.0);
    let ahead = DVec::new(-edge.x * edge.z, -edge.y * edge.z, width_squared);
    let offset =
        (across * aside + ahead * (rest / edge.length_squared()).sqrt()) * (1.0 / width_squared);
    let along = edge.xy_dot(offset - a);
    if (along >= 0.0) & (along <= width_squared) {
        Some(PortalPlane::at(offset, radius))
    } else {
        None
    }
}

/// Where the line enters the slab over a triangle, if that is anticlockwise around Z.
#[inline(always)]
pub(crate) fn triangle(corners @ [a, b, c]: [DVec; 3], radius: f64) -> Option<PortalPlane> {
    let plane = PortalPlane::along((b - a).cross(c - a));
    let [u, v, w] = areas(corners, plane.normal * radius);
    let is_met = (u >= 0.0) & (v >= 0.0) & (w >= 0.0) & (plane.direction.z > 0.0);
    if is_met { Some(plane) } else { None }
}

/// The barycentric weights of `target`, seen along Z and not normalized.
#[inline(always)]
pub(crate) fn areas([a, b, c]: [DVec; 3], target: DVec) -> [f64; 3] {
    let (a, b, c) = (a - target, b - target, c - target);
    [b.perp_dot(c), c.perp_dot(a), a.perp_dot(b)]
}
