//! MPR's portal: the point, edge or triangle of support points that the Z axis is known to meet first.
//!
//! It goes through Snethen's two phases. In discovery it moves toward the line, as a 2D GJK would. In
//! refinement it stays on the line and moves toward the surface.

use crate::intersect::{self, PortalPlane};
use bolt_core::internal::{DVec, SupportPoint, larger, smaller};

/// A plane may cut the old portal by this much of the resolution, since rounding makes even a correct one do so.
const ACCEPTABLE_CUT: f64 = 1e-3;

/// Seen along Z, a triangle this thin for its length has weights that are mostly rounding.
const SLIVER: f64 = 1e-8;

/// A portal's corners, anticlockwise around Z. A point's or an edge's last corner fills the rest
/// of the three. The fourth is the vertex that is being taken in.
///
/// They are indexed, and so live in memory. Apart from them the portal fits in registers.
pub type Corners = [SupportPoint; 4];

/// Up to three points, and the plane through them that faces the line.
///
/// Until the inflated portal meets the line, it is the nearest to the line, seen along Z. From then
/// on each step moves their meeting point toward negative Z.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portal {
    count: usize,
    pub meets_line: bool,
    pub plane: PortalPlane,
    /// How far it lies along its normal.
    pub height: f64,
}

impl Portal {
    #[inline(always)]
    pub fn new(corners: &mut Corners, vertex: SupportPoint, radius: f64) -> Self {
        (corners[0], corners[1], corners[2]) = (vertex, vertex, vertex);
        match intersect::point(vertex.point, radius) {
            Some(plane) => Self::meeting(vertex.point, 1, plane),
            None => Self::beside(vertex.point, 1, vertex.point.xy()),
        }
    }

    #[inline(always)]
    fn meeting(corner: DVec, count: usize, plane: PortalPlane) -> Self {
        Self { count, meets_line: true, plane, height: corner.dot(plane.normal) }
    }

    #[inline(always)]
    fn beside(corner: DVec, count: usize, direction: DVec) -> Self {
        Self { meets_line: false, ..Self::meeting(corner, count, PortalPlane::along(direction)) }
    }

    /// Takes in a vertex that lies below the portal's plane. Fails only if rounding forbids it.
    ///
    /// Nearly every step keeps what it would keep with no radius, so that is tried first.
    #[inline(always)]
    pub fn advanced(
        &self,
        corners: &mut Corners,
        vertex: SupportPoint,
        radius: f64,
        resolution: f64,
    ) -> Option<Self> {
        debug_assert!((1..=3).contains(&self.count) && (self.meets_line || self.count < 3));
        let (new, acceptable) = (vertex.point, resolution * ACCEPTABLE_CUT);
        // Refinement: the usual case is a triangle with one new corner.
        if self.count > 1 {
            let [dropped, first, second] = self.likely_roles(corners, new);
            let triangle = [new, corners[first].point, corners[second].point];
            // An edge loses no corner, so all that the test could show is a sliver's rounding.
            if let Some(plane) = intersect::triangle(triangle, radius)
                && (self.count == 2)
                    | ((new - corners[dropped].point).dot(plane.normal) <= acceptable)
            {
                corners[dropped] = vertex;
                return Some(Self::meeting(new, 3, plane));
            }
        } else if self.meets_line
            && let Some(plane) = intersect::edge(new, corners[0].point, radius)
        {
            (corners[1], corners[2]) = (vertex, vertex);
            return Some(Self::meeting(new, 2, plane));
        }
        // Otherwise try every feature that holds the new point.
        let nearest = if self.meets_line { None } else { Some(nearest_across(corners, new)) };
        if !nearest.is_some_and(|(nearest, _)| nearest.height > radius) {
            corners[3] = vertex;
            if let Some((plane, count)) = first_intersected(corners, self.count, radius, acceptable)
            {
                return Some(Self::meeting(new, count, plane));
            }
        }
        // Discovery: none reaches the line yet, so keep the one nearest to it.
        let (nearest, kept) = nearest?;
        corners[0] = if nearest.count == 2 { corners[kept] } else { vertex };
        (corners[1], corners[2]) = (vertex, vertex);
        Some(nearest)
    }

