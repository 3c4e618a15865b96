//! Fat AABBs: the room that a proxy gets to move in before the tree must change.
//!
//! A box is enlarged on every side, and more in the direction in which it last moved.

use bolt_core::{Aabb, Vector};

/// Suits things about one unit across that move a few hundredths of that in a frame.
pub(super) const DEFAULT_PADDING: f32 = 0.1;

/// The most padding for each unit of a box's longest side. Without this limit, all the boxes in a
/// cluster of tiny ones would be candidates for each other.
const MAX_SHARE: f32 = 0.25;

/// A moving box gets room for this many more moves like its last,
const MOVES_AHEAD: f32 = 16.0;
/// but for no more than this many paddings, since that move may have been a teleport.
const MAX_LEAD: f32 = 5.0;

/// Room of more paddings than this is left over from a larger box. A lead never makes as much.
const MAX_ROOM: f32 = MAX_LEAD + 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct Padding(f32);

impl Padding {
    pub fn new(padding: f32) -> Self {
        Self(if padding > 0.0 { padding.min(f32::MAX) } else { 0.0 })
    }

    /// Finite bounds with room around `bounds`, and more in the direction of their last move.
    pub fn around(self, bounds: &Aabb, last_move: Vector) -> Aabb {
        let amount = self.amount(bounds);
        let max_lead = amount * MAX_LEAD;
        let room = |ahead: f32| amount + (ahead * MOVES_AHEAD).clamp(0.0, max_lead);
        let min = bounds.min() - (-last_move).map(room);
        let max = bounds.max() + last_move.map(room);
        Aabb::new(min.map(|low| low.max(f32::MIN)), max.map(|high| high.min(f32::MAX)))
    }

    /// Whether `fat_aabb` holds `bounds`, and is not far too large for them.
    #[inline]
    pub fn still_fits(self, fat_aabb: &Aabb, bounds: &Aabb) -> bool {
        let max_room = self.amount(bounds) * MAX_ROOM;
        let (below, above) = (bounds.min() - fat_aabb.min(), fat_aabb.max() - bounds.max());
        let suits = |room: f32| (room >= 0.0) & (room <= max_room);
        (0..3).fold(true, |all, axis| all & suits(below[axis]) & suits(above[axis]))
    }

    #[inline]
    fn amount(self, bounds: &Aabb) -> f32 {
        let size = bounds.size();
        (size.x.max(size.y).max(size.z).abs() * MAX_SHARE).min(self.0)
    }
}
