//! What queries return. Everything is in world space, and normals point from B toward A.

use crate::{Point, Vector};

/// Which child of a composite, or which triangle of a mesh, an answer concerns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ChildId(u32);

impl ChildId {
    /// The id of the child at this place in the list that its shape was built from.
    #[inline]
    pub const fn new(index: u32) -> Self {
        Self(index)
    }

    /// The child's place in the list that the shape was built from, counted from 0.
    #[inline]
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

impl std::fmt::Display for ChildId {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

/// How far apart two shapes are.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Separation {
    /// The width of the gap: 0 for shapes in contact, and infinite if a pose is not finite or a
    /// shape is empty.
    pub distance: f32,
    /// The point of A nearest to B, if there is a gap.
    pub point_a: Option<Point>,
    /// The point of B nearest to A, if there is a gap.
    pub point_b: Option<Point>,
    /// The unit vector from `point_b` toward `point_a`, if there is a gap.
    pub normal: Option<Vector>,
    /// The nearest child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The nearest child of B, if B has children.
    pub child_b: Option<ChildId>,
}

/// One of a triangle's two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// The side that its face normal points to.
    Front,
    /// The other.
    Back,
}

/// Where on a triangle a cast stops.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct TrianglePoint {
    /// The side that was hit.
    pub side: Side,
    /// The weights of the corners, in the order they were given. They sum to 1.
    pub barycentric: [f32; 3],
}

/// The least move that parts two shapes, or the narrow gap between them.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Contact {
    /// The unit vector from B toward A.
    pub normal: Vector,
    /// Moving A this far along the normal leaves the shapes just touching. It is 0 for shapes that
    /// touch, and negative only for a gap that a prediction distance asked for.
    pub depth: f32,
    /// The point of A that lies deepest in B.
    pub point_a: Point,
    /// The point of B at `point_a + normal * depth`.
    pub point_b: Point,
    /// The child of A, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B, if B has children.
    pub child_b: Option<ChildId>,
}

/// Where a ray stops.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RayHit {
    /// How far the ray got, in world units.
    pub distance: f32,
    /// The same as a share of the ray's length, from 0 to 1.
    pub fraction: f32,
    /// Where it stopped: its origin, if it started in contact.
    pub point: Point,
    /// The surface's outward unit normal, unless the ray started in contact.
    pub normal: Option<Vector>,
    /// The child that was hit, if the shape has children.
    pub child: Option<ChildId>,
    /// Where on that child, if it is a triangle of a mesh or a height field.
    pub triangle: Option<TrianglePoint>,
}

/// Where a moving shape A stops against B.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ShapeHit {
    /// How far A got, in world units.
    pub distance: f32,
    /// The same as a share of the motion, from 0 to 1.
    pub fraction: f32,
    /// A point of B that A touches once it has stopped.
    pub point: Point,
    /// The unit normal from B toward A, unless they started in contact.
    pub normal: Option<Vector>,
    /// The child of A that hit, if A has children.
    pub child_a: Option<ChildId>,
    /// The child of B that was hit, if B has children.
    pub child_b: Option<ChildId>,
    /// Where on that child, if it is a triangle of a mesh or a height field.
    pub triangle: Option<TrianglePoint>,
}
