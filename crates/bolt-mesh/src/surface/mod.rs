//! What triangle meshes and height fields are to queries: a tree over leaves of eight triangles.

mod axes;
mod edges;
mod facet;
mod fit;
mod hit;
mod inside;
mod lanes;
mod leaf;
mod ray;
mod seam;
mod sieve;

use bolt_bvh::Tree;
use bolt_core::internal::results::child_id;
use bolt_core::internal::{DVec, Frame, PlacedRef, larger, smaller};
use bolt_core::{Aabb, Point};
pub(crate) use facet::Facet;
pub(crate) use fit::{Fit, LEAST_SCALE};
pub(crate) use hit::{cast_at_seams, locate};
pub(crate) use leaf::{Leaf, VACANT, WIDTH, padded};
pub(crate) use ray::RayAtSurface;
pub(crate) use seam::{NEARLY_SAME, StandIn, gap_on_line};
use sieve::Sieve;

use crate::heightfield::Grid;
use crate::parts::Part;
use crate::traverse::{Leaves, Order, Search};
use crate::trimesh::Geometry;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Surface<'a> {
    pub store: Store<'a>,
    pub fit: &'a Fit,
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
    fn leaves(self) -> &'a [Leaf] {
        if let Self::Mesh(geometry) = self { &geometry.leaves } else { &[] }
    }

    /// A leaf that is not kept is made in `room`.
    #[inline(always)]
    pub fn leaf(self, index: u32, room: &'a mut Option<Leaf>) -> &'a Leaf {
        match self {
            Self::Mesh(geometry) => &geometry.leaves[index as usize],
            Self::Field(grid) => room.insert(grid.leaf(index)),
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
    #[inline(always)]
    pub fn facet(&self, index: usize) -> Option<Facet> {
        Some(Facet::new(self.store.triangle(index)?, self.fit.scale))
    }

    /// Offers the triangles that `search` may find from `shape`, until `visit` returns true.
    #[inline(always)]
    pub fn any_around(
        &self,
        frame: &Frame,
        shape: PlacedRef,
        search: Search,
        limit: &mut f64,
        mut visit: impl FnMut(&Part, &mut f64) -> bool,
    ) -> bool {
        let fit = self.fit;
        // The triangles bring their own rounding, so that one huge one slows no other.
        let reach = search.reach_of(shape) + fit.margin + fit.slack;
        let (heading, unit) = match search.order {
            Order::Along(motion) if motion.length > 0.0 => {
                // Beyond this the shape has gone by, and a longer motion might not survive scaling.
                let span = fit.reach + (shape.frame.origin - frame.origin).abs().sum();
                let span = 2.0 * (span + (shape.view.reach() + reach) as f64);
                (frame.unrotate(motion.heading), smaller(motion.length, span))
            }
            _ => (DVec::ZERO, fit.least_factor()),
        };
        let most = match search.order {
            Order::Outward => f64::INFINITY,
            _ if heading == DVec::ZERO => 0.0,
            _ => unit,
        };
        let cap = |limit: f64| larger(smaller(limit, most), 0.0) as f32;
        let sieve = Sieve::new(shape, frame, reach, heading, fit);
        let probe = fit.probe(&sieve.bounds(), (heading * unit).to_vector());
        search.walk(
            Leaves::One(self.store.tree(), probe, self.store.leaves()),
            unit,
            limit,
            |leaf, _, limit| {
                let room = &mut None;
                let leaf = self.store.leaf(leaf, room);
                let mut candidates = sieve.sift(leaf, cap(*limit));
                while let Some((lane, clear)) = candidates.next_within(cap(*limit)) {
                    let facet = Facet::new(leaf.triangle(lane), fit.scale);
                    let placed = facet.placed(frame, fit.margin);
                    let id = Some(child_id(leaf.ids[lane]));
                    if visit(&Part { placed: (&placed).into(), id, clear: clear as f64 }, limit) {
                        return true;
                    }
                }
                false
            },
        )
    }
}

/// Gives a shape that has a `fit`, a `surface` and a `triangle_count` the methods they imply.
macro_rules! surface_methods {
    ($shape:ident) => {
        impl $shape {
            /// A triangle's corners at the present scale, unless it is skipped, a hole or out of range.
            pub fn triangle(&self, triangle: usize) -> Option<[Point; 3]> {
                let corners = self.surface().store.triangle(triangle)?;
                Some(corners.map(|corner| corner.coords.component_mul(&self.fit.scale).into()))
            }

            /// The number and the corners of each triangle that there is.
            pub fn triangles(&self) -> impl Iterator<Item = (usize, [Point; 3])> {
                (0..self.triangle_count()).filter_map(|index| Some((index, self.triangle(index)?)))
            }

            /// The unit normal of a triangle's front, in the shape's frame. The front is the side
            /// from which its unscaled corners run counterclockwise, and a mirror keeps it outside.
            pub fn face_normal(&self, triangle: usize) -> Option<Vector> {
                Some(self.surface().facet(triangle)?.normal(&self.fit)?.to_vector())
            }

            /// The factors on the original coordinates.
            pub fn scale(&self) -> Vector {
                self.fit.scale
            }

            /// Scales the original triangles about the origin, without copying them. Factors may
            /// differ and be negative. The margin does not scale.
            ///
            /// # Errors
            /// If a factor is zero or not finite, or takes a corner out of range.
            pub fn set_scale(&mut self, scale: Vector) -> Result<(), MeshError> {
                self.fit = Fit::new(&self.surface().store.bounds(), scale, self.fit.margin)?;
                Ok(())
            }

            /// The radius of the sphere that sweeps every triangle.
            pub fn margin(&self) -> f32 {
                self.fit.margin
            }

            /// Replaces the margin. A negative or NaN one counts as none.
            pub fn set_margin(&mut self, margin: f32) {
                self.fit.margin = bolt_core::internal::usable_margin(margin);
            }

            /// The shape with this margin. A negative or NaN one counts as none.
            #[must_use]
            pub fn with_margin(mut self, margin: f32) -> Self {
                self.set_margin(margin);
                self
            }

            /// Bounds of the shape when it stands at `pose`: those of its own bounds, turned.
            pub fn bounds(&self, pose: &bolt_core::Pose) -> bolt_core::Aabb {
                crate::parts::placed_bounds(&self.fit.bounds.expanded(self.fit.margin), pose)
            }

            /// The distance from the origin to the furthest point. It reads every triangle.
            pub fn circumradius(&self) -> f32 {
                let store = self.surface().store;
                let triangles =
                    (0..self.triangle_count()).filter_map(|index| store.triangle(index));
                self.fit.circumradius(triangles.flatten())
            }
        }
    };
}
pub(crate) use surface_methods;
