//! The queries over any two shapes, by whichever route the caller's door chooses for convex pairs.
//!
//! Two convex shapes go straight to that route. All else goes through a [`Traversal`].

use bolt_contact::internal as contact;
use bolt_core::internal::results::{Children, Gap, Impact, Motion};
use bolt_core::internal::{Cast, Couple, Frame, Pair};
use bolt_core::{Pose, Separation, ShapeHit, TrianglePoint, Vector};
use bolt_gjk::internal as gjk;

use crate::ShapeRef;
use crate::parts::Part;
use crate::shape::Kind;
use crate::surface::{cast_at_seams, locate};
use crate::traverse::{Body, Order, Traversal};

/// How a pair of convex shapes is answered.
pub(crate) trait Route {
    fn overlap(pair: &Pair) -> bool;
    fn gap(pair: &Pair, limit: f64) -> Gap;
    fn cast(pair: &Pair, motion: &Motion) -> Option<Impact>;
}

/// Defines a route whose three answers are the functions of one module.
macro_rules! route {
    ($(#[$doc:meta])* $name:ident, $module:ident) => {
        $(#[$doc])*
        pub(crate) struct $name;

        impl Route for $name {
            #[inline(always)]
            fn overlap(pair: &Pair) -> bool {
                $module::overlap(pair)
            }

            #[inline(always)]
            fn gap(pair: &Pair, limit: f64) -> Gap {
                $module::gap(pair, limit)
            }

            #[inline(always)]
            fn cast(pair: &Pair, motion: &Motion) -> Option<Impact> {
                $module::cast(pair, motion)
            }
        }
    };
}

route! {
    /// By support points alone.
    General, gjk
}

route! {
    /// By the fastest exact method for the pair.
    Fastest, contact
}

/// The two shapes of a query, as the caller gave them.
#[derive(Clone, Copy)]
pub(crate) struct Inputs<'a> {
    pub pose_a: &'a Pose,
    pub a: ShapeRef<'a>,
    pub pose_b: &'a Pose,
    pub b: ShapeRef<'a>,
    pub tolerance: f32,
}

impl<'a> Inputs<'a> {
    #[inline(always)]
    pub fn new<'s: 'a, 't: 'a>(
        pose_a: &'a Pose,
        a: impl Into<ShapeRef<'s>>,
        pose_b: &'a Pose,
        b: impl Into<ShapeRef<'t>>,
        tolerance: f32,
    ) -> Self {
        Self { pose_a, a: a.into(), pose_b, b: b.into(), tolerance }
    }

    /// The shapes where they stand, if both are convex.
    #[inline(always)]
    pub fn convex(&self) -> Option<Couple<'_>> {
        match (&self.a.0, &self.b.0) {
            (Kind::Convex(a), Kind::Convex(b)) => Some(Couple::new(self.pose_a, a, self.pose_b, b)),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn bodies(&self) -> [Body<'a>; 2] {
        let [a, b] = Frame::both(self.pose_a, self.pose_b);
        [Body { kind: self.a.0, frame: a }, Body { kind: self.b.0, frame: b }]
    }

    /// Calls `visit` with each pair of parts that may be within `reach`, until it returns true.
    pub fn any_near(&self, reach: f32, mut visit: impl FnMut(&Pair, Children) -> bool) -> bool {
        let [a, b] = &self.bodies();
        Traversal::touching(reach)
            .run(a, b, &mut |a, b, _| visit(&pair_of(a, b, self.tolerance), [a.id, b.id]))
    }
}

#[inline(always)]
pub(crate) fn pair_of<'p>(a: &'p Part, b: &'p Part, tolerance: f32) -> Pair<'p> {
    Pair::new(a.placed, b.placed, tolerance)
}

/// The answer with the least value. Of equals, that of the lowest children.
pub(crate) struct Least<T> {
    value: f64,
    pub best: Option<(T, Children)>,
}

impl<T> Least<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { value: f64::INFINITY, best: None }
    }

    /// Whether an answer with this value would be the best so far.
    #[inline(always)]
    pub fn would_take(&self, value: f64, children: Children) -> bool {
        self.best.as_ref().is_none_or(|&(_, best)| (value, children) < (self.value, best))
    }

    /// Returns the least value so far.
    #[inline(always)]
    pub fn offer(&mut self, value: f64, answer: T, children: Children) -> f64 {
        if self.would_take(value, children) {
            *self = Self { value, best: Some((answer, children)) };
        }
        self.value
    }
}

