//! Finds the pairs of convex parts that a query between any two shapes has to test.

use bolt_bvh::{Probe, Tree, TreePair};
use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, Frame, Placed, SLOP, round_up, usable_tolerance};
use bolt_core::{Pose, Vector};

use crate::ShapeRef;
use crate::parts::{Part, Parts};
use crate::shape::Kind;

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
    pub fn convex(placed: Placed<'a>) -> Self {
        Self { kind: Kind::Convex(placed.view), frame: placed.frame }
    }

    /// At least the circumradius.
    #[inline(always)]
    fn reach(&self) -> f64 {
        match self.kind {
            Kind::Convex(view) => view.reach() as f64,
            Kind::Parts(parts) => parts.reach(),
        }
    }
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
enum Leaves<'t> {
    One(&'t Tree, Probe),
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
        let reach =
            usable_tolerance(self.tolerance) + (2.0 * SLOP * (a.reach() + b.reach())) as f32;
        let whole =
            |view, body: &Body| Part { placed: Placed { view, frame: body.frame }, id: None };
        match (a.kind, b.kind) {
            (Kind::Convex(view_a), Kind::Convex(view_b)) => {
                visit(&whole(view_a, a), &whole(view_b, b), &mut { self.limit })
            }
            (Kind::Convex(view), Kind::Parts(parts)) => {
                let one = whole(view, a);
                self.against_one(&one, (parts, &b.frame), 1.0, reach, |part, limit| {
                    visit(&one, part, limit)
                })
            }
            (Kind::Parts(parts), Kind::Convex(view)) => {
                let one = whole(view, b);
                self.against_one(&one, (parts, &a.frame), -1.0, reach, |part, limit| {
                    visit(part, &one, limit)
                })
            }
            (Kind::Parts(parts_a), Kind::Parts(parts_b)) => {
                let pose = a.frame.localize_frame(&b.frame).to_pose();
                let pair = parts_a.tree().against(parts_b.tree(), &pose).with_reach(reach);
                let motion = a.frame.unrotate(self.motion()).to_vector();
                self.walk(Leaves::Two(pair, motion), |leaf_a, leaf_b, limit| {
                    parts_a.any_in_leaf(leaf_a, &a.frame, |part_a| {
                        parts_b.any_in_leaf(leaf_b, &b.frame, |part_b| visit(part_a, part_b, limit))
                    })
                })
            }
        }
    }

    /// `sense` is 1 if the convex shape is the one that moves, and -1 if the parts do.
    #[inline(always)]
    fn against_one(
        &self,
        one: &Part,
        (parts, frame): (Parts, &Frame),
        sense: f64,
        reach: f32,
        mut visit: impl FnMut(&Part, &mut f64) -> bool,
    ) -> bool {
        let local = one.placed.seen_from(frame);
        let bounds = Placed { view: local.view.swept(reach), ..local }.bounds();
        let probe = Probe::from(&bounds).swept(frame.unrotate(self.motion() * sense).to_vector());
        self.walk(Leaves::One(parts.tree(), probe), |leaf, _, limit| {
            parts.any_in_leaf(leaf, frame, |part| visit(part, limit))
        })
    }

    #[inline(always)]
    fn motion(&self) -> DVec {
        match self.order {
            Order::Along(motion) => motion.heading * motion.length,
            _ => DVec::ZERO,
        }
    }

    #[inline(always)]
    fn walk(&self, leaves: Leaves, mut visit: impl FnMut(u32, u32, &mut f64) -> bool) -> bool {
        let (mut limit, mut is_stopped) = (self.limit, false);
        let unit = match self.order {
            Order::Touching => {
                return match leaves {
                    Leaves::One(tree, probe) => {
                        tree.any(probe, |leaf| visit(leaf, leaf, &mut limit))
                    }
                    Leaves::Two(pair, _) => pair.any(|a, b| visit(a, b, &mut limit)),
                };
            }
            Order::Along(motion) if motion.length > 0.0 => motion.length,
            _ => 1.0,
        };
        let cap = round_up(limit / unit);
        let mut next_cap = |a, b| {
            is_stopped = is_stopped || visit(a, b, &mut limit);
            Some(if is_stopped { f32::NEG_INFINITY } else { round_up(limit / unit) })
        };
        match (leaves, self.order) {
            (Leaves::One(tree, probe), Order::Outward) => {
                _ = tree.nearest(probe, cap, |leaf, _| next_cap(leaf, leaf))
            }
            (Leaves::One(tree, probe), _) => {
                _ = tree.closest(probe, cap, |leaf, _| next_cap(leaf, leaf))
            }
            (Leaves::Two(pair, _), Order::Outward) => {
                _ = pair.nearest(cap, |a, b, _| next_cap(a, b))
            }
            (Leaves::Two(pair, motion), _) => {
                _ = pair.closest(motion, cap, |a, b, _| next_cap(a, b))
            }
        }
        is_stopped
    }
}
