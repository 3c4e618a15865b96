//! The time of impact of any two shapes that move and turn.
//!
//! Pairs of parts are found as if nothing turned, from as far away as turning can carry a point. A
//! wide turn would find nearly all pairs that way. So where a stretch finds too many, the shapes go on
//! for as long as their distance keeps them apart, which is the conservative advancement of Mirtich,
//! "Impulse-based Dynamic Simulation of Rigid Body Systems" (1996), and then by a shorter stretch.

use bolt_contact::internal::{carry, first_contact, sweep_hit, sweep_parts};
use bolt_contact::{Sweep, SweepHit};
use bolt_core::internal::results::{Children, Motion};
use bolt_core::internal::{Pair, SLOP, Witness, larger, smaller};

use super::pairs::least_distance;
use super::{Best, Fastest};
use crate::midphase::{Order, PosedShape, Traversal, pair_of, with_part};
use crate::shapes::ShapeRef;

/// The pairs that the whole sweep may find. Cutting it costs about as much as testing these.
const FIRST_BUDGET: usize = 48;

/// Half a stretch may find this many times more, so that cutting ends where it does not help.
const BUDGET_GROWTH: usize = 3;

/// The pairs of two surfaces go as the fourth power of the distance from which they are found.
const PAIRS_WHEN_DOUBLED: usize = 16;

/// An advance ends at a gap of this share of the smaller shape's radius, or after so many steps.
const NEAR: f64 = 1.0 / 128.0;
const MAX_ADVANCES: usize = 32;

/// The stretch after it swings a point by at most this many such gaps, unless that takes a great many.
const GAPS_IN_STRETCH: f64 = 2.0;
const MAX_STRETCHES: f64 = 256.0;

pub(crate) fn time_of_impact(
    sweeps: [&Sweep; 2],
    [a, b]: [ShapeRef; 2],
    tolerance: f32,
) -> Option<SweepHit> {
    let ((pose_a, shift_a, angle_a), (pose_b, shift_b, angle_b)) =
        (sweep_parts(sweeps[0])?, sweep_parts(sweeps[1])?);
    let mut search = ImpactSearch {
        shapes: [PosedShape::new(pose_a, a), PosedShape::new(pose_b, b)],
        sweeps,
        motion: Motion::new(shift_a - shift_b)?,
        angles: [angle_a, angle_b],
        tolerance,
        best: Best::new(),
        latest: 1.0,
    };
    let (mut from, mut length, mut budget) = (0.0, 1.0, FIRST_BUDGET);
    let mut is_cut = false;
    while from <= search.latest {
        let to = smaller(from + length, search.latest);
        match search.stretch(from, to, budget) {
            None if is_cut => {
                (length, budget) = (0.5 * length, budget.saturating_mul(BUDGET_GROWTH))
            }
            None => {
                let short = larger(
                    GAPS_IN_STRETCH * search.near_gap() / search.swing_speed(),
                    1.0 / MAX_STRETCHES,
                );
                (from, length, is_cut) = (search.advance(from), smaller(short, length), true);
            }
            Some(_) if to >= search.latest => break,
            Some(pairs) => {
                (from, is_cut) = (to, false);
                if pairs.saturating_mul(PAIRS_WHEN_DOUBLED * BUDGET_GROWTH) < budget {
                    (length, budget) = (2.0 * length, FIRST_BUDGET.max(budget / BUDGET_GROWTH));
                }
            }
        }
    }
    search.best.best.map(|(found, children)| sweep_hit(found, children))
}

