//! What a user needs to write a query of their own.

use bolt_bvh::Probe;
use bolt_core::internal::{ConvexProxy, PosedRef};
use bolt_core::{Aabb, ChildId, Point, Pose, Support, Vector};

use super::Options;
use crate::midphase::QueryPair;
use crate::shapes::ShapeRef;

/// A convex shape, a child or a triangle. Any query takes it, at its [`pose`](ConvexPart::pose).
///
/// Beside a half-space stands a box that the other part cannot tell from it.
#[derive(Clone, Copy, Debug)]
pub struct ConvexPart<'a> {
    posed: PosedRef<'a>,
    child: Option<ChildId>,
}

impl ConvexPart<'_> {
    /// Where the part stands in the world.
    pub fn pose(&self) -> Pose {
        self.posed.frame.to_pose()
    }

    /// Which child or triangle it is, if its shape has such.
    pub fn child(&self) -> Option<ChildId> {
        self.child
    }
}

impl Support for ConvexPart<'_> {
    fn support(&self, direction: Vector) -> Point {
        self.posed.proxy.support(direction)
    }

    fn interior_point(&self) -> Point {
        self.posed.proxy.core.interior_point().to_point()
    }

    fn rounding_radius(&self) -> f32 {
        self.posed.proxy.radius
    }

    fn bounds(&self, pose: &Pose) -> Aabb {
        self.posed.proxy.at(pose).bounds()
    }

    fn circumradius(&self) -> f32 {
        self.posed.proxy.circumradius()
    }

    fn convex_proxy<'a>(&'a self, _: &'a dyn Support) -> ConvexProxy<'a> {
        *self.posed.proxy
    }
}

/// Offers each pair of convex parts that may be within the tolerance and the prediction distance of
/// each other, until `test` returns true, and says whether it did. Some that are further may come too.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, origin, options) = (Sphere::new(1.0)?, Pose::identity(), Options::default());
/// let beads = Composite::new((0..100).map(|x| (Pose::translation(3.0 * x as f32, 0.0, 0.0), ball)))?;
/// let touches_odd_bead = |x| {
///     query::any_part_pair(&Pose::translation(x, 1.0, 0.0), &ball, &origin, &beads, &options, |a, b| {
///         b.child().unwrap().index() % 2 == 1 && query::overlap(&a.pose(), a, &b.pose(), b, &options)
///     })
/// };
/// assert!(touches_odd_bead(3.0) && !touches_odd_bead(6.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "midphase")]
pub fn any_part_pair<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    mut test: impl FnMut(&ConvexPart, &ConvexPart) -> bool,
) -> bool {
    let (a, b) = (&a.into(), &b.into());
    let query = QueryPair::new(pose_a, a, pose_b, b, options.tolerance());
    query.any_near(options.tolerance() + options.prediction(), |pair, [a, b]| {
        test(&ConvexPart { posed: pair.a, child: a }, &ConvexPart { posed: pair.b, child: b })
    })
}

/// The probe that asks a tree about a shape of any kind, where [`Probe::shape`] takes convex ones.
///
/// ```
/// use bolt::bvh::StaticTree;
/// use bolt::prelude::*;
///
/// let ball = Sphere::new(1.0)?;
/// let pair = Composite::new([-2.0, 2.0].map(|x| (Pose::translation(x, 0.0, 0.0), ball)))?;
/// let tree = StaticTree::new([(7, ball.bounds(&Pose::translation(3.5, 0.0, 0.0)))])?;
/// assert!(tree.any(query::probe(&Pose::identity(), &pair), |id| id == 7));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn probe<'a>(pose: &Pose, shape: impl Into<ShapeRef<'a>>) -> Probe {
    Probe::from(&shape.into().bounds(pose))
}
