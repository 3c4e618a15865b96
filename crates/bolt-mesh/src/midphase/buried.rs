//! The parts that lie within a distance field, where they may touch none of its triangles.
//!
//! Each is paired with the largest ball around it that the solid holds. That ball is as true a part of
//! the solid as a triangle is, so every query takes it as it takes any other pair.

use bolt_core::internal::{ConvexProxy, DVec, Frame, Posed, PosedRef};
use bolt_core::{Aabb, ChildId};

use super::part::Part;
use super::posed::PosedShape;
use super::scene::with_part;
use crate::bounds::posed_box;
use crate::shapes::{Kind, Nearest, Solid, Surface};
use crate::triangles::{VACANT, WIDTH};

/// The ball's center is this share of its depth further in, so that its normal is the surface's.
const INSET: f64 = 1.0 / 1024.0;

/// A part of one shape with a point inside the other.
pub(crate) struct Buried<'a> {
    /// A's and B's. The ball has no id.
    pub parts: [Part<'a>; 2],
    /// Whether the solid is A (0) or B (1).
    pub side: usize,
    /// From the solid's surface to that point.
    pub nearest: Nearest,
}

/// Offers a convex shape or each child whose middle is buried, and a surface's deepest triangle,
/// until `visit` returns true.
pub(crate) fn any_buried(shapes: [&PosedShape; 2], visit: &mut dyn FnMut(&Buried) -> bool) -> bool {
    shapes.iter().all(|shape| shape.frame.is_finite())
        && (0..2).any(|side| {
            let Some(solid) = shapes[side].solid() else { return false };
            shapes[1 - side].any_within(&solid, &mut |part, point| {
                let Some((point, nearest)) = solid.deep_point(part.posed, point) else {
                    return false;
                };
                let (depth, margin) = (nearest.distance.abs(), solid.margin());
                let ball = Posed {
                    proxy: ConvexProxy::POINT.inflated((depth * (1.0 - INSET) + margin) as f32),
                    frame: Frame::at(point - nearest.normal * (depth * INSET)),
                };
                let mut parts = [Part::whole(&ball), *part];
                parts.rotate_left(side);
                visit(&Buried { parts, side, nearest })
            })
        })
}

impl PosedShape<'_> {
    /// The solid, if it is a distance field.
    #[inline(always)]
    pub fn solid(&self) -> Option<Solid<'_>> {
        self.surface()?.solid(&self.frame)
    }

    /// The same shape, but a distance field is only its surface.
    pub fn hollow(&self) -> Self {
        let Some(&surface) = self.surface() else { return *self };
        Self { kind: Kind::Surface(Surface { interior: None, ..surface }), ..*self }
    }

    /// Offers the parts that may be within a solid, each with a point of it.
    fn any_within(&self, solid: &Solid, visit: &mut dyn FnMut(&Part, DVec) -> bool) -> bool {
        let middle = |part: PosedRef| part.frame.origin + part.interior_point();
        let frame = &self.frame;
        match &self.kind {
            Kind::Convex(proxy) => {
                visit(&Part::whole(proxy.in_frame(frame)), middle(proxy.in_frame(frame)))
            }
            Kind::Parts(parts) => parts.tree.any(&solid.bounds_in(frame, 0.0), |child| {
                parts.with_part(child, frame, |part| visit(part, middle(part.posed)))
            }),
            Kind::Surface(surface) => {
                deepest_corner(surface, frame, solid).is_some_and(|(triangle, corner)| {
                    let id = Some(ChildId::new(triangle));
                    with_part(
                        self,
                        triangle,
                        || unreachable!("it is a surface"),
                        |posed| visit(&Part { posed, id, clear: 0.0 }, corner),
                    )
                })
            }
            Kind::HalfSpace(_) => false,
        }
    }
}

impl Solid<'_> {
    /// A point of a part that is at least as deep as `start`, unless that is outside.
    fn deep_point(&self, part: PosedRef, start: DVec) -> Option<(DVec, Nearest)> {
        let measure =
            |point| Some((point, self.contains(point).then(|| self.nearest(point, 0.0))??));
        let first = measure(start)?;
        let inward = part.frame.inverse_rotate(-first.1.normal).to_vector();
        let lowest = part.frame.transform_point(part.proxy.support(inward).into());
        measure(lowest).filter(|next| next.1.distance < first.1.distance).or(Some(first))
    }

    /// Bounds in `frame` of all that is within `distance` of the triangles.
    pub fn bounds_in(&self, frame: &Frame, distance: f32) -> Aabb {
        posed_box(&self.surface.mesh_scale.bounds, self.frame)
            .map_or(Aabb::EMPTY, |bounds| PosedRef::from(&bounds).bounds_in(frame, distance))
    }

    /// At most the signed distance, in cells, of anything in an unscaled box of a surface.
    pub fn lower_bound_in(&self, bounds: &Aabb, surface: &Surface, frame: &Frame) -> f64 {
        let scale = DVec::from(surface.mesh_scale.scale);
        let center = frame.transform_point(DVec::from(bounds.center()).scaled(scale));
        let radius = 0.5 * DVec::from(bounds.size()).scaled(scale).length();
        self.lower_bound(self.to_cells(center)) - radius / self.cell()
    }
}

/// The triangle and the corner that the samples put deepest, if that may be inside.
fn deepest_corner(surface: &Surface, frame: &Frame, solid: &Solid) -> Option<(u32, DVec)> {
    let (mut least, mut deepest) = ((f32::INFINITY, VACANT), None);
    let near = surface.mesh_scale.unscaled(&solid.bounds_in(frame, 0.0));
    surface.store.each_leaf_in(&near, |leaf| {
        if solid.lower_bound_in(&leaf.bounds(), surface, frame) > 0.0 {
            return;
        }
        for lane in (0..WIDTH).filter(|&lane| leaf.ids[lane] != VACANT) {
            for corner in leaf.triangle(lane) {
                let point = frame
                    .transform_point(DVec::from(corner).scaled(surface.mesh_scale.scale.into()));
                if let Some(sample) = solid.sample(solid.to_cells(point))
                    && sample.lower_bound() <= 0.0
                    && (sample.distance, leaf.ids[lane]) < least
                {
                    (least, deepest) = ((sample.distance, leaf.ids[lane]), Some(point));
                }
            }
        }
    });
    deepest.map(|point| (least.1, point))
}