struct ImpactSearch<'a> {
    /// Where they start.
    shapes: [PosedShape<'a>; 2],
    sweeps: [&'a Sweep; 2],
    /// That of A's origin, against B's.
    motion: Motion,
    angles: [f64; 2],
    tolerance: f32,
    best: Best<(f64, Witness)>,
    /// The fraction of the first contact so far.
    latest: f64,
}

impl<'a> ImpactSearch<'a> {
    /// Tests the pairs that may meet between two fractions, and counts them. It gives up once they
    /// are more than `budget`, if a shorter stretch could find fewer.
    fn stretch(&mut self, from: f64, to: f64, budget: usize) -> Option<usize> {
        let [a, b] = &self.shapes_at(from);
        let (speed, swing) = (self.motion.length, self.swing(to - from) as f32);
        let can_be_cut = swing > self.tolerance && a.is_bounded() && b.is_bounded();
        let length = speed * (to - from);
        let order = Order::Along(Motion { length, limit: length, ..self.motion });
        let mut pairs = 0;
        let traversal = Traversal { order, tolerance: self.tolerance + swing, limit: length };
        let is_cut = traversal.run(a, b, &mut |a, b, limit| {
            // A sweep that starts in contact ties with every part that it touches.
            if self.best.would_take(0.0, [a.id, b.id]) {
                self.offer(&pair_of(a, b, self.tolerance), [a.id, b.id], from, to);
                *limit = smaller(speed * (self.latest - from), length);
            }
            pairs += 1;
            can_be_cut && pairs > budget
        });
        (!is_cut).then_some(pairs)
    }

    /// A fraction from `from` on, before which nothing touches. Both shapes are bounded.
    fn advance(&self, mut from: f64) -> f64 {
        let speed = self.motion.length + self.swing_speed();
        let radii = self.shapes[0].bounding_radius() + self.shapes[1].bounding_radius();
        // It covers the contact distance and the error of the distance.
        let room = 2.0 * (self.tolerance as f64 + 4.0 * SLOP * radii);
        for _ in 0..MAX_ADVANCES {
            let limit = speed * (self.latest - from) + 2.0 * room;
            let gap = least_distance::<Fastest>(&self.shapes_at(from), self.tolerance, limit)
                .0
                .distance();
            from += larger(gap - room, 0.0) / speed;
            if from > self.latest || gap <= self.near_gap() + room {
                break;
            }
        }
        from
    }

    fn shapes_at(&self, fraction: f64) -> [PosedShape<'a>; 2] {
        [0, 1].map(|side| {
            let shape = self.shapes[side];
            PosedShape { frame: carry(self.sweeps[side], &shape.frame, fraction), ..shape }
        })
    }

    fn near_gap(&self) -> f64 {
        NEAR * smaller(self.shapes[0].bounding_radius(), self.shapes[1].bounding_radius())
    }

    /// How fast turning can carry a point of contact. No sweep turns by over half a turn.
    fn swing_speed(&self) -> f64 {
        2.0 * self.swing(0.5)
    }

    /// Tests a pair that is placed at the fraction `from`.
    fn offer(&mut self, pair: &Pair, children: Children, from: f64, to: f64) {
        let Self { shapes: [a, b], sweeps, tolerance, latest, .. } = *self;
        let mut found = first_contact(pair, sweeps, [from, smaller(to, latest)]);
        if from > 0.0 && found.is_some() {
            // Once more from the start, so that the answer does not depend on the cuts.
            let [child_a, child_b] = children.map(|child| child.map_or(0, |id| id.index() as u32));
            let unbounded = || unreachable!("a sweep with a half-space is not cut");
            found = with_part(&a, child_a, unbounded, |a| {
                with_part(&b, child_b, unbounded, |b| {
                    first_contact(&Pair::new(a, b, tolerance), sweeps, [0.0, latest])
                })
            });
        }
        if let Some(found) = found {
            self.latest = self.best.offer(found.0, found, children);
        }
    }

    /// How far turning can carry a point of contact in this share of the sweep.
    fn swing(&self, share: f64) -> f64 {
        let [a, b] = &self.shapes;
        let apart = (a.frame.origin - b.frame.origin).length() + self.motion.length;
        // Against a half-space that distance sways the answer's bits, so it must not depend on a
        // tree's past.
        let radius_of = |shape: &PosedShape| match a.is_bounded() && b.is_bounded() {
            true => shape.bounding_radius(),
            false => shape.tight_bounding_radius(),
        };
        let swing = |body: &PosedShape, other: &PosedShape, angle: f64| {
            let own = if body.is_bounded() { radius_of(body) } else { f64::INFINITY };
            let is_limited = other.is_bounded() || !body.is_bounded();
            let met = if is_limited { apart + radius_of(other) } else { f64::INFINITY };
            smaller(own, met) * smaller(angle * share, 2.0)
        };
        swing(a, b, self.angles[0]) + swing(b, a, self.angles[1])
    }
}
