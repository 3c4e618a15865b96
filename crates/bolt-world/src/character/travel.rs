//! A character's own move in one frame.
//!
//! Walking and falling are separate moves, so that gravity never drags it down a slope that it can
//! stand on, and walking never lifts it up one that it cannot.

use bolt_core::internal::{DVec, larger, smaller};

use super::TouchKind;
use super::planes::Planes;
use super::settings::{MIN_SUPPORT, Rules};
use super::walker::Walker;

/// A velocity that is level but for this share of its length is level. Rounding alone must not
/// lift a character off the ground.
const LEVEL_ROUNDING: f64 = 1e-5;

/// How a frame's time in the air ends.
#[derive(Default)]
pub(super) struct Flight {
    pub momentum: DVec,
    /// Whether what it met leaves no way down.
    pub is_wedged: bool,
    /// How fast it fell onto the ground, if it did.
    pub landing_speed: Option<f64>,
}

impl Walker<'_> {
    /// Both momenta are relative to the ride.
    pub fn travel(&mut self, velocity: DVec, mut momentum: DVec, seconds: f64) -> Flight {
        let Rules { body, gravity, .. } = *self.rules;
        let (level, pull) = (body.level(velocity), body.up * (-gravity * seconds));
        let (height, was_aloft) = (self.height(), self.footing.is_none());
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
            flight = self.fly(free(momentum) * seconds, momentum, pull);
        }
        if is_rising {
            let apex = self.height();
            self.walk(level * seconds);
            if self.footing.is_none() && self.height() > apex + body.slack() {
                self.land_uphill(velocity + flight.momentum);
            }
        }

        let Some(footing) = self.footing else { return flight };
        let landing_speed = was_aloft.then(|| {
            let fall = self.fall_speed((velocity + momentum).dot(body.up), height, seconds);
            larger(fall + self.relative_velocity_of(footing.touch.collider).dot(body.up), 0.0)
        });
        Flight { landing_speed, ..Flight::default() }
    }

    /// The share of a knock's velocity that is left after some time on the ground, and its mean.
    pub fn braking(&self, skid: DVec, seconds: f64) -> [f64; 2] {
        let (speed, loss) = (skid.length(), self.rules.braking * seconds);
        if speed == 0.0 || loss == 0.0 {
            return [1.0; 2];
        }
        let left = larger(1.0 - loss / speed, 0.0);
        [left, 0.5 * (1.0 + left) * smaller(speed / loss, 1.0)]
    }

    /// What the frame's walls leave of a knock's velocity.
    pub fn deflected(&self, skid: DVec) -> DVec {
        let walls = self.touches.iter().filter(|touch| touch.kind != TouchKind::Ground);
        let normals =
            walls.filter_map(|wall| self.rules.body.level(wall.normal.into()).try_normalize());
        normals.fold(skid, |skid, normal| skid - normal * smaller(skid.dot(normal), 0.0))
    }

    /// How fast it falls where it is now, if it left `height` with the speed `rise` along up. By its
    /// energy, so that it is the same at every frame rate.
    fn fall_speed(&self, rise: f64, height: f64, seconds: f64) -> f64 {
        let gravity = self.rules.gravity;
        let speed = larger(rise * rise + 2.0 * gravity * (height - self.height()), 0.0).sqrt();
        smaller(larger(speed, -rise), gravity * seconds - rise)
    }

    /// The speed of a fall as deep as the round foot has sunk past the point behind it. Leaving a
    /// ledge with none would show as a pause in the air.
    fn rolling_speed(&self, heading: DVec) -> f64 {
        let offset = self.footing.map(|footing| DVec::from(footing.offset));
        let behind = offset.filter(|offset| offset.dot(heading) < 0.0);
        let sunk = behind.map_or(0.0, |offset| larger(offset.dot(self.rules.body.up), 0.0));
        (2.0 * self.rules.gravity * sunk).sqrt()
    }

    fn fly(&mut self, motion: DVec, momentum: DVec, pull: DVec) -> Flight {
        let (body, start) = (self.rules.body, self.feet);
        let (mut kept, mut way_down) = (Planes::new(momentum + pull), Planes::new(-body.up));
        let is_thrown_up = momentum.dot(body.up) > 0.0;
        self.fall(motion, None, |walker, contact, planes| {
            let surface_velocity = walker.relative_velocity_of(contact.part.0);
            kept.add(contact.normal, surface_velocity);
            way_down.add(contact.normal, DVec::ZERO);
            if is_thrown_up && walker.rules.kind(contact.normal) == TouchKind::Ceiling {
                // As if it were flat, so that its slope throws nothing aside.
                planes.add(-body.up, walker.feet);
                kept.add(-body.up, surface_velocity);
            }
        });
        if self.footing.is_none() {
            let is_wedged = way_down.nearest().is_none_or(|way| way.length() < MIN_SUPPORT);
            let momentum = kept.nearest().unwrap_or_default();
            return Flight { momentum, is_wedged, landing_speed: None };
        }
        // Landing ends the fall but not the frame, or a jump on a moving deck would land behind.
        let share_left = 1.0 - (self.feet - start).dot(motion) / motion.length_squared();
        self.walk(body.level(motion) * share_left.clamp(0.0, 1.0));
        Flight::default()
    }
}
