//! The pairs of convex parts that a query between any two shapes has to test.
//!
//! This is the one place that knows every pair of kinds, so that each query is written once.

use bolt_bvh::Probe;
use bolt_core::Vector;
use bolt_core::internal::{Core, Posed, PosedRef, SLOP, larger, smaller, usable_tolerance};

use super::buried::any_buried;
use super::descent::{Descent, Leaves, Order};
use super::part::Part;
use super::posed::PosedShape;
use crate::shapes::Kind;

/// Gets a part of A, a part of B and the limit, which it may lower. Returns true to stop.
pub(crate) type Visitor<'v> = dyn FnMut(&Part, &Part, &mut f64) -> bool + 'v;

/// One search through the parts of two bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traversal {
    pub order: Order,
    /// Parts this far apart still count as touching.
    pub tolerance: f32,
    pub limit: f64,
}

impl Traversal {
    #[inline(always)]
    pub fn touching(tolerance: f32) -> Self {
        Self { order: Order::Touching, tolerance, limit: f64::INFINITY }
    }

    /// Offers pairs of parts, and says whether `visit` stopped it.
    #[inline(always)]
    pub fn run(&self, a: &PosedShape, b: &PosedShape, visit: &mut Visitor) -> bool {
        self.run_hollow(a, b, visit)
            || (a.kind.is_field() || b.kind.is_field())
                && any_buried([a, b], &mut |it| {
                    visit(&it.parts[0], &it.parts[1], &mut { self.limit })
                })
    }

    /// As [`Traversal::run`], where a distance field has no parts but its triangles.
    pub(super) fn run_hollow(&self, a: &PosedShape, b: &PosedShape, visit: &mut Visitor) -> bool {
        if !(a.frame.is_finite() & b.frame.is_finite()) {
            return false;
        }
        // No pair of parts has a wider contact threshold than this.
        let tolerance = usable_tolerance(self.tolerance);
        let query_margin =
            tolerance + (2.0 * SLOP * (a.bounding_radius() + b.bounding_radius())) as f32;
        let (descent, limit) =
            (Descent { order: self.order, query_margin, tolerance }, &mut { self.limit });
        match (&a.kind, &b.kind) {
            (Kind::Convex(proxy_a), Kind::Convex(proxy_b)) => visit(
                &Part::whole(proxy_a.in_frame(&a.frame)),
                &Part::whole(proxy_b.in_frame(&b.frame)),
                limit,
            ),
            (Kind::Convex(proxy), _) => {
                let one = Part::whole(proxy.in_frame(&a.frame));
                descent.around(one.posed, b, limit, |part, limit| visit(&one, part, limit))
            }
            (_, Kind::Convex(proxy)) => {
                let one = Part::whole(proxy.in_frame(&b.frame));
                descent
                    .reversed()
                    .around(one.posed, a, limit, |part, limit| visit(part, &one, limit))
            }
            (Kind::Parts(parts_a), Kind::Parts(parts_b)) => {
                let pose = a.frame.inverse_transform_frame(&b.frame).to_pose();
                let pair = parts_a.tree.against(parts_b.tree, &pose).with_reach(query_margin);
                let leaves = Leaves::Two(pair, descent.motion_in(&a.frame));
                descent.walk(leaves, descent.unit(), limit, |leaf_a, leaf_b, limit| {
                    parts_a.with_part(leaf_a, &a.frame, |part_a| {
                        parts_b.with_part(leaf_b, &b.frame, |part_b| visit(part_a, part_b, limit))
                    })
                })
            }
            (Kind::Surface(surface_a), Kind::Surface(surface_b)) => {
                descent.between([surface_a, surface_b], [&a.frame, &b.frame], limit, visit)
            }
            _ if b.goes_outside(a) => {
                descent.reversed().nested(b, a, limit, &mut |b, a, limit| visit(a, b, limit))
            }
            _ => descent.nested(a, b, limit, visit),
        }
    }
}

impl Descent {
    /// Offers the parts of `body` that a convex shape may find, until `visit` returns true.
    #[inline(always)]
    fn around(
        self,
        shape: PosedRef,
        body: &PosedShape,
        limit: &mut f64,
        mut visit: impl FnMut(&Part, &mut f64) -> bool,
    ) -> bool {
        let frame = &body.frame;
        let posed = match body.kind {
            Kind::Parts(parts) => {
                let bounds = shape.bounds_in(frame, self.query_margin);
                let probe = Probe::from(&bounds).swept(self.motion_in(frame));
                let leaves = Leaves::One(parts.tree, probe, Vector::repeat(1.0), &[]);
                return self.walk(leaves, self.unit(), limit, |leaf, _, limit| {
                    parts.with_part(leaf, frame, |part| visit(part, limit))
                });
            }
            Kind::Surface(surface) => return surface.any_around(frame, shape, self, limit, visit),
            Kind::HalfSpace(solid) => {
                // The box sways the answer's bits, and a moving tree's bounds depend on its past.
                solid.plane(frame).box_for(shape, self.query_margin_of(shape), self.motion())
            }
            Kind::Convex(proxy) => Posed { proxy, frame: *frame },
        };
        visit(&Part::whole(&posed), limit)
    }

    /// Searches `inner` from each part of `outer` that comes near its bounds.
    #[inline(never)]
    fn nested(
        self,
        outer: &PosedShape,
        inner: &PosedShape,
        limit: &mut f64,
        visit: &mut Visitor,
    ) -> bool {
        let mut search = |one: &Part, limit: &mut f64| {
            self.around(one.posed, inner, limit, |part, limit| visit(one, part, limit))
        };
        if let Kind::HalfSpace(solid) = inner.kind
            && outer.is_bounded()
        {
            let plane = solid.plane(&inner.frame);
            let height = |limit: f64| match self.order {
                Order::Touching => 0.0,
                Order::Along(motion) => {
                    larger(-plane.normal.dot(motion.heading), 0.0) * smaller(limit, motion.length)
                }
                Order::Outward => larger(limit, 0.0),
            };
            return outer.any_below(
                &plane,
                self.query_margin,
                height(*limit),
                &mut |one, highest| {
                    let is_stopped = search(one, limit);
                    *highest = height(*limit);
                    is_stopped
                },
            );
        }
        inner.cover(outer).is_some_and(|cover| {
            // Seen from the outer shape, a turned box has loose bounds.
            let is_far = |one: &Part| {
                let Core::Cuboid { half_size } = cover.proxy.core else { return false };
                let center = cover.frame.inverse_transform_point(one.posed.frame.origin);
                let reach = (one.posed.proxy.bounding_radius() + 2.0 * self.query_margin) as f64;
                (center - center.clamped(half_size.into())).length_squared() > reach * reach
            };
            let is_touching = matches!(self.order, Order::Touching) && inner.is_bounded();
            let from_each: &mut dyn FnMut(&Part, &mut f64) -> bool =
                &mut |one, limit| !(is_touching && is_far(one)) && search(one, limit);
            let cover = Posed { proxy: cover.proxy.inflated(self.query_margin), ..cover };
            self.reversed().around((&cover).into(), outer, limit, from_each)
        })
    }
}
