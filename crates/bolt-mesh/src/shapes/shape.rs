//! Any shape, owned or borrowed.

use std::fmt;

use bolt_core::internal::ConvexProxy;
use bolt_core::{Aabb, ChildId, Convex, MassProperties, Pose, Support, Vector};

use super::{
    Composite, DistanceField, DynamicComposite, HalfSpace, HeightField, Parts, Surface, TriMesh,
};
use crate::error::MeshError;

/// A shape of any kind. It is cheap to clone.
///
/// ```
/// use bolt::prelude::*;
///
/// let ball = Sphere::new(1.0)?;
/// let shapes: [Shape; 2] = [ball.into(), Composite::new([(Pose::translation(3.0, 0.0, 0.0), ball)])?.into()];
/// assert_eq!(shapes.map(|shape| shape.circumradius()), [1.0, 4.0]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A convex shape.
    Convex(Convex),
    /// Convex children that stay where they are.
    Composite(Composite),
    /// Convex children that move.
    DynamicComposite(DynamicComposite),
    /// A surface of triangles.
    TriMesh(TriMesh),
    /// A surface over a grid of heights.
    HeightField(HeightField),
    /// The solid behind a plane.
    HalfSpace(HalfSpace),
    /// A solid of any form.
    DistanceField(DistanceField),
}

/// Evaluates the same expression for whichever kind a shape is.
macro_rules! for_any_kind {
    ($shape:expr, $inner:ident => $value:expr) => {
        match $shape {
            Shape::Convex($inner) => $value,
            Shape::Composite($inner) => $value,
            Shape::DynamicComposite($inner) => $value,
            Shape::TriMesh($inner) => $value,
            Shape::HeightField($inner) => $value,
            Shape::HalfSpace($inner) => $value,
            Shape::DistanceField($inner) => $value,
        }
    };
}

impl Shape {
    /// Bounds of the shape when it stands at `pose`.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        for_any_kind!(self, shape => shape.bounds(pose))
    }

    /// The distance from the shape's origin to its furthest point.
    pub fn circumradius(&self) -> f32 {
        for_any_kind!(self, shape => shape.circumradius())
    }

    /// The radius of the sphere that sweeps the shape, in every query and bound.
    pub fn margin(&self) -> f32 {
        for_any_kind!(self, shape => shape.margin())
    }

    /// Replaces the margin. A negative or NaN one counts as none.
    pub fn set_margin(&mut self, margin: f32) {
        for_any_kind!(self, shape => shape.set_margin(margin));
    }

    /// The shape with this margin. A negative or NaN one counts as none.
    #[must_use]
    #[doc(alias = "convex radius")]
    pub fn with_margin(mut self, margin: f32) -> Self {
        self.set_margin(margin);
        self
    }

    /// The attribute of the triangle that an answer names as its child, if the shape is a mesh that
    /// has attributes.
    pub fn attribute(&self, child: ChildId) -> Option<u32> {
        match self {
            Self::TriMesh(shape) => shape.attribute(child.index()),
            _ => None,
        }
    }

    /// The mass properties at unit density. Triangle meshes, height fields and half-spaces have none.
    pub fn mass_properties(&self) -> Option<MassProperties> {
        match self {
            Self::Convex(shape) => Some(shape.mass_properties()),
            Self::Composite(shape) => Some(shape.mass_properties()),
            Self::DynamicComposite(shape) => Some(shape.mass_properties()),
            Self::DistanceField(shape) => Some(shape.mass_properties()),
            Self::TriMesh(_) | Self::HeightField(_) | Self::HalfSpace(_) => None,
        }
    }

    /// The shape scaled about its origin, with its margin unchanged.
    ///
    /// # Errors
    /// If the scale is not finite, or the shape cannot express it.
    pub fn scaled(&self, scale: Vector) -> Result<Self, MeshError> {
        let mut scaled = self.clone();
        match &mut scaled {
            Self::Convex(shape) => *shape = shape.scaled(scale)?,
            Self::Composite(shape) => shape.set_scale(shape.scale().component_mul(&scale))?,
            Self::DynamicComposite(shape) => *shape = shape.scaled(scale)?,
            Self::TriMesh(shape) => shape.set_scale(shape.scale().component_mul(&scale))?,
            Self::HeightField(shape) => shape.set_scale(shape.scale().component_mul(&scale))?,
            Self::HalfSpace(shape) => *shape = shape.scaled(scale)?,
            Self::DistanceField(shape) => shape.set_scale(shape.scale().component_mul(&scale))?,
        }
        Ok(scaled)
    }
}

