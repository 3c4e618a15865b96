//! Riding on ground that moves.
//!
//! Colliders have made their whole move before a character makes its own, so the walls of a
//! carriage can lie across the way. A frame therefore starts by going along with the carriage,
//! stopped only by what is not part of it, and goes on relative to it. That holds in a jump too.

use bolt_core::Pose;
use bolt_core::internal::{DVec, Frame};
use bolt_mesh::Shape;

use super::planes::Planes;
use super::scene::PartId;
use super::walker::Walker;
use crate::moves::Convoy;
use crate::{Collider, Handle, World};

/// The share of the radius by which a platform's own parts may press on a rider as it tilts or rounds.
const JOSTLE: f64 = 0.01;

/// The ground that a character stands on or has left, as it was when the last frame ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Carrier {
    pub part: PartId,
    pub pose: Pose,
    /// That of the child, if it is one that can move.
    pub child_pose: Option<Pose>,
    /// How fast it moved at the character, even if that was taken for a teleport.
    pub pace: [f32; 3],
    pub has_teleported: bool,
}

impl Carrier {
    /// At rest, unless it is gone.
    pub fn new(world: &World, part: PartId) -> Option<Self> {
        let collider = world.get(part.0)?;
        let child_pose = match collider.shape() {
            Shape::DynamicComposite(rig) => Some(*rig.children().get(part.1?.index())?.pose()),
            _ => None,
        };
        Some(Self { part, pose: collider.pose, child_pose, pace: [0.0; 3], has_teleported: false })
    }

    pub fn velocity(&self) -> DVec {
        if self.has_teleported { DVec::ZERO } else { self.pace.into() }
    }

    fn frame(&self) -> Frame {
        let frame = Frame::new(&self.pose);
        self.child_pose.map_or(frame, |child| frame.transform_frame(&Frame::new(&child)))
    }
}

/// What the ground did to a character since the last frame.
#[derive(Clone, Copy, Debug)]
pub(super) struct Ride<'a> {
    pub convoy: Convoy<'a>,
    /// The rest of the frame is relative to this.
    pub velocity: DVec,
    /// In radians, counterclockwise about up.
    pub turn: f64,
}

impl<'a> Walker<'a> {
    /// Follows the ground from where it stood `before`, and returns it as it is now. Going by poses
    /// and not by velocities leaves no drift. `velocity` is the character's own in the last frame.
    pub fn ride(&mut self, before: &Carrier, velocity: DVec, seconds: f64) -> Option<Carrier> {
        let (body, world) = (self.rules.body, self.scene.world);
        let mut now = Carrier::new(world, before.part)?;
        if (now.pose, now.child_pose) == (before.pose, before.child_pose) {
            return Some(if seconds > 0.0 { now } else { *before });
        }
        // The center of a round foot keeps its distance from ground that tilts.
        let (from, to, ankle) = (before.frame(), now.frame(), self.feet + body.up * body.radius);
        let shift = to.transform_point(from.inverse_transform_point(ankle)) - ankle;
        let per_second = if seconds > 0.0 { 1.0 / seconds } else { 0.0 };
        now.pace = if seconds > 0.0 { (shift * per_second).to_f32() } else { before.pace };

        // Any speed can be reached by degrees. Only a sudden one is a teleport.
        now.has_teleported = [DVec::ZERO, before.pace.into(), velocity]
            .into_iter()
            .all(|known| (shift - known * seconds).length() > self.rules.teleport_speed * seconds);
        // A platform that moves less often than the character does so in small leaps.
        let is_small_leap = self.footing.is_some() && shift.length() <= body.height;
        if now.has_teleported && !is_small_leap {
            return Some(now);
        }

        let (start, convoy) = (self.feet, Convoy::new(world, now.part.0, ankle, shift));
        let turn = if self.footing.is_some() {
            // A child that moves alone leaves its siblings behind, and nothing tells which those are.
            let is_in_sibling = now.child_pose != before.child_pose
                && self.is_pressed_by(now.part.0, start + shift);
            self.go_along(shift, |other| {
                convoy.includes(other) && !(is_in_sibling && other == now.part.0)
            });
            let [ahead, left] = body.up.basis();
            let turned = to.rotate(from.inverse_rotate(ahead));
            libm::atan2(turned.dot(left), turned.dot(ahead))
        } else if self.fly_along(shift, &convoy, (velocity * seconds).length()) {
            0.0
        } else {
            return Some(now);
        };
        let velocity =
            if now.has_teleported { DVec::ZERO } else { (self.feet - start) * per_second };
        self.ride = Some(Ride { convoy, velocity, turn });
        Some(now)
    }

    /// The carrier that the ground under the character, or else `lifter`, makes of `old`.
    pub fn next_carrier(&self, old: Option<Carrier>, lifter: Option<PartId>) -> Option<Carrier> {
        let ground = self.footing.map(|footing| (footing.touch.collider, footing.touch.child));
        let Some(part) = ground.or(lifter) else { return old };
        let new = Carrier::new(self.scene.world, part)?;
        Some(match old.filter(|old| old.part == part || self.rides_with(part.0)) {
            Some(Carrier { pace, has_teleported, .. }) => Carrier { pace, has_teleported, ..new },
            None => new,
        })
    }

    /// The velocity of a collider's surface, as the rest of the frame sees it.
    pub fn relative_velocity_of(&self, collider: Handle) -> DVec {
        self.ride.filter(|_| !self.rides_with(collider)).map_or(DVec::ZERO, |ride| -ride.velocity)
    }

    fn rides_with(&self, collider: Handle) -> bool {
        self.ride.is_some_and(|ride| ride.convoy.includes(collider))
    }

    /// In the air, going along is only a change of viewpoint. It is made if the carriage is near,
    /// and nothing else is in the way.
    fn fly_along(&mut self, shift: DVec, convoy: &Convoy, stride: f64) -> bool {
        let (start, mut is_near) = (self.checkpoint(), false);
        self.scene.each_collider(self.feet, shift.length() + stride, |other, _| {
            is_near = is_near || convoy.includes(other);
        });
        if !is_near {
            return false;
        }
        self.go_along(shift, |other| convoy.includes(other));
        let is_clear = self.touches.len() == start.touch_count;
        if !is_clear {
            self.restore(start);
        }
        is_clear
    }

    fn go_along(&mut self, shift: DVec, is_carriage: impl Fn(Handle) -> bool) {
        self.without(&|other, _: &Collider| is_carriage(other), |walker| {
            walker.slide(Planes::new(walker.feet + shift), |_, _, _| true);
        });
    }

    fn is_pressed_by(&self, collider: Handle, feet: DVec) -> bool {
        let depth = JOSTLE * self.rules.body.radius;
        self.scene.deepest(feet, |at| at.part.0 == collider && at.separation < -depth).is_some()
    }
}
