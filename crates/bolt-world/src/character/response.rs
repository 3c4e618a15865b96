//! What a game decides about each contact.

use bolt_core::internal::DVec;

use super::scene::Contact;
use super::settings::Rules;
use super::{Touch, TouchKind};
use crate::World;

/// How many radii a pusher presses into a collider. It stops well short of another character's axis.
const PRESS: f64 = 0.5;

/// How many radii a body may be sunk in a one-way platform that still carries it.
const ONE_WAY_DEPTH: f64 = 0.05;

/// What a character does about a contact. The hook of
/// [`Character::update_with`](crate::Character::update_with) chooses it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Response {
    /// It stops, or slides along.
    #[default]
    Block,
    /// It goes through, as through a teammate.
    Pass,
    /// It stands on it when it comes from above, and goes through from every other side.
    OneWay,
    /// It walks up to half its radius into the side of it. If that is another character's collider,
    /// the other gives way in its next update.
    Push,
}

/// A game's hook, and what it takes to apply its answers.
#[derive(Clone, Copy)]
pub(super) struct Hook<'a> {
    pub respond: &'a dyn Fn(&Touch) -> Response,
    pub world: &'a World,
    pub rules: &'a Rules,
    /// The velocity that the character asks for.
    pub heading: DVec,
}

impl Hook<'_> {
    /// As a [`Judge`](super::scene::Judge).
    pub fn judge(&self, contact: &Contact, first_separation: f64) -> Option<f64> {
        let (touch, radius) = (self.rules.touch(self.world, contact), self.rules.body.radius);
        match (self.respond)(&touch) {
            Response::Pass => None,
            Response::OneWay => (touch.kind == TouchKind::Ground
                && first_separation >= -ONE_WAY_DEPTH * radius)
                .then_some(0.0),
            Response::Push
                if touch.kind == TouchKind::Wall && contact.normal.dot(self.heading) < 0.0 =>
            {
                Some(PRESS * radius)
            }
            Response::Block | Response::Push => Some(0.0),
        }
    }
}
