//! Shapes that are a flat list of convex children.

mod child;
mod dynamic;
mod parts;

use std::fmt;
use std::sync::Arc;

use bolt_bvh::{StaticTree, Tree};
use bolt_core::internal::{check_scale, scale_between, usable_margin};
use bolt_core::{Aabb, Convex, Hull, HullData, MassProperties, Pose, Vector};
pub use child::Child;
pub use dynamic::DynamicComposite;
pub(crate) use parts::Parts;

use super::Revision;
use crate::MeshError;

/// Convex children, each at its own pose, with a tree over them. A mesh is a composite of hulls.
///
/// Clones share everything, and resized clones still share their hulls' geometry.
///
/// ```
/// use bolt::prelude::*;
///
/// let leg = Cuboid::new(Vector::new(1.0, 4.0, 1.0))?;
/// let mut legs = Composite::new([-2.0, 2.0].map(|x| (Pose::translation(x, 0.0, 0.0), leg)))?;
/// assert_eq!(legs.size(), Vector::new(5.0, 4.0, 1.0));
///
/// legs.resize(Vector::new(10.0, 4.0, 1.0))?;
/// assert_eq!(legs.children()[1].pose().translation.x, 4.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Composite {
    /// The children as they were given. Every change starts from them, so errors never add up.
    pub(crate) source: Arc<[Child]>,
    pub(crate) reference_size: Vector,
    scale: Vector,
    margin: f32,
    current: Arc<Current>,
}

#[derive(Debug)]
struct Current {
    children: Vec<Child>,
    tree: StaticTree,
    revision: Revision,
}

impl Current {
    fn new(source: &[Child], scale: Vector, margin: f32) -> Result<Arc<Self>, MeshError> {
        let adjusted =
            source.iter().enumerate().map(|(index, child)| child.adjusted(index, scale, margin));
        let children = adjusted.collect::<Result<Vec<_>, _>>()?;
        let tree = StaticTree::new((0..).zip(children.iter().map(Child::bounds)))?;
        Ok(Arc::new(Self { children, tree, revision: Revision::new() }))
    }
}

impl Composite {
    /// A composite of these children, which may be none. Its size is that of their bounds.
    ///
    /// # Errors
    /// If a pose is not finite.
    pub fn new(
        children: impl IntoIterator<Item = (Pose, impl Into<Convex>)>,
    ) -> Result<Self, MeshError> {
        let children = children.into_iter().enumerate();
        let source: Arc<[Child]> = children
            .map(|(index, (pose, shape))| Child::new(index, pose, shape.into()))
            .collect::<Result<_, _>>()?;
        let bounds = source.iter().map(Child::bare_bounds).reduce(|all, one| all.union(&one));
        Self::build(
            source,
            bounds.map_or(Vector::zeros(), |bounds| bounds.size()),
            Vector::repeat(1.0),
        )
    }

    /// The mesh of these hulls at a part's `size`. Child `i` is hull `i`.
    ///
    /// # Errors
    /// As for [`Composite::resize`].
    pub fn from_hulls(data: &HullData, size: Vector) -> Result<Self, MeshError> {
        let scale = check_scale(scale_between(data.size(), size)?, &data.bounds())?;
        let children = data.hulls().iter().enumerate().map(|(index, piece)| {
            Child::new(index, piece.offset().into(), Hull::new(piece.vertices())?.into())
        });
        Self::build(children.collect::<Result<_, _>>()?, data.size(), scale)
    }

    pub(crate) fn build(
        source: Arc<[Child]>,
        reference_size: Vector,
        scale: Vector,
    ) -> Result<Self, MeshError> {
        let current = Current::new(&source, scale, 0.0)?;
        Ok(Self { source, reference_size, scale, margin: 0.0, current })
    }

    /// Scales every child and its offset from the original size to `size`.
    ///
    /// # Errors
    /// If a component is negative or not finite, or as for [`Composite::set_scale`].
    pub fn resize(&mut self, size: Vector) -> Result<(), MeshError> {
        self.set_scale(scale_between(self.reference_size, size)?)
    }

    /// Scales the original children about the composite's origin. Margins do not scale.
    ///
    /// # Errors
    /// If the scale is not finite, would shear a child, or is one that a child cannot express.
    pub fn set_scale(&mut self, scale: Vector) -> Result<(), MeshError> {
        if scale == self.scale {
            return Ok(());
        }
        self.current = Current::new(&self.source, check_scale(scale, &Aabb::EMPTY)?, self.margin)?;
        self.scale = scale;
        Ok(())
    }

    /// The factors on the original children.
    pub fn scale(&self) -> Vector {
        self.scale
    }

    /// The present size, without margins.
    pub fn size(&self) -> Vector {
        self.reference_size.component_mul(&self.scale.abs())
    }

    /// What is added to every child's own margin.
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// Replaces the margin, in the children and the tree at once. A negative or NaN one is none.
    pub fn set_margin(&mut self, margin: f32) {
        let margin = usable_margin(margin);
        if margin == self.margin {
            return;
        }
        // The scale has been accepted, and a usable margin cannot take finite bounds out of range.
        if let Ok(current) = Current::new(&self.source, self.scale, margin) {
            (self.current, self.margin) = (current, margin);
        }
    }

    /// The composite with this margin. A negative or NaN one counts as none.
    #[must_use]
    #[doc(alias = "convex radius")]
    pub fn with_margin(mut self, margin: f32) -> Self {
        self.set_margin(margin);
        self
    }

    /// The children, in the order they were given.
    #[inline]
    pub fn children(&self) -> &[Child] {
        &self.current.children
    }

    /// The tree over the children's bounds, in the composite's frame. Its ids are their indices.
    #[inline]
    pub fn tree(&self) -> &Tree {
        &self.current.tree
    }

    /// Bounds of the composite when it stands at `pose`: those of its own bounds, turned.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        self.parts().bounds(pose)
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<'_> {
        Parts {
            children: self.children(),
            tree: self.tree(),
            is_padded: false,
            revision: self.current.revision,
        }
    }

    /// The distance from the origin to the furthest point. For a child that is an ellipsoid,
    /// cylinder, cone or custom shape, it takes an upper bound.
    pub fn circumradius(&self) -> f32 {
        circumradius(self.children())
    }

    /// The sum of the children's, at unit density. Where children overlap, that volume counts twice.
    pub fn mass_properties(&self) -> MassProperties {
        mass_properties(self.children())
    }
}

fn circumradius(children: &[Child]) -> f32 {
    children.iter().map(Child::circumradius).fold(0.0, f32::max)
}

fn mass_properties(children: &[Child]) -> MassProperties {
    children.iter().map(|child| child.shape().mass_properties().transformed(child.pose())).sum()
}

impl PartialEq for Composite {
    fn eq(&self, other: &Self) -> bool {
        (self.scale, self.reference_size, self.margin)
            == (other.scale, other.reference_size, other.margin)
            && self.source == other.source
    }
}

impl fmt::Debug for Composite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Composite")
            .field("children", &self.children().len())
            .field("size", &self.size())
            .field("margin", &self.margin())
            .finish_non_exhaustive()
    }
}
