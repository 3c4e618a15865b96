//! The search for a minimum translation that frees a shape from many convex obstacles.
//!
//! Adding up each obstacle's own push fails at internal edges, where a push out of one leads into
//! the next. So only moves that end up free are considered: leave all the obstacles along some
//! direction, then slide toward the start between their separating planes. Each slide is a
//! cutting-plane method: the obstacles that block the nearest point add their planes until it is free.

use std::cmp::Ordering;

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Pair, Thresholds, larger, smaller};
use bolt_mpr::internal::{Corners, Interval, Refinement, refine_portal};

use super::plane_solver::{PlaneConstraint, solve_planes};
use crate::dispatch::{overlap, signed_distance};

/// A freed shape ends this many contact distances away, so that it no longer counts as touching.
pub const CLEARANCE: f64 = 1.5;

/// A move this near the deepest single overlap is not worth improving.
const GOOD_ENOUGH: f64 = 1.02;

/// A straight way out that is this much longer than the best may still slide down to beat it.
const PROMISING: f64 = 3.0;

/// Directions count as one from this cosine.
const SAME_DIRECTION: f64 = 0.999;

/// A pair blocks a move if it is nearer than this share of the clearance.
const BLOCKING: f64 = 0.85;

/// A pair that is this many clearances away has surely been left behind.
const BEHIND: f64 = 1.25;

/// How many of the caller's directions are tried, how many those make with the compass's, and how
/// many straight ways out are slid.
const MAX_HINTS: usize = 12;
const MAX_DIRECTIONS: usize = MAX_HINTS + 26;
const MAX_SLIDES: usize = 6;

/// Staying snug must halve the move, and save this many clearances more. Getting clear of a narrow
/// groove takes a few.
const SNUG_GAIN: f64 = 32.0;

/// Caps the obstacles crossed on one way out, and the rounds of one slide.
const MAX_ROUNDS: usize = 24;

/// Given a move of the shape and a query margin, offers each pair of convex parts that may then
/// be within it, until the visitor returns true.
pub type Neighbors<'n> = dyn Fn(DVec, f64, &mut dyn FnMut(&Pair) -> bool) + 'n;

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
        f.debug_struct("DepenetrationSearch")
            .field("rounding", &self.rounding)
            .finish_non_exhaustive()
    }
}

/// One obstacle's contact plane, as a constraint on the whole move.
#[derive(Clone, Copy)]
struct ContactPlane {
    /// Keeps the shape a clearance away.
    constraint: PlaneConstraint,
    clearance: f64,
    /// The separation from it, as seen from where it was found.
    separation: f64,
}

