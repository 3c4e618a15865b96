//! The world as a capsule feels it: the first contact along a move, and the deepest at a place.

use bolt_bvh::Probe;
use bolt_contact::internal::signed_distance;
use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Pair, Witness, larger, round_up, smaller};
use bolt_core::{ChildId, Ray};
use bolt_mesh::Shape;
use bolt_mesh::internal::each_part;
use bolt_mesh::query::Options;

use super::body::Body;
use crate::{Filter, Handle, World};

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

/// The point of one part that is nearest to the capsule.
#[derive(Clone, Copy, Debug)]
pub(super) struct Contact {
    pub part: PartId,
    pub point: DVec,
    pub normal: DVec,
    /// Negative for a depth.
    pub separation: f64,
}

impl Contact {
    fn new(part: PartId, witness: &Witness) -> Self {
        Self {
            part,
            point: witness.point_b,
            normal: witness.normal,
            separation: witness.separation,
        }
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

#[derive(Clone, Copy, Debug)]
pub(super) struct Scene<'a> {
    pub world: &'a World,
    pub filter: Filter<'a>,

    pub body: Body,
}

impl<'a> Scene<'a> {
    pub fn new(world: &'a World, filter: Filter<'a>, body: Body) -> Self {
        Self { world, filter, body }
    }

    /// The first of the stops that `accept` takes.
    pub fn sweep(
        &self,
        feet: DVec,
        motion: Motion,
        accept: impl Fn(&Stop) -> bool,
    ) -> Option<Stop> {
        let mut first: Option<Stop> = None;
        self.each_part(feet, motion, self.body.skin, |pair, part, limit| {
            let known = first.map_or(motion.length, |stop| stop.distance);
            let stop = self.approach(pair, part, motion.up_to(known));
            first = stop.filter(&accept).or(first);
            *limit = first.map_or(known, |stop| stop.distance);
        });
        first
    }

    /// The deepest of the contacts that are well inside the skin, and that `accept` takes.
    pub fn deepest(&self, feet: DVec, accept: impl Fn(&Contact) -> bool) -> Option<Contact> {
        let mut least = self.body.skin - 2.0 * self.body.slack();
        let mut deepest = None;
        self.each_near(feet, self.body.skin, |pair, part| {
            let witness = signed_distance(pair, larger(least, 0.0), None);
            let contact = witness.map(|witness| Contact::new(part, &witness));
            if let Some(contact) =
                contact.filter(|contact| contact.separation < least && accept(contact))
            {
                (least, deepest) = (contact.separation, Some(contact));
            }
        });
        deepest
    }

    /// Offers the parts that may be within `query_margin` of the capsule.
    pub fn each_near(&self, feet: DVec, query_margin: f64, mut visit: impl FnMut(&Pair, PartId)) {
        self.each_part(feet, STILL, query_margin, |pair, part, _| visit(pair, part));
    }

    /// How far a ray gets, and the normal there unless it starts in contact.
    pub fn ray(&self, origin: DVec, along: DVec) -> Option<(f64, Option<DVec>)> {
        let ray = Ray::new(origin.to_point(), along.to_vector());
        let hit = self.world.raycast(&ray, self.filter, &Options::new().with_tolerance(0.0))?;
        Some((hit.distance as f64, hit.normal.map(DVec::from)))
    }

    pub fn attribute(&self, (collider, child): PartId) -> Option<u32> {
        match self.world.get(collider)?.shape() {
            Shape::TriMesh(mesh) => mesh.attribute(child?.index()),
            _ => None,
        }
    }

    /// The gap to a convex part is a convex function of the distance moved, so Newton's method never
    /// steps past a contact (Mirtich's conservative advancement, 1996). Unlike a plain cast, it
    /// knows the normal when it starts in contact, and lets the capsule leave or slide.
    fn approach(&self, pair: &Pair, part: PartId, motion: Motion) -> Option<Stop> {
        let (skin, slack) = (self.body.skin, self.body.slack());
        let mut witness = signed_distance(pair, skin + motion.limit, None)?;
        let first_separation = witness.separation;
        let least_separation = smaller(skin - slack, first_separation - LEEWAY * slack);
        let mut distance = 0.0;
        for _ in 0..MAX_STEPS {
            let (room, rate) =
                (witness.separation - least_separation, -witness.normal.dot(motion.heading));
            if rate <= 0.0 || room >= rate * (motion.limit - distance) {
                return None;
            }
            if room <= PRECISION * slack {
                break;
            }
            distance += room / rate;
            let moved = Pair { offset: pair.offset + motion.heading * distance, ..*pair };
            witness = signed_distance(&moved, f64::INFINITY, Some(witness.normal))?;
        }
        Some(Stop { distance, contact: Contact::new(part, &witness), first_separation })
    }

    fn each_part(
        &self,
        feet: DVec,
        motion: Motion,
        query_margin: f64,
        mut visit: impl FnMut(&Pair, PartId, &mut f64),
    ) {
        let (capsule, query_margin) = (self.body.at(feet), round_up(query_margin));
        let travel = (motion.heading * motion.length).to_vector();
        let probe = Probe::from(&capsule.bounds()).expanded(query_margin).swept(travel);
        self.world.for_each_near(probe, self.filter, |handle, collider| {
            each_part(
                &capsule,
                motion,
                collider.posed(),
                query_margin,
                &mut |pair, child, limit| {
                    visit(pair, (handle, child), limit);
                },
            );
        });
    }
}
