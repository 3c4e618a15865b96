//! A manifold from a normal: find the feature of each shape that faces the other, and overlap them.

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Frame, Pair, Witness};

use super::cache::Rest;
use super::clip::{self, INSIDE, Outline, Spot, Spots};
use super::feature::{Feature, MOST_CORNERS};
use super::reduce::reduce;
use super::{FeatureId, Manifold};

/// A face steeper than this cosine is too near edge-on to cut against.
const STEEPEST_REFERENCE: f64 = 0.05;

/// A's face must beat B's cosine by this much to be the reference, so that flush faces never trade places.
const REFERENCE_BIAS: f64 = 1e-6;

/// Rounded edges count as side by side while they are this much of their radii apart.
const SIDE_BY_SIDE: f64 = 0.2;

/// The id of a point that lies on no corner or edge.
const DEEPEST: FeatureId = FeatureId([INSIDE; 2]);

/// Core points of the two shapes, one over the other, in the normal's frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub on_b: DVec,
    /// From B's core to A's, along Z.
    pub gap: f64,
    pub id: FeatureId,
}

type Candidates = ArrayVec<Candidate, { 2 * MOST_CORNERS + 1 }>;

/// One shape's part in a manifold.
pub(super) struct Side<'f> {
    pub feature: &'f Feature,
    /// The shape's frame in the normal's.
    pub frame: Frame,
    pub spots: &'f mut Spots,
    /// The cosine between its face and the normal, or 0 if it has none.
    squareness: f64,
}

impl<'f> Side<'f> {
    #[inline(always)]
    fn new(feature: &'f Feature, frame: Frame, spots: &'f mut Spots) -> Self {
        clip::place(feature, &frame, spots);
        Self {
            feature,
            frame,
            spots,
            squareness: feature.normal.map_or(0.0, |normal| frame.rotate(normal).z.abs()),
        }
    }
}

/// The points within `prediction` along a unit normal, and what lets a cache reuse them.
///
/// `deepest` is added if the features miss it, as they can where a rim or a corner touches.
pub(super) fn build(
    pair: &Pair,
    normal: DVec,
    deepest: Option<&Witness>,
    prediction: f64,
    rest: Option<&mut Option<Rest>>,
) -> Option<Manifold> {
    let [x, y] = normal.basis();
    let frame = Frame { axes: [x, y, normal], origin: pair.b.frame.origin };
    let (mut feature_a, mut feature_b) = (Feature::default(), Feature::default());
    feature_a.fill(pair.a, -normal);
    feature_b.fill(pair.b, normal);
    let (mut spots_a, mut spots_b) = (Spots::new(), Spots::new());
    let mut a = Side::new(&feature_a, frame.localize_frame(&pair.a.frame), &mut spots_a);
    let mut b = Side::new(&feature_b, frame.localize_frame(&pair.b.frame), &mut spots_b);

    let (mut candidates, accuracy) = (Candidates::new(), pair.thresholds.accuracy);
    let is_a_reference = a.squareness > b.squareness + REFERENCE_BIAS;
    let (cut, reference) = if is_a_reference { (&mut b, &a) } else { (&mut a, &b) };
    if reference.squareness >= STEEPEST_REFERENCE
        && let Some(outline) = Outline::new(reference.spots, pair.thresholds.resolution)
    {
        let room = clip::cut_to_polygon(cut.spots, &outline, accuracy * reference.squareness);
        over_face(cut, reference, is_a_reference, &mut candidates);
        if let Some(rest) = rest {
            *rest = Rest::new(pair, cut, reference, is_a_reference, room);
        }
    } else if let ([a0, a1], [b0, b1]) = (&a.spots[..], &b.spots[..]) {
        along_edge(pair, [a0, a1], [b0, b1], &mut candidates);
    }

    let widest = pair.contact_radius() + prediction;
    candidates.retain(|candidate| candidate.gap <= widest);
    if let Some(deepest) = deepest
        && let gap = deepest.gap + pair.radius
        && candidates.iter().all(|candidate| candidate.gap > gap + accuracy)
    {
        let on_b = frame.localize(deepest.point_b) - DVec::Z * pair.b.view.radius as f64;
        candidates.push(Candidate { on_b, gap, id: DEEPEST });
    }
    let mut manifold = Manifold::new(normal);
    for candidate in reduce(&candidates, accuracy) {
        manifold.push(pair, frame.place(candidate.on_b), normal, candidate.gap, candidate.id);
        if let (DEEPEST, Some(deepest), Some(point)) =
            (candidate.id, deepest, manifold.points.last_mut())
        {
            // On curved shapes the two points are not exactly opposite.
            point.point_a = deepest.point_a.to_point();
        }
    }
    (!manifold.points.is_empty()).then_some(manifold)
}

/// Pairs each spot that is left of one feature with the point of the other's face under it.
fn over_face(cut: &Side, reference: &Side, is_a_reference: bool, candidates: &mut Candidates) {
    let normal = reference.frame.rotate(reference.feature.normal.unwrap_or(DVec::Z));
    let slope = normal * (1.0 / normal.z);
    for &Spot { position, ids: [own, other], .. } in cut.spots.iter() {
        let height = (position - reference.spots[0].position).dot(slope);
        candidates.push(match is_a_reference {
            true => Candidate { on_b: position, gap: -height, id: FeatureId([other, own]) },
            false => Candidate {
                on_b: position - DVec::Z * height,
                gap: height,
                id: FeatureId([own, other]),
            },
        });
    }
}

/// The ends of the stretch over which two edges lie side by side.
fn along_edge(pair: &Pair, a: [&Spot; 2], b: [&Spot; 2], candidates: &mut Candidates) {
    let (radius, radius_b) = (pair.radius, pair.b.view.radius as f64);
    for (spot, on_b) in clip::cut_to_edge(a, b) {
        let aside = DVec { z: 0.0, ..spot.position - on_b };
        let (gap, id) = (spot.position.z - on_b.z, FeatureId(spot.ids));
        if aside.length() <= SIDE_BY_SIDE * radius && radius > 0.0 {
            // Off the line between the cores, the round surfaces fall back a little.
            let share = radius_b / radius;
            let sag = radius - (radius * radius - aside.length_squared()).sqrt();
            candidates.push(Candidate {
                on_b: on_b + (aside - DVec::Z * sag) * share,
                gap: gap + sag,
                id,
            });
        } else if aside.length() <= pair.thresholds.contact {
            candidates.push(Candidate { on_b, gap, id });
        }
    }
}
