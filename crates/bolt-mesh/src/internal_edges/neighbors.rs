//! Whether a contact lies on an internal edge.
//!
//! A normal is real at a point if no part through that point rises along it. Those parts touch the
//! other shape as well, so they are among the candidates, and no adjacency has to be stored.

use bolt_contact::internal::{manifold_around, overlap};
use bolt_core::internal::{ConvexProxy, DVec, Frame, Pair, Posed, Witness, dispatch, larger};

use super::candidate::{BODY, Candidate, CoreBounds, OBSTACLE, outward};
use crate::midphase::Scene;

/// How many neighbors a query may look at for each of its pairs, which keeps its cost linear.
/// Parts that are near each other mostly have near numbers, and those are looked at first.
const LOOKS_PER_PAIR: usize = 96;

/// How many to either side are looked at once those are spent.
const MIN_LOOKS: usize = 16;

/// The slope up to which an edge or a face lies level against the other shape.
const LEVEL: f64 = 0.01;

/// The neighbors of a query's pairs.
pub(super) struct Neighbors {
    looks_left: usize,
    /// Whether any has hidden a normal so far.
    pub have_hidden: bool,
}

impl Neighbors {
    pub fn new(pairs: usize) -> Self {
        Self { looks_left: LOOKS_PER_PAIR * pairs, have_hidden: false }
    }

    /// Whether a neighbor hides a normal at the contact of the pair at `index`.
    pub fn hide(
        &mut self,
        scene: &Scene,
        candidates: &[Candidate],
        index: usize,
        normal: DVec,
    ) -> bool {
        let own = &candidates[index];
        // Nothing hides a triangle's face: a crease beside it is a second contact.
        let is_face = own.face.is_some_and(|(face, _)| face == normal);
        let sides = [(OBSTACLE, !is_face), (BODY, scene.body.kind.has_children())];
        sides.into_iter().filter(|&(_, may_hide)| may_hide && candidates.len() > 1).any(
            |(side, _)| {
                let point = [own.contact.point_a, own.contact.point_b][side];
                let mut is_hidden_at = |point| {
                    self.rise_at(scene, candidates, (index, side), point, outward(normal, side))
                };
                // A floor that meets the end of a wall's edge does not hide that edge.
                is_hidden_at(point)
                    && (!may_be_an_end(own, side, point)
                        || is_hidden_at(point + to_middle(scene, own, side)))
            },
        )
    }

    fn rise_at(
        &mut self,
        scene: &Scene,
        candidates: &[Candidate],
        (index, side): (usize, usize),
        point: DVec,
        up: DVec,
    ) -> bool {
        let own = &candidates[index];
        let level = extent(scene, own, side, up) + own.thresholds.accuracy;
        let furthest = index.max(candidates.len() - 1 - index).min(self.looks_left.max(MIN_LOOKS));
        let hides = |other: &Candidate| {
            let slack =
                larger(own.thresholds.contact, other.thresholds.contact) + other.radii[side];
            !own.shares(other, side)
                && rises_through(scene, other, side, (point, slack), (up, level))
        };
        let step = (1..=furthest).find(|step| {
            candidates.get(index + step).is_some_and(hides)
                || candidates.get(index.wrapping_sub(*step)).is_some_and(hides)
        });
        self.looks_left = self.looks_left.saturating_sub(step.unwrap_or(furthest));
        self.have_hidden |= step.is_some();
        step.is_some()
    }
}

/// How far one of a pair's parts goes along a direction.
#[inline(always)]
pub(super) fn extent(scene: &Scene, candidate: &Candidate, side: usize, direction: DVec) -> f64 {
    #[inline(never)]
    fn of_solid(scene: &Scene, candidate: &Candidate, side: usize, direction: DVec) -> f64 {
        scene.with_side(candidate.id, side, |part| {
            let local = part.frame.inverse_rotate(direction);
            dispatch!(simd => part.proxy.core.support(simd, local)).dot(local)
                + part.frame.origin.dot(direction)
        })
    }
    let of_core = match &candidate.cores[side] {
        CoreBounds::Triangle([a, b, c]) => {
            larger(larger(a.dot(direction), b.dot(direction)), c.dot(direction))
        }
        CoreBounds::Solid { .. } => of_solid(scene, candidate, side, direction),
    };
    of_core + candidate.radii[side]
}

