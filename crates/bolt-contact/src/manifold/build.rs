//! A contact manifold from a normal, by face clipping, as in Gregorius, "Robust Contact Creation for
//! Physics Simulations" (GDC 2015).
//!
//! Each shape gives the feature that faces the other. The one that is better aligned with the normal is
//! the reference face, and the other the incident face. The incident face is clipped to the reference
//! face's sides, and what lies near enough to its plane is reduced to four points.

use bolt_core::internal::dispatch;
use bolt_core::internal::lanes::Two;
use bolt_core::internal::{DVec, Frame, Pair, PosedRef, Witness, smaller};
use fearless_simd::Simd;

use super::clip::{Candidate, Candidates, Clipper, DEEPEST, INSIDE};
use super::edges::{Edge, end_of_stretch};
use super::parts::SpareCorners;
use super::polygon::ClipPolygon;
use super::reduce::{reduce, reduce_with_spares};
use super::{FeatureId, Manifold};

/// A's face must be better aligned than B's by this much to be the reference face, so that flush
/// faces never trade places.
const FACE_BIAS: f64 = 1e-6;

/// Where faces lie this nearly flat on each other, a point takes the id of a corner that is near:
/// within `SNAP` times an edge's length. Edges that line up cross anew at every tremor.
const FLUSH: f64 = 0.99;
const SNAP: f64 = 0.03;

/// A manifold to be found.
pub(super) struct Request<'r> {
    pub pair: &'r Pair<'r>,
    /// A unit vector.
    pub normal: &'r DVec,
    /// It is added if the features miss it, as they can where a rim or a corner touches.
    pub deepest: Option<&'r Witness>,
    pub prediction: f64,
    pub spares: Option<&'r SpareCorners>,
}

/// How a manifold came about.
pub(crate) struct Clipping<'c> {
    /// The frame of all the rest. Its Z axis is the normal.
    pub frame: &'c Frame,
    /// A's feature and B's.
    pub polygons: [&'c ClipPolygon; 2],
    /// The manifold's points, named by the corners and edges that really make them.
    pub points: &'c [Candidate],
    /// How far beyond the prediction the nearest dropped point lay.
    pub headroom: f64,
    pub deepest: Option<&'c Witness>,
}

/// Is shown each clipping that gives a manifold.
pub(crate) type Observer<'o> = &'o dyn Fn(&Clipping);

impl<'r> Request<'r> {
    /// Along the normal of a pair's own contact.
    #[inline(always)]
    pub fn around(pair: &'r Pair<'r>, deepest: &'r Witness, prediction: f64) -> Self {
        Self { pair, normal: &deepest.normal, deepest: Some(deepest), prediction, spares: None }
    }

    /// Overwrites `manifold` with the points within the prediction, and says whether there are any.
    #[inline(never)]
    pub fn build(&self, observer: Option<Observer>, manifold: &mut Manifold) -> bool {
        dispatch!(simd => self.build_with(simd, observer, manifold))
    }

    #[inline(always)]
    fn build_with<S: Simd>(
        &self,
        simd: S,
        observer: Option<Observer>,
        manifold: &mut Manifold,
    ) -> bool {
        let &Self { pair, normal: &normal, deepest, .. } = self;
        debug_assert!(!normal.is_finite() || (normal.length() - 1.0).abs() < 1e-6);
        // Work in a frame whose Z axis is the normal, so that clipping is in 2D.
        let [x, y] = normal.basis();
        let frame = &Frame { axes: [x, y, normal], origin: pair.b.frame.origin };
        let turned = Two::zip_axes(simd, pair.a.frame, pair.b.frame);
        let [u, v, w] = Two::axes_along(simd, turned, frame.axes);
        let seen =
            |lane, origin| Frame { axes: [u.lane(lane), v.lane(lane), w.lane(lane)], origin };
        // Find each shape's supporting feature.
        let (mut a, mut b) = (ClipPolygon::blank(true), ClipPolygon::blank(false));
        a.trace(simd, pair, &seen(0, frame.inverse_rotate(pair.offset)));
        b.trace(simd, pair, &seen(1, DVec::ZERO));
        let is_a_incident = choose_reference(&mut a, &mut b);
        let polygons = [&a, &b];

        // An observer also learns how near the points are that are left out.
        let max_separation = pair.contact_radius() + self.prediction;
        let (candidates, mut headroom) = (&mut Candidates::new(), f64::INFINITY);
        let limit = if observer.is_some() { f64::INFINITY } else { max_separation };
        let mut clipper = Clipper { candidates, max_separation: limit };
        let (incident, reference) =
            std::hint::select_unpredictable(is_a_incident, (&a, &b), (&b, &a));
        if reference.alignment > 0.0 {
            clipper.clip_edges(simd, incident, reference);
            if incident.alignment > 0.0 {
                clipper.keep_corners(simd, reference, incident);
            }
        } else if a.len() == 2 && b.len() == 2 {
            // With no face, only two edges that lie side by side give more than one point.
            self.pair_edges(frame, polygons, clipper);
        }
        if observer.is_some() {
            headroom = drop_beyond(candidates, max_separation);
        }
        if !self.choose(frame, candidates) {
            return false;
        }
        if let Some(observer) = observer {
            observer(&Clipping { frame, polygons, points: candidates, headroom, deepest });
        }
        if smaller(a.alignment, b.alignment) >= FLUSH {
            snap_ids(simd, candidates, polygons);
        }
        self.write(frame, candidates, manifold);
        true
    }

