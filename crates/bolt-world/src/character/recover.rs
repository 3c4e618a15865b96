//! Getting out of what a character was put in, or what has moved into it.

use bolt_contact::internal::DepenetrationSearch;
use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Pair};

use super::body::Body;
use super::planes::{MAX_CONTACTS, Planes};
use super::scene::{Contact, Scene, Stop};
use super::walker::Walker;

/// How many times its height a character may be moved to free it.
const LONGEST_ESCAPE: f64 = 2.0;

/// The share of the radius that needs a clear way out. The rest may brush past things.
const CORE: f64 = 1.0 / 16.0;

impl Walker<'_> {
    /// Restores the skin if it can, and says whether the capsule is free.
    ///
    /// One that is being crushed stays where it is, for the game to notice. Only one that was just
    /// placed, or that has something through its axis, looks for room further off.
    pub fn recover(&mut self, was_just_placed: bool) -> bool {
        let Some(deepest) = self.scene.deepest(self.feet, |_| true) else { return true };
        self.touches.push(self.touch(&deepest));
        let body = self.rules.body;
        let is_pierced = deepest.separation <= body.slack() - body.radius;
        let is_only_snug = deepest.separation >= -2.0 * body.slack();
        let may_escape = (is_pierced || was_just_placed) && !is_only_snug;

        let pushed = (!is_pierced).then(|| self.push_out(deepest)).flatten();
        let free = pushed.or_else(|| may_escape.then(|| self.escape())?);
        self.feet = free.unwrap_or(self.feet);
        free.is_some() || is_only_snug
    }

    /// The nearest place that clears every plane on the way there.
    fn push_out(&self, mut contact: Contact) -> Option<DVec> {
        let (body, mut planes) = (self.rules.body, Planes::new(self.feet));
        let mut place = self.feet;
        for _ in 0..MAX_CONTACTS {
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
                return Some(place);
            }
        }
        None
    }

    /// The nearest free place, unless that lies beyond something that the capsule is not in.
    fn escape(&self) -> Option<DVec> {
        let body = self.rules.body;
        let neighbors = |shift: DVec, query_margin: f64, visit: &mut dyn FnMut(&Pair) -> bool| {
            let mut is_done = false;
            self.scene.each_near(self.feet + shift, query_margin, |pair, _| {
                is_done = is_done || visit(pair)
            });
        };
        let search =
            DepenetrationSearch { neighbors: &neighbors, rounding: body.skin + body.slack() };
        let push = search.find(LONGEST_ESCAPE * body.height)?;
        let was_clear = |stop: &Stop| stop.first_separation >= self.trim() - 2.0 * body.slack();
        self.sweep_core(Motion::new(push)?, was_clear).is_none().then_some(self.feet + push)
    }

    /// The whole capsule would catch on the hidden edges of what it is sunk in.
    fn sweep_core(&self, motion: Motion, accept: impl Fn(&Stop) -> bool) -> Option<Stop> {
        let (body, trim) = (self.rules.body, self.trim());
        let core = Body { radius: body.radius - trim, height: body.height - 2.0 * trim, ..body };
        Scene { body: core, ..self.scene }.sweep(self.feet + body.up * trim, motion, accept)
    }

    /// How much thinner the core is.
    fn trim(&self) -> f64 {
        (1.0 - CORE) * self.rules.body.radius
    }
}
