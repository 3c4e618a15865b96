//! Contacts, manifolds and patches of shapes that have parts.

use bolt_contact::Manifold;
use bolt_contact::internal::{BLANK_MANIFOLD, manifold, signed_distance};
use bolt_core::internal::Witness;
use bolt_core::{Contact, Pose};

use super::Fastest;
use super::half_space::HalfSpaceQuery;
use super::merge::Merger;
use super::pairs::{least_distance, overlap};
use super::parts_cache::{Answer, PartsCache};
use super::request::Request;
use crate::internal_edges::{Coverage, Found};
use crate::midphase::{Obstacles, Placement, PosedShape, QueryPair, Scene};
use crate::options::Options;
use crate::patch::Patch;
use crate::shapes::Kind;

impl Request<'_> {
    fn each_contact(&self, coverage: Coverage, visit: &mut dyn FnMut(usize, Contact)) {
        self.each_manifold(coverage, |manifold, Found { id, thresholds, own, .. }| {
            let own = own.map(|own| if self.is_swapped { own.swapped() } else { *own });
            let deepest = own.unwrap_or_else(|| deepest_point(&manifold));
            visit(
                id.obstacle as usize,
                deepest.contact(thresholds, [manifold.child_a, manifold.child_b]),
            );
        });
    }

    fn each_patch(&self, options: &Options, visit: &mut dyn FnMut(usize, Patch)) {
        let mut merger = Merger::new(self, options);
        self.each_manifold(Coverage::Support, |manifold, found| merger.add(&manifold, &found));
        merger.finish(visit);
    }
}

fn deepest_point(manifold: &Manifold) -> Witness {
    let (first, others) = manifold.points().split_first().expect("a manifold has a point");
    let point =
        others.iter().fold(first, |best, next| if next.depth > best.depth { next } else { best });
    Witness {
        point_a: point.point_a.into(),
        point_b: point.point_b.into(),
        normal: manifold.normal.into(),
        separation: -point.depth as f64,
    }
}

/// Asks about two shapes in an order that does not depend on the caller's, so that swapping them
/// mirrors every answer. There is no request if neither has children.
#[inline(always)]
fn with_request(query: &QueryPair, options: &Options, ask: impl FnOnce(Request)) -> bool {
    let has_children = query.a.0.has_children() || query.b.0.has_children();
    if has_children {
        let [a, b] = &query.shapes();
        let is_swapped = goes_first(b, a);
        let (body, obstacle) = if is_swapped { (b, a) } else { (a, b) };
        let scene = Scene {
            body,
            obstacles: Obstacles::One(obstacle),
            tolerance: query.tolerance,
            prediction: options.prediction(),
        };
        ask(Request { scene, is_swapped, ids: None });
    }
    has_children
}

/// The simpler shape is the body, and then the smaller.
#[inline(always)]
fn goes_first(shape: &PosedShape, other: &PosedShape) -> bool {
    let rank = |shape: &PosedShape| match shape.kind {
        Kind::Convex(_) => (0, 0.0),
        Kind::Parts(parts) => (1, parts.children.len() as f64),
        Kind::Surface(surface) => (2, surface.mesh_scale.bounding_radius),
        Kind::HalfSpace(_) => (3, 0.0),
    };
    let place = |shape: &PosedShape| {
        [shape.frame.origin, shape.frame.axes[0], shape.frame.axes[1]].map(|it| it.to_array())
    };
    // Shapes that were made in one space share their pose too.
    let corners = |shape: &PosedShape| {
        let bounds = match shape.kind {
            Kind::Parts(parts) => parts.bounds(&Pose::identity()),
            Kind::Surface(surface) => surface.mesh_scale.bounds,
            Kind::Convex(_) | Kind::HalfSpace(_) => return None,
        };
        Some([bounds.min(), bounds.max()].map(<[f32; 3]>::from))
    };
    if rank(shape) != rank(other) {
        rank(shape) < rank(other)
    } else if place(shape) != place(other) {
        place(shape) < place(other)
    } else {
        corners(shape) < corners(other)
    }
}

/// The manifold of two shapes of which each is convex or a half-space.
#[inline(always)]
fn whole_manifold(query: &QueryPair, options: &Options) -> Option<Manifold> {
    if let Some(ref half_space) = HalfSpaceQuery::of(query) {
        let mut manifold = BLANK_MANIFOLD;
        return half_space.manifold(options.prediction() as f64, &mut manifold).then_some(manifold);
    }
    let mut found = None;
    query.any_near(query.tolerance + options.prediction(), |pair, _| {
        found = manifold(pair, options.prediction() as f64);
        true
    });
    found
}

pub(crate) fn deepest_of_parts(query: &QueryPair, options: &Options) -> Option<Contact> {
    if let Some(ref half_space) = HalfSpaceQuery::of(query) {
        return half_space.contact(options.prediction() as f64);
    }
    let mut best: Option<Contact> = None;
    let options = &options.with_prediction(useful_prediction(query, options.prediction())?);
    contacts_for(Coverage::Deepest, query, options, &mut |contact| {
        best = best.filter(|best| best.depth >= contact.depth).or(Some(contact));
    });
    best
}

/// The deepest contact of shapes that are apart is no further than their nearest parts, so a long
/// prediction is cut to about that. There is none if nothing is within it.
fn useful_prediction(query: &QueryPair, prediction: f32) -> Option<f32> {
    /// Covers the error of the distance, and takes in the neighbors that the rule consults.
    const SLACK: f32 = 1.0 / 64.0;
    // In an overlap, all pairs within the prediction have a say in the way out.
    if prediction == 0.0 || overlap::<Fastest>(query) {
        return Some(prediction);
    }
    let limit = (prediction * (1.0 + SLACK) + query.tolerance) as f64;
    let (nearest, _) = least_distance::<Fastest>(&query.shapes(), query.tolerance, limit);
    let distance = nearest.distance() as f32;
    distance.is_finite().then(|| prediction.min(distance + SLACK * prediction))
}