    /// The corner that would give way if there were no radius and then the other two, found
    /// without a branch.
    #[inline(always)]
    fn likely_roles(&self, [a, b, c, _]: &Corners, new: DVec) -> [usize; 3] {
        let is_left = |corner: &SupportPoint| usize::from(new.perp_dot(corner.point) > 0.0);
        let dropped = match self.count {
            2 => 1 + usize::from((a.point - new).perp_dot(b.point - new) > 0.0),
            _ => [2, 2, 0, 0, 1, 2, 1, 2][is_left(a) | is_left(b) << 1 | is_left(c) << 2],
        };
        [dropped, [1, 2, 0][dropped], [2, 0, 1][dropped]]
    }

    /// The normal at which the line would meet this same feature under another radius.
    #[inline(always)]
    pub fn normal_with(&self, [a, b, ..]: &Corners, radius: f64) -> DVec {
        let plane = match self.count {
            1 if radius > 0.0 => intersect::point(a.point, radius),
            2 if radius > 0.0 => intersect::edge(a.point, b.point, radius),
            _ => None,
        };
        plane.unwrap_or(self.plane).normal
    }

    /// The portal's point that has the X and Y of `target`, or one on its border near that.
    #[inline(always)]
    pub fn point_over(&self, [a, b, c, _]: &Corners, target: DVec) -> SupportPoint {
        match self.count {
            1 => *a,
            2 => on_edge([a, b], target),
            _ => {
                let areas @ [u, v, w] = intersect::areas([a.point, b.point, c.point], target);
                let (first, second) = (b.point - a.point, c.point - a.point);
                if u + v + w > SLIVER * (first.xy_dot(first) + second.xy_dot(second)) {
                    SupportPoint::mix([a, b, c], areas)
                } else {
                    on_chord([a, b, c], target)
                }
            }
        }
    }
}

/// The edge's point that is nearest `target`, seen along Z.
#[inline(always)]
fn on_edge([a, b]: [&SupportPoint; 2], target: DVec) -> SupportPoint {
    let edge = b.point - a.point;
    SupportPoint::mix([a, b], [edge.xy_dot(b.point - target), edge.xy_dot(target - a.point)])
}

/// A line in a triangle's plane crosses two edges. This is the point between them nearest `target`.
#[cold]
fn on_chord([a, b, c]: [&SupportPoint; 3], target: DVec) -> SupportPoint {
    let [u, v, w] = &[[a, b], [b, c], [c, a]].map(|edge| on_edge(edge, target));
    let [x, y, z] = [u, v, w].map(|vertex| (vertex.point - target).xy().length_squared());
    let ends @ [from, to] = if x > larger(y, z) { [v, w] } else { [u, if y > z { w } else { v }] };
    let rise = to.point.z - from.point.z;
    SupportPoint::mix(ends, [rise * (to.point.z - target.z), rise * (target.z - from.point.z)])
}

