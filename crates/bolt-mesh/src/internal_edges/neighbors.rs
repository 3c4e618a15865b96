//! Tells the edges that a shape can meet from those that other triangles hide.
//!
//! A normal is real at a point if no triangle through that point rises along it. The triangles are
//! found by position when a contact needs them, so nothing is stored, and T-junctions, unwelded
//! vertices, uneven scales and moved vertices are no special cases.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{Core, DVec, Frame, Pair, Posed, PosedRef, Witness};
use bolt_gjk::internal as gjk;

use crate::midphase::{Descent, Order};
use crate::shapes::Surface;
use crate::triangles::MeshScale;

/// A slope that counts as none. The normals of curved shapes are good to about this.
const LEVEL: f64 = 1e-3;

/// The sine under which a normal is a face's already.
const SAME: f64 = 1e-6;

/// The sine under which a normal becomes the face's unasked. So near, a neighbor's slope along it
/// could pass for level.
pub(crate) const NEARLY_SAME: f64 = 4.0 * LEVEL;

/// The sine by which the normal of a small curved shape can be off.
const INEXACT: f64 = 0.1;

/// The share of an edge that a contact keeps from its ends, so that a floor which only meets an
/// end does not hide the edge.
const INSET: f64 = 0.01;

/// A face's normal, and why it takes the place of a contact's.
#[derive(Clone, Copy)]
pub(crate) struct CorrectedNormal {
    pub face: DVec,
    /// A neighbor hides the contact's edge or vertex. Otherwise the contact seems to be the face's own.
    pub is_hidden: bool,
}

/// A triangle's corners, measured from some point.
#[derive(Clone, Copy, PartialEq)]
struct Corners([DVec; 3]);

impl Corners {
    fn of(triangle: PosedRef, from: DVec) -> Option<Self> {
        let Core::Triangle(corners) = triangle.proxy.core else { return None };
        let frame = Frame { origin: triangle.frame.origin - from, ..*triangle.frame };
        Some(Self(corners.map(|corner| frame.transform_point(corner.into()))))
    }

    fn normal_toward(self, way: DVec) -> Option<DVec> {
        let [a, b, c] = self.0;
        let across = (b - a).cross(c - a);
        (across * 1f64.copysign(across.dot(way))).try_normalize()
    }

    /// Whether the triangle goes up from the point that it is measured from, which is on it.
    fn rises_along(self, up: DVec, slack: f64) -> bool {
        let rises = |way: DVec, slack| way.dot(up) > slack + LEVEL * way.length();
        (0..3).any(|first| {
            let [from, to, apex] = [0, 1, 2].map(|step| self.0[(first + step) % 3]);
            let along = (to - from).try_normalize().unwrap_or_default();
            let across = |way: DVec| way - along * way.dot(along);
            let is_on_edge =
                across(from).length() <= slack && from.dot(along) < -slack && to.dot(along) > slack;
            // The way to a sliver's apex runs nearly along its edge, however steep the sliver is.
            rises(apex, slack) || (is_on_edge && rises(across(apex - from), 0.0))
        })
    }

    /// Moves a contact, which they are measured from, exactly onto its edge or corner, and its
    /// normal square to that edge. There is none for a contact within the face.
    fn on_rim(self, normal: DVec, contact_distance: f64) -> Option<(DVec, DVec)> {
        let edges = (0..3).filter_map(|first| {
            let (from, edge) = (self.0[first], self.0[(first + 1) % 3] - self.0[first]);
            let share = (-from.dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            let slope = edge.try_normalize()?.dot(normal).abs();
            ((from + edge * share).length() <= contact_distance)
                .then_some((slope, from, edge, share))
        });
        let (slope, from, edge, share) = edges.min_by(|a, b| a.0.total_cmp(&b.0))?;
        let end = from + edge * share.round();
        if slope > LEVEL && end.length() <= contact_distance {
            return Some((end, normal));
        }
        let square = edge.cross(normal).cross(edge).try_normalize()?;
        Some((from + edge * share.clamp(INSET, 1.0 - INSET), square))
    }
}

impl Surface<'_> {
    /// The face normal to use in place of a contact's, if that is of a hidden edge or vertex.
    /// The pair's B is a triangle of this surface, which stands at `frame`.
    pub fn corrected_normal(
        &self,
        frame: &Frame,
        pair: &Pair,
        found: &Witness,
    ) -> Option<CorrectedNormal> {
        let (contact_distance, slack) = (pair.thresholds.contact, pair.thresholds.slop());
        let touched = found.point_b - found.normal * self.mesh_scale.margin as f64;
        let own = Corners::of(pair.b, touched)?;
        let facing = own.normal_toward(found.normal)?;
        let rim = own.on_rim(found.normal, contact_distance);
        let Some((offset, normal)) = rim.filter(|rim| rim.1.cross(facing).length() > NEARLY_SAME)
        else {
            let corrected = CorrectedNormal { face: facing, is_hidden: false };
            return (found.normal.cross(facing).length() > SAME).then_some(corrected);
        };
        let (spot, own) = (touched + offset, Corners(own.0.map(|corner| corner - offset)));
        let visitor = pair.a.frame.origin + pair.a.interior_point() - spot;
        let mut face = own.normal_toward(visitor)?;
        let mut is_hidden = false;
        self.each_neighbor(frame, pair.b, spot, contact_distance as f32, &mut |neighbor| {
            is_hidden |= neighbor.rises_along(normal, slack);
            // Over a convex edge, the face that shields this triangle is the neighbor's.
            if let Some(other) = neighbor.normal_toward(visitor)
                && other.dot(normal) > face.dot(normal) + LEVEL
                && !own.rises_along(other, slack)
            {
                face = other;
            }
        });
        if is_hidden {
            return Some(CorrectedNormal { face, is_hidden });
        }
        // No exact normal leans over its own triangle.
        let is_inexact = normal.cross(facing).length() <= INEXACT && own.rises_along(normal, slack);
        is_inexact.then_some(CorrectedNormal { face: facing, is_hidden })
    }

    /// The other triangles through a spot. A sliver's two long edges are one within the tolerance, so
    /// it would seem to hide itself.
    fn each_neighbor(
        &self,
        frame: &Frame,
        own: PosedRef,
        spot: DVec,
        contact_distance: f32,
        visit: &mut dyn FnMut(Corners),
    ) {
        let own = Corners::of(own, spot);
        let bare = Surface { mesh_scale: &MeshScale { margin: 0.0, ..*self.mesh_scale }, ..*self };
        let (point, descent) = (
            Posed::point(spot),
            Descent {
                order: Order::Touching,
                query_margin: contact_distance,
                tolerance: contact_distance,
            },
        );
        bare.any_around(frame, (&point).into(), descent, &mut 0.0, |part, _| {
            if gjk::overlap(&Pair::new(&point, part.posed, contact_distance)) {
                Corners::of(part.posed, spot).filter(|&other| Some(other) != own).map(&mut *visit);
            }
            false
        });
    }
}

/// The gap or depth along a unit normal: how far A must move on it to just touch B. There is none
/// if that gap is wider than `limit`.
pub(crate) fn separation_on_line(pair: &Pair, normal: DVec, limit: f64) -> Option<Witness> {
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