/// Whether a part's core is within `slack` of a point, and the part goes higher than a level. Being convex, it
/// then rises right from that point.
#[inline(always)]
fn rises_through(
    scene: &Scene,
    candidate: &Candidate,
    side: usize,
    (point, slack): (DVec, f64),
    (up, level): (DVec, f64),
) -> bool {
    match &candidate.cores[side] {
        CoreBounds::Triangle(corners) => {
            extent(scene, candidate, side, up) > level && is_on_triangle(point, corners, slack)
        }
        &CoreBounds::Solid { center, radius } => {
            (point - center).length_squared() <= (radius + slack) * (radius + slack)
                && extent(scene, candidate, side, up) > level
                && scene.with_side(candidate.id, side, |part| {
                    let core = ConvexProxy { radius: 0.0, ..*part.proxy };
                    overlap(&Pair::new(
                        &Posed::point(point),
                        core.in_frame(part.frame),
                        slack as f32,
                    ))
                })
        }
    }
}

#[inline(always)]
fn is_on_triangle(point: DVec, &[a, b, c]: &[DVec; 3], slack: f64) -> bool {
    let (across, slack) = ((b - a).cross(c - a), slack * slack);
    let (height, area) = (across.dot(point - a), across.length_squared());
    if height * height > slack * area {
        return false;
    }
    let edges = [(a, b - a), (b, c - b), (c, a - c)];
    // A triangle of no area is only its edges.
    let mut outside =
        edges.iter().filter(|(from, edge)| edge.cross(point - *from).dot(across) <= 0.0).peekable();
    outside.peek().is_none()
        || outside.any(|&(from, edge)| {
            let share = ((point - from).dot(edge) / edge.length_squared()).clamp(0.0, 1.0);
            (from + edge * share - point).length_squared() <= slack
        })
}

/// Whether a contact may be one end of a line, or a corner of an area.
fn may_be_an_end(candidate: &Candidate, side: usize, point: DVec) -> bool {
    let slack = candidate.thresholds.contact + candidate.radii[side];
    match &candidate.cores[side] {
        _ if matches!(candidate.cores[1 - side], CoreBounds::Solid { radius: 0.0, .. }) => false,
        CoreBounds::Triangle(corners) => {
            corners.iter().any(|&corner| (corner - point).length_squared() <= slack * slack)
        }
        CoreBounds::Solid { .. } => true,
    }
}

/// The way from a pair's contact point into the line or the area that is level with it, on one side.
fn to_middle(scene: &Scene, candidate: &Candidate, side: usize) -> DVec {
    let Witness { point_a, point_b, normal, separation } = candidate.contact;
    scene.with_pair(candidate.id, |pair| {
        // Measured from the contact, so that the manifold's `f32` points lose nothing far from the origin.
        let [frame_a, frame_b] = [pair.a, pair.b]
            .map(|part| Frame { origin: part.frame.origin - point_b, ..*part.frame });
        let moved = Pair {
            a: pair.a.proxy.in_frame(&frame_a),
            b: pair.b.proxy.in_frame(&frame_b),
            ..*pair
        };
        let deepest =
            Witness { point_a: point_a - point_b, point_b: DVec::ZERO, normal, separation };
        let Some(manifold) = manifold_around(
            &moved,
            &deepest,
            larger(separation, scene.prediction as f64),
            &Default::default(),
        ) else {
            return DVec::ZERO;
        };
        let start = [deepest.point_a, DVec::ZERO][side];
        let level_ways = manifold.points().iter().filter_map(|point| {
            let way = DVec::from([point.point_a, point.point_b][side]) - start;
            let rise = -point.depth as f64 - separation;
            (rise <= pair.thresholds.contact + LEVEL * way.length()).then_some(way)
        });
        let (sum, count) =
            level_ways.fold((DVec::ZERO, 1.0), |(sum, count), way| (sum + way, count + 1.0));
        sum * (1.0 / count)
    })
}
