//! The search for a minimum translation that frees a shape from many convex obstacles.
//!
//! Adding up each obstacle's own push fails at internal edges, where a push out of one leads into the next.
//! So only moves that end up free are considered: leave all the obstacles along some direction, then
//! slide toward the start between their separating planes, which is a small convex problem.

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Pair, Thresholds, larger, smaller};
use bolt_mpr::internal::{Corners, Interval, Refinement, refine_portal};

use super::plane_solver::{PlaneConstraint, solve_planes};
use crate::dispatch::{overlap, signed_distance};

/// A freed shape ends this many contact distances away, so that it no longer counts as touching.
const CLEARANCE: f64 = 1.5;

/// A move this near the deepest single overlap is not worth improving.
const GOOD_ENOUGH: f64 = 1.02;

/// A straight way out that is this much longer than the best may still slide down to beat it.
const PROMISING: f64 = 3.0;

/// How many of the obstacles' own normals are tried, and how many straight ways out are slid.
const MAX_NORMALS: usize = 12;
const MAX_SLIDES: usize = 6;

/// Staying snug must halve the move, and save this many clearances more. Getting clear of a narrow
/// groove takes a few.
const SNUG_GAIN: f64 = 32.0;

/// Caps the obstacles crossed on one way out, and the rounds of one slide.
const MAX_ROUNDS: usize = 24;

/// Given a move of the shape and a query margin, offers each pair of convex parts that may then be within it.
pub type Neighbors<'n> = dyn Fn(DVec, f64, &mut dyn FnMut(&Pair)) + 'n;

/// A search for a way out.
#[derive(Clone, Copy)]
pub struct DepenetrationSearch<'n> {
    /// The shape's surroundings.
    pub neighbors: &'n Neighbors<'n>,
    /// How much rounding the move and the new position to `f32` can shift the shape.
    pub rounding: f64,
}

impl std::fmt::Debug for DepenetrationSearch<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Escape").field("rounding", &self.rounding).finish_non_exhaustive()
    }
}

/// One obstacle's contact plane, as a constraint on the whole move.
#[derive(Clone, Copy)]
struct ContactPlane {
    /// Keeps the shape a clearance away.
    constraint: PlaneConstraint,
    clearance: f64,
    /// The gap to it from where it was found.
    separation: f64,
}

