//! Moving a body until it meets something, and sliding along that.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, smaller};

use super::Touch;
use super::planes::{MAX_CONTACTS, Planes};
use super::platform::Ride;
use super::scene::{Contact, Scene};
use super::settings::Rules;
use crate::{Collider, Handle};

/// What a character stands on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Footing {
    pub touch: Touch,
    /// From the feet to where it touches, as on a slope or an edge. Steps are measured from there.
    pub offset: [f32; 3],
}

/// A character in the middle of a frame.
pub(super) struct Walker<'a> {
    pub scene: Scene<'a>,
    pub rules: &'a Rules,
    pub ride: Option<Ride<'a>>,
    pub feet: DVec,
    /// How far it was put aside in this frame, which is no part of its velocity.
    pub leap: DVec,
    pub footing: Option<Footing>,
    /// In order, with repeats.
    pub touches: &'a mut Vec<Touch>,
}

/// Enough to take back a move that was only a trial.
#[derive(Clone, Copy)]
pub(super) struct Checkpoint {
    pub feet: DVec,
    footing: Option<Footing>,
    pub touch_count: usize,
}

impl Walker<'_> {
    /// Heads for the planes' goal, and adds one for each contact while `react` returns true.
    pub fn slide(
        &mut self,
        mut planes: Planes,
        mut react: impl FnMut(&mut Self, &Contact, &mut Planes) -> bool,
    ) {
        for _ in 0..MAX_CONTACTS {
            let Some(contact) = planes.nearest().and_then(|place| self.advance(place)) else {
                return;
            };
            // The plane runs through the feet, so staying put is always allowed and nothing pushes back.
            planes.add(contact.normal, self.feet);
            if !react(self, &contact, &mut planes) {
                return;
            }
        }
    }

    /// Moves straight to `place`, or to a skin short of what is in the way.
    pub fn advance(&mut self, place: DVec) -> Option<Contact> {
        let motion = Motion::new(place - self.feet).filter(|motion| motion.length > 0.0)?;
        let Some(stop) = self.scene.sweep(self.feet, motion, |_| true) else {
            self.feet = place;
            return None;
        };
        let mut contact = stop.contact;
        let rate = -contact.normal.dot(motion.heading);
        let excess = smaller((self.rules.body.skin - contact.separation) / rate, stop.distance);
        self.feet = self.feet + motion.heading * (stop.distance - excess);
        contact.separation += excess * rate;
        self.touches.push(self.touch(&contact));
        Some(contact)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { feet: self.feet, footing: self.footing, touch_count: self.touches.len() }
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        (self.feet, self.footing) = (checkpoint.feet, checkpoint.footing);
        self.touches.truncate(checkpoint.touch_count);
    }

    /// Makes moves in which some more colliders are left out.
    pub fn without<T>(
        &mut self,
        ignores: &dyn Fn(Handle, &Collider) -> bool,
        moves: impl FnOnce(&mut Walker) -> T,
    ) -> T {
        let before = self.scene.ignores;
        let either = |handle, collider: &Collider| {
            ignores(handle, collider) || before.is_some_and(|before| before(handle, collider))
        };
        let scene = Scene { ignores: Some(&either), ..self.scene };
        let mut walker = Walker { scene, touches: &mut *self.touches, ..*self };
        let result = moves(&mut walker);
        (self.feet, self.leap, self.footing) = (walker.feet, walker.leap, walker.footing);
        result
    }

    pub fn touch(&self, contact: &Contact) -> Touch {
        self.rules.touch(self.scene.world, contact)
    }

    /// How far the feet are along up.
    pub fn height(&self) -> f64 {
        self.feet.dot(self.rules.body.up)
    }
}