impl DepenetrationSearch<'_> {
    /// The shortest move that it finds, if that is no longer than `longest`.
    pub fn find(&self, longest: f64) -> Option<DVec> {
        let planes = self.planes(DVec::ZERO);
        let Some(deepest) = planes.first().copied() else { return Some(DVec::ZERO) };
        if -deepest.separation > longest {
            return None;
        }
        // No move can beat the deepest overlap's own, and on a floor that one is free.
        let own = deepest.constraint.normal * deepest.constraint.offset;
        if self.is_free(own) {
            return Some(own);
        }
        // In a corner, obeying every contact plane is usually the answer.
        let mut best = self.push_off_planes(&planes, 1.0);
        if best
            .is_some_and(|best| best.length() > deepest.constraint.offset + 0.1 * deepest.clearance)
        {
            best = best.map(|best| self.slide(best));
        }
        if best.is_none_or(|best| best.length() > GOOD_ENOUGH * deepest.constraint.offset) {
            // A peg in a slot of its own width can never be clear of both sides, but can touch them.
            let snug = self.push_off_planes(&planes, 0.0);
            let pushes = [best, snug].into_iter().flatten().filter_map(DVec::try_normalize);
            let hints = pushes.chain(planes.iter().map(|plane| plane.constraint.normal));
            let to_beat = best.map_or(longest + deepest.clearance, DVec::length);
            best = shorter(best, self.search(hints, 0.0, to_beat), 0.0);
            if let Some(snug) = snug.filter(|&snug| !self.is_in_seam(snug)) {
                best = shorter(best, Some(snug), snug.length() + SNUG_GAIN * deepest.clearance);
            }
        }
        best.filter(|best| best.length() <= longest + 2.0 * deepest.clearance)
    }

    /// The shortest move that starts from one of these directions or from the compass. It may be a
    /// few times `longest`, and any that is no longer than `enough` will do. It needs no heap.
    pub fn search(
        &self,
        hints: impl Iterator<Item = DVec>,
        enough: f64,
        longest: f64,
    ) -> Option<DVec> {
        let (mut exits, mut shortest) = (ArrayVec::<DVec, MAX_DIRECTIONS>::new(), longest);
        for direction in directions(hints, SAME_DIRECTION) {
            if let Some(exit) = self.leave_along(direction, PROMISING * shortest) {
                if exit.length() <= enough {
                    return Some(exit);
                }
                shortest = smaller(exit.length(), shortest);
                exits.insert(exits.partition_point(|other| other.length() <= exit.length()), exit);
            }
        }
        exits.retain(|exit| exit.length() <= PROMISING * shortest);
        let slid = exits.into_iter().take(MAX_SLIDES).map(|exit| Some(self.slide(exit)));
        slid.fold(None, |best, next| shorter(best, next, 0.0))
    }

    /// Whether the shape is clear of everything once it has moved by `shift`.
    pub fn is_free(&self, shift: DVec) -> bool {
        let mut is_blocked = false;
        self.any_pair(shift, &mut |pair| {
            is_blocked = blocks(pair);
            is_blocked
        });
        !is_blocked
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
            let planes = self.planes(push);
            constraints.extend(
                planes
                    .iter()
                    .filter(|plane| {
                        plane.separation < (clearance - (1.0 - BLOCKING)) * plane.clearance
                    })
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
        self.any_pair(place, &mut |pair| {
            if let Some(witness) = signed_distance(pair, 0.0, None) {
                let width = -Pair::new(pair.a, pair.a, 0.0).separation_along(witness.normal);
                is_in_seam |= width <= 2.0 * pair.thresholds.contact;
            }
            is_in_seam
        });
        is_in_seam
    }

    /// The first free place along a unit vector.
    fn leave_along(&self, direction: DVec, longest: f64) -> Option<DVec> {
        let mut distance = 0.0;
        for _ in 0..MAX_ROUNDS {
            let mut step = 0.0;
            self.any_pair(direction * distance, &mut |pair| {
                // Most pairs are left well behind by the step that another has asked for already.
                let may_ask_more =
                    step == 0.0 || is_within(&shifted(pair, direction * step), BEHIND);
                if may_ask_more && blocks(pair) {
                    step = larger(exit_distance(pair, direction), step);
                }
                distance + step > longest
            });
            distance += step;
            if distance > longest {
                break;
            } else if step == 0.0 {
                return Some(direction * distance);
            }
        }
        None
    }

    /// Shortens a free move while keeping it free.
    pub fn slide(&self, mut place: DVec) -> DVec {
        for _ in 0..MAX_ROUNDS {
            let Some((next, clearance)) = self.nearest_free_from(place) else { break };
            let gain = place.length() - next.length();
            place = if gain > 0.0 { next } else { place };
            if gain < 0.1 * clearance {
                break;
            }
        }
        place
    }

    /// The shortest free move that keeps to the separating planes as they are seen from the free
    /// `place`, and the clearance that it leaves.
    ///
    /// The edge of a flush neighbor would look like a wall. So planes come one at a time, each from the
    /// nearest pair that is in the way, and the nearest feature is never an internal edge.
    fn nearest_free_from(&self, place: DVec) -> Option<(DVec, f64)> {
        let nearest_plane = |at: DVec, is_wanted: &dyn Fn(&Pair) -> bool| {
            let mut nearest: Option<ContactPlane> = None;
            self.any_pair(at, &mut |pair| {
                if is_wanted(pair) {
                    let limit =
                        nearest.map_or(f64::INFINITY, |plane| larger(plane.separation, 0.0));
                    let found = ContactPlane::of(&shifted(pair, place - at), place, limit);
                    nearest = nearest.into_iter().chain(found).min_by(ContactPlane::order);
                }
                false
            });
            nearest
        };
        let first = nearest_plane(place, &|pair| is_within(pair, BEHIND))
            .or_else(|| nearest_plane(DVec::ZERO, &blocks))?;
        let mut constraints = ArrayVec::<_, MAX_ROUNDS>::from_iter([first.constraint]);
        loop {
            let goal = solve_planes(&constraints, 0.05 * first.clearance)?;
            let Some(blocker) = nearest_plane(goal, &blocks) else {
                return Some((goal, first.clearance));
            };
            constraints.try_push(blocker.constraint).ok()?;
        }
    }

    /// The planes of the pairs that touch at `place`, from the deepest.
    fn planes(&self, place: DVec) -> Vec<ContactPlane> {
        let mut planes = Vec::new();
        self.any_pair(place, &mut |pair| {
            planes.extend(ContactPlane::of(pair, place, 0.0));
            false
        });
        planes.sort_by(ContactPlane::order);
        planes
    }

    /// Offers pairs whose contact distance is the clearance, until `visit` returns true.
    fn any_pair(&self, place: DVec, visit: &mut dyn FnMut(&Pair) -> bool) {
        (self.neighbors)(place, self.rounding, &mut |pair| {
            let Thresholds { contact, accuracy, resolution } = pair.thresholds;
            let contact = CLEARANCE * contact + self.rounding;
            let accuracy = larger(smaller(accuracy, 0.05 * contact), resolution);
            visit(&Pair { thresholds: Thresholds { contact, accuracy, resolution }, ..*pair })
        });
    }
}

