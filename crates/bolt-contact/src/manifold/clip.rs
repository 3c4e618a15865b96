//! Where two features overlap, seen along the contact normal.
//!
//! Everything here is in a frame whose Z axis is that normal. One feature is the reference, and the
//! other is cut to its outline, as in Sutherland and Hodgman, "Reentrant Polygon Clipping" (1974).

use arrayvec::ArrayVec;
use bolt_core::internal::{DVec, Frame, larger, smaller};

use super::feature::{Feature, MOST_CORNERS};

/// Names no corner or edge: the point lies within the feature.
pub(super) const INSIDE: u32 = u32::MAX;

/// A point of the feature that is cut.
#[derive(Clone, Copy, Debug)]
pub(super) struct Spot {
    pub position: DVec,
    /// The corner or edge that it lies on, in the feature that is cut and then in the reference.
    pub ids: [u32; 2],
    /// What the outline runs along from here to the next spot.
    onward: Border,
}

#[derive(Clone, Copy, Debug)]
enum Border {
    Own(u32),
    /// The edge that starts at this corner of the reference.
    Reference(usize),
}

/// Each cut adds at most one spot, but for rounding.
pub(super) type Spots = ArrayVec<Spot, { 2 * MOST_CORNERS }>;

/// The same id for an edge in either direction. It cannot be a corner's id, or `INSIDE`.
fn edge_id(from: u32, to: u32) -> u32 {
    let mixed = from.min(to).wrapping_mul(0x9E37_79B1).wrapping_add(from.max(to));
    (mixed | 1 << 31) & !(1 << 30)
}

pub(super) fn place(feature: &Feature, frame: &Frame, spots: &mut Spots) {
    let corners = &feature.corners;
    for (index, corner) in corners.iter().enumerate() {
        let next = corners.get(index + 1).unwrap_or(&corners[0]);
        let onward = Border::Own(edge_id(corner.id, next.id));
        spots.push(Spot {
            position: frame.place(corner.position),
            ids: [corner.id, INSIDE],
            onward,
        });
    }
}

/// Twice the signed area between two vectors, seen along Z.
#[inline(always)]
pub(super) fn area(a: DVec, b: DVec) -> f64 {
    a.x * b.y - a.y * b.x
}

/// A convex polygon, seen along Z.
pub(super) struct Outline<'s> {
    corners: &'s [Spot],
    center: DVec,
    /// Twice the area, positive if the corners run anticlockwise.
    winding: f64,
    radius: f64,
}

impl<'s> Outline<'s> {
    /// `None` if it is no wider than `least_width`, which leaves the sides of its edges in doubt.
    pub fn new(corners: &'s [Spot], least_width: f64) -> Option<Self> {
        let first = corners.first()?.position;
        let (mut sum, mut winding, mut size) = (DVec::ZERO, 0.0, 0.0);
        for edge in corners.windows(2) {
            let (from, to) = (edge[0].position - first, edge[1].position - first);
            (sum, winding, size) =
                (sum + to, winding + area(from, to), larger(to.length_squared(), size));
        }
        let (center, radius) = (first + sum * (1.0 / corners.len() as f64), 2.0 * size.sqrt());
        (winding.abs() > least_width * radius).then_some(Self { corners, center, winding, radius })
    }
}

/// Cuts `spots` to an outline, and says how far inside it they all were: negative if any was not.
///
/// So that flush corners keep their ids, a spot counts as inside if it is in the outline once that
/// has grown by up to `slack`. It grows about its center: moving each edge would draw out sharp corners.
pub(super) fn cut_to_polygon(spots: &mut Spots, outline: &Outline, slack: f64) -> f64 {
    let &Outline { corners: reference, center, winding, radius } = outline;
    let corner = |index: usize| reference.get(index).unwrap_or(&reference[0]);
    let growth = slack / radius;
    let mut room = f64::INFINITY;
    let mut spare = Spots::new();
    let (mut from, mut to) = (&mut *spots, &mut spare);
    let mut is_in_spare = false;
    for index in 0..reference.len() {
        let (start, end) = (corner(index), corner(index + 1));
        let edge = end.position - start.position;
        let edge = edge * (1.0 / (edge.x * edge.x + edge.y * edge.y).sqrt()).copysign(winding);
        let inset = |spot: &Spot| area(edge, spot.position - start.position);
        let slack = growth * area(edge, center - start.position);
        let least = from.iter().fold(f64::INFINITY, |least, spot| smaller(inset(spot), least));
        room = smaller(least, room);
        // An edge of no length makes these NaN, and cuts nothing.
        if least >= -slack || slack.is_nan() {
            continue;
        }
        to.clear();
        for (place, spot) in from.iter().enumerate() {
            let next = from.get(place + 1).unwrap_or(&from[0]);
            let (here, there) = (inset(spot), inset(next));
            let (is_inside, is_next_inside) = (here >= -slack, there >= -slack);
            if is_inside {
                _ = to.try_push(*spot);
            }
            if is_inside != is_next_inside {
                let share = smaller(larger(here / (here - there), 0.0), 1.0);
                let ids = match spot.onward {
                    Border::Own(id) => [id, edge_id(start.ids[0], end.ids[0])],
                    Border::Reference(earlier) if earlier + 1 == index => [INSIDE, start.ids[0]],
                    Border::Reference(earlier) => [INSIDE, reference[earlier].ids[0]],
                };
                let onward = if is_inside { Border::Reference(index) } else { spot.onward };
                _ = to.try_push(Spot {
                    position: spot.position + (next.position - spot.position) * share,
                    ids,
                    onward,
                });
            }
        }
        std::mem::swap(&mut from, &mut to);
        is_in_spare = !is_in_spare;
    }
    if is_in_spare {
        spots.clear();
        spots.extend(spare);
    }
    room
}

/// Cuts an edge to the stretch that lies beside another edge. Each spot comes with its nearest
/// point on that one.
pub(super) fn cut_to_edge(
    [from, to]: [&Spot; 2],
    [start, end]: [&Spot; 2],
) -> ArrayVec<(Spot, DVec), 2> {
    let edge = end.position - start.position;
    let flat = DVec { z: 0.0, ..edge };
    let share = |spot: &Spot| (spot.position - start.position).dot(flat) / flat.length_squared();
    let mut kept = ArrayVec::new();
    for (spot, other) in [(from, to), (to, from)] {
        let (here, there) = (share(spot), share(other));
        let within = here.clamp(0.0, 1.0);
        let travel = (within - here) / (there - here);
        if within == here {
            kept.push((*spot, start.position + edge * within));
        } else if (0.0..=1.0).contains(&travel) {
            let position = spot.position + (other.position - spot.position) * travel;
            let ids = [INSIDE, if within == 0.0 { start.ids[0] } else { end.ids[0] }];
            kept.push((Spot { position, ids, ..*spot }, start.position + edge * within));
        }
    }
    kept
}
