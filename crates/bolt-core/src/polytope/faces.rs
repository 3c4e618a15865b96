//! Polygon faces, from the triangles of an exact hull that are coplanar within rounding.

use super::exact::{VectorF64, area_vector, to_f64};
use super::gather;
use super::outline::push_outline;
use crate::{Aabb, Point, Vector};

/// How far a face's vertex may lie from its plane, relative to the hull's size: what rotating
/// the points in `f32` can do to them.
const COPLANAR: f64 = 4.0 * f32::EPSILON as f64;

/// Points away from the origin are rounded more coarsely. The tolerance follows that up to this
/// many times the hull's size, and no further, so that a small distant hull keeps its faces.
const MAX_REMOTENESS: f64 = 8.0;

/// Two triangles are in no one face if each has a corner this many tolerances from the other's plane.
const LONE: f64 = 1024.0;

/// A face at least doubles between fits of its plane, unless it is creeping over a curve.
const MAX_FITS: usize = 20;

/// One polygon face of a [`Polytope`](super::Polytope).
#[derive(Clone, Copy, Debug)]
pub struct Face<'a> {
    normal: Vector,
    vertices: &'a [u32],
}

impl<'a> Face<'a> {
    /// The outward unit normal.
    pub fn normal(&self) -> Vector {
        self.normal
    }

    /// A convex loop of at least three vertex indices, anticlockwise as seen from outside.
    pub fn vertices(&self) -> &'a [u32] {
        self.vertices
    }
}

/// All the faces of a hull.
#[derive(Clone, Debug, Default)]
pub(super) struct Faces {
    /// Each face's normal, and where its loop ends.
    records: Vec<(Vector, u32)>,
    loops: Vec<u32>,
}

impl Faces {
    pub(super) fn len(&self) -> usize {
        self.records.len()
    }

    #[inline(always)]
    pub(super) fn normal(&self, index: usize) -> Vector {
        self.records[index].0
    }

    #[inline]
    pub(super) fn get(&self, index: usize) -> Face<'_> {
        let start = index.checked_sub(1).map_or(0, |previous| self.records[previous].1);
        let (normal, end) = self.records[index];
        Face { normal, vertices: &self.loops[start as usize..end as usize] }
    }

    /// The two sides of a flat hull.
    pub(super) fn two_sided(vertices: &[Point], normal: &VectorF64) -> Self {
        let mut faces = Self::default();
        let mut members = (0..vertices.len() as u32).collect();
        for normal in [*normal, -normal] {
            push_outline(vertices, &mut members, &normal, &mut faces.loops);
            faces.close_loop(&normal.normalize());
        }
        faces
    }

    /// The faces of a closed surface, given the triangles across each triangle's edges.
    pub(super) fn merge(
        vertices: &[Point],
        triangles: &[[u32; 3]],
        neighbors: &[[u32; 3]],
    ) -> Self {
        let mut merger = Merger::new(vertices, triangles, neighbors);
        let mut faces = Self {
            records: Vec::with_capacity(triangles.len()),
            loops: Vec::with_capacity(3 * triangles.len()),
        };
        if let Some(normal) = merger.flat_normal() {
            return Self::two_sided(vertices, &normal);
        }
        let mut seeds = merger.take_lone();
        for (index, triangle) in triangles.iter().enumerate() {
            if merger.is_taken[index] {
                faces.loops.extend_from_slice(triangle);
                faces.close_loop(&merger.areas[index].normalize());
            }
        }
        // The widest triangles have the most trustworthy planes, so they choose first.
        seeds.sort_by_key(|&seed| std::cmp::Reverse(merger.widths[seed as usize].to_bits()));
        let mut members = Vec::new();
        for seed in seeds {
            if merger.is_taken[seed as usize] {
                continue;
            }
            let normal = merger.grow(seed);
            if merger.region.len() == 1 {
                faces.loops.extend(triangles[seed as usize]);
            } else {
                members.clear();
                members.extend(merger.region.iter().flat_map(|&index| triangles[index as usize]));
                push_outline(vertices, &mut members, &normal, &mut faces.loops);
            }
            faces.close_loop(&normal);
        }
        faces
    }

    fn close_loop(&mut self, normal: &VectorF64) {
        self.records.push((normal.map(|value| value as f32), self.loops.len() as u32));
    }
}

/// The space between two parallel planes.
#[derive(Clone, Copy, Debug)]
struct Slab {
    normal: VectorF64,
    middle: f64,
    thickness: f64,
}

impl Slab {
    fn around(normal: VectorF64, points: impl IntoIterator<Item = Point>) -> Self {
        let heights = points.into_iter().map(|point| normal.dot(&to_f64(point)));
        let (low, high) = heights
            .fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), height| {
                (low.min(height), high.max(height))
            });
        Self { normal, middle: (low + high) / 2.0, thickness: high - low }
    }
}

/// Grows one face at a time.
#[derive(Debug)]
struct Merger<'a> {
    vertices: &'a [Point],
    triangles: &'a [[u32; 3]],
    neighbors: &'a [[u32; 3]],
    tolerance: f64,
    areas: Vec<VectorF64>,
    /// Each triangle's least altitude.
    widths: Vec<f64>,
    is_taken: Vec<bool>,
    /// The triangles of the face in hand, its seed first.
    region: Vec<u32>,
}

