//! Polygon triangulation: a fan where that is right, and else ear clipping.
//!
//! See Meisters, "Polygons Have Ears" (1975). Every corner is kept, even one in a straight side, so
//! that a watertight model stays watertight.

use bolt_core::internal::VectorF64;
use bolt_core::nalgebra::Vector2;

use crate::file_error::{FileError, Result, unsupported};
use crate::geometry::area_vector;

/// Tests of a corner against an ear, for each corner of the polygon. It keeps the time in
/// proportion to the file, and only a tangle of many thousands of corners needs more.
pub const TESTS_PER_CORNER: usize = 5_000;

pub type Point2 = Vector2<f64>;

pub fn fan<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> {
    corners.windows(2).skip(1).map(|side| [corners[0], side[0], side[1]])
}

/// The triangles of a strip, all wound as the first.
pub fn strip<T: Copy>(corners: &[T]) -> impl Iterator<Item = [T; 3]> {
    corners.windows(3).enumerate().map(|(at, it)| [it[at % 2], it[1 - at % 2], it[2]])
}

/// The corners of the polygon that a fan was made from.
fn corners_of<T: Copy>(fan: &[[T; 3]]) -> impl Iterator<Item = T> {
    fan[0][..2].iter().copied().chain(fan.iter().map(|triangle| triangle[2]))
}

/// Replaces a polygon's fan with the triangles that [`triangulate`] found.
pub fn recut<T: Copy>(fan: &mut [[T; 3]], cut: &[[usize; 3]]) {
    let corners = Vec::from_iter(corners_of(fan));
    fan.iter_mut().zip(cut).for_each(|(triangle, cut)| *triangle = cut.map(|at| corners[at]));
}

/// Triangles of the polygon's corners, counted around it, if part of its fan lies outside it.
pub fn triangulate(positions: &[VectorF64], fan: &[[u32; 3]]) -> Result<Option<Vec<[usize; 3]>>> {
    let normal_of = |triangle: &[u32; 3]| area_vector(triangle.map(|it| positions[it as usize]));
    // The fan's area vectors sum to the polygon's. If none points against that, the fan is right.
    let normal: VectorF64 = fan.iter().map(normal_of).sum();
    if !fan.iter().any(|triangle| normal_of(triangle).dot(&normal) < 0.0) {
        return Ok(None);
    }
    let corners = corners_of(fan).map(|corner| positions[corner as usize]);
    let mut clipper = EarClipper::new(corners.map(projection(normal)).collect());
    (3..fan.len() + 3).rev().map(|left| clipper.clip(left)).collect::<Result<_>>().map(Some)
}

/// Projects along the normal's largest axis, mirrored so that the polygon is counter-clockwise.
pub fn projection(normal: VectorF64) -> impl Fn(VectorF64) -> Point2 {
    let axis = normal.iamax();
    move |at| Point2::new(at[(axis + 1) % 3], at[(axis + 2) % 3] * normal[axis].signum())
}

/// The corners that are left of a counter-clockwise polygon.
struct EarClipper {
    points: Vec<Point2>,
    /// Each corner's previous and next, until it is clipped.
    links: Vec<Option<[usize; 2]>>,
    /// Only a reflex or straight corner can lie in an ear. These are in order of X.
    reflex_vertices: Vec<usize>,
    cursor: usize,
    tests_left: usize,
}

/// Twice the signed area: positive if the corners run counter-clockwise.
pub fn orientation([a, b, c]: [Point2; 3]) -> f64 {
    (b - a).perp(&(c - a))
}

impl EarClipper {
    fn new(points: Vec<Point2>) -> Self {
        let count = points.len();
        let links = (0..count).map(|at| Some([(at + count - 1) % count, (at + 1) % count]));
        let tests_left = count.saturating_mul(TESTS_PER_CORNER);
        let mut clipper =
            Self { points, links: links.collect(), reflex_vertices: vec![], cursor: 0, tests_left };
        let mut reflex_vertices: Vec<_> = (0..count).filter(|&at| clipper.is_reflex(at)).collect();
        reflex_vertices.sort_by(|&a, &b| clipper.points[a].x.total_cmp(&clipper.points[b].x));
        clipper.reflex_vertices = reflex_vertices;
        clipper
    }

    fn around(&self, at: usize) -> [usize; 3] {
        let [previous, next] = self.links[at].unwrap_or([at; 2]);
        [previous, at, next]
    }

    fn is_reflex(&self, at: usize) -> bool {
        self.links[at].is_some() && orientation(self.around(at).map(|at| self.points[at])) <= 0.0
    }

    /// Cuts off an ear. A polygon that crosses itself may have none, and then loses any corner.
    fn clip(&mut self, left: usize) -> Result<[usize; 3]> {
        for _ in 0..left {
            if self.is_ear(self.cursor)? {
                break;
            }
            self.cursor = self.around(self.cursor)[2];
        }
        let [previous, tip, next] = self.around(self.cursor);
        debug_assert!(self.links[tip].is_some(), "the cursor is on a corner that is left");
        self.links[previous] = Some([self.around(previous)[0], next]);
        self.links[next] = Some([previous, self.around(next)[2]]);
        self.links[tip] = None;
        // Skipping a corner spreads the ears around the polygon, which keeps them small.
        self.cursor = self.around(next)[2];
        Ok([previous, tip, next])
    }

    fn is_ear(&mut self, tip: usize) -> Result<bool> {
        let [a, b, c] = self.around(tip).map(|at| self.points[at]);
        if a == b || b == c || orientation([a, b, c]) <= 0.0 {
            self.spend(1)?;
            return Ok(a == b || b == c || a == c);
        }
        // Only the reflex vertices within the ear's range of X are tested.
        let first =
            self.reflex_vertices.partition_point(|&at| self.points[at].x < a.x.min(b.x).min(c.x));
        let end =
            self.reflex_vertices.partition_point(|&at| self.points[at].x <= a.x.max(b.x).max(c.x));
        let is_in_the_way = |&at: &usize| {
            let point = self.points[at];
            let is_inside =
                [[a, b], [b, c], [c, a]].iter().all(|&[p, q]| orientation([p, q, point]) >= 0.0);
            // A polygon with a hole passes twice through the ends of the cut that reaches it.
            is_inside && ![a, b, c].contains(&point) && self.is_reflex(at)
        };
        let blocker = self.reflex_vertices[first..end].iter().position(is_in_the_way);
        self.spend(1 + blocker.unwrap_or(end - first))?;
        Ok(blocker.is_none())
    }

    fn spend(&mut self, tests: usize) -> Result<()> {
        let left = self.tests_left.checked_sub(tests);
        self.tests_left = left.ok_or_else(|| too_tangled(self.points.len()))?;
        Ok(())
    }
}

pub fn too_tangled(corners: usize) -> FileError {
    unsupported(format!("a face of {corners} corners is too tangled; export triangles"))
}
