//! Moving a capsule until it meets something, and sliding along that.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, smaller};

use super::planes::{MAX_CONTACTS, Planes};
use super::scene::{Contact, Scene};
use super::settings::Rules;
use super::{Touch, TouchKind};

/// A normal that is aligned with up by no more than this is a ceiling's.
const CEILING: f64 = -0.5;

/// What a character stands on.
#[derive(Clone, Copy, Debug)]
pub(super) struct Footing {
    pub touch: Touch,
    /// How far above the feet it touches, as on a slope or an edge. Steps are measured from there.
    pub rise: f64,
}

/// A character in the middle of a frame.
pub(super) struct Walker<'a> {
    pub scene: Scene<'a>,
    pub rules: &'a Rules,
    pub feet: DVec,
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

    pub fn touch(&self, contact: &Contact) -> Touch {
        Touch {
            kind: self.kind(contact.normal),
            point: contact.point.to_point(),
            normal: contact.normal.to_vector(),
            collider: contact.part.0,
            child: contact.part.1,
            attribute: self.scene.attribute(contact.part),
        }
    }

    pub fn kind(&self, normal: DVec) -> TouchKind {
        match normal.dot(self.rules.body.up) {
            alignment if alignment >= self.rules.least_alignment => TouchKind::Ground,
            alignment if alignment > CEILING => TouchKind::Wall,
            _ => TouchKind::Ceiling,
        }
    }

    /// How far the feet are along up.
    pub fn height(&self) -> f64 {
        self.feet.dot(self.rules.body.up)
    }
}
