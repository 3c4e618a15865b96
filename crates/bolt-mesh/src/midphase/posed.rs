//! A shape of any kind, and the frame in which it stands.

use bolt_core::internal::{ConvexProxy, DVec, Frame, Posed, SLOP, usable_tolerance};
use bolt_core::{Aabb, ChildId, Pose};

use crate::bounds::{bounding_radius_of, posed_bounds, posed_box};
use crate::shapes::{Kind, Parts, ShapeRef, Surface};

/// A shape and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct PosedShape<'a> {
    pub kind: Kind<'a>,
    pub frame: Frame,
}

impl<'a> PosedShape<'a> {
    #[inline(always)]
    pub fn new(pose: &Pose, shape: ShapeRef<'a>) -> Self {
        Self { kind: shape.0, frame: Frame::new(pose) }
    }

    #[inline(always)]
    pub fn is_bounded(&self) -> bool {
        !matches!(self.kind, Kind::HalfSpace(_))
    }

    #[inline(always)]
    pub fn convex(posed: Posed<'a>) -> Self {
        Self { kind: Kind::Convex(posed.proxy), frame: posed.frame }
    }

    #[inline(always)]
    pub fn surface(&self) -> Option<&Surface<'a>> {
        if let Kind::Surface(surface) = &self.kind { Some(surface) } else { None }
    }

    /// At least the circumradius. A half-space, which is only ever met in part, adds nothing.
    #[inline(always)]
    pub fn bounding_radius(&self) -> f64 {
        match self.kind {
            Kind::Convex(proxy) => proxy.bounding_radius() as f64,
            Kind::Parts(parts) => parts.bounding_radius(),
            Kind::Surface(surface) => {
                surface.mesh_scale.bounding_radius + surface.mesh_scale.margin as f64
            }
            Kind::HalfSpace(_) => 0.0,
        }
    }

    /// As [`PosedShape::bounding_radius`], from the children themselves and not from their padded tree.
    pub fn tight_bounding_radius(&self) -> f64 {
        let Kind::Parts(Parts { children, .. }) = self.kind else {
            return self.bounding_radius();
        };
        children.iter().map(|child| bounding_radius_of(&child.bounds())).fold(0.0, f64::max)
    }

    /// About how far a contact rolls over one of its parts as that turns by one radian.
    pub fn rolling_radius(&self, child: Option<ChildId>) -> f32 {
        let of = |proxy: &ConvexProxy| proxy.core_rolling_radius() + proxy.radius;
        match self.kind {
            Kind::Convex(proxy) => of(&proxy),
            Kind::Parts(Parts { children, .. }) => {
                child.map_or(0.0, |child| of(&children[child.index()].shape().inflated_proxy()))
            }
            Kind::Surface(surface) => surface.mesh_scale.margin,
            Kind::HalfSpace(_) => 0.0,
        }
    }

    /// The diagonal of its own bounds, or for a convex shape about that. A half-space's is infinite.
    pub fn diameter(&self) -> f64 {
        let bounds = match self.kind {
            Kind::Convex(proxy) => return 2.0 * proxy.bounding_radius() as f64,
            Kind::Parts(parts) => parts.bounds(&Pose::identity()),
            Kind::Surface(surface) => surface.bounds(&Pose::identity()),
            Kind::HalfSpace(_) => return f64::INFINITY,
        };
        DVec::from(bounds.size()).length()
    }

    /// Whether its parts are the outer loop of a nested search. Children are fewer than triangles.
    pub(super) fn goes_outside(&self, other: &Self) -> bool {
        let rank = |body: &Self| (!body.is_bounded(), body.surface().is_some());
        rank(self) < rank(other)
    }

    /// A box that holds all of this body that `other` can meet, unless that is nothing.
    pub(super) fn cover(&self, other: &Self) -> Option<Posed<'a>> {
        let frame = &self.frame;
        match (self.kind, other.kind) {
            (Kind::Convex(proxy), _) => Some(Posed { proxy, frame: *frame }),
            (Kind::Parts(parts), _) => posed_box(&parts.tree.bounds(), frame),
            (Kind::Surface(surface), _) => {
                posed_box(&surface.mesh_scale.bounds.expanded(surface.mesh_scale.margin), frame)
            }
            (Kind::HalfSpace(solid), Kind::HalfSpace(facing)) => {
                let plane = solid.plane(frame);
                Some(plane.box_under(plane.nearest_to(&facing.plane(&other.frame)), 0.0))
            }
            (Kind::HalfSpace(_), _) => {
                unreachable!("a bounded shape descends toward the plane instead")
            }
        }
    }
}

/// Bounds that meet those of every shape that counts as touching this one at `tolerance`.
#[inline]
pub fn contact_bounds(pose: &Pose, shape: ShapeRef, tolerance: f32) -> Aabb {
    let body = PosedShape::new(pose, shape);
    let bounds = match body.kind {
        _ if !body.frame.is_finite() => Aabb::EMPTY,
        Kind::Convex(proxy) => Posed { proxy, frame: body.frame }.bounds(),
        Kind::Parts(parts) => posed_bounds(&parts.tree.bounds(), pose),
        Kind::Surface(surface) => surface.bounds(pose),
        Kind::HalfSpace(solid) => solid.bounds(pose),
    };
    // The distance from the origin pays for the rounding of the sum.
    let slop = 2.0 * SLOP * (body.bounding_radius() + pose.translation.vector.amax() as f64);
    bounds.expanded(usable_tolerance(tolerance) + slop as f32)
}
