//! What a shape is made of, for drawing it.

use bolt_bvh::Tree;
use bolt_core::internal::{ConvexProxy, Core, DVec, Frame, Posed};
use bolt_core::{Pose, Vector};

use crate::shapes::{Kind, Parts, ShapeRef};

/// One piece of a shape, in the world and with its margin.
#[derive(Clone, Copy, Debug)]
pub enum Piece<'a> {
    /// A whole convex shape, a child or a triangle.
    Convex(Posed<'a>),
    /// The boundary of a half-space.
    Plane {
        /// The point of it that is nearest to the shape's origin.
        origin: DVec,
        /// The outward unit normal.
        normal: DVec,
    },
}

/// Offers every piece of a shape with its child's index, which is 0 if the shape has no children.
pub fn each_piece(pose: &Pose, shape: ShapeRef, visit: &mut dyn FnMut(usize, Piece)) {
    let frame = Frame::new(pose);
    match shape.0 {
        Kind::Convex(proxy) => visit(0, Piece::Convex(Posed { proxy, frame })),
        Kind::Parts(Parts { children, .. }) => {
            for (index, child) in children.iter().enumerate() {
                visit(index, Piece::Convex(child.posed(&frame)));
            }
        }
        Kind::Surface(surface) => {
            for index in 0..surface.store.triangle_count() {
                let Some(corners) = surface.store.triangle(index) else { continue };
                let corners =
                    corners.map(|it| it.coords.component_mul(&surface.mesh_scale.scale).into());
                let proxy = ConvexProxy::new(
                    Core::Triangle(&corners),
                    surface.mesh_scale.bounding_radius as f32,
                );
                visit(
                    index,
                    Piece::Convex(Posed {
                        proxy: proxy.inflated(surface.mesh_scale.margin),
                        frame,
                    }),
                );
            }
        }
        Kind::HalfSpace(solid) => {
            let plane = solid.plane(&frame);
            visit(0, Piece::Plane { origin: plane.origin, normal: plane.normal });
        }
    }
}

/// The tree over a shape's children, and the scale that takes its boxes to the shape's frame.
pub fn tree_of<'a>(shape: ShapeRef<'a>) -> Option<(&'a Tree, Vector)> {
    match shape.0 {
        Kind::Parts(parts) => Some((parts.tree, Vector::repeat(1.0))),
        Kind::Surface(surface) => Some((surface.store.tree(), surface.mesh_scale.scale)),
        Kind::Convex(_) | Kind::HalfSpace(_) => None,
    }
}
