//! One way to read the triangles of a mesh and of a height field.

use std::sync::Arc;

use bolt_bvh::Tree;
use bolt_core::{Aabb, Point, Pose};

use super::{Geometry, Grid};
use crate::bounds::posed_bounds;
use crate::shapes::Revision;
use crate::triangles::{Leaf, LocalTriangle, MeshScale};

/// A borrowed mesh or height field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface<'a> {
    pub store: Store<'a>,
    pub mesh_scale: &'a MeshScale,
    pub attributes: Option<&'a Arc<[u32]>>,
    pub revision: Revision,
}

/// Where the triangles come from.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Store<'a> {
    Mesh(&'a Geometry),
    Field(&'a Grid),
}

impl<'a> Store<'a> {
    #[inline(always)]
    pub fn tree(self) -> &'a Tree {
        match self {
            Self::Mesh(geometry) => &geometry.tree,
            Self::Field(grid) => &grid.tree,
        }
    }

    /// Those that are kept, and not made when they are needed.
    #[inline(always)]
    pub fn leaves(self) -> &'a [Leaf] {
        if let Self::Mesh(geometry) = self { &geometry.leaves } else { &[] }
    }

    /// A leaf that is not kept is made in `storage`.
    #[inline(always)]
    pub fn leaf(self, index: u32, storage: &'a mut Option<Leaf>) -> &'a Leaf {
        match self {
            Self::Mesh(geometry) => match geometry.leaves.get(index as usize) {
                Some(leaf) => leaf,
                None => storage.insert(geometry.gather(index)),
            },
            Self::Field(grid) => storage.insert(grid.leaf(index)),
        }
    }

    /// The unscaled triangles' bounds. Those of the tree are padded.
    pub fn bounds(self) -> Aabb {
        match self {
            Self::Mesh(geometry) => geometry.bounds,
            Self::Field(grid) => grid.bounds,
        }
    }

    pub fn triangle_count(self) -> usize {
        match self {
            Self::Mesh(geometry) => geometry.indices.len(),
            Self::Field(grid) => 2 * grid.holes.len(),
        }
    }

    /// The unscaled corners, unless there is no such triangle.
    #[inline(always)]
    pub fn triangle(self, index: usize) -> Option<[Point; 3]> {
        match self {
            Self::Mesh(geometry) => geometry.triangle(index),
            Self::Field(grid) => grid.triangle(index),
        }
    }
}

impl Surface<'_> {
    /// The bounds of its own bounds, when it stands at `pose`.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        posed_bounds(&self.mesh_scale.bounds.expanded(self.mesh_scale.margin), pose)
    }

    #[inline(always)]
    pub fn local_triangle(&self, index: usize) -> Option<LocalTriangle> {
        Some(LocalTriangle::new(self.store.triangle(index)?, self.mesh_scale.scale))
    }
}
