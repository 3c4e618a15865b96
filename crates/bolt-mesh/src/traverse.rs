//! Finds the pairs of convex parts that a query between any two shapes has to test.

use bolt_bvh::internal::closest_among;
use bolt_bvh::{Probe, Tree, TreePair};
use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Frame, Placed, PlacedRef, SLOP, usable_tolerance};
use bolt_core::{Aabb, Pose, Vector};

use crate::ShapeRef;
use crate::parts::{Part, Parts, placed_bounds, placed_box, reach_of};
use crate::shape::Kind;
use crate::surface::{Leaf, Surface};

/// Keeps a limit from shrinking when it becomes an `f32`.
pub(crate) const ROUNDED_UP: f64 = 1.0 + f32::EPSILON as f64;

/// Which pairs are wanted, and which first.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Order {
    /// Those that may touch, in any order.
    Touching,
    /// Those that may touch as A moves, the earliest first. The limit is a distance traveled.
    Along(Motion),
    /// The nearest first. The limit is the width of a gap.
    Outward,
}

/// Gets a part of A, a part of B and the limit, which it may lower. Returns true to stop.
pub(crate) type Visitor<'v> = dyn FnMut(&Part, &Part, &mut f64) -> bool + 'v;

/// A shape and where it stands.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Body<'a> {
    pub kind: Kind<'a>,
    pub frame: Frame,
}

impl<'a> Body<'a> {
    #[inline(always)]
    pub fn new(pose: &Pose, shape: ShapeRef<'a>) -> Self {
        Self { kind: shape.0, frame: Frame::new(pose) }
    }

    #[inline(always)]
    pub fn is_bounded(&self) -> bool {
        !matches!(self.kind, Kind::HalfSpace(_))
    }

    #[inline(always)]
    pub fn convex(placed: Placed<'a>) -> Self {
        Self { kind: Kind::Convex(placed.view), frame: placed.frame }
    }

    #[inline(always)]
    pub fn surface(&self) -> Option<&Surface<'a>> {
        if let Kind::Surface(surface) = &self.kind { Some(surface) } else { None }
    }

    /// At least the circumradius. A half-space, which is only ever met in part, adds nothing.
    #[inline(always)]
    pub fn reach(&self) -> f64 {
        match self.kind {
            Kind::Convex(view) => view.reach() as f64,
            Kind::Parts(parts) => parts.reach(),
            Kind::Surface(surface) => surface.fit.reach + surface.fit.margin as f64,
            Kind::HalfSpace(_) => 0.0,
        }
    }

    /// As [`Body::reach`], from the children themselves and not from their padded tree.
    pub fn tight_reach(&self) -> f64 {
        let Kind::Parts(Parts { children, .. }) = self.kind else {
            return self.reach();
        };
        children.iter().map(|child| reach_of(&child.bounds())).fold(0.0, f64::max)
    }

    fn is_larger_than(&self, other: &Self) -> bool {
        let size = |body: &Self| (matches!(body.kind, Kind::HalfSpace(_)), body.reach());
        size(self) > size(other)
    }

    /// A box that holds all of this body that `other` can meet on its way, unless that is nothing.
    fn cover(&self, other: &Self, motion: Option<Motion>) -> Option<Placed<'a>> {
        let frame = &self.frame;
        match (self.kind, other.kind) {
            (Kind::Convex(view), _) => Some(Placed { view, frame: *frame }),
            (Kind::Parts(parts), _) => placed_box(&parts.tree.bounds(), frame),
            (Kind::Surface(surface), _) => {
                placed_box(&surface.fit.bounds.expanded(surface.fit.margin), frame)
            }
            (Kind::HalfSpace(solid), Kind::HalfSpace(facing)) => {
                let plane = solid.plane(frame);
                Some(plane.box_under(plane.nearest_to(&facing.plane(&other.frame)), 0.0))
            }
            (Kind::HalfSpace(solid), _) => {
                let travel = motion.map_or(0.0, |motion| motion.length);
                Some(solid.plane(frame).box_under(other.frame.origin, other.reach() + travel))
            }
        }
    }
}