impl DepenetrationSearch<'_> {
    /// The shortest move that it finds, if that is no longer than `longest`.
    pub fn find(&self, longest: f64) -> Option<DVec> {
        let mut planes = self.planes(DVec::ZERO, 0.0);
        planes.sort_by(|a, b| a.separation.total_cmp(&b.separation));
        let Some(deepest) = planes.first().copied() else { return Some(DVec::ZERO) };
        if -deepest.separation > longest {
            return None;
        }
        // Most overlaps are shallow, and obeying every contact plane is then the answer.
        let mut best = self.push_off_planes(&planes, 1.0);
        if best
            .is_some_and(|best| best.length() > deepest.constraint.offset + 0.1 * deepest.clearance)
        {
            best = best.map(|best| self.slide(best));
        }
        if best.is_none_or(|best| best.length() > GOOD_ENOUGH * deepest.constraint.offset) {
            // A peg in a slot of its own width can never be clear of both sides, but can touch them.
            let snug = self.push_off_planes(&planes, 0.0);
            best = self.search(&planes, [best, snug], longest);
            if let Some(snug) = snug.filter(|&snug| !self.is_in_seam(snug)) {
                best = shorter(best, Some(snug), snug.length() + SNUG_GAIN * deepest.clearance);
            }
        }
        best.filter(|best| best.length() <= longest + 2.0 * deepest.clearance)
    }

    /// The shortest of a few straight ways out. That is rougher than `find`, but needs no heap.
    pub fn straight(&self) -> Option<DVec> {
        let (mut normals, mut mean) = (ArrayVec::<DVec, MAX_NORMALS>::new(), DVec::ZERO);
        self.each_pair(DVec::ZERO, 0.0, &mut |pair| {
            if let Some(witness) = signed_distance(pair, 0.0, None) {
                mean = mean + witness.normal;
                _ = normals.try_push(witness.normal);
            }
        });
        mean.try_normalize().into_iter().chain(normals).chain(compass()).fold(
            None,
            |best, direction| {
                let longest = best.map_or(f64::INFINITY, DVec::length);
                shorter(best, self.leave_along(direction, longest), 0.0)
            },
        )
    }

    fn search(
        &self,
        planes: &[ContactPlane],
        [mut best, snug]: [Option<DVec>; 2],
        longest: f64,
    ) -> Option<DVec> {
        let normals = planes.iter().take(MAX_NORMALS).map(|plane| plane.constraint.normal);
        let mut exits: Vec<DVec> = best.into_iter().collect();
        let mut shortest = best.map_or(longest + planes[0].clearance, DVec::length);
        for direction in
            snug.and_then(DVec::try_normalize).into_iter().chain(normals).chain(compass())
        {
            if let Some(exit) = self.leave_along(direction, PROMISING * shortest) {
                shortest = smaller(exit.length(), shortest);
                exits.push(exit);
            }
        }
        exits.sort_by(|a, b| a.length().total_cmp(&b.length()));
        exits.dedup_by(|a, b| (*a - *b).length() <= 0.01 * shortest);
        for &exit in exits.iter().take(MAX_SLIDES) {
            best = shorter(best, Some(self.slide(exit)), 0.0);
        }
        best
    }

    /// Obeys every obstacle's own push at once, and those of the obstacles that this leads into.
    /// `clearance` is the share of the usual clearance to leave.
    fn push_off_planes(&self, first: &[ContactPlane], clearance: f64) -> Option<DVec> {
        let eased = |plane: &ContactPlane| PlaneConstraint {
            offset: plane.constraint.offset - (1.0 - clearance) * plane.clearance,
            ..plane.constraint
        };
        let mut constraints: Vec<PlaneConstraint> = first.iter().map(eased).collect();
        for _ in 0..MAX_ROUNDS {
            let push = solve_planes(&constraints, 0.05 * first[0].clearance)?;
            let known = constraints.len();
            let planes = self.planes(push, 0.0);
            constraints.extend(
                planes
                    .iter()
                    .filter(|plane| plane.separation < (clearance - 0.15) * plane.clearance)
                    .map(eased),
            );
            if constraints.len() == known {
                return Some(push);
            }
        }
        None
    }

    /// Whether the shape has no width across a wall that it touches, and so may be in a mere seam.
    fn is_in_seam(&self, place: DVec) -> bool {
        let mut is_in_seam = false;
        self.each_pair(place, 0.0, &mut |pair| {
            if let Some(witness) = signed_distance(pair, 0.0, None) {
                let width = -Pair::new(pair.a, pair.a, 0.0).separation_along(witness.normal);
                is_in_seam |= width <= 2.0 * pair.thresholds.contact;
            }
        });
        is_in_seam
    }

    /// The first free place along a unit vector.
    fn leave_along(&self, direction: DVec, longest: f64) -> Option<DVec> {
        let mut distance = 0.0;
        for _ in 0..MAX_ROUNDS {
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
        for _ in 0..MAX_ROUNDS {
            let margin = place.length();
            let planes = self.planes(place, margin);
            let Some(clearance) = planes.first().map(|plane| plane.clearance) else { break };
            let constraints: Vec<PlaneConstraint> =
                planes.iter().map(|plane| plane.constraint).collect();
            // Obstacles that were not asked about are over `margin` away, so that long a step is safe.
            let step_to = |goal: DVec| {
                place + (goal - place) * smaller(margin / (goal - place).length(), 1.0)
            };
            let mut next = solve_planes(&constraints, 0.05 * clearance).map(step_to);
            // The edge of a flush neighbor looks like a wall. Heeding one wall alone steps over it.
            let mut tried: Vec<DVec> = Vec::new();
            for PlaneConstraint { normal, offset } in planes
                .iter()
                .filter(|plane| plane.separation <= 2.0 * plane.clearance)
                .map(|plane| plane.constraint)
            {
                if offset < margin
                    && tried.len() < MAX_SLIDES
                    && tried.iter().all(|other| other.dot(normal) < 1.0 - 1e-9)
                {
                    tried.push(normal);
                    next = shorter(self.leave_along(normal, margin), next, 0.0);
                }
            }
            let Some(next) = next.filter(|next| next.length() < margin) else { break };
            place = next;
            if place.length() > margin - 0.1 * clearance {
                break;
            }
        }
        place
    }

    fn planes(&self, place: DVec, margin: f64) -> Vec<ContactPlane> {
        let mut planes = Vec::new();
        self.each_pair(place, margin, &mut |pair| {
            if let Some(witness) = signed_distance(pair, margin, None) {
                let (normal, clearance) = (witness.normal, pair.thresholds.contact);
                let separation = pair.separation_along(normal);
                planes.push(ContactPlane {
                    constraint: PlaneConstraint {
                        normal,
                        offset: normal.dot(place) + clearance - separation,
                    },
                    clearance,
                    separation,
                });
            }
        });
        planes
    }

    /// Offers pairs whose contact distance is the clearance.
    fn each_pair(&self, place: DVec, margin: f64, visit: &mut dyn FnMut(&Pair)) {
        (self.neighbors)(place, margin + self.rounding, &mut |pair| {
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
    (0..27).filter_map(move |code| {
        DVec::new(step(code), step(code / 3), step(code / 9)).try_normalize()
    })
}

/// How far A must move along a unit vector to be a contact distance away from B.
fn exit_distance(pair: &Pair, direction: DVec) -> f64 {
    let least = 0.1 * pair.thresholds.contact;
    match refine_portal(
        pair,
        direction,
        Interval { start: f64::NEG_INFINITY, end: 0.0 },
        &mut Corners::default(),
    ) {
        Refinement::Enters(entry) => {
            let offset = entry.normal() * pair.contact_radius();
            larger(offset.z - entry.point_over(offset).point.z, least)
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
