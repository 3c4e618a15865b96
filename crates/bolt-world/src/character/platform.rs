//! Riding on ground that moves.

use bolt_core::internal::{DVec, Frame};
use bolt_mesh::Shape;

use super::Touch;
use super::planes::Planes;
use super::walker::Walker;
use crate::World;

/// The share of the radius by which a platform's own parts may press on a rider as it tilts or rounds.
const JOSTLE: f64 = 0.01;

/// What the ground did to a character since the last frame.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ride {
    pub shift: DVec,
    /// In radians, counterclockwise about up.
    pub turn: f64,
}

/// Where the thing that was touched stands now, unless it is gone.
pub(super) fn frame_of(world: &World, touch: &Touch) -> Option<Frame> {
    let collider = world.get(touch.collider)?;
    let frame = Frame::new(collider.pose());
    let Shape::DynamicComposite(composite) = collider.shape() else { return Some(frame) };
    let child = composite.children().get(touch.child?.index())?;
    Some(frame.transform_frame(&Frame::new(child.pose())))
}

impl Walker<'_> {
    /// Follows the ground from where it stood `before`. Going by poses and not by velocities leaves
    /// no drift.
    pub fn ride(&mut self, before: &Frame) -> Option<Ride> {
        let (body, ground) = (self.rules.body, self.footing?.touch);
        let now = frame_of(self.scene.world, &ground).filter(|now| now != before)?;
        // The center of the round foot keeps its distance from ground that tilts.
        let (start, ankle) = (self.feet, self.feet + body.up * body.radius);
        let goal = start + (now.transform_point(before.inverse_transform_point(ankle)) - ankle);

        // The platform has made its whole move already, so its own walls, which may be other
        // colliders, can lie across the way. Only what is in the way at the goal holds a rider back.
        match self.scene.deepest(goal, |contact| contact.separation < -JOSTLE * body.radius) {
            None => self.feet = goal,
            Some(_) => self.slide(Planes::new(goal), |_, _, _| true),
        }

        let [ahead, left] = body.up.basis();
        let turned = now.rotate(before.inverse_rotate(ahead));
        Some(Ride {
            shift: self.feet - start,
            turn: libm::atan2(turned.dot(left), turned.dot(ahead)),
        })
    }
}