/// Bounds that meet those of every shape that counts as touching this one at `tolerance`.
#[inline]
pub fn contact_bounds(pose: &Pose, shape: ShapeRef, tolerance: f32) -> Aabb {
    let body = Body::new(pose, shape);
    let bounds = match body.kind {
        _ if !body.frame.is_finite() => Aabb::EMPTY,
        Kind::Convex(view) => Placed { view, frame: body.frame }.bounds(),
        Kind::Parts(parts) => placed_bounds(&parts.tree.bounds(), pose),
        Kind::Surface(Surface { fit, .. }) => placed_bounds(&fit.bounds.expanded(fit.margin), pose),
        Kind::HalfSpace(solid) => solid.bounds(pose),
    };
    // The distance from the origin pays for the rounding of the sum.
    let slop = 2.0 * SLOP * (body.reach() + pose.translation.vector.amax() as f64);
    bounds.expanded(usable_tolerance(tolerance) + slop as f32)
}

/// One search through the parts of two bodies.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Traversal {
    pub order: Order,
    /// Parts this far apart still count as touching.
    pub tolerance: f32,
    pub limit: f64,
}

/// The leaves that a traversal goes through. One tree gives the same leaf for both sides.
pub(crate) enum Leaves<'t> {
    /// With the leaves themselves, if they are triangles that are kept in memory.
    One(&'t Tree, Probe, &'t [Leaf]),
    Two(TreePair<'t>, Vector),
}

impl Traversal {
    #[inline(always)]
    pub fn touching(tolerance: f32) -> Self {
        Self { order: Order::Touching, tolerance, limit: f64::INFINITY }
    }

    /// Offers pairs of parts, and says whether `visit` stopped it.
    pub fn run(&self, a: &Body, b: &Body, visit: &mut Visitor) -> bool {
        if !(a.frame.is_finite() & b.frame.is_finite()) {
            return false;
        }
        // No pair of parts has a wider contact threshold than this.
        let tolerance = usable_tolerance(self.tolerance);
        let reach = tolerance + (2.0 * SLOP * (a.reach() + b.reach())) as f32;
        let (search, limit) = (Search { order: self.order, reach, tolerance }, &mut { self.limit });
        match (&a.kind, &b.kind) {
            (Kind::Convex(view_a), Kind::Convex(view_b)) => visit(
                &Part::whole(view_a.in_frame(&a.frame)),
                &Part::whole(view_b.in_frame(&b.frame)),
                limit,
            ),
            (Kind::Convex(view), _) => {
                let one = Part::whole(view.in_frame(&a.frame));
                search.around(one.placed, b, limit, |part, limit| visit(&one, part, limit))
            }
            (_, Kind::Convex(view)) => {
                let one = Part::whole(view.in_frame(&b.frame));
                search
                    .reversed()
                    .around(one.placed, a, limit, |part, limit| visit(part, &one, limit))
            }
            (Kind::Parts(parts_a), Kind::Parts(parts_b)) => {
                let pose = a.frame.localize_frame(&b.frame).to_pose();
                let pair = parts_a.tree.against(parts_b.tree, &pose).with_reach(reach);
                let leaves = Leaves::Two(pair, search.motion_in(&a.frame));
                search.walk(leaves, search.unit(), limit, |leaf_a, leaf_b, limit| {
                    parts_a.with_part(leaf_a, &a.frame, |part_a| {
                        parts_b.with_part(leaf_b, &b.frame, |part_b| visit(part_a, part_b, limit))
                    })
                })
            }
            _ if a.is_larger_than(b) => {
                search.reversed().nested(b, a, limit, &mut |b, a, limit| visit(a, b, limit))
            }
            _ => search.nested(a, b, limit, visit),
        }
    }
}

/// A traversal as one of its two bodies sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Search {
    /// A motion is that body's.
    pub order: Order,
    /// Parts further apart than this do not touch.
    pub reach: f32,
    /// The share of `reach` that does not depend on the bodies.
    pub tolerance: f32,
}

impl Search {
    /// As the other body sees it.
    #[inline(always)]
    fn reversed(self) -> Self {
        let Some(motion) = self.motion() else { return self };
        Self { order: Order::Along(Motion { heading: -motion.heading, ..motion }), ..self }
    }

    #[inline(always)]
    fn motion(&self) -> Option<Motion> {
        if let Order::Along(motion) = self.order { Some(motion) } else { None }
    }