/// Moves to the feature that the line meets first, among those that hold the new vertex.
/// Returns its plane, and how many corners it has.
///
/// It is the one whose plane leaves all the old corners on the far side. Comparing where the line
/// meets each would not do: near the end those differ by less than `f64` can tell.
#[inline(never)]
fn first_intersected(
    corners: &mut Corners,
    count: usize,
    radius: f64,
    acceptable: f64,
) -> Option<(PortalPlane, usize)> {
    let (new, old) = (corners[3].point, [corners[0].point, corners[1].point, corners[2].point]);
    let (mut best, mut least_cut) = (None, f64::INFINITY);
    let mut is_enough = |plane: Option<PortalPlane>, kept: [usize; 2], count: usize| {
        let Some(plane) = plane else { return false };
        let [a, b, c] = old.map(|corner| (corner - new).dot(plane.normal));
        let cut = -smaller(smaller(a, b), c);
        if cut < least_cut {
            (best, least_cut) = (Some((plane, kept, count)), cut);
        }
        cut <= acceptable
    };
    let anticlockwise = |&[a, b]: &[usize; 2]| {
        if (old[a] - new).perp_dot(old[b] - new) > 0.0 { [a, b] } else { [b, a] }
    };
    // A line that is tangent where two features join can round its way past both.
    _ = [radius, radius + acceptable].into_iter().any(|radius| {
        let mut sides =
            [[0, 1], [1, 2], [2, 0]].iter().take(count * (count - 1) / 2).map(anticlockwise);
        is_enough(intersect::point(new, radius), [3; 2], 1)
            || (0..count).any(|end| is_enough(intersect::edge(new, old[end], radius), [end; 2], 2))
            || sides.any(|[a, b]| {
                is_enough(intersect::triangle([new, old[a], old[b]], radius), [a, b], 3)
            })
    });
    let (plane, [a, b], count) = best?;
    (corners[0], corners[1], corners[2]) = (corners[3], corners[a], corners[b]);
    Some((plane, count))
}

/// The feature nearest the line when seen along it, among those that hold the new point. If it is
/// an edge, also the corner at its other end.
#[inline(always)]
fn nearest_across(corners: &Corners, new: DVec) -> (Portal, usize) {
    let gain = |corner: &SupportPoint| {
        let edge = corner.point - new;
        let along = -edge.xy_dot(new);
        larger(along * along.abs() / edge.xy_dot(edge), 0.0)
    };
    let gains = [gain(&corners[0]), gain(&corners[1])];
    let kept = usize::from(gains[1] > gains[0]);
    let edge = corners[kept].point - new;
    if gains[0] + gains[1] > 0.0 {
        let direction = DVec::new(-edge.y, edge.x, 0.0) * 1f64.copysign(edge.perp_dot(new));
        (Portal::beside(new, 2, direction), kept)
    } else {
        (Portal::beside(new, 1, new.xy()), kept)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn portal_through(points: &[[f64; 3]], radius: f64) -> (Portal, Corners) {
        let at = |point: &[f64; 3]| SupportPoint { point: (*point).into(), on_b: DVec::ZERO };
        let mut corners = Corners::default();
        let mut portal = Portal::new(&mut corners, at(&points[0]), radius);
        for point in &points[1..] {
            portal = portal.advanced(&mut corners, at(point), radius, 1e-9).unwrap();
        }
        (portal, corners)
    }

    const AROUND: [[f64; 3]; 3] = [[1.0, -1.0, 5.0], [-1.0, -1.0, 5.0], [0.0, 1.0, 5.0]];

    #[test]
    fn discovery_ends_when_a_triangle_surrounds_the_line() {
        let (edge, _) = portal_through(&AROUND[..2], 1e-6);
        assert_eq!((edge.count, edge.meets_line, edge.plane.normal), (2, false, -DVec::Y));
        let (portal, corners) = portal_through(&AROUND, 1e-6);
        assert_eq!((portal.count, portal.meets_line, portal.height), (3, true, 5.0));
        assert_eq!(portal.point_over(&corners, DVec::ZERO).point, DVec::Z * 5.0);
    }

    #[test]
    fn refinement_keeps_the_line_in_the_portal_and_lowers_it() {
        let (portal, corners) = portal_through(&[&AROUND[..], &[[0.1, 0.2, 2.0]]].concat(), 1e-6);
        let entry = portal.point_over(&corners, DVec::ZERO).point;
        assert!(portal.meets_line && entry.xy().length() < 1e-12 && entry.z < 3.0);
    }

    #[test]
    fn a_radius_lets_one_point_be_the_portal() {
        let (portal, _) = portal_through(&[[0.6, 0.0, 5.0]], 1.0);
        assert_eq!((portal.count, portal.meets_line), (1, true));
        assert!((portal.plane.normal - DVec::new(0.6, 0.0, 0.8)).length() < 1e-12);
    }
}
