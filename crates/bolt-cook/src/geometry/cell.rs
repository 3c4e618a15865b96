//! A convex solid that planes can cut. Its coordinates are meant to be of about unit size.

use std::cmp::Ordering;

use bolt_core::internal::{Moments, Wide};
use bolt_import::internal::edges_of;

use super::{Plane, Sides, tangents};

/// A plane that would cut off less than this leaves the cell whole. `f32` could not tell.
const SNAP: f64 = 1e-9;

/// A corner this close to a cut lies in it. Any more would bend the section of a grazing cut.
const ROUNDING: f64 = 1e-14;

/// A face of a cell, anticlockwise as seen from outside.
#[derive(Clone, Debug)]
struct Wall {
    plane: Plane,
    corners: Vec<Wide>,
}

/// A convex solid, which may be empty.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    walls: Vec<Wall>,
}

impl Cell {
    /// What lies behind all the planes and within `reach` of the origin along each axis.
    pub(crate) fn behind(planes: impl IntoIterator<Item = Plane>, reach: f64) -> Self {
        let wall = |normal: Wide| {
            let [u, v] = tangents(&normal);
            let corners = [u + v, v - u, -u - v, u - v].map(|corner| (normal + corner) * reach);
            Wall { plane: Plane { normal, offset: reach }, corners: corners.into() }
        };
        let axes = [Wide::x(), Wide::y(), Wide::z()];
        let cube =
            Self { walls: axes.into_iter().flat_map(|axis| [axis, -axis]).map(wall).collect() };
        planes.into_iter().fold(cube, |cell, plane| cell.clipped(&plane))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.walls.is_empty()
    }

    /// The outward planes of the faces.
    pub(crate) fn planes(&self) -> impl ExactSizeIterator<Item = Plane> {
        self.walls.iter().map(|wall| wall.plane)
    }

    /// Each corner once.
    pub(crate) fn corners(&self) -> Vec<Wide> {
        let mut corners: Vec<Wide> =
            self.walls.iter().flat_map(|wall| &wall.corners).copied().collect();
        corners.sort_by(lexicographic);
        corners.dedup();
        corners
    }

    /// Each edge once.
    pub(crate) fn edges(&self) -> impl Iterator<Item = [Wide; 2]> {
        let edges = self.walls.iter().flat_map(|wall| edges_of(&wall.corners));
        edges.filter(|[from, to]| lexicographic(from, to).is_lt())
    }

    pub(crate) fn moments(&self) -> Moments {
        let fans = self.walls.iter().flat_map(|Wall { corners, .. }| {
            corners.windows(2).skip(1).map(|pair| [corners[0], pair[0], pair[1]])
        });
        fans.map(Moments::of_cone).sum()
    }

    /// Whether the cell reaches each side of the plane.
    pub(crate) fn reached_sides(&self, plane: &Plane) -> Sides<bool> {
        let walls = self.walls.iter().map(|wall| plane.reached_sides(&wall.corners, SNAP));
        walls.fold([false; 2], |so_far, next| [so_far[0] || next[0], so_far[1] || next[1]])
    }

    /// The part behind the plane.
    pub(crate) fn clipped(self, plane: &Plane) -> Self {
        let [back, _] = self.split(plane);
        back
    }

    pub(crate) fn split(self, plane: &Plane) -> Sides<Self> {
        match self.reached_sides(plane) {
            [_, false] => return [self, Self::default()],
            [false, true] => return [Self::default(), self],
            [true, true] => {}
        }
        let mut halves = Sides::<Self>::default();
        let mut section = Vec::new();
        for wall in self.walls {
            let in_plane = |corner: &&Wide| plane.snapped_height(**corner, ROUNDING) == 0.0;
            section.extend(wall.corners.iter().filter(in_plane));
            match plane.reached_sides(&wall.corners, ROUNDING) {
                [false, false] => {}
                [true, true] => {
                    section.extend(
                        edges_of(&wall.corners).filter_map(|edge| plane.crossing(edge, ROUNDING)),
                    );
                    let mut parts = Sides::<Vec<Wide>>::default();
                    plane.cut_polygon(&wall.corners, ROUNDING, parts.each_mut());
                    for (half, corners) in halves.iter_mut().zip(parts) {
                        half.walls.push(Wall { plane: wall.plane, corners });
                    }
                }
                [_, is_in_front] => halves[usize::from(is_in_front)].walls.push(wall),
            }
        }
        sort_about(&plane.normal, &mut section);
        halves[0].walls.push(Wall { plane: *plane, corners: section.clone() });
        section.reverse();
        halves[1].walls.push(Wall { plane: plane.flipped(), corners: section });
        halves
    }
}

fn lexicographic(a: &Wide, b: &Wide) -> Ordering {
    a.as_slice().partial_cmp(b.as_slice()).unwrap_or(Ordering::Equal)
}

/// Puts the corners of a convex polygon in anticlockwise order, each once.
fn sort_about(normal: &Wide, corners: &mut Vec<Wide>) {
    corners.sort_by(lexicographic);
    corners.dedup();
    let center = corners.iter().sum::<Wide>() / corners.len() as f64;
    let [u, v] = tangents(normal);
    // Rises with the angle, as the way round a diamond does.
    let turn = |corner: &Wide| {
        let (x, y) = (u.dot(&(corner - center)), v.dot(&(corner - center)));
        (1.0 - x / (x.abs() + y.abs() + f64::MIN_POSITIVE)).copysign(y)
    };
    corners.sort_by(|a, b| turn(a).total_cmp(&turn(b)));
}
