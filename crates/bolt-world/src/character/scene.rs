//! The world as a body feels it: the first contact along a move, and the deepest at a place.
//!
//! Ties go to the lower part, so that no answer depends on the shape of a tree.

use bolt_bvh::Probe;
use bolt_contact::internal::signed_distance;
use bolt_core::internal::results::Motion;
use bolt_core::internal::{ConvexProxy, DVec, Pair, Witness, larger, round_up, smaller};
use bolt_core::{ChildId, Ray};
use bolt_mesh::internal::each_part;
use bolt_mesh::query::{self, Options};

use super::body::Body;
use crate::{Collider, Filter, Handle, World};

/// A face takes one step, and an edge that is barely grazed about fifteen.
const MAX_STEPS: usize = 32;

/// The share of the slack by which a part that is already too near may come nearer, so that
/// rounding does not stop a move along it.
const LEEWAY: f64 = 1.0 / 4.0;

/// The share of the slack to which a sweep is refined.
const PRECISION: f64 = 1.0 / 64.0;

const STILL: Motion = Motion { heading: DVec::ZERO, length: 0.0, limit: 0.0 };

/// A convex part of a collider.
pub(super) type PartId = (Handle, Option<ChildId>);

/// Given a contact, and the gap to its part before the move, says how far the body may sink into
/// that part. With `None`, it passes through.
pub(super) type Judge<'a> = dyn Fn(&Contact, f64) -> Option<f64> + 'a;

/// The point of one part that is nearest to the body.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub part: PartId,
    pub point: DVec,
    pub normal: DVec,
    /// Negative for a depth. It is measured from as deep as the body may sink.
    pub separation: f64,
}

impl Contact {
    fn new(part: PartId, witness: &Witness, give: f64) -> Self {
        let separation = witness.separation + give;
        Self { part, point: witness.point_b, normal: witness.normal, separation }
    }
}

/// Where a part ends a sweep.
#[derive(Clone, Copy, Debug)]
pub(super) struct Stop {
    /// The distance at which the part is through the slack.
    pub distance: f64,
    pub contact: Contact,
    /// The gap to that part before the move.
    pub first_separation: f64,
}

type Predicate<'a> = dyn Fn(Handle, &Collider) -> bool + 'a;

#[derive(Clone, Copy)]
pub(super) struct Scene<'a> {
    pub world: &'a World,
    pub filter: Filter<'a>,
    /// Colliders to leave out, besides those that the filter does.
    pub ignores: Option<&'a Predicate<'a>>,
    pub judge: Option<&'a Judge<'a>>,
    pub body: Body,
    pub proxy: ConvexProxy<'a>,
}

