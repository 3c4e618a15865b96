//! Walking: over slopes, up and down steps, and along walls.

use bolt_core::internal::{DVec, larger};

use super::TouchKind;
use super::descent::Stance;
use super::planes::Planes;
use super::walker::Walker;

/// A walk is cut into strides of this many radii, so that it follows the ground's ups and downs.
const STRIDE: f64 = 0.5;

/// Beyond this many, strides grow longer instead. That costs smoothness, never safety.
const MAX_STRIDES: f64 = 32.0;

/// How many edges one stride climbs.
const MAX_LIFTS: usize = 3;

impl Walker<'_> {
    /// Moves across up, keeping to the ground if it is on any.
    pub fn walk(&mut self, motion: DVec) {
        let body = self.rules.body;
        let count = (motion.length() / (STRIDE * body.radius)).ceil().clamp(1.0, MAX_STRIDES);
        for _ in 0..count as usize {
            let start = self.feet;
            self.stride(motion * (1.0 / count));
            if (self.feet - start).length() <= body.slack() {
                break;
            }
        }
    }

    fn stride(&mut self, motion: DVec) {
        let (body, start, height) = (self.rules.body, self.feet, self.height());
        let Some(footing) = self.footing else {
            self.slide_level(start + motion, None);
            return self.sink_to(height);
        };
        let stance = self.stance(&footing, motion.length());
        if !self.cross_ground(start + motion, &stance) {
            return self.sink_to(height);
        }
        // Dropping along a steep wall can take back more than the stride gave. With such strides
        // refused, a held direction never returns to a place, and so cannot shake.
        let moved = body.level(self.feet - start);
        if moved.dot(motion) < 0.0 && moved.length() > body.slack() {
            self.feet = start;
            self.snap(&stance);
        }
    }

    /// Goes along the ground, or over a step if that ends nearer. Says whether it ends on ground.
    fn cross_ground(&mut self, goal: DVec, stance: &Stance) -> bool {
        let (body, start) = (self.rules.body, self.checkpoint());
        if let Some(tread) = self.slide_level(goal, Some(stance.base)) {
            let blocked = self.checkpoint();
            self.feet = start.feet;
            self.climb(goal, stance.base, tread);
            let shortfall = |feet: DVec| body.level(goal - feet).length();
            if self.snap(stance) && shortfall(self.feet) < shortfall(blocked.feet) - body.slack() {
                self.touches.drain(start.touch_count..blocked.touch_count);
                return true;
            }
            self.restore(blocked);
        }
        self.snap(stance)
    }

    /// Heads across up for `goal`, over slopes and under ceilings. Given the height that steps are
    /// measured from, it returns that of the highest step that was in the way.
    pub fn slide_level(&mut self, goal: DVec, base: Option<f64>) -> Option<f64> {
        let (body, mut highest) = (self.rules.body, None);
        let planes = Planes::at_any_height(self.feet + body.level(goal - self.feet), body.up);
        self.slide(planes, |walker, contact, planes| {
            if walker.rules.kind(contact.normal) == TouchKind::Wall {
                // As if it were upright, so that walking into it gains no height.
                planes.add(body.level(contact.normal), walker.feet);
                if let Some(tread) = base.and_then(|base| walker.tread_behind(contact, base)) {
                    highest = Some(larger(tread.height, highest.unwrap_or(tread.height)));
                }
            }
            true
        });
        highest
    }

    /// Rises no higher than each step needs, so that a low doorway with a sill is no obstacle.
    fn climb(&mut self, goal: DVec, base: f64, mut tread: f64) {
        let body = self.rules.body;
        for _ in 0..MAX_LIFTS {
            self.advance(self.feet + body.up * larger(tread + body.skin - self.height(), 0.0));
            match self.slide_level(goal, Some(base)) {
                Some(next) if next > tread + body.slack() => tread = next,
                _ => break,
            }
        }
    }

    /// Gives back the height that the plane of a rounded edge lent to a stride.
    fn sink_to(&mut self, height: f64) {
        let gain = self.height() - height;
        if gain > self.rules.body.slack() {
            self.advance(self.feet - self.rules.body.up * gain);
        }
    }
}
