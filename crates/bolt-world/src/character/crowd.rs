//! Getting out of a crowd, as at a spawn point.
//!
//! Other characters move too, so a search for the shortest way out of them all is wasted work. Seen
//! from above they are discs, and a character takes the first free place on a sunflower spiral around
//! itself (Vogel, "A better way to construct the sunflower head", 1979).

use std::f64::consts::TAU;

use arrayvec::ArrayVec;
use bolt_core::Convex;
use bolt_core::internal::{DVec, Frame, larger};
use bolt_mesh::Shape;

use super::TouchKind;
use super::scene::{Contact, Scene};
use super::walker::Walker;
use crate::{Collider, Handle};

/// How many times larger or smaller than a character another's capsule may be.
const SIZE_RATIO: f32 = 2.0;

/// The golden angle, as a share of a turn.
const GOLDEN: f64 = 0.381_966_011_250_105_1;

/// The spiral's place `n` is this many footprints from its center, times the root of `n`.
const PITCH: f64 = 0.75;

/// The neighbors are gathered from each of these many footprints in turn. The last holds a thousand.
const RANGES: [f64; 3] = [4.0, 12.0, 48.0];

/// How many places one search walks to before it gives up.
const MAX_TRIALS: usize = 8;

/// A place has ground if that is within this many heights below.
const GROUND_DEPTH: f64 = 2.0;

/// Another character, measured from the feet.
struct Disc {
    center: [f64; 2],
    /// The square of the least distance between the two.
    clearance_squared: f64,
}

/// A wall or a ledge that a trial has found: places further along `outward` are not worth one.
struct Fence {
    outward: DVec,
    distance: f64,
}

impl Scene<'_> {
    /// Whether a collider is marked as a character's, or looks like one: a capsule of about the body's
    /// size that is not static.
    pub fn is_peer(&self, collider: &Collider) -> bool {
        let is_alike = |capsule: &Convex| {
            let ratio = capsule.inflated_proxy().bounding_radius() / self.proxy.bounding_radius();
            !collider.is_static && (1.0 / SIZE_RATIO..=SIZE_RATIO).contains(&ratio)
        };
        collider.is_character
            || matches!(&collider.shape, Shape::Convex(it @ Convex::Capsule(_)) if is_alike(it))
    }
}

impl Walker<'_> {
    pub fn is_with_peer(&self, contact: &Contact) -> bool {
        self.scene.is_peer(&self.scene.world.store[contact.part.0.slot].collider)
    }

    /// Goes to a place that is clear of all other characters, and says whether it found one. Each
    /// `attempt` tries other places.
    pub fn leave_crowd(&mut self, attempt: u8) -> bool {
        let (body, start) = (self.rules.body, self.checkpoint());
        let [ahead, left] = body.up.basis();
        let footprint = body.footprint(self.scene.proxy.in_frame(&body.frame));
        let needs_ground = self.has_ground_below(self.feet);
        let (mut fences, mut index) = (ArrayVec::<Fence, MAX_TRIALS>::new(), 0.0f64);
        let (step_sine, step_cosine) = libm::sincos(TAU * GOLDEN);

        for range in RANGES.map(|range| range * footprint) {
            let (discs, seed) = self.discs_within(range, footprint);
            let turns = GOLDEN * (seed.wrapping_add(attempt.into()) as f64);
            let (mut sine, mut cosine) = libm::sincos(TAU * turns.fract());
            while let distance = PITCH * footprint * (index + 1.0).sqrt()
                && distance <= range
            {
                index += 1.0;
                (sine, cosine) = (
                    sine * step_cosine + cosine * step_sine,
                    cosine * step_cosine - sine * step_sine,
                );
                let place = [cosine * distance, sine * distance];
                let offset = ahead * place[0] + left * place[1];
                if fences.iter().any(|fence| offset.dot(fence.outward) > fence.distance)
                    || discs.iter().any(|disc| disc.covers(place))
                {
                    continue;
                }
                let Err(fence) = self.try_place(offset, needs_ground) else {
                    self.leap = self.feet - start.feet;
                    return true;
                };
                self.restore(start);
                if fences.try_push(fence).is_err() {
                    return false;
                }
            }
        }
        false
    }

    /// Walks by `offset` through the crowd, but through nothing else.
    fn try_place(&mut self, offset: DVec, needs_ground: bool) -> Result<(), Fence> {
        let (scene, body, start) = (self.scene, self.rules.body, self.checkpoint());
        let is_peer = |_: Handle, collider: &Collider| scene.is_peer(collider);
        let is_over_ground = self.without(&is_peer, |walker| {
            walker.slide_level(start.feet + offset, None);
            !needs_ground || walker.has_ground_below(walker.feet)
        });
        let wall = self.touches[start.touch_count..].iter().find(|at| at.kind == TouchKind::Wall);
        let wall = wall.and_then(|wall| body.level(-DVec::from(wall.normal)).try_normalize());
        self.touches.truncate(start.touch_count);
        if is_over_ground && scene.deepest(self.feet, |_| true).is_none() {
            return Ok(());
        }
        let outward = wall.or(offset.try_normalize()).unwrap_or_default();
        Err(Fence { outward, distance: (self.feet - start.feet).dot(outward) - body.slack() })
    }

    /// The other characters that bear on places within `range`. Each character of a crowd sees all
    /// but itself, so the sum of their handles gives it a spiral of its own.
    fn discs_within(&self, range: f64, footprint: f64) -> (Vec<Disc>, u32) {
        let (body, mut discs, mut seed) = (self.rules.body, Vec::new(), 0u32);
        let ([ahead, left], origin) = (body.up.basis(), body.frame_at(self.feet).origin);
        self.scene.each_collider(self.feet, range + footprint, |handle, collider| {
            if !self.scene.is_peer(collider) {
                return;
            }
            let frame = Frame::new(&collider.pose);
            let offset = frame.origin - origin;
            let distance = body.level(offset).length();
            // A slope can put a neighbor as far up as it is away.
            let is_beside = offset.dot(body.up).abs() <= body.height + distance;
            let own_footprint = match &collider.shape {
                Shape::Convex(shape) => body.footprint(shape.inflated_proxy().in_frame(&frame)),
                shape => shape.circumradius() as f64,
            };
            let clearance = footprint + own_footprint + 2.0 * larger(body.skin, body.slack());
            if is_beside {
                let center = [offset.dot(ahead), offset.dot(left)];
                discs.push(Disc { center, clearance_squared: clearance * clearance });
            }
            if is_beside && distance < clearance && offset.length() < body.height {
                seed = seed.wrapping_add(handle.generation.get() as u32);
            }
        });
        (discs, seed)
    }

    pub fn has_ground_below(&self, feet: DVec) -> bool {
        let (scene, body) = (&self.scene, self.rules.body);
        let is_peer = |_: Handle, collider: &Collider| scene.is_peer(collider);
        let (center, depth) = (body.up * (0.5 * body.height), (0.5 + GROUND_DEPTH) * body.height);
        Scene { ignores: Some(&is_peer), ..*scene }.ray(feet + center, body.up * -depth).is_some()
    }
}

impl Disc {
    fn covers(&self, [x, y]: [f64; 2]) -> bool {
        let (x, y) = (x - self.center[0], y - self.center[1]);
        x * x + y * y < self.clearance_squared
    }
}
