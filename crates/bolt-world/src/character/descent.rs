//! Keeping to the ground on the way down, but not over a drop.

use bolt_core::internal::{DVec, smaller};

use super::walker::{Footing, Walker};

/// How often the way between two footholds is halved in search of a drop. On the steepest ground
/// that leaves a fortieth of the way's length in doubt.
const MAX_HALVINGS: u32 = 12;

/// A point of the ground, and the normal there.
#[derive(Clone, Copy)]
struct Foothold {
    point: DVec,
    normal: DVec,
}

/// Where a stride began.
#[derive(Clone, Copy)]
pub(super) struct Stance {
    foothold: Foothold,
    /// The height that steps are measured from.
    pub base: f64,
    /// The least height at which the feet look for ground.
    lowest: f64,
}

impl Walker<'_> {
    pub fn stance(&self, footing: &Footing, stride: f64) -> Stance {
        let (rules, foothold) = (self.rules, self.foothold(footing));
        let base = foothold.point.dot(rules.body.up);
        let downhill = smaller(stride * rules.steepest_grade, rules.body.height);
        // A round foot sinks past the edge that it stands on.
        let downstairs = rules.snap_distance + smaller(rules.snap_distance, rules.body.radius);
        let lowest = smaller(self.height() - downhill, base - downstairs) - rules.step_rounding;
        Stance { foothold, base, lowest }
    }

    /// Drops onto the ground, if a walk leads there from `stance`.
    pub fn snap(&mut self, stance: &Stance) -> bool {
        self.footing = None;
        let start = self.checkpoint();
        self.fall(
            self.rules.body.up * (stance.lowest - self.height()),
            Some(stance.base),
            |_, _, _| (),
        );
        let is_reached = |footing: Footing| {
            self.leads_down(stance.foothold, self.foothold(&footing), MAX_HALVINGS)
        };
        if !self.footing.is_some_and(is_reached) {
            self.restore(start);
        }
        self.footing.is_some()
    }

    fn foothold(&self, footing: &Footing) -> Foothold {
        Foothold { point: self.feet + footing.offset.into(), normal: footing.touch.normal.into() }
    }

    /// Whether the ground between two footholds is walkable slopes, and drops within the snap
    /// distance. The slope limit alone cannot tell: near 90°, it allows any drop in one stride.
    fn leads_down(&self, from: Foothold, to: Foothold, halvings: u32) -> bool {
        let (rules, up, way) = (self.rules, self.rules.body.up, to.point - from.point);
        let (drop, snap) = (-way.dot(up), rules.snap_distance + rules.step_rounding);
        let is_along = |normal: DVec| way.dot(normal).abs() <= snap * normal.dot(up);
        if drop <= snap || is_along(from.normal) && is_along(to.normal) {
            return true;
        }
        let across = rules.body.level(way);
        if drop > snap + across.length() * rules.steepest_grade {
            return false;
        }
        let Some(halvings) = halvings.checked_sub(1) else { return true };
        let origin = from.point + across * 0.5 + up * rules.step_rounding;
        self.scene.ray(origin, up * -(drop + snap)).is_some_and(|(distance, normal)| {
            let middle = Foothold { point: origin - up * distance, normal: normal.unwrap_or(up) };
            self.leads_down(from, middle, halvings) && self.leads_down(middle, to, halvings)
        })
    }
}
