//! Each collider's last move, which tells the walls of a carriage from those that it passes.

use bolt_core::Pose;
use bolt_core::internal::{DVec, Frame};

use crate::{Handle, World};

/// Two moves are the same if they differ by less than this share of one.
const SAME_MOVE: f64 = 0.5;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Move {
    pub from: Pose,
    /// Its place among all the world's moves, from 1. A collider that has never moved has 0.
    pub number: u64,
    /// That of the same collider's move before.
    pub previous_number: u64,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    /// By slot.
    pub latest: Vec<Move>,
    pub count: u64,
}

impl Moves {
    /// Gives a new collider no past.
    pub fn enter(&mut self, slot: u32) {
        if self.latest.len() <= slot as usize {
            self.latest.resize(slot as usize + 1, Move::default());
        }
        self.latest[slot as usize] = Move::default();
    }

    #[inline]
    pub fn note(&mut self, slot: u32, from: &Pose) {
        self.count += 1;
        let latest = &mut self.latest[slot as usize];
        *latest = Move { from: *from, number: self.count, previous_number: latest.number };
    }
}

/// A collider that moves, and all that moves with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Convoy<'a> {
    world: &'a World,
    leader: Handle,
    /// The place at which moves are compared.
    point: DVec,
    /// How far that has gone in the frame, which may have taken the leader several moves, or none.
    shift: DVec,
}

impl<'a> Convoy<'a> {
    /// The leader must be in the world, as must every collider that is asked about.
    pub fn new(world: &'a World, leader: Handle, point: DVec, shift: DVec) -> Self {
        Self { world, leader, point, shift }
    }

    pub fn includes(&self, other: Handle) -> bool {
        let is_alike = |own: DVec| (self.step_of(other) - own).length() < SAME_MOVE * own.length();
        other == self.leader
            || self.latest(other).number > self.latest(self.leader).previous_number
                && (is_alike(self.shift) || is_alike(self.step_of(self.leader)))
    }

    /// Whether it is a member that has not moved since the leader did.
    pub fn is_ahead_of(&self, other: Handle) -> bool {
        self.latest(other).number < self.latest(self.leader).number && self.includes(other)
    }

    fn latest(&self, collider: Handle) -> &Move {
        &self.world.moves.latest[collider.slot as usize]
    }

    fn step_of(&self, collider: Handle) -> DVec {
        let [from, to] = Frame::both(
            &self.latest(collider).from,
            &self.world.store[collider.slot].collider.pose,
        );
        to.transform_point(from.inverse_transform_point(self.point)) - self.point
    }
}
