//! The triangles that scaled copies of a mesh share.

use std::sync::OnceLock;

use bolt_bvh::StaticTree;
use bolt_bvh::internal::{Group, build_grouped};
use bolt_core::internal::{DVec, is_in_range, larger, smaller};
use bolt_core::{Aabb, Point};

use super::{Enclosure, SkippedTriangle, TriangleFlaw};
use crate::MeshError;
use crate::surface::{Leaf, VACANT, WIDTH, padded};

/// So many that a slot, which counts vacant lanes too, still fits in a `u32`.
pub(crate) const MAX_TRIANGLES: usize = 1 << 30;

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub tree: StaticTree,
    pub bounds: Aabb,
    /// The only copy of the positions.
    pub leaves: Vec<Leaf>,
    /// For each of the caller's triangles, its leaf times `WIDTH` plus its lane, or `VACANT`.
    slots: Vec<u32>,
    pub indices: Vec<[u32; 3]>,
    pub vertex_count: usize,
    pub skipped: Vec<SkippedTriangle>,
    enclosure: OnceLock<Enclosure>,
}

impl Geometry {
    pub fn new(vertices: &[Point], indices: &[[u32; 3]]) -> Result<Self, MeshError> {
        if indices.len() > MAX_TRIANGLES {
            return Err(MeshError::TooManyTriangles { count: indices.len() });
        }
        let mut kept = Vec::with_capacity(indices.len());
        let mut boxes = Vec::with_capacity(indices.len());
        let mut skipped = Vec::new();
        for (triangle, corners) in indices.iter().enumerate() {
            match checked_corners(vertices, corners) {
                Ok(corners) => {
                    kept.push(triangle as u32);
                    boxes.push(bounds_of(corners));
                }
                Err(flaw) => skipped.push(SkippedTriangle { triangle, flaw }),
            }
        }
        let (tree, groups) = build_grouped(&boxes, padded)?;
        let bounds = boxes.iter().fold(Aabb::EMPTY, |all, one| all.union(one));
        let mut slots = vec![VACANT; indices.len()];
        let leaf_of = |(leaf, group): (usize, &Group)| {
            let mut ids = [VACANT; WIDTH];
            for (lane, &item) in group.items().iter().enumerate() {
                ids[lane] = kept[item as usize];
                slots[ids[lane] as usize] = (leaf * WIDTH + lane) as u32;
            }
            fill(ids, vertices, indices)
        };
        let leaves = groups.iter().enumerate().map(leaf_of).collect();
        let (indices, vertex_count) = (indices.to_vec(), vertices.len());
        Ok(Self {
            tree,
            bounds,
            leaves,
            slots,
            indices,
            vertex_count,
            skipped,
            enclosure: OnceLock::new(),
        })
    }

    /// The same triangles over other positions. The tree keeps its structure, unless a triangle
    /// gains or loses a flaw.
    pub fn moved(&self, vertices: &[Point]) -> Result<Self, MeshError> {
        let flawed = self.indices.iter().enumerate().filter_map(|(triangle, corners)| {
            Some(SkippedTriangle { triangle, flaw: checked_corners(vertices, corners).err()? })
        });
        let skipped: Vec<SkippedTriangle> = flawed.collect();
        if !skipped.iter().map(|it| it.triangle).eq(self.skipped.iter().map(|it| it.triangle)) {
            return Self::new(vertices, &self.indices);
        }
        let leaves: Vec<Leaf> =
            self.leaves.iter().map(|leaf| fill(leaf.ids, vertices, &self.indices)).collect();
        let mut tree = self.tree.clone();
        tree.refit(|leaf| padded(&leaves[leaf as usize].bounds()))?;
        let bounds = leaves.iter().fold(Aabb::EMPTY, |all, leaf| all.union(&leaf.bounds()));
        let (slots, indices) = (self.slots.clone(), self.indices.clone());
        let (vertex_count, enclosure) = (vertices.len(), OnceLock::new());
        Ok(Self { tree, bounds, leaves, slots, indices, vertex_count, skipped, enclosure })
    }

    pub fn enclosure(&self) -> Enclosure {
        *self.enclosure.get_or_init(|| {
            // A triangle with no area still joins the edges on either side of it.
            let slivers = self.skipped.iter().filter_map(|skipped| match skipped.flaw {
                TriangleFlaw::NoArea { corners } => Some(corners.map(Point::from)),
                _ => None,
            });
            Enclosure::of(self.leaves.iter().flat_map(Leaf::triangles).chain(slivers))
        })
    }

    #[inline(always)]
    pub fn triangle(&self, index: usize) -> Option<[Point; 3]> {
        let slot = *self.slots.get(index).filter(|&&slot| slot != VACANT)? as usize;
        Some(self.leaves[slot / WIDTH].triangle(slot % WIDTH))
    }
}

/// Vacant lanes repeat the first triangle.
#[inline(always)]
fn fill(ids: [u32; WIDTH], vertices: &[Point], indices: &[[u32; 3]]) -> Leaf {
    Leaf::new(ids, |lane| {
        let [a, b, c] = indices[if ids[lane] == VACANT { ids[0] } else { ids[lane] } as usize];
        [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
    })
}

#[inline(always)]
fn checked_corners(vertices: &[Point], &[a, b, c]: &[u32; 3]) -> Result<[Point; 3], TriangleFlaw> {
    let corner = |index: u32| match vertices.get(index as usize) {
        Some(point) if is_in_range(&point.coords) => Ok(*point),
        Some(point) => Err(TriangleFlaw::InvalidVertex { index, value: (*point).into() }),
        None => Err(TriangleFlaw::IndexOutOfRange { index, vertex_count: vertices.len() }),
    };
    let corners @ [a, b, c] = [corner(a)?, corner(b)?, corner(c)?];
    let across = (DVec::from(b) - a.into()).cross(DVec::from(c) - a.into());
    if across == DVec::ZERO {
        return Err(TriangleFlaw::NoArea { corners: corners.map(Into::into) });
    }
    Ok(corners)
}

#[inline(always)]
fn bounds_of([a, b, c]: [Point; 3]) -> Aabb {
    let fold = |pick: fn(f32, f32) -> f32| {
        Point::new(pick(pick(a.x, b.x), c.x), pick(pick(a.y, b.y), c.y), pick(pick(a.z, b.z), c.z))
    };
    Aabb::new(fold(smaller), fold(larger))
}
