//! Getting out of what a character was put in, or what has moved into it.

use bolt_contact::internal::DepenetrationSearch;
use bolt_core::internal::results::Motion;
use bolt_core::internal::{Core, DVec, Pair};

use super::planes::{MAX_CONTACTS, Planes};
use super::scene::{Contact, Stop};
use super::walker::Walker;
use crate::Collider;

/// How many times its height a character may be moved to free it.
const LONGEST_ESCAPE: f64 = 2.0;

/// The share of the radius that needs a clear way out. The rest may brush past things.
const CORE: f64 = 1.0 / 16.0;

/// A character that has found no room in a crowd looks again once in this many frames.
const CROWD_PATIENCE: u8 = 16;

/// How a recovery ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
pub(super) enum Recovery {
    Free,
    /// It is crushed or buried.
    Stuck,
    /// It is in a crowd that has had no room for this many frames, counted around from 0.
    Crowded(u8),
}

impl Walker<'_> {
    /// Restores the skin if it can.
    pub fn recover(&mut self, before: Recovery, was_just_placed: bool) -> Recovery {
        let (scene, Some(ride)) = (self.scene, self.ride) else {
            return self.recover_among_peers(before, was_just_placed);
        };
        // Fellow riders that have not had their update are not where they will be.
        let is_late = |handle, collider: &Collider| {
            scene.is_peer(collider) && ride.convoy.is_ahead_of(handle)
        };
        self.without(&is_late, |walker| walker.recover_among_peers(before, was_just_placed))
    }

    /// Other characters crush nobody. One that is only jostled gives way as far as it can, and one
    /// that is in the thick of them looks for room.
    fn recover_among_peers(&mut self, before: Recovery, was_just_placed: bool) -> Recovery {
        let waited = if let Recovery::Crowded(frames) = before { Some(frames) } else { None };
        let attempt = waited.map_or(0, |frames| frames.wrapping_add(1));
        let is_waiting = !attempt.is_multiple_of(CROWD_PATIENCE);
        let mut needs_room = true;
        if !is_waiting {
            let Some(deepest) = self.scene.deepest(self.feet, |_| true) else {
                return Recovery::Free;
            };
            let Some(peer) = self.deepest_peer(deepest) else {
                return self.leave(deepest, was_just_placed);
            };
            self.touches.push(self.touch(&deepest));
            needs_room = self.is_pierced_by(&peer) || was_just_placed || waited.is_some();
            let pushed = (!self.is_pierced_by(&deepest)).then(|| self.push_out(deepest)).flatten();
            // A shove may send it over a ledge, but a spawn may not.
            let is_safe = |&place: &DVec| {
                !needs_room || self.has_ground_below(place) || !self.has_ground_below(self.feet)
            };
            if let Some(place) = pushed.filter(is_safe) {
                self.feet = place;
                return Recovery::Free;
            }
        }

        let scene = self.scene;
        let of_level = self.without(&|_, collider| scene.is_peer(collider), |walker| {
            let deepest = walker.scene.deepest(walker.feet, |_| true);
            deepest.map_or(Recovery::Free, |deepest| walker.leave(deepest, was_just_placed))
        });
        match of_level {
            Recovery::Free if needs_room && (is_waiting || !self.leave_crowd(attempt)) => {
                Recovery::Crowded(attempt)
            }
            _ => of_level,
        }
    }

    fn deepest_peer(&self, deepest: Contact) -> Option<Contact> {
        if self.is_with_peer(&deepest) {
            return Some(deepest);
        }
        self.scene.deepest(self.feet, |contact| self.is_with_peer(contact))
    }

    /// One that is being crushed stays where it is, for the game to notice. Only one that was just
    /// placed, or that has something through its axis, looks for room further off.
    fn leave(&mut self, deepest: Contact, was_just_placed: bool) -> Recovery {
        self.touches.push(self.touch(&deepest));
        let is_pierced = self.is_pierced_by(&deepest);
        let is_only_snug = deepest.separation >= -2.0 * self.rules.body.slack();
        let may_escape = (is_pierced || was_just_placed) && !is_only_snug;

        let pushed = (!is_pierced).then(|| self.push_out(deepest)).flatten();
        let free = pushed.or_else(|| may_escape.then(|| self.escape())?);
        self.feet = free.unwrap_or(self.feet);
        if free.is_some() || is_only_snug { Recovery::Free } else { Recovery::Stuck }
    }

    fn is_pierced_by(&self, contact: &Contact) -> bool {
        contact.separation <= self.rules.body.slack() - self.rules.body.radius
    }

    /// The nearest place that clears every plane on the way there.
    fn push_out(&self, mut contact: Contact) -> Option<DVec> {
        let (body, mut planes) = (self.rules.body, Planes::new(self.feet));
        let mut place = self.feet;
        for round in 0..MAX_CONTACTS {
            planes.add(contact.normal, place + contact.normal * (body.skin - contact.separation));
            place =
                planes.nearest().filter(|&place| (place - self.feet).length() <= body.height)?;
            let way = Motion::new(place - self.feet)?;
            if let Some(stop) = self.sweep_core(way, |_| true) {
                place = self.feet + way.heading * stop.distance;
                contact =
                    Contact { separation: stop.contact.separation - self.trim(), ..stop.contact };
            } else if let Some(next) = self.scene.deepest(place, |_| true) {
                contact = next;
            } else {
                let is_capsule = matches!(self.scene.proxy.core, Core::Segment { .. });
                return Some(if round == 0 || is_capsule { place } else { self.shortened(place) });
            }
        }
        None
    }

    /// A flat side can be deepest in the hidden face of a seam, whose plane leads too far.
    fn shortened(&self, place: DVec) -> DVec {
        let push = self.search(|search| search.slide(place - self.feet));
        let is_clear =
            Motion::new(push).is_some_and(|way| self.sweep_core(way, |_| true).is_none());
        if is_clear { self.feet + push } else { place }
    }

    /// The nearest free place, unless that lies beyond something that the body is not in.
    fn escape(&self) -> Option<DVec> {
        let body = self.rules.body;
        let push = self.search(|search| search.find(LONGEST_ESCAPE * body.height))?;
        // What is buried in a distance field is in that, though it is clear of its triangles.
        let is_buried_in = |collider| {
            let is_inside = |contact: &Contact| contact.part == (collider, None);
            self.scene.deepest(self.feet, is_inside).is_some_and(|it| self.is_pierced_by(&it))
        };
        let was_clear = |stop: &Stop| {
            stop.first_separation >= self.trim() - 2.0 * body.slack()
                && (stop.contact.part.1.is_none() || !is_buried_in(stop.contact.part.0))
        };
        self.sweep_core(Motion::new(push)?, was_clear).is_none().then_some(self.feet + push)
    }

    fn search<T>(&self, ask: impl FnOnce(DepenetrationSearch) -> T) -> T {
        let body = self.rules.body;
        let neighbors = |shift: DVec, query_margin: f64, visit: &mut dyn FnMut(&Pair) -> bool| {
            let mut is_done = false;
            // The search looks a little beyond the margin that it names.
            self.scene.each_near(self.feet + shift, 2.0 * query_margin, |pair| {
                is_done = is_done || visit(pair)
            });
        };
        ask(DepenetrationSearch { neighbors: &neighbors, rounding: body.skin + body.slack() })
    }

    /// The whole body would catch on the hidden edges of what it is sunk in.
    fn sweep_core(&self, motion: Motion, accept: impl Fn(&Stop) -> bool) -> Option<Stop> {
        let (body, radius) = (self.rules.body, self.rules.body.radius - self.trim());
        let shape = self.scene.proxy.in_frame(&body.frame);
        let spine = if body.is_column(shape) { body.height - 2.0 * body.radius } else { 0.0 };
        let center = self.feet + body.frame.origin + shape.interior_point();
        let core = self.scene.for_capsule(radius, spine + 2.0 * radius);
        core.sweep(center - body.up * (0.5 * spine + radius), motion, accept)
    }

    /// How much thinner the core is.
    fn trim(&self) -> f64 {
        (1.0 - CORE) * self.rules.body.radius
    }
}