/// Offers the contacts of any two shapes, in an order that is the same when they are swapped.
pub(crate) fn each_contact(query: &QueryPair, options: &Options, visit: &mut dyn FnMut(Contact)) {
    contacts_for(Coverage::EveryPair, query, options, visit);
}

fn contacts_for(
    coverage: Coverage,
    query: &QueryPair,
    options: &Options,
    visit: &mut dyn FnMut(Contact),
) {
    if !with_request(query, options, |request| {
        request.each_contact(coverage, &mut |_, contact| visit(contact))
    }) {
        if let Some(ref half_space) = HalfSpaceQuery::of(query) {
            return half_space.contact(options.prediction() as f64).into_iter().for_each(visit);
        }
        query.any_near(query.tolerance + options.prediction(), |pair, children| {
            let found = signed_distance(pair, options.prediction() as f64, None);
            found.into_iter().for_each(|found| visit(found.contact(&pair.thresholds, children)));
            true
        });
    }
}

/// Fills an empty list.
pub(crate) fn manifolds_of_parts(
    query: &QueryPair,
    options: &Options,
    cache: Option<&mut PartsCache>,
    manifolds: &mut Vec<Manifold>,
) {
    let find = |request: &Request, manifolds: &mut Vec<Manifold>| {
        request.each_manifold(Coverage::EveryPair, |manifold, _| manifolds.push(manifold));
        if request.is_swapped {
            manifolds.sort_unstable_by_key(|manifold| (manifold.child_a, manifold.child_b));
        }
    };
    if !with_request(query, options, |request| answer(request, options, cache, manifolds, find)) {
        manifolds.extend(whole_manifold(query, options));
    }
}

/// Fills an empty list.
pub(crate) fn patches_of_parts(
    query: &QueryPair,
    options: &Options,
    cache: Option<&mut PartsCache>,
    patches: &mut Vec<Patch>,
) {
    let find = |request: &Request, patches: &mut Vec<Patch>| {
        request.each_patch(options, &mut |_, patch| patches.push(patch))
    };
    if !with_request(query, options, |request| answer(request, options, cache, patches, find)) {
        patches.extend(whole_manifold(query, options).as_ref().map(Patch::from));
    }
}

#[inline(always)]
fn answer<T: Answer>(
    request: Request,
    options: &Options,
    cache: Option<&mut PartsCache>,
    answers: &mut Vec<T>,
    find: impl Fn(&Request, &mut Vec<T>),
) {
    match cache {
        Some(cache) => cache.answer(request, options, answers, &find),
        None => find(&request, answers),
    }
}

/// The request for a shape among a group, unless that is no more than a query of two shapes.
#[inline(always)]
fn group_request<'r>(
    body: &'r PosedShape<'r>,
    group: &'r [Placement<'r>],
    options: &Options,
) -> Option<Request<'r>> {
    let scene = Scene {
        body,
        obstacles: Obstacles::Group(group),
        tolerance: options.tolerance(),
        prediction: options.prediction(),
    };
    // Two fields are far quicker to ask alone.
    let has_fields = body.kind.is_field() && group.iter().any(|(_, shape)| shape.0.is_field());
    (group.len() > 1 && body.is_bounded() && !has_fields).then_some(Request {
        scene,
        is_swapped: false,
        ids: None,
    })
}

fn each_pair(
    a: Placement,
    group: &[Placement],
    options: &Options,
    mut visit: impl FnMut(usize, &QueryPair),
) {
    for (index, b) in group.iter().enumerate() {
        visit(index, &QueryPair::new(a.0, &a.1, b.0, &b.1, options.tolerance()));
    }
}

/// Offers the contacts of A with a group of shapes that count as one B, so that the seams between
/// them are internal edges. Each comes with its shape's index, in no particular order.
pub fn group_contacts(
    a: Placement,
    group: &[Placement],
    options: &Options,
    visit: &mut dyn FnMut(usize, Contact),
) {
    match group_request(&PosedShape::new(a.0, a.1), group, options) {
        Some(request) => request.each_contact(Coverage::EveryPair, visit),
        None => each_pair(a, group, options, |index, query| {
            each_contact(query, options, &mut |found| visit(index, found))
        }),
    }
}

/// As [`group_contacts`], for manifolds.
pub fn group_manifolds(
    a: Placement,
    group: &[Placement],
    options: &Options,
    visit: &mut dyn FnMut(usize, Manifold),
) {
    if let Some(request) = group_request(&PosedShape::new(a.0, a.1), group, options) {
        return request.each_manifold(Coverage::EveryPair, |manifold, found| {
            visit(found.id.obstacle as usize, manifold)
        });
    }
    each_pair(a, group, options, |index, query| {
        if !with_request(query, options, |request| {
            request.each_manifold(Coverage::EveryPair, |found, _| visit(index, found))
        }) {
            whole_manifold(query, options).into_iter().for_each(|found| visit(index, found));
        }
    });
}

/// As [`group_contacts`], for patches. A patch lies on one shape of the group.
pub fn group_patches(
    a: Placement,
    group: &[Placement],
    options: &Options,
    visit: &mut dyn FnMut(usize, Patch),
) {
    if let Some(request) = group_request(&PosedShape::new(a.0, a.1), group, options) {
        return request.each_patch(options, visit);
    }
    each_pair(a, group, options, |index, query| {
        if !with_request(query, options, |request| {
            request.each_patch(options, &mut |_, found| visit(index, found))
        }) {
            whole_manifold(query, options).iter().for_each(|found| visit(index, found.into()));
        }
    });
}
