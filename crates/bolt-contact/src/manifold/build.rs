//! A contact manifold from a normal, by face clipping, as in Gregorius, "Robust Contact Creation for
//! Physics Simulations" (GDC 2015).
//!
//! Each shape gives the feature that faces the other. The one that is better aligned with the normal is
//! the reference face, and the other the incident face. The incident face is clipped to the reference
//! face's sides, and what lies near enough to its plane is reduced to four points.

use bolt_core::internal::dispatch;
use bolt_core::internal::lanes::Two;
use bolt_core::internal::{DVec, Frame, Pair, Witness, smaller};
use fearless_simd::Simd;

use super::cache::RestingContact;
use super::clip::{Candidate, Candidates, Clipper, INSIDE};
use super::polygon::ClipPolygon;
use super::reduce::reduce;
use super::{FeatureId, Manifold};

/// A's face must be better aligned than B's by this much to be the reference face, so that flush
/// faces never trade places.
const FACE_BIAS: f64 = 1e-6;

/// Where faces lie this nearly flat on each other, a point takes the id of a corner that is near:
/// within `SNAP` times an edge's length. Edges that line up cross anew at every tremor.
const FLUSH: f64 = 0.99;
const SNAP: f64 = 0.03;

/// The id of a point that lies on no corner or edge.
const DEEPEST: FeatureId = FeatureId([INSIDE; 2]);

/// A manifold to be found.
pub(super) struct Request<'r> {
    pub pair: &'r Pair<'r>,
    /// A unit vector.
    pub normal: &'r DVec,
    /// It is added if the features miss it, as they can where a rim or a corner touches.
    pub deepest: Option<&'r Witness>,
    pub prediction: f64,
}

impl Request<'_> {
    /// The points within the prediction. `resting_contact` gets what lets a cache reuse them.
    #[inline(never)]
    pub fn build(&self, resting_contact: Option<&mut Option<RestingContact>>) -> Option<Manifold> {
        dispatch!(simd => self.overlap(simd, resting_contact))
    }

    #[inline(always)]
    fn overlap<S: Simd>(
        &self,
        simd: S,
        resting_contact: Option<&mut Option<RestingContact>>,
    ) -> Option<Manifold> {
        let &Self { pair, normal: &normal, .. } = self;
        debug_assert!(!normal.is_finite() || (normal.length() - 1.0).abs() < 1e-6);
        // Work in a frame whose Z axis is the normal, so that clipping is in 2D.
        let [x, y] = normal.basis();
        let frame = Frame { axes: [x, y, normal], origin: pair.b.frame.origin };
        let turned = Two::zip_axes(simd, pair.a.frame, pair.b.frame);
        let [u, v, w] = Two::axes_along(simd, turned, frame.axes);
        let seen =
            |lane, origin| Frame { axes: [u.lane(lane), v.lane(lane), w.lane(lane)], origin };
        // Find each shape's supporting feature.
        let (mut a, mut b) = (ClipPolygon::blank(true), ClipPolygon::blank(false));
        a.trace(simd, pair, &seen(0, frame.inverse_rotate(pair.offset)));
        b.trace(simd, pair, &seen(1, DVec::ZERO));

        let mut candidates = Candidates::new();
        let mut clipper = Clipper {
            candidates: &mut candidates,
            max_separation: pair.contact_radius() + self.prediction,
        };
        // Choose the reference face, and clip the incident face to it.
        let is_a_incident = a.alignment <= b.alignment + FACE_BIAS;
        let (incident, reference) =
            std::hint::select_unpredictable(is_a_incident, (&a, &b), (&b, &a));
        if reference.alignment > 0.0 {
            clipper.clip_edges(simd, incident, reference);
            if incident.alignment > 0.0 {
                clipper.keep_corners(simd, reference, incident);
            }
            if let Some(resting_contact) = resting_contact {
                *resting_contact = RestingContact::new(pair, &frame, incident, reference);
            }
        } else if a.len() == 2 && b.len() == 2 {
            // With no face, only two edges that lie side by side give more than one point.
            clipper.pair_edges(pair, &frame, &a, &b);
        }
        self.finish(&frame, [&a, &b], &mut candidates)
    }

    #[inline(always)]
    fn finish(
        &self,
        frame: &Frame,
        [a, b]: [&ClipPolygon; 2],
        candidates: &mut Candidates,
    ) -> Option<Manifold> {
        let &Self { pair, normal: &normal, deepest, .. } = self;
        let close = pair.thresholds.accuracy;
        let mut least = candidates
            .iter()
            .fold(f64::INFINITY, |least, candidate| smaller(candidate.separation, least));
        // Clipping can miss the deepest point, as where a rim or a corner touches.
        if let Some(deepest) = deepest
            && deepest.separation + pair.radius + close < least
        {
            least = deepest.separation + pair.radius;
            let on_b = frame.inverse_transform_point(deepest.point_b)
                - DVec::Z * pair.b.proxy.radius as f64;
            candidates.push(Candidate { on_b, separation: least, id: DEEPEST });
        }
        if candidates.is_empty() {
            return None;
        }
        // Keep at most four points.
        reduce(candidates, least, close);
        if smaller(a.alignment, b.alignment) >= FLUSH {
            snap_ids(candidates, a, b);
        }
        let mut manifold = Manifold::new(normal);
        for candidate in candidates.iter() {
            manifold.push(
                pair,
                frame.transform_point(candidate.on_b),
                normal,
                candidate.separation,
                candidate.id,
            );
            if let (DEEPEST, Some(deepest), Some(point)) =
                (candidate.id, deepest, manifold.points.last_mut())
            {
                // On curved shapes the two points are not exactly opposite.
                point.point_a = deepest.point_a.to_point();
            }
        }
        debug_assert!((1..=4).contains(&manifold.points.len()));
        Some(manifold)
    }
}

fn snap_ids(chosen: &mut [Candidate], a: &ClipPolygon, b: &ClipPolygon) {
    let corner_near = |polygon: &ClipPolygon, point: DVec| {
        let close = SNAP * SNAP * (polygon.corner(1) - polygon.corner(0)).length_squared();
        let index = (0..polygon.len())
            .find(|&index| (polygon.corner(index) - point).xy().length_squared() <= close)?;
        Some(polygon.corner_id(index))
    };
    for index in 0..chosen.len() {
        let Candidate { on_b, id, .. } = chosen[index];
        let near_a = corner_near(a, on_b).map(|corner| FeatureId([corner, INSIDE]));
        let near =
            near_a.or_else(|| corner_near(b, on_b).map(|corner| FeatureId([INSIDE, corner])));
        chosen[index].id = near
            .filter(|&near| id != DEEPEST && chosen.iter().all(|other| other.id != near))
            .unwrap_or(id);
    }
}
