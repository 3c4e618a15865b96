//! One short move that frees a shape from many convex obstacles at once.
//!
//! Adding up each obstacle's own push fails at seams, where a push out of one leads into the next.
//! So only moves that end up free are considered: leave all the obstacles along some direction, then
//! slide toward the start between their separating planes, which is a small convex problem.

use arrayvec::ArrayVec;
use bolt_core::internal::line::{self, Corners, Outcome, Span};
use bolt_core::internal::{DVec, Pair, Thresholds, larger, smaller};

use crate::planes::{Limit, least_move};
use crate::route::{overlap, signed_gap};

/// A freed shape ends this many contact distances away, so that it no longer counts as touching.
const CLEARANCE: f64 = 1.5;

/// A move this near the deepest single overlap is not worth improving.
const GOOD_ENOUGH: f64 = 1.02;

/// A straight way out that is this much longer than the best may still slide down to beat it.
const PROMISING: f64 = 3.0;

/// How many of the obstacles' own normals are tried, and how many straight ways out are slid.
const MOST_NORMALS: usize = 12;
const MOST_SLIDES: usize = 6;

/// Staying snug must halve the move, and save this many clearances more. Getting clear of a narrow
/// groove takes a few.
const SNUG_GAIN: f64 = 32.0;

/// Caps the obstacles crossed on one way out, and the rounds of one slide.
const MOST_ROUNDS: usize = 24;

/// Given a move of the shape and a reach, offers each pair of convex parts that may then be within it.
pub type Neighbors<'n> = dyn Fn(DVec, f64, &mut dyn FnMut(&Pair)) + 'n;

/// A search for a way out.
#[derive(Clone, Copy)]
pub struct Escape<'n> {
    /// The shape's surroundings.
    pub neighbors: &'n Neighbors<'n>,
    /// How much rounding the move and the new position to `f32` can shift the shape.
    pub rounding: f64,
}

impl std::fmt::Debug for Escape<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Escape").field("rounding", &self.rounding).finish_non_exhaustive()
    }
}

/// One obstacle's separating plane, as a limit on the whole move.
#[derive(Clone, Copy)]
struct Wall {
    /// Keeps the shape a clearance away.
    limit: Limit,
    clearance: f64,
    /// The gap to it from where it was found.
    gap: f64,
}

