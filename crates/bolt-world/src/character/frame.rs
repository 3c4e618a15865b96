//! The order of a frame, and what one frame leaves to the next.

use bolt_core::Rotation;
use bolt_core::internal::DVec;

use super::TouchKind;
use super::platform::Carrier;
use super::recover::Recovery;
use super::walker::{Footing, Walker};

/// All of a [`Character`](crate::Character) that changes from frame to frame: where it is, how it
/// moves and what it stands on. It has neither its settings nor its shape.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::{Character, CharacterSettings, Filter, World};
///
/// let mut hero = Character::new(Point::origin(), &CharacterSettings::default())?;
/// let before = hero.state();
/// hero.update(&World::new(), Vector::x(), 1.0, Filter::new())?;
/// hero.set_state(&before);
/// assert_eq!(hero.position(), Point::origin());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[doc(alias("snapshot", "rollback"))]
pub struct CharacterState {
    /// In `f64`, since an `f32` far from the origin would round away a short frame's move.
    pub(super) feet: DVec,
    pub(super) rotation: Rotation,
    /// Relative to the ground while it has any.
    pub(super) momentum: DVec,
    /// What is left of its knocks across up.
    pub(super) skid: DVec,
    pub(super) footing: Option<Footing>,
    pub(super) carrier: Option<Carrier>,
    pub(super) recovery: Recovery,
    pub(super) was_just_placed: bool,
    pub(super) is_wedged: bool,
    pub(super) velocity: [f32; 3],
    pub(super) turn: f32,
    pub(super) landing_speed: Option<f32>,
}

impl CharacterState {
    pub(super) fn at(feet: DVec) -> Self {
        Self {
            feet,
            rotation: Rotation::identity(),
            momentum: DVec::ZERO,
            skid: DVec::ZERO,
            footing: None,
            carrier: None,
            recovery: Recovery::Free,
            was_just_placed: true,
            is_wedged: false,
            velocity: [0.0; 3],
            turn: 0.0,
            landing_speed: None,
        }
    }
}

impl Walker<'_> {
    /// Rides, recovers, and then makes the character's own move.
    pub fn run_frame(&mut self, state: &mut CharacterState, velocity: DVec, seconds: f64) {
        let carrier =
            state.carrier.and_then(|carrier| self.ride(&carrier, state.velocity.into(), seconds));

        let (touch_count, before) = (self.touches.len(), self.feet);
        state.recovery = self.recover(state.recovery, state.was_just_placed);
        if state.was_just_placed {
            self.leap = self.feet - before;
        }
        // Ground that catches up with a character in the air is what it flies relative to from now on.
        let lifter = self.touches[touch_count..].iter().find(|at| at.kind == TouchKind::Ground);
        let lifter = lifter.map(|touch| (touch.collider, touch.child));

        state.landing_speed = None;
        if seconds > 0.0 {
            if let Recovery::Crowded(_) = state.recovery {
                // Those whom it overlaps on every side would hold it fast.
                let scene = self.scene;
                self.without(&|_, collider| scene.is_peer(collider), |walker| {
                    walker.make_own_move(state, velocity, seconds);
                });
            } else {
                self.make_own_move(state, velocity, seconds);
            }
        }

        (state.feet, state.footing) = (self.feet, self.footing);
        state.carrier = self.next_carrier(carrier, lifter);
        state.turn = self.ride.map_or(0.0, |ride| ride.turn as f32);
        state.was_just_placed = false;
    }

    fn make_own_move(&mut self, state: &mut CharacterState, velocity: DVec, seconds: f64) {
        let ride = self.ride.map_or(DVec::ZERO, |ride| ride.velocity);
        let momentum = if self.footing.is_some() { state.momentum } else { state.momentum - ride };
        let is_braked = self.footing.is_some() && momentum.dot(self.rules.body.up) <= 0.0;
        let [left, mean] = self.braking(state.skid, if is_braked { seconds } else { 0.0 });
        let flight =
            self.travel(velocity + self.rules.body.level(state.skid) * mean, momentum, seconds);

        state.momentum = if self.footing.is_some() { DVec::ZERO } else { flight.momentum + ride };
        if state.skid != DVec::ZERO {
            state.skid = if left > 0.0 { self.deflected(state.skid * left) } else { DVec::ZERO };
        }
        state.is_wedged = flight.is_wedged;
        state.landing_speed = flight.landing_speed.map(|speed| speed as f32);
        state.velocity = ((self.feet - self.leap - state.feet) * (1.0 / seconds)).to_f32();
    }
}