impl<'a> Scene<'a> {
    pub fn new(
        world: &'a World,
        filter: Filter<'a>,
        (body, proxy): (Body, ConvexProxy<'a>),
    ) -> Self {
        Self { world, filter, ignores: None, judge: None, body, proxy }
    }

    /// The same world, as an upright capsule feels it.
    pub fn for_capsule(&self, radius: f64, height: f64) -> Self {
        let (body, proxy) = Body::capsule(self.body.up, radius, height, self.body.skin);
        Self { body, proxy, ..*self }
    }

    /// The first of the stops that `accept` takes.
    pub fn sweep(
        &self,
        feet: DVec,
        motion: Motion,
        accept: impl Fn(&Stop) -> bool,
    ) -> Option<Stop> {
        let mut first: Option<Stop> = None;
        let rank = |stop: &Stop| (stop.distance, stop.contact.part);
        self.each_part(feet, motion, self.body.skin, |pair, part, limit| {
            let known = first.map_or(motion.length, |stop| stop.distance);
            if let Some(stop) = self.judged_approach(pair, part, motion.up_to(known))
                && first.is_none_or(|first| rank(&stop) < rank(&first))
                && accept(&stop)
            {
                first = Some(stop);
            }
            *limit = first.map_or(known, |stop| stop.distance);
        });
        first
    }

    /// The deepest of the contacts that are well inside the skin, and that `accept` takes.
    pub fn deepest(&self, feet: DVec, accept: impl Fn(&Contact) -> bool) -> Option<Contact> {
        let mut least = self.body.skin - 2.0 * self.body.slack();
        let mut deepest: Option<Contact> = None;
        self.each_part(feet, STILL, self.body.skin, |pair, part, _| {
            let wins_tie = deepest.is_some_and(|deepest| part < deepest.part);
            if let Some(contact) = self.judged_contact(pair, part, larger(least, 0.0))
                && (contact.separation < least || contact.separation == least && wins_tie)
                && accept(&contact)
            {
                (least, deepest) = (contact.separation, Some(contact));
            }
        });
        deepest
    }

    /// Offers the parts that may be within `query_margin` of the body, and that it cannot pass.
    pub fn each_near(&self, feet: DVec, query_margin: f64, mut visit: impl FnMut(&Pair)) {
        self.each_part(feet, STILL, query_margin, |pair, part, _| {
            if self.judge.is_none() || self.judged_contact(pair, part, f64::INFINITY).is_some() {
                visit(pair);
            }
        });
    }

    /// Offers the colliders whose own bounds, and not the tree's wider ones, are within `distance` of
    /// the body's.
    pub fn each_collider(
        &self,
        feet: DVec,
        distance: f64,
        mut visit: impl FnMut(Handle, &Collider),
    ) {
        let near = self.body.at(self.proxy, feet).bounds().expanded(round_up(distance));
        self.each_collider_in(Probe::from(&near), |handle, collider| {
            if collider.shape.bounds(&collider.pose).intersects(&near) {
                visit(handle, collider);
            }
        });
    }

    /// How far a ray gets, and the normal there unless it starts in contact.
    pub fn ray(&self, origin: DVec, along: DVec) -> Option<(f64, Option<DVec>)> {
        const EXACT: Options = Options::new().with_tolerance(0.0);
        let ray = Ray::new(origin.to_point(), along.to_vector());
        let mut first: Option<(f64, Handle, Option<DVec>)> = None;
        self.each_collider_in(Probe::from(&ray), |handle, collider| {
            let Some(hit) = query::raycast(&ray, &collider.pose, &collider.shape, &EXACT) else {
                return;
            };
            let (distance, normal) = (hit.distance as f64, hit.normal.map(DVec::from));
            let contact = Contact {
                part: (handle, hit.child),
                point: hit.point.into(),
                normal: normal.or((-along).try_normalize()).unwrap_or(self.body.up),
                separation: 0.0,
            };
            if first.is_none_or(|first| (distance, handle) < (first.0, first.1))
                && self.give(&contact, distance).is_some()
            {
                first = Some((distance, handle, normal));
            }
        });
        first.map(|(distance, _, normal)| (distance, normal))
    }

    pub fn give(&self, contact: &Contact, first_separation: f64) -> Option<f64> {
        self.judge.map_or(Some(0.0), |judge| judge(contact, first_separation))
    }

    fn judged_contact(&self, pair: &Pair, part: PartId, limit: f64) -> Option<Contact> {
        let witness = signed_distance(pair, limit, None)?;
        let give = self.give(&Contact::new(part, &witness, 0.0), witness.separation)?;
        Some(Contact::new(part, &witness, give))
    }

    fn judged_approach(&self, pair: &Pair, part: PartId, motion: Motion) -> Option<Stop> {
        let stop = self.approach(pair, part, motion, 0.0)?;
        let give = self.give(&stop.contact, stop.first_separation)?;
        if give > 0.0 { self.approach(pair, part, motion, give) } else { Some(stop) }
    }

    /// The gap to a convex part is a convex function of the distance moved, so Newton's method never
    /// steps past a contact (Mirtich's conservative advancement, 1996). Unlike a plain cast, it
    /// knows the normal when it starts in contact, and lets the body leave or slide.
    fn approach(&self, pair: &Pair, part: PartId, motion: Motion, give: f64) -> Option<Stop> {
        let (skin, slack) = (self.body.skin, self.body.slack());
        let mut witness = signed_distance(pair, skin + motion.limit, None)?;
        let first_separation = witness.separation;
        let least_separation = smaller(skin - slack - give, first_separation - LEEWAY * slack);
        let mut distance = 0.0;
        for _ in 0..MAX_STEPS {
            let (room, rate) =
                (witness.separation - least_separation, -witness.normal.dot(motion.heading));
            if rate <= 0.0 || room >= rate * (motion.length - distance) {
                return None;
            }
            if room <= PRECISION * slack {
                break;
            }
            distance += room / rate;
            if distance > motion.limit {
                return None;
            }
            let moved = Pair { offset: pair.offset + motion.heading * distance, ..*pair };
            witness = signed_distance(&moved, f64::INFINITY, Some(witness.normal))?;
        }
        Some(Stop { distance, contact: Contact::new(part, &witness, give), first_separation })
    }

    fn each_part(
        &self,
        feet: DVec,
        motion: Motion,
        query_margin: f64,
        mut visit: impl FnMut(&Pair, PartId, &mut f64),
    ) {
        let (body, query_margin) = (self.body.at(self.proxy, feet), round_up(query_margin));
        let travel = (motion.heading * motion.length).to_vector();
        let probe = Probe::from(&body.bounds()).expanded(query_margin).swept(travel);
        self.each_collider_in(probe, |handle, collider| {
            each_part(&body, motion, collider.posed(), query_margin, &mut |pair, child, limit| {
                visit(pair, (handle, child), limit);
            });
        });
    }

    fn each_collider_in(&self, probe: Probe, mut visit: impl FnMut(Handle, &Collider)) {
        self.world.for_each_near(probe, self.filter, |handle, collider| {
            if !self.ignores.is_some_and(|ignores| ignores(handle, collider)) {
                visit(handle, collider);
            }
        });
    }
}

pub(super) fn attribute(world: &World, (collider, child): PartId) -> Option<u32> {
    world.get(collider)?.shape().attribute(child?)
}
