//! One way to read the triangles of a mesh and of a height field.

use std::sync::Arc;

use bolt_bvh::Tree;
use bolt_core::{Aabb, Point, Pose};

use super::{Geometry, Grid};
use crate::bounds::posed_bounds;
use crate::shapes::{Interior, Revision};
use crate::triangles::{Leaf, LocalTriangle, MeshScale, padded};

/// A borrowed mesh, height field or distance field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface<'a> {
    pub store: Store<'a>,
    pub mesh_scale: &'a MeshScale,
    pub attributes: Option<&'a Arc<[u32]>>,
    pub revision: Revision,
    /// What makes it solid, if it is a distance field's.
    pub interior: Option<&'a Interior>,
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

    /// How many leaves an id of the tree stands for.
    #[inline(always)]
    pub fn leaves_per_id(self) -> usize {
        if let Self::Mesh(_) = self { 1 } else { 4 }
    }

    /// One of an id's leaves. One that is not kept is made in `storage`, unless there is no such
    /// leaf or `is_near` refuses its unscaled bounds.
    #[inline(always)]
    pub fn leaf(
        self,
        [id, place]: [usize; 2],
        storage: &'a mut Option<Leaf>,
        is_near: impl Fn(&Aabb) -> bool,
    ) -> Option<&'a Leaf> {
        match self {
            Self::Mesh(geometry) => Some(geometry.leaf(id, storage)),
            Self::Field(grid) => {
                *storage = grid.leaf(id as u32, place, is_near);
                storage.as_ref()
            }
        }
    }

    /// Offers each leaf that may meet unscaled bounds.
    #[inline(always)]
    pub fn each_leaf_in(self, bounds: &Aabb, mut visit: impl FnMut(&Leaf)) {
        self.tree().for_each(bounds, |id| {
            for place in 0..self.leaves_per_id() {
                let is_near = |leaf: &Aabb| padded(leaf).intersects(bounds);
                if let Some(leaf) = self.leaf([id as usize, place], &mut None, is_near) {
                    visit(leaf);
                }
            }
        });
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
