//! A character's own move in one frame.
//!
//! Walking and falling are separate moves, so that gravity never drags it down a slope that it can
//! stand on, and walking never lifts it up one that it cannot.

use bolt_core::internal::{DVec, larger};

use super::planes::Planes;
use super::settings::{MIN_SUPPORT, Rules};
use super::walker::{Footing, Walker};

/// A velocity that is level but for this share of its length is level. Rounding alone must not
/// lift a character off the ground.
const LEVEL_ROUNDING: f64 = 1e-5;

/// How a character that is not on the ground goes on.
#[derive(Default)]
pub(super) struct Flight {
    pub momentum: DVec,
    /// Whether what it met leaves no way down.
    pub is_wedged: bool,
}

impl Walker<'_> {
    pub fn travel(&mut self, velocity: DVec, mut momentum: DVec, seconds: f64) -> Flight {
        let Rules { body, gravity, .. } = *self.rules;
        let (level, pull) = (body.level(velocity), body.up * (-gravity * seconds));
        // The mean of the frame's velocities gives the same arc at every frame rate.
        let free = |momentum| velocity - level + momentum + pull * 0.5;
        let is_rising = free(momentum).dot(body.up) > LEVEL_ROUNDING * level.length();

        // It goes up before it goes across, and across before it goes down, as over a hurdle.
        let mut flight = Flight::default();
        if !is_rising {
            let roll = self.rolling_speed(level);
            self.walk(level * seconds);
            if self.footing.is_none() {
                momentum = momentum - body.up * roll;
            }
        }
        if is_rising || self.footing.is_none() {
            flight = self.fly(free(momentum) * seconds, momentum + pull);
        }
        if is_rising {
            self.walk(level * seconds);
        }
        flight
    }

    /// The speed of a fall as deep as the round foot has sunk past the point behind it. Leaving a
    /// ledge with none would show as a pause in the air.
    fn rolling_speed(&self, heading: DVec) -> f64 {
        let is_behind =
            |footing: &Footing| (DVec::from(footing.touch.point) - self.feet).dot(heading) < 0.0;
        let sunk = self.footing.filter(is_behind).map_or(0.0, |footing| larger(footing.rise, 0.0));
        (2.0 * self.rules.gravity * sunk).sqrt()
    }

    fn fly(&mut self, motion: DVec, momentum: DVec) -> Flight {
        let (body, height) = (self.rules.body, self.height());
        let (mut kept, mut way_down) = (Planes::new(momentum), Planes::new(-body.up));
        self.fall(motion, None, |normal| {
            kept.add(normal, DVec::ZERO);
            way_down.add(normal, DVec::ZERO);
        });
        if self.footing.is_none() {
            let is_wedged = way_down.nearest().is_none_or(|way| way.length() < MIN_SUPPORT);
            return Flight { momentum: kept.nearest().unwrap_or_default(), is_wedged };
        }
        // Landing ends the fall but not the frame, or a jump on a moving deck would land behind.
        let share_left = 1.0 - (self.height() - height) / motion.dot(body.up);
        self.walk(body.level(motion) * share_left.clamp(0.0, 1.0));
        Flight::default()
    }
}
