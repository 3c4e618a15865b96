//! A bounded shape against a half-space, where its lowest point answers nearly every query.

use bolt_contact::Manifold;
use bolt_contact::internal::{OverPlane, swap_shapes};
use bolt_core::internal::results::{Children, Distance, Impact, Motion};
use bolt_core::internal::simd::out_of_line;
use bolt_core::internal::{Frame, Pair, Posed, PosedRef, Witness, larger, usable_tolerance};
use bolt_core::{ChildId, Contact, Separation, ShapeHit, TrianglePoint};

use super::Best;
use crate::midphase::{Part, PosedShape, QueryPair, with_part};
use crate::shapes::{Boundary, Kind};
use crate::triangles::locate;

pub(super) struct HalfSpaceQuery<'a> {
    kind: &'a Kind<'a>,
    frame: Frame,
    plane: Boundary,
    tolerance: f32,
    /// Whether the half-space is the caller's A.
    is_swapped: bool,
}

impl<'a> HalfSpaceQuery<'a> {
    /// The query, if just one of the shapes is a half-space.
    #[inline(always)]
    pub fn of(query: &QueryPair<'a>) -> Option<Self> {
        let (solid, pose, (body_pose, body), is_swapped) = match (&query.a.0, &query.b.0) {
            (Kind::HalfSpace(_), Kind::HalfSpace(_)) => return None,
            (_, Kind::HalfSpace(solid)) => (solid, query.pose_b, (query.pose_a, query.a), false),
            (Kind::HalfSpace(solid), _) => (solid, query.pose_a, (query.pose_b, query.b), true),
            _ => return None,
        };
        let [frame, under] = Frame::both(body_pose, pose);
        let (plane, tolerance) = (solid.plane(&under), usable_tolerance(query.tolerance));
        Some(Self { kind: &body.0, frame, plane, tolerance, is_swapped })
    }

    #[inline(always)]
    fn body(&self) -> PosedShape<'a> {
        PosedShape { kind: *self.kind, frame: self.frame }
    }

    #[inline(always)]
    pub fn overlap(&self) -> bool {
        if let Kind::Convex(proxy) = self.kind {
            return self.touches(proxy.in_frame(&self.frame));
        }
        self.body()
            .any_below(&self.plane, self.tolerance, 0.0, &mut |part, _| self.touches(part.posed))
    }

    #[inline(always)]
    fn touches(&self, part: PosedRef) -> bool {
        let over = self.plane.under(part, self.tolerance);
        over.is_within(&over.deepest(), 0.0)
    }

    #[inline(always)]
    pub fn distance(&self, limit: f64) -> Separation {
        let found = self.lowest(
            limit,
            true,
            #[inline(always)]
            |over, deepest, child| {
                Some(over.distance(&self.mirrored(deepest)).within(limit, self.children(child)))
            },
        );
        found.unwrap_or(Distance::Beyond.separation([None; 2]))
    }

    #[inline(always)]
    pub fn contact(&self, prediction: f64) -> Option<Contact> {
        self.lowest(
            prediction,
            false,
            #[inline(always)]
            |over, deepest, child| {
                Some(self.mirrored(deepest).contact(&over.thresholds, self.children(child)))
            },
        )
    }

    /// For a body that is convex.
    #[inline(always)]
    pub fn manifold(&self, prediction: f64, manifold: &mut Manifold) -> bool {
        let found = self.lowest(
            prediction,
            false,
            #[inline(always)]
            |over, deepest, _| {
                over.manifold(deepest, prediction, None, manifold);
                if self.is_swapped {
                    swap_shapes(manifold);
                }
                Some(())
            },
        );
        found.is_some()
    }

    /// `motion` is that of the caller's A.
    #[inline(always)]
    pub fn cast(&self, motion: &Motion) -> Option<ShapeHit> {
        let heading = if self.is_swapped { -motion.heading } else { motion.heading };
        let fall = larger(-self.plane.normal.dot(heading), 0.0) * motion.length;
        self.lowest(
            fall,
            true,
            #[inline(always)]
            |over, deepest, child| {
                let mut impact = over.cast(deepest, &Motion { heading, ..*motion })?;
                if self.is_swapped {
                    (impact.point, impact.normal) = (deepest.point_a, impact.normal.map(|it| -it));
                }
                let mut hit = impact.shape_hit(motion, self.children(child));
                if let (true, Some(child)) = (self.is_swapped, child) {
                    hit.triangle = self.locate(child, &impact);
                }
                Some(hit)
            },
        )
    }

    /// Where the plane meets a triangle of the body, if that is a surface.
    fn locate(&self, child: ChildId, impact: &Impact) -> Option<TrianglePoint> {
        let Kind::Surface(surface) = self.kind else { return None };
        let above = Posed::point(impact.point - self.plane.normal);
        self.with_child(child, |triangle| {
            locate(&Pair::new(&above, triangle, 0.0), impact, surface.mesh_scale)
        })
    }

    /// Asks about the lowest part, if it is within `limit` of contact. Of equals it is the first, and
    /// `are_touching_alike` makes equals of all that touch.
    #[inline(always)]
    fn lowest<T>(
        &self,
        limit: f64,
        are_touching_alike: bool,
        ask: impl FnOnce(&OverPlane, &Witness, Option<ChildId>) -> Option<T>,
    ) -> Option<T> {
        if let Kind::Convex(proxy) = self.kind {
            return self.ask_about(proxy.in_frame(&self.frame), None, limit, ask);
        }
        let child = self.lowest_child(limit, are_touching_alike)?;
        out_of_line(|| self.with_child(child, |part| self.ask_about(part, Some(child), limit, ask)))
    }

    #[inline(always)]
    fn ask_about<T>(
        &self,
        part: PosedRef,
        child: Option<ChildId>,
        limit: f64,
        ask: impl FnOnce(&OverPlane, &Witness, Option<ChildId>) -> Option<T>,
    ) -> Option<T> {
        let over = self.plane.under(part, self.tolerance);
        let deepest = over.deepest();
        if over.is_within(&deepest, limit) { ask(&over, &deepest, child) } else { None }
    }

    #[inline(never)]
    fn lowest_child(&self, limit: f64, are_touching_alike: bool) -> Option<ChildId> {
        let mut best = Best::new();
        self.body().any_below(&self.plane, self.tolerance, limit, &mut |part: &Part, limit| {
            if !are_touching_alike || best.would_take(0.0, [part.id, None]) {
                let over = self.plane.under(part.posed, self.tolerance);
                let deepest = over.deepest();
                let is_tied = are_touching_alike && over.is_within(&deepest, 0.0);
                let height = if is_tied { 0.0 } else { deepest.separation };
                *limit = best.offer(height, (), [part.id, None]);
            }
            false
        });
        best.best?.1[0]
    }

    #[inline(always)]
    fn with_child<T>(&self, child: ChildId, visit: impl FnOnce(PosedRef) -> T) -> T {
        with_part(&self.body(), child.index() as u32, || unreachable!("the body is bounded"), visit)
    }

    #[inline(always)]
    fn mirrored(&self, deepest: &Witness) -> Witness {
        if self.is_swapped { deepest.swapped() } else { *deepest }
    }

    #[inline(always)]
    fn children(&self, child: Option<ChildId>) -> Children {
        if self.is_swapped { [None, child] } else { [child, None] }
    }
}
