//! A ray past its first hit: all of its hits, and its way out.

use bolt_contact::internal::{cast, overlap};
use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{DVec, Pair, Posed, Thresholds, larger};
use bolt_core::{ChildId, Ray, RayHit, Side, TrianglePoint};

use super::Best;
use super::pairs::first_impact;
use super::selective::{Departure, Selection, point_at};
use crate::internal_edges::cast_on_triangle;
use crate::midphase::{Order, Placement, PosedShape, Traversal, pair_of};
use crate::options::Options;
use crate::shapes::Kind;
use crate::triangles::locate;

impl Departure {
    /// Offers where a ray first touches each part that is not excused, in no particular order.
    pub fn each_ray_hit(
        &self,
        ray: &Ray,
        (pose, shape): Placement,
        options: &Options,
        mut visit: impl FnMut(RayHit),
    ) {
        let Some(motion) = Motion::new(ray.direction().into()) else { return };
        let shapes = &[point_at(ray.origin().into()), PosedShape::new(pose, shape)];
        let (selection, tolerance) =
            (Selection { departure: self, shapes, motion, options }, options.tolerance());
        let traversal = Traversal { order: Order::Along(motion), tolerance, limit: motion.limit };
        traversal.run(&shapes[0], &shapes[1], &mut |a, b, _| {
            let pair = pair_of(a, b, tolerance);
            if let Some((impact, triangle)) = cast_on_part(&shapes[1], &pair, &motion)
                && selection.takes(&pair, [a.id, b.id])
            {
                let mut hit = impact.ray_hit(ray, &motion, b.id);
                hit.triangle = triangle;
                visit(hit);
            }
            false
        });
    }
}

/// Whether two hits of a ray on one surface, the earlier first, are of one crossing: a ray through an
/// edge or a vertex touches each triangle there.
pub fn is_same_crossing(ray: &Ray, [first, next]: [&RayHit; 2], options: &Options) -> bool {
    let Some((on_first, on_next)) = first.triangle.zip(next.triangle) else { return false };
    let heading = DVec::from(ray.direction()).try_normalize().unwrap_or_default();
    let steepness = next.normal.map_or(0.0, |normal| heading.dot(normal.into()).abs());
    let rounding = 2.0 * f32::EPSILON * next.distance;
    let height = f64::from(next.distance - first.distance - rounding) * steepness;
    (on_first.side == on_next.side || first.normal.is_none())
        && height <= f64::from(2.0 * options.tolerance())
}

pub(crate) fn ray_exit(ray: &Ray, body: &PosedShape, tolerance: f32) -> Option<RayHit> {
    let motion = Motion::new(ray.direction().into()).filter(|it| it.length > 0.0)?;
    let line = Line { origin: ray.origin().into(), motion, body: &body.hollow(), tolerance };
    let Exit { distance, normal, child, triangle, .. } =
        line.exit().filter(|it| it.distance <= motion.length)?;
    let mut hit =
        Impact { distance, point: line.at(distance), normal }.ray_hit(ray, &motion, child);
    hit.triangle = triangle;
    Some(hit)
}

struct Line<'a> {
    origin: DVec,
    motion: Motion,
    body: &'a PosedShape<'a>,
    tolerance: f32,
}

/// Where a line leaves one convex part.
#[derive(Clone, Copy, Default)]
struct Exit {
    distance: f64,
    normal: Option<DVec>,
    child: Option<ChildId>,
    triangle: Option<TrianglePoint>,
    /// The part's contact threshold.
    contact: f64,
}

impl Line<'_> {
    fn at(&self, distance: f64) -> DVec {
        self.origin + self.motion.heading * distance
    }

    fn exit(&self) -> Option<Exit> {
        let Self { body, motion, .. } = *self;
        if let Kind::HalfSpace(solid) = body.kind {
            let plane = solid.plane(&body.frame);
            let (height, rate) = (plane.height_of(self.origin), plane.normal.dot(motion.heading));
            let exit = Exit {
                distance: larger(-height / rate, 0.0),
                normal: Some(plane.normal),
                ..Exit::default()
            };
            return (height <= self.tolerance.into() && rate > 0.0).then_some(exit);
        }
        let (mut from, mut step, mut last) = (0.0, 0.0, None);
        while from <= motion.length {
            let rest =
                Motion { length: motion.length - from, limit: motion.length - from, ..motion };
            let (entry, ..) =
                first_impact(&[point_at(self.at(from)), *body], &rest, self.tolerance, cast)?;
            from += entry.distance;
            match self.past_parts(from) {
                Some(exit) => (from, step, last) = (exit.distance, 4.0 * exit.contact, Some(exit)),
                // A shallow ray stays near a triangle long after it has crossed it.
                None => {
                    step = larger(2.0 * step, Thresholds::new(from, 0.0, self.tolerance).contact)
                }
            }
            from += step;
            if let Some(exit) = last.filter(|exit| self.is_outside(exit, from)) {
                return Some(exit);
            }
        }
        None
    }

    /// Whether the line is outside the shape at a distance just past an exit from its parts.
    fn is_outside(&self, exit: &Exit, distance: f64) -> bool {
        match self.body.surface() {
            Some(surface) if surface.is_closed() => {
                !surface.encloses(&self.body.frame, self.at(distance))
            }
            Some(_) => exit.triangle.is_some_and(|on| on.side == Side::Front),
            None => true,
        }
    }

    /// Follows the line from a distance through parts that touch each other, to the end of the last.
    fn past_parts(&self, mut distance: f64) -> Option<Exit> {
        // The entry may be a whole tolerance short.
        let (tolerance, heading, mut last) = (2.0 * self.tolerance, self.motion.heading, None);
        loop {
            let mut furthest = Best::new();
            Traversal::touching(tolerance).run(
                &point_at(self.at(distance)),
                self.body,
                &mut |a, b, _| {
                    let pair = pair_of(a, b, tolerance);
                    // Cast back at the part from beyond it.
                    let length = 2.0
                        * (pair.offset.length()
                            + f64::from(b.posed.proxy.bounding_radius())
                            + pair.thresholds.contact);
                    let (beyond, back) = (
                        Posed::point(self.at(distance + length)),
                        Motion { heading: -heading, length, limit: length },
                    );
                    if overlap(&pair)
                        && let Some((impact, triangle)) =
                            cast_on_part(self.body, &Pair::new(&beyond, b.posed, tolerance), &back)
                    {
                        let (distance, contact) =
                            (distance + (length - impact.distance), pair.thresholds.contact);
                        let exit = Exit {
                            distance,
                            normal: impact.normal,
                            child: b.id,
                            triangle,
                            contact,
                        };
                        furthest.offer(-distance, exit, [None, b.id]);
                    }
                    false
                },
            );
            match furthest.best {
                Some((exit, _)) if last.is_none() || exit.distance > distance + exit.contact => {
                    (distance, last) = (exit.distance, Some(exit));
                }
                _ => return last,
            }
        }
    }
}

fn cast_on_part(
    body: &PosedShape,
    pair: &Pair,
    motion: &Motion,
) -> Option<(Impact, Option<TrianglePoint>)> {
    let Some(surface) = body.surface() else { return Some((cast(pair, motion)?, None)) };
    let impact = cast_on_triangle(pair, motion, 0.0, cast)?;
    Some((impact, locate(pair, &impact, surface.mesh_scale)))
}
