//! A hull for the search, which builds thousands: it has no faces, and is not quite exact.
//!
//! Cuts leave many points in one plane, which rounding turns into vertices and which need exact
//! arithmetic. So the points are first moved away from their center, the far ones a little more.
//! A flat face then sags between its corners, and the points within it drop out.

use bolt_core::Point;
use bolt_core::internal::{VectorF64, gather, hull_triangles, to_f64};
use bolt_import::internal::{area, area_vector, cone_volume, narrow};

use crate::geometry::{ClipPlane, Shell, triangles_of, vertices_of};

/// How much further the furthest point moves, as a share of its distance: well over rounding.
const SAG: f64 = 3e-4;

/// A hull costs its volume with a skin of this thickness, so that flat hulls are not free.
const SKIN: f64 = 1e-4;

/// A triangle is narrow below this ratio of twice its area to its sides' squares, which is at most 0.29.
const NARROW: f64 = 0.03;

/// The hull of some points, less any vertex that stands out by under [`SAG`] of its size.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    pub(super) vertices: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    /// Its volume, with its skin.
    pub(super) cost: f64,
}

impl Sketch {
    /// There must be a point.
    pub(super) fn new(points: &[Point]) -> Self {
        let center = points.iter().copied().map(to_f64).sum::<VectorF64>() / points.len() as f64;
        let offsets = points.iter().map(|&point| to_f64(point) - center);
        let furthest = offsets.clone().map(|offset| offset.norm_squared()).fold(1e-30, f64::max);
        let sag = SAG / furthest;
        let moved = offsets.map(|offset| narrow(offset * (1.0 + sag * offset.norm_squared())));
        let mut triangles = hull_triangles(&moved.collect::<Vec<_>>());

        let (mut vertices, mut numbers) = (Vec::new(), vec![u32::MAX; points.len()]);
        for corner in triangles.as_flattened_mut() {
            let number = &mut numbers[*corner as usize];
            if *number == u32::MAX {
                *number = vertices.len() as u32;
                vertices.push(points[*corner as usize]);
            }
            *corner = *number;
        }
        let cost = triangles.iter().map(|&corners| {
            let corners = gather(&vertices, corners).map(|corner| to_f64(corner) - center);
            cone_volume(corners) + SKIN * area(corners)
        });
        Self { cost: cost.sum(), vertices, triangles }
    }

    /// Planes that bound it. A narrow triangle may lean, so its plane is moved clear of the rest.
    pub(super) fn planes(&self) -> impl Iterator<Item = ClipPlane> {
        triangles_of(self.shell()).filter_map(|corners @ [a, b, c]| {
            let normal = area_vector(corners);
            let plane = ClipPlane::through(a, normal)?;
            let lengths = (b - a).norm_squared() + (c - b).norm_squared() + (a - c).norm_squared();
            let clear = || ClipPlane::supporting(vertices_of(self.shell()), plane.normal);
            Some(if normal.norm() < NARROW * lengths { clear() } else { plane })
        })
    }

    pub(super) fn shell(&self) -> Shell<'_> {
        Shell { vertices: &self.vertices, triangles: &self.triangles }
    }
}