impl ContactPlane {
    /// Of a pair whose A has moved by `place`, unless they are further apart than `limit`.
    fn of(pair: &Pair, place: DVec, limit: f64) -> Option<Self> {
        let normal = signed_distance(pair, limit, None)?.normal;
        let (separation, clearance) = (pair.separation_along(normal), pair.thresholds.contact);
        let offset = normal.dot(place) + clearance - separation;
        Some(Self { constraint: PlaneConstraint { normal, offset }, clearance, separation })
    }

    /// From the deepest. Ties go by the normal, so that no answer depends on the order of a tree.
    fn order(&self, other: &Self) -> Ordering {
        let bits = |plane: &Self| plane.constraint.normal.to_array().map(f64::to_bits);
        self.separation.total_cmp(&other.separation).then_with(|| bits(self).cmp(&bits(other)))
    }
}

fn shifted<'p>(pair: &Pair<'p>, shift: DVec) -> Pair<'p> {
    Pair { offset: pair.offset + shift, ..*pair }
}

fn blocks(pair: &Pair) -> bool {
    is_within(pair, BLOCKING)
}

fn is_within(pair: &Pair, clearances: f64) -> bool {
    let contact = clearances * pair.thresholds.contact;
    overlap(&Pair { thresholds: Thresholds { contact, ..pair.thresholds }, ..*pair })
}

/// The first few unit vectors of which no two are within this cosine, and then the compass.
pub fn directions(hints: impl Iterator<Item = DVec>, cosine: f64) -> impl Iterator<Item = DVec> {
    let mut known = ArrayVec::<DVec, MAX_HINTS>::new();
    let is_new = move |&hint: &DVec| {
        known.iter().all(|known| known.dot(hint) < cosine) && known.try_push(hint).is_ok()
    };
    hints.filter(is_new).chain(compass())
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