impl<T: Into<Convex>> From<T> for Shape {
    fn from(shape: T) -> Self {
        Self::Convex(shape.into())
    }
}

/// A borrowed shape of any kind: what queries take.
///
/// A reference to any shape converts into it, so callers rarely name it.
#[derive(Clone, Copy)]
pub struct ShapeRef<'a>(pub(crate) Kind<'a>);

impl ShapeRef<'_> {
    /// Bounds of the shape when it stands at `pose`, as [`Shape::bounds`] gives them.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        match self.0 {
            Kind::Convex(proxy) => proxy.at(pose).bounds(),
            Kind::Parts(parts) => parts.bounds(pose),
            Kind::Surface(surface) => surface.bounds(pose),
            Kind::HalfSpace(solid) => solid.bounds(pose),
        }
    }
}

impl fmt::Debug for ShapeRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ShapeRef")
            .field("bounds", &self.bounds(&Pose::identity()))
            .finish_non_exhaustive()
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Kind<'a> {
    Convex(ConvexProxy<'a>),
    Parts(Parts<'a>),
    Surface(Surface<'a>),
    HalfSpace(&'a HalfSpace),
}

impl Kind<'_> {
    /// Whether answers name a child or a triangle of it.
    #[inline(always)]
    pub fn has_children(&self) -> bool {
        matches!(self, Self::Parts(_) | Self::Surface(_))
    }

    /// Whether it is a distance field.
    #[inline(always)]
    pub fn is_field(&self) -> bool {
        matches!(self, Self::Surface(Surface { interior: Some(_), .. }))
    }
}

impl<'a, T: Support> From<&'a T> for ShapeRef<'a> {
    #[inline(always)]
    fn from(shape: &'a T) -> Self {
        Self(Kind::Convex(shape.convex_proxy(shape)))
    }
}

/// Marker traits make a trait object another type, so each needs its own conversion.
macro_rules! from_trait_object {
    ($($marker:ident)*) => {
        impl<'a> From<&'a (dyn Support $(+ $marker)* + '_)> for ShapeRef<'a> {
            #[inline(always)]
            fn from(shape: &'a (dyn Support $(+ $marker)* + '_)) -> Self {
                Self(Kind::Convex(ConvexProxy::of(shape)))
            }
        }
    };
}

from_trait_object!();
from_trait_object!(Send);
from_trait_object!(Sync);
from_trait_object!(Send Sync);

/// Lets a kind of shape become a [`Shape`], and a reference to it a [`ShapeRef`].
macro_rules! conversions {
    ($kind:ident, $shape:ident => $borrowed:expr) => {
        impl From<$kind> for Shape {
            fn from(shape: $kind) -> Self {
                Self::$kind(shape)
            }
        }

        impl<'a> From<&'a $kind> for ShapeRef<'a> {
            #[inline(always)]
            fn from($shape: &'a $kind) -> Self {
                Self($borrowed)
            }
        }
    };
}

conversions!(Composite, shape => Kind::Parts(shape.parts()));
conversions!(DynamicComposite, shape => Kind::Parts(shape.parts()));
conversions!(TriMesh, shape => Kind::Surface(shape.surface()));
conversions!(HeightField, shape => Kind::Surface(shape.surface()));
conversions!(HalfSpace, shape => Kind::HalfSpace(shape));
conversions!(DistanceField, shape => Kind::Surface(shape.borrowed()));

impl<'a> From<&'a Shape> for ShapeRef<'a> {
    #[inline(always)]
    fn from(shape: &'a Shape) -> Self {
        #[inline(never)]
        fn of_any(shape: &Shape) -> ShapeRef<'_> {
            match shape {
                Shape::Convex(shape) => ShapeRef(Kind::Convex(shape.inflated_proxy())),
                _ => for_any_kind!(shape, shape => shape.into()),
            }
        }
        // `Into::into` is only inlined while it is short, so only the commonest shapes are done here.
        match shape {
            Shape::Convex(Convex::Sphere(shape)) => shape.into(),
            Shape::Convex(Convex::Cuboid(shape)) => shape.into(),
            Shape::Convex(Convex::Capsule(shape)) => shape.into(),
            Shape::Convex(Convex::Hull(shape)) => shape.into(),
            _ => of_any(shape),
        }
    }
}