    #[inline(always)]
    fn motion_in(&self, frame: &Frame) -> Vector {
        let motion = self.motion().map_or(DVec::ZERO, |motion| motion.heading * motion.length);
        frame.unrotate(motion).to_vector()
    }

    /// The share of `reach` that one convex shape answers for.
    #[inline(always)]
    pub fn reach_of(&self, shape: PlacedRef) -> f32 {
        self.tolerance + (2.0 * SLOP * shape.view.reach() as f64) as f32
    }

    /// The length that an unscaled tree counts as 1.
    #[inline(always)]
    fn unit(&self) -> f64 {
        self.motion().map(|motion| motion.length).filter(|&length| length > 0.0).unwrap_or(1.0)
    }

    /// Offers the parts of `body` that a convex shape may find, until `visit` returns true.
    #[inline(always)]
    fn around(
        self,
        shape: PlacedRef,
        body: &Body,
        limit: &mut f64,
        mut visit: impl FnMut(&Part, &mut f64) -> bool,
    ) -> bool {
        let frame = &body.frame;
        let placed = match body.kind {
            Kind::Parts(parts) => {
                let bounds = shape.bounds_in(frame, self.reach);
                let probe = Probe::from(&bounds).swept(self.motion_in(frame));
                let leaves = Leaves::One(parts.tree, probe, &[]);
                return self.walk(leaves, self.unit(), limit, |leaf, _, limit| {
                    parts.with_part(leaf, frame, |part| visit(part, limit))
                });
            }
            Kind::Surface(surface) => return surface.any_around(frame, shape, self, limit, visit),
            Kind::HalfSpace(solid) => {
                // The box sways the answer's bits, and a moving tree's bounds depend on its past.
                solid.plane(frame).box_for(shape, self.reach_of(shape), self.motion())
            }
            Kind::Convex(view) => Placed { view, frame: *frame },
        };
        visit(&Part::whole(&placed), limit)
    }

    /// Searches `large` from each part of `small` that comes near its bounds.
    #[inline(never)]
    fn nested(self, small: &Body, large: &Body, limit: &mut f64, visit: &mut Visitor) -> bool {
        large.cover(small, self.motion()).is_some_and(|cover| {
            let from_each: &mut dyn FnMut(&Part, &mut f64) -> bool = &mut |one, limit| {
                self.around(one.placed, large, limit, |part, limit| visit(one, part, limit))
            };
            let cover = Placed { view: cover.view.swept(self.reach), ..cover };
            self.reversed().around((&cover).into(), small, limit, from_each)
        })
    }

    /// Visits leaves in the search's order. What the tree measures, times `unit`, is at most
    /// what the limit does.
    #[inline(always)]
    pub fn walk(
        &self,
        leaves: Leaves,
        unit: f64,
        limit: &mut f64,
        mut visit: impl FnMut(u32, u32, &mut f64) -> bool,
    ) -> bool {
        if let Order::Touching = self.order {
            return match leaves {
                Leaves::One(tree, probe, _) => tree.any(probe, |leaf| visit(leaf, leaf, limit)),
                Leaves::Two(pair, _) => pair.any(|a, b| visit(a, b, limit)),
            };
        }
        let per_unit = ROUNDED_UP / unit;
        let (cap, mut is_stopped) = ((*limit * per_unit) as f32, false);
        let mut next_cap = |a, b| {
            is_stopped = is_stopped || visit(a, b, limit);
            Some(if is_stopped { f32::NEG_INFINITY } else { (*limit * per_unit) as f32 })
        };
        match (leaves, self.order) {
            (Leaves::One(tree, probe, _), Order::Outward) => {
                _ = tree.nearest(probe, cap, |leaf, _| next_cap(leaf, leaf));
            }
            (Leaves::One(tree, probe, stored), _) => {
                _ = closest_among(tree, stored, probe, cap, |leaf, _| next_cap(leaf, leaf));
            }
            (Leaves::Two(pair, _), Order::Outward) => {
                _ = pair.nearest(cap, |a, b, _| next_cap(a, b));
            }
            (Leaves::Two(pair, motion), _) => {
                _ = pair.closest(motion, cap, |a, b, _| next_cap(a, b));
            }
        }
        is_stopped
    }
}