impl Escape<'_> {
    /// The shortest move that it finds, if that is no longer than `longest`.
    pub fn find(&self, longest: f64) -> Option<DVec> {
        let mut walls = self.walls(DVec::ZERO, 0.0);
        walls.sort_by(|a, b| a.gap.total_cmp(&b.gap));
        let Some(deepest) = walls.first().copied() else { return Some(DVec::ZERO) };
        if -deepest.gap > longest {
            return None;
        }
        let mut best = self.push_off_walls(&walls, 1.0);
        if best.is_some_and(|best| best.length() > deepest.limit.offset + 0.1 * deepest.clearance) {
            best = best.map(|best| self.slide(best));
        }
        if best.is_none_or(|best| best.length() > GOOD_ENOUGH * deepest.limit.offset) {
            // A peg in a slot of its own width can never be clear of both sides, but can touch them.
            let snug = self.push_off_walls(&walls, 0.0);
            best = self.search(&walls, [best, snug], longest);
            if let Some(snug) = snug.filter(|&snug| !self.is_in_seam(snug)) {
                best = shorter(best, Some(snug), snug.length() + SNUG_GAIN * deepest.clearance);
            }
        }
        best.filter(|best| best.length() <= longest + 2.0 * deepest.clearance)
    }

    /// The shortest of a few straight ways out. That is rougher than `find`, but needs no heap.
    pub fn straight(&self) -> Option<DVec> {
        let (mut normals, mut mean) = (ArrayVec::<DVec, MOST_NORMALS>::new(), DVec::ZERO);
        self.each_pair(DVec::ZERO, 0.0, &mut |pair| {
            if let Some(witness) = signed_gap(pair, 0.0, None) {
                mean = mean + witness.normal;
                _ = normals.try_push(witness.normal);
            }
        });
        mean.unit().into_iter().chain(normals).chain(compass()).fold(None, |best, direction| {
            let longest = best.map_or(f64::INFINITY, DVec::length);
            shorter(best, self.leave_along(direction, longest), 0.0)
        })
    }

    fn search(
        &self,
        walls: &[Wall],
        [mut best, snug]: [Option<DVec>; 2],
        longest: f64,
    ) -> Option<DVec> {
        let normals = walls.iter().take(MOST_NORMALS).map(|wall| wall.limit.normal);
        let mut exits: Vec<DVec> = best.into_iter().collect();
        let mut shortest = best.map_or(longest + walls[0].clearance, DVec::length);
        for direction in snug.and_then(DVec::unit).into_iter().chain(normals).chain(compass()) {
            if let Some(exit) = self.leave_along(direction, PROMISING * shortest) {
                shortest = smaller(exit.length(), shortest);
                exits.push(exit);
            }
        }
        exits.sort_by(|a, b| a.length().total_cmp(&b.length()));
        exits.dedup_by(|a, b| (*a - *b).length() <= 0.01 * shortest);
        for &exit in exits.iter().take(MOST_SLIDES) {
            best = shorter(best, Some(self.slide(exit)), 0.0);
        }
        best
    }

    /// Obeys every obstacle's own push at once, and those of the obstacles that this leads into.
    /// `clearance` is the share of the usual clearance to leave.
    fn push_off_walls(&self, first: &[Wall], clearance: f64) -> Option<DVec> {
        let eased = |wall: &Wall| Limit {
            offset: wall.limit.offset - (1.0 - clearance) * wall.clearance,
            ..wall.limit
        };
        let mut limits: Vec<Limit> = first.iter().map(eased).collect();
        for _ in 0..MOST_ROUNDS {
            let push = least_move(&limits, 0.05 * first[0].clearance)?;
            let known = limits.len();
            let walls = self.walls(push, 0.0);
            limits.extend(
                walls
                    .iter()
                    .filter(|wall| wall.gap < (clearance - 0.15) * wall.clearance)
                    .map(eased),
            );
            if limits.len() == known {
                return Some(push);
            }
        }
        None
    }

    /// Whether the shape has no width across a wall that it touches, and so may be in a mere seam.
    fn is_in_seam(&self, place: DVec) -> bool {
        let mut is_in_seam = false;
        self.each_pair(place, 0.0, &mut |pair| {
            if let Some(witness) = signed_gap(pair, 0.0, None) {
                let width = -Pair::new(pair.a, pair.a, 0.0).gap_along(witness.normal);
                is_in_seam |= width <= 2.0 * pair.thresholds.contact;
            }
        });
        is_in_seam
    }

    /// The first free place along a unit vector.
    fn leave_along(&self, direction: DVec, longest: f64) -> Option<DVec> {
        let mut distance = 0.0;
        for _ in 0..MOST_ROUNDS {
            let mut step = None;
            self.each_pair(direction * distance, 0.0, &mut |pair| {
                let blocking =
                    Thresholds { contact: 0.85 * pair.thresholds.contact, ..pair.thresholds };
                if overlap(&Pair { thresholds: blocking, ..*pair }) {
                    step = Some(larger(exit_distance(pair, direction), step.unwrap_or(0.0)));
                }
            });
            let Some(step) = step else { return Some(direction * distance) };
            distance += step;
            if distance > longest {
                break;
            }
        }
        None
    }

    /// Shortens a free move while keeping it free.
    fn slide(&self, mut place: DVec) -> DVec {
        for _ in 0..MOST_ROUNDS {
            let reach = place.length();
            let walls = self.walls(place, reach);
            let Some(clearance) = walls.first().map(|wall| wall.clearance) else { break };
            let limits: Vec<Limit> = walls.iter().map(|wall| wall.limit).collect();
            // Obstacles that were not asked about are over `reach` away, so that long a step is safe.
            let step_to =
                |goal: DVec| place + (goal - place) * smaller(reach / (goal - place).length(), 1.0);
            let mut next = least_move(&limits, 0.05 * clearance).map(step_to);
            // The edge of a flush neighbor looks like a wall. Heeding one wall alone steps over it.
            let mut tried: Vec<DVec> = Vec::new();
            for Limit { normal, offset } in
                walls.iter().filter(|wall| wall.gap <= 2.0 * wall.clearance).map(|wall| wall.limit)
            {
                if offset < reach
                    && tried.len() < MOST_SLIDES
                    && tried.iter().all(|other| other.dot(normal) < 1.0 - 1e-9)
                {
                    tried.push(normal);
                    next = shorter(self.leave_along(normal, reach), next, 0.0);
                }
            }
            let Some(next) = next.filter(|next| next.length() < reach) else { break };
            place = next;
            if place.length() > reach - 0.1 * clearance {
                break;
            }
        }
        place
    }

    fn walls(&self, place: DVec, reach: f64) -> Vec<Wall> {
        let mut walls = Vec::new();
        self.each_pair(place, reach, &mut |pair| {
            if let Some(witness) = signed_gap(pair, reach, None) {
                let (normal, clearance) = (witness.normal, pair.thresholds.contact);
                let gap = pair.gap_along(normal);
                walls.push(Wall {
                    limit: Limit { normal, offset: normal.dot(place) + clearance - gap },
                    clearance,
                    gap,
                });
            }
        });
        walls
    }

    /// Offers pairs whose contact distance is the clearance.
    fn each_pair(&self, place: DVec, reach: f64, visit: &mut dyn FnMut(&Pair)) {
        (self.neighbors)(place, reach + self.rounding, &mut |pair| {
            let Thresholds { contact, accuracy, resolution } = pair.thresholds;
            let contact = CLEARANCE * contact + self.rounding;
            let accuracy = larger(smaller(accuracy, 0.05 * contact), resolution);
            visit(&Pair { thresholds: Thresholds { contact, accuracy, resolution }, ..*pair });
        });
    }
}

/// The 26 directions from a cube's center to its faces, edges and corners.
fn compass() -> impl Iterator<Item = DVec> {
    let step = |code: i32| (code % 3 - 1) as f64;
    (0..27).filter_map(move |code| DVec::new(step(code), step(code / 3), step(code / 9)).unit())
}

/// How far A must move along a unit vector to be a contact distance away from B.
fn exit_distance(pair: &Pair, direction: DVec) -> f64 {
    let least = 0.1 * pair.thresholds.contact;
    match line::search(
        pair,
        direction,
        Span { start: f64::NEG_INFINITY, end: 0.0 },
        &mut Corners::default(),
    ) {
        Outcome::Enters(entry) => {
            let offset = entry.normal() * pair.contact_radius();
            larger(offset.z - entry.vertex_over(offset).point.z, least)
        }
        _ => least,
    }
}

/// The first, unless the second is shorter by more than `margin`.
fn shorter(first: Option<DVec>, second: Option<DVec>, margin: f64) -> Option<DVec> {
    match (first, second) {
        (Some(a), Some(b)) if b.length() + margin < a.length() => second,
        _ => first.or(second),
    }
}