    fn pair_edges(&self, frame: &Frame, [a, b]: [&ClipPolygon; 2], clipper: Clipper) {
        let edge = |polygon: &ClipPolygon, shape: PosedRef| Edge {
            ends: [polygon.corner(0), polygon.corner(1)],
            ids: [polygon.corner_id(0), polygon.corner_id(1)],
            roundness: polygon.roundness,
            axis: frame.inverse_rotate(shape.frame.axes[0]),
        };
        let edges = [&edge(a, self.pair.a), &edge(b, self.pair.b)];
        let ends = (0..2).filter_map(|end| end_of_stretch(self.pair, edges, DVec::Z, end));
        clipper.candidates.extend(ends.filter(|end| end.separation <= clipper.max_separation));
    }

    /// Keeps at most four points, the deepest among them, and says whether there are any.
    #[inline(always)]
    fn choose(&self, frame: &Frame, candidates: &mut Candidates) -> bool {
        let (pair, close) = (self.pair, self.pair.thresholds.accuracy);
        let mut least = candidates
            .iter()
            .fold(f64::INFINITY, |least, candidate| smaller(candidate.separation, least));
        // Clipping can miss the deepest point, as where a rim or a corner touches.
        if let Some(deepest) = self.deepest
            && deepest.separation + pair.radius + close < least
        {
            least = deepest.separation + pair.radius;
            let on_b = frame.inverse_transform_point(deepest.point_b)
                - DVec::Z * pair.b.proxy.radius as f64;
            candidates.push(Candidate { on_b, separation: least, id: DEEPEST });
        }
        match self.spares {
            Some(spares) => reduce_with_spares(candidates, least, close, |corner| {
                let mut alone = Manifold::new(*self.normal);
                self.write(frame, &[*corner], &mut alone);
                _ = spares.borrow_mut().try_push(alone.points[0]);
            }),
            None => reduce(candidates, least, close),
        }
        !candidates.is_empty()
    }

    #[inline(always)]
    fn write(&self, frame: &Frame, chosen: &[Candidate], manifold: &mut Manifold) {
        debug_assert!((1..=4).contains(&chosen.len()));
        manifold.restart(*self.normal);
        for &Candidate { on_b, separation, id } in chosen {
            manifold.push(self.pair, frame.transform_point(on_b), *self.normal, separation, id);
            if let (DEEPEST, Some(deepest), Some(point)) =
                (id, self.deepest, manifold.points.last_mut())
            {
                // On curved shapes the two points are not exactly opposite.
                point.point_a = deepest.point_a.to_point();
            }
        }
    }
}

/// Whether the reference face is B's. A round cap keeps its true rim only as the reference face, so
/// the wider cap is chosen, and the other stands in as its polygon.
#[inline(always)]
fn choose_reference(a: &mut ClipPolygon, b: &mut ClipPolygon) -> bool {
    if a.rim_radius + b.rim_radius == 0.0 {
        return a.alignment <= b.alignment + FACE_BIAS;
    }
    let is_a_incident = a.rim_radius <= b.rim_radius;
    let incident = if is_a_incident { a } else { b };
    incident.rim_radius = 0.0;
    is_a_incident
}

/// Drops the candidates beyond `max_separation`, and says how far beyond it the nearest was.
fn drop_beyond(candidates: &mut Candidates, max_separation: f64) -> f64 {
    let excesses = candidates.iter().map(|candidate| candidate.separation - max_separation);
    let headroom = excesses.filter(|&excess| excess > 0.0).fold(f64::INFINITY, smaller);
    candidates.retain(|candidate| candidate.separation <= max_separation);
    headroom
}

#[inline(always)]
fn snap_ids<S: Simd>(simd: S, chosen: &mut [Candidate], [a, b]: [&ClipPolygon; 2]) {
    let close_a = SNAP * SNAP * (a.corner(1) - a.corner(0)).length_squared();
    let close_b = SNAP * SNAP * (b.corner(1) - b.corner(0)).length_squared();
    for index in 0..chosen.len() {
        let Candidate { on_b, id, .. } = chosen[index];
        let near = if let Some(corner) = a.corner_near(simd, on_b, close_a) {
            FeatureId([corner, INSIDE])
        } else if let Some(corner) = b.corner_near(simd, on_b, close_b) {
            FeatureId([INSIDE, corner])
        } else {
            continue;
        };
        if near != id && id != DEEPEST && chosen.iter().all(|other| other.id != near) {
            chosen[index].id = near;
        }
    }
}
