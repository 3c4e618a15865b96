//! The corners and the convex edges of a closed surface: all that can touch another one first.

use bolt_core::Point;
use bolt_core::internal::{DVec, smaller};

use super::bake::area_normal;
use super::half_edges::half_edges;
use crate::shapes::Geometry;

/// An edge is convex if its faces part by more than this sine.
const FLAT: f64 = 1e-4;

/// The cosine and the sine of the 20° by which a contact's normal may leave a feature's own.
const SLACK: [f64; 2] = [0.94, 0.342];

/// An edge, or a corner, whose ends are the same.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Feature {
    pub ends: [u32; 2],
    /// One that it belongs to.
    pub triangle: u32,
    /// A cone around its outward normals: the axis in 127ths, and the cosine to its rim.
    cone: [i8; 4],
}

impl Feature {
    /// Whether it can touch something that lies along a unit vector.
    #[inline(always)]
    pub fn faces(&self, direction: DVec) -> bool {
        let [x, y, z, cosine] = self.cone.map(f64::from);
        DVec::new(x, y, z).dot(direction) >= cosine
    }
}

#[derive(Debug)]
pub(crate) struct Features {
    pub vertices: Vec<Point>,
    /// By the leaves of the surface's tree, and where each leaf's start.
    all: Vec<Feature>,
    starts: Vec<u32>,
    /// One vertex of each connected shell.
    pub seeds: Vec<u32>,
}

impl Features {
    pub fn new(geometry: &Geometry, vertices: Vec<Point>) -> Self {
        let mut leaves = vec![None; geometry.indices.len()];
        for (index, leaf) in (0u32..).zip(&geometry.leaves) {
            for id in leaf.ids {
                leaves.get_mut(id as usize).into_iter().for_each(|slot| *slot = Some(index));
            }
        }
        let point = |vertex: u32| DVec::from(vertices[vertex as usize]);
        let normal = |triangle: u32| {
            let corners = geometry.indices[triangle as usize].map(point);
            area_normal(corners).try_normalize().unwrap_or_default()
        };

        // Each end of a convex edge, with the triangles of that edge.
        let (mut all, mut corners) = (Vec::new(), Vec::new());
        for sides in half_edges(&geometry.indices).chunk_by(|a, b| a.ends == b.ends) {
            let (ends, triangles) = (sides[0].ends, sides.iter().map(|side| side.triangle));
            let along = (point(ends[1]) - point(ends[0])).try_normalize().unwrap_or_default();
            let is_convex = match sides {
                [a, b] => {
                    let (first, second) = (normal(a.triangle), normal(b.triangle));
                    let bend =
                        first.cross(second).dot(along) * if a.is_rising { 1.0 } else { -1.0 };
                    bend > FLAT || bend > -FLAT && first.dot(second) <= 0.0
                }
                _ => true,
            };
            let has_area = |triangle: &u32| leaves[*triangle as usize].is_some();
            let triangles = triangles.filter(has_area);
            if let Some(triangle) = triangles.clone().next().filter(|_| is_convex) {
                all.push(Feature { ends, triangle, cone: cone(triangles.clone().map(normal)) });
                corners.extend(triangles.flat_map(|triangle| ends.map(|end| (end, triangle))));
            }
        }
        corners.sort_unstable();
        all.extend(corners.chunk_by(|a, b| a.0 == b.0).map(|fan| Feature {
            ends: [fan[0].0; 2],
            triangle: fan[0].1,
            cone: cone(fan.iter().map(|it| normal(it.1))),
        }));

        let leaf_of = |feature: &Feature| leaves[feature.triangle as usize];
        all.sort_by_key(leaf_of);
        all.shrink_to_fit();
        let start = |leaf| all.partition_point(|it| leaf_of(it) < Some(leaf)) as u32;
        let starts = (0..=geometry.leaves.len() as u32).map(start).collect();
        Self { seeds: seeds(&geometry.indices, vertices.len()), vertices, all, starts }
    }

    /// Those of one leaf, each with a number of its own.
    pub fn of_leaf(&self, leaf: u32) -> impl Iterator<Item = (u32, &Feature)> {
        let (start, end) = (self.starts[leaf as usize], self.starts[leaf as usize + 1]);
        (start..).zip(&self.all[start as usize..end as usize])
    }
}

/// The roots of a union-find over the triangles' vertices.
fn seeds(triangles: &[[u32; 3]], vertices: usize) -> Vec<u32> {
    let mut parents: Vec<u32> = (0..vertices as u32).collect();
    let root = |parents: &mut [u32], mut vertex: u32| {
        while parents[vertex as usize] != vertex {
            parents[vertex as usize] = parents[parents[vertex as usize] as usize];
            vertex = parents[vertex as usize];
        }
        vertex
    };
    for corners in triangles {
        let roots = corners.map(|corner| root(&mut parents, corner));
        roots.iter().for_each(|&it| parents[it as usize] = roots[0]);
    }
    let mut seeds: Vec<_> = triangles.iter().map(|it| root(&mut parents, it[0])).collect();
    seeds.sort_unstable();
    seeds.dedup();
    seeds.shrink_to_fit();
    seeds
}

fn cone(normals: impl Iterator<Item = DVec> + Clone) -> [i8; 4] {
    let axis =
        normals.clone().fold(DVec::ZERO, |sum, it| sum + it).try_normalize().unwrap_or_default();
    let cosine = normals.map(|normal| normal.dot(axis)).fold(1.0, smaller);
    let widened = cosine * SLACK[0] - (1.0 - cosine * cosine).sqrt() * SLACK[1];
    let widened = if cosine > -SLACK[0] { widened } else { -1.0 };
    [axis.x, axis.y, axis.z, widened].map(|value| (value * 127.0).round() as i8)
}