#[inline(always)]
pub(crate) fn overlap<R: Route>(inputs: &Inputs) -> bool {
    match inputs.convex() {
        Some(ref couple) => couple.pair(inputs.tolerance).is_some_and(|pair| R::overlap(&pair)),
        None => inputs.any_near(inputs.tolerance, |pair, _| R::overlap(pair)),
    }
}

#[inline(always)]
pub(crate) fn distance<R: Route>(inputs: &Inputs, limit: f64) -> Separation {
    let (gap, children) = match inputs.convex() {
        Some(ref couple) => {
            let pair = couple.pair(inputs.tolerance);
            (pair.map_or(Gap::Beyond, |pair| R::gap(&pair, limit)), [None; 2])
        }
        None => least_gap::<R>(&inputs.bodies(), inputs.tolerance, limit),
    };
    if gap.distance() <= limit {
        gap.separation(children)
    } else {
        Gap::Beyond.separation([None; 2])
    }
}

pub(crate) fn least_gap<R: Route>(
    [a, b]: &[Body; 2],
    tolerance: f32,
    limit: f64,
) -> (Gap, Children) {
    let mut least = Least::new();
    Traversal { order: Order::Outward, tolerance, limit }.run(a, b, &mut |a, b, limit| {
        let gap = R::gap(&pair_of(a, b, tolerance), *limit);
        if gap.distance() <= *limit && !matches!(gap, Gap::Beyond) {
            *limit = least.offer(gap.distance(), gap, [a.id, b.id]);
        }
        false
    });
    least.best.unwrap_or((Gap::Beyond, [None; 2]))
}

#[inline(always)]
pub(crate) fn shapecast<R: Route>(inputs: &Inputs, motion: Vector) -> Option<ShapeHit> {
    let motion = &Motion::new(motion.into())?;
    let (impact, children, triangle) = match inputs.convex() {
        Some(ref couple) => (R::cast(&couple.pair(inputs.tolerance)?, motion)?, [None; 2], None),
        None => first_impact(&inputs.bodies(), motion, inputs.tolerance, R::cast)?,
    };
    let mut hit = impact.shape_hit(motion, children);
    hit.triangle = triangle;
    Some(hit)
}

pub(crate) fn first_impact(
    [a, b]: &[Body; 2],
    motion: &Motion,
    tolerance: f32,
    cast: Cast,
) -> Option<(Impact, Children, Option<TrianglePoint>)> {
    let target = b.surface();
    let has_seams = target.is_some() || a.surface().is_some();
    let mut least = Least::new();
    let traversal = Traversal { order: Order::Along(*motion), tolerance, limit: motion.limit };
    traversal.run(a, b, &mut |a, b, limit| {
        // A cast that starts in contact ties with every part that it touches.
        if !least.would_take(0.0, [a.id, b.id]) {
            return false;
        }
        let (pair, motion) = (pair_of(a, b, tolerance), &motion.up_to(*limit));
        let impact = if has_seams {
            cast_at_seams(&pair, motion, b.clear, cast)
        } else {
            cast(&pair, motion)
        };
        if let Some(impact) = impact {
            let triangle = target.and_then(|surface| locate(&pair, &impact, surface.fit));
            *limit = least.offer(impact.distance, (impact, triangle), [a.id, b.id]);
        }
        false
    });
    least.best.map(|((impact, triangle), children)| (impact, children, triangle))
}