impl<'a> Merger<'a> {
    fn new(vertices: &'a [Point], triangles: &'a [[u32; 3]], neighbors: &'a [[u32; 3]]) -> Self {
        let bounds = Aabb::from_points(vertices.iter().copied());
        let (low, high) = (to_f64(bounds.min()), to_f64(bounds.max()));
        let size = (high - low).norm();
        let extent = low.amax().max(high.amax());
        let measure = |&triangle: &[u32; 3]| {
            let corners = gather(vertices, triangle);
            let (area, [a, b, c]) = (area_vector(corners), corners.map(to_f64));
            let sides = [b - a, c - b, a - c].map(|side| side.norm_squared());
            (area, (area.norm_squared() / sides[0].max(sides[1]).max(sides[2])).sqrt())
        };
        let (areas, widths) = triangles.iter().map(measure).unzip();
        Self {
            vertices,
            triangles,
            neighbors,
            tolerance: COPLANAR * extent.clamp(size, MAX_REMOTENESS * size),
            areas,
            widths,
            is_taken: vec![false; triangles.len()],
            region: Vec::new(),
        }
    }

    /// The normal of the whole hull, if that is flat within rounding.
    fn flat_normal(&self) -> Option<VectorF64> {
        let widest =
            (0..self.widths.len()).rev().max_by_key(|&index| self.widths[index].to_bits())?;
        let up = self.areas[widest];
        let sum: VectorF64 = self.areas.iter().map(|area| area * area.dot(&up).signum()).sum();
        let slab = Slab::around(sum.normalize(), self.vertices.iter().copied());
        (slab.thickness <= 2.0 * self.tolerance).then_some(slab.normal)
    }

    /// Takes the triangles that are plainly faces by themselves, and returns the others.
    fn take_lone(&mut self) -> Vec<u32> {
        self.is_taken.fill(true);
        for (index, triangle) in self.triangles.iter().enumerate() {
            let (area, origin) = (self.areas[index], to_f64(self.vertices[triangle[0] as usize]));
            let least = area.norm_squared() * (LONE * self.tolerance) * (LONE * self.tolerance);
            for (edge, neighbor) in self.neighbors[index].into_iter().enumerate() {
                let [a, b, c] = self.triangles[neighbor as usize];
                let opposite = a ^ b ^ c ^ triangle[edge] ^ triangle[(edge + 1) % 3];
                let height = area.dot(&(to_f64(self.vertices[opposite as usize]) - origin));
                if height * height <= least {
                    (self.is_taken[index], self.is_taken[neighbor as usize]) = (false, false);
                }
            }
        }
        (0..self.triangles.len() as u32).filter(|&index| !self.is_taken[index as usize]).collect()
    }

    /// Takes the triangles of the face around `seed` into the region, and returns its normal.
    fn grow(&mut self, seed: u32) -> VectorF64 {
        self.region.clear();
        self.take(seed);
        let mut slab = self.fit();
        for _ in 0..MAX_FITS {
            let before = self.region.len();
            self.flood(&slab);
            if self.region.len() == before {
                break;
            }
            let refitted = self.fit();
            if refitted.thickness > 2.0 * self.tolerance {
                break;
            }
            slab = refitted;
        }
        slab.normal
    }

    fn take(&mut self, triangle: u32) {
        self.is_taken[triangle as usize] = true;
        self.region.push(triangle);
    }

    /// The slab around the region's seed and its triangles that are not slivers.
    fn fit(&self) -> Slab {
        let seed = self.region[0];
        let sound = self.region.iter().filter(|&&index| index == seed || !self.is_sliver(index));
        let area: VectorF64 = sound.clone().map(|&index| self.areas[index as usize]).sum();
        Slab::around(area.normalize(), sound.flat_map(|&index| self.corners(index)))
    }

    fn flood(&mut self, slab: &Slab) {
        let mut visited = 0;
        while let Some(&triangle) = self.region.get(visited) {
            visited += 1;
            for neighbor in self.neighbors[triangle as usize] {
                if !self.is_taken[neighbor as usize] && self.lies_in(neighbor, slab) {
                    self.take(neighbor);
                }
            }
        }
    }

    /// A sliver's normal is noise, and it may stand out by its own width from the face it borders.
    fn lies_in(&self, triangle: u32, slab: &Slab) -> bool {
        let is_sliver = self.is_sliver(triangle);
        let extent = if is_sliver { 2.0 * self.tolerance } else { self.tolerance };
        let is_near = |corner| (slab.normal.dot(&to_f64(corner)) - slab.middle).abs() <= extent;
        self.corners(triangle).into_iter().all(is_near)
            && (is_sliver || self.areas[triangle as usize].dot(&slab.normal) > 0.0)
    }

    fn is_sliver(&self, triangle: u32) -> bool {
        self.widths[triangle as usize] <= self.tolerance
    }

    fn corners(&self, triangle: u32) -> [Point; 3] {
        gather(self.vertices, self.triangles[triangle as usize])
    }
}
