//! Casts that pass some parts by: back faces, and what they start on and leave.
//!
//! The signed distance between two convex parts is a convex function of the way gone. So if it does
//! not fall at the start, it never does, and that pair can be ignored for the whole cast. The
//! contact's plane then also excuses every part that lies behind it, which is what lets a box slide
//! from one tile or triangle onto the next.

use arrayvec::ArrayVec;
use bolt_contact::internal::{cast, signed_distance};
use bolt_core::internal::results::{Children, Impact, Motion};
use bolt_core::internal::{DVec, Frame, Pair, Posed, PosedRef, larger, smaller};
use bolt_core::{ChildId, Ray, RayHit, ShapeHit, TrianglePoint, Vector};

use super::pairs::first_impact_among;
use super::{Fastest, each_contact, raycast, shapecast};
use crate::midphase::{Placement, PosedShape, QueryPair, Traversal, pair_of};
use crate::options::Options;

/// A motion at this sine to a plane still goes along it. A caller's `f32` is no more exact.
const ALONG: f64 = 1e-5;

/// A normal on a curved shape may be off by this sine, so another near it is worth a try.
const NEARLY_ALONG: f64 = 1e-2;

/// A floor, two walls and one more.
const MAX_PLANES: usize = 4;

/// The contacts that a cast starts in, and moves away from or along.
#[derive(Clone, Debug, Default)]
pub struct Departure(ArrayVec<ContactPlane, MAX_PLANES>);

#[derive(Clone, Copy, Debug)]
struct ContactPlane {
    /// From B toward A.
    normal: DVec,
    /// How far A starts behind it.
    depth: f64,
    /// Whether it takes a point on a triangle to be on the back, where rounding allows either side.
    is_guess: bool,
}

impl Departure {
    /// How near a collider must be to a cast's start at `position` to have a say.
    pub fn query_margin(position: Vector, options: &Options) -> f32 {
        // The last cast may have stopped a tolerance short, and its end was rounded.
        2.0 * options.tolerance() + rounding(position.into()) as f32
    }

    /// What a ray leaves of one shape, if the options ignore that.
    pub(crate) fn of_ray(ray: &Ray, target: Placement, options: &Options) -> Self {
        let mut departure = Self::default();
        departure.add_ray(ray, target, options);
        departure
    }

    /// As [`Departure::of_ray`], for a moving shape.
    pub(crate) fn of_shape(a: Placement, motion: Vector, b: Placement, options: &Options) -> Self {
        let mut departure = Self::default();
        departure.add_shape(a, motion, b, options);
        departure
    }

    /// Adds what a ray leaves of one shape.
    pub fn add_ray(&mut self, ray: &Ray, (pose, shape): Placement, options: &Options) {
        let shapes = [point_at(ray.origin().into()), PosedShape::new(pose, shape)];
        self.add(&shapes, ray.direction(), options);
    }

    /// Adds what a moving shape leaves of another.
    pub fn add_shape(&mut self, a: Placement, motion: Vector, b: Placement, options: &Options) {
        self.add(&[a, b].map(|(pose, shape)| PosedShape::new(pose, shape)), motion, options);
        let heading = DVec::from(motion).try_normalize();
        let has_parts = a.1.0.has_children() || b.1.0.has_children();
        let Some(heading) = heading.filter(|_| has_parts && options.ignores_leaving()) else {
            return;
        };
        // A shape that is sunk into a seam is nearest to each part's side, but rests on their tops.
        let query = QueryPair::new(a.0, &a.1, b.0, &b.1, options.tolerance());
        each_contact(&query, &options.with_prediction(0.0), &mut |contact| {
            let (normal, depth) = (DVec::from(contact.normal), contact.depth.into());
            if contact.depth > options.tolerance() && normal.dot(heading) >= -ALONG {
                self.insert(ContactPlane { normal, depth, is_guess: false }, heading);
            }
        });
    }

    /// Where a ray first touches a part that neither the options nor these contacts excuse.
    pub fn raycast(
        &self,
        ray: &Ray,
        (pose, shape): Placement,
        options: &Options,
    ) -> Option<RayHit> {
        let motion = Motion::new(ray.direction().into())?;
        let shapes = [point_at(ray.origin().into()), PosedShape::new(pose, shape)];
        let selection = Selection { departure: self, shapes: &shapes, motion, options };
        if self.0.is_empty() {
            let first =
                raycast::<Fastest>(ray, pose, &shape, options.tolerance(), super::Wanted::First)?;
            if !selection.is_culled([None, first.child]) {
                return Some(first);
            }
        }
        let (impact, [_, child], triangle) = selection.first_impact()?;
        let mut hit = impact.ray_hit(ray, &motion, child);
        hit.triangle = triangle;
        Some(hit)
    }

    /// As [`Departure::raycast`], for a moving shape.
    pub fn shapecast(
        &self,
        a: Placement,
        motion: Vector,
        b: Placement,
        options: &Options,
    ) -> Option<ShapeHit> {
        let query = QueryPair::new(a.0, &a.1, b.0, &b.1, options.tolerance());
        if self.0.is_empty() && !options.culls_back_faces() {
            return shapecast::<Fastest>(&query, motion);
        }
        let (shapes, motion) = (&query.shapes(), Motion::new(motion.into())?);
        let (impact, children, triangle) =
            Selection { departure: self, shapes, motion, options }.first_impact()?;
        let mut hit = impact.shape_hit(&motion, children);
        hit.triangle = triangle;
        Some(hit)
    }

    fn add(&mut self, shapes: &[PosedShape; 2], motion: Vector, options: &Options) {
        // A cast that goes nowhere leaves nothing.
        let Some(motion) =
            Motion::new(motion.into()).filter(|it| it.length > 0.0 && options.ignores_leaving())
        else {
            return;
        };
        let selection = Selection { departure: &Self::default(), shapes, motion, options };
        Traversal::touching(selection.margin() as f32).run(
            &shapes[0],
            &shapes[1],
            &mut |a, b, _| {
                if let Some(plane) =
                    selection.left_plane(&pair_of(a, b, options.tolerance()), [a.id, b.id])
                {
                    self.insert(plane, motion.heading);
                }
                false
            },
        );
    }

    /// In a room's corner, a point that leaves the floor's front is not behind the wall.
    fn admits(&self, plane: &ContactPlane) -> bool {
        !plane.is_guess || self.0.iter().all(|known| known.is_guess)
    }

    /// Keeps the planes that the motion stays nearest to, since only those have more parts to meet.
    fn insert(&mut self, plane: ContactPlane, heading: DVec) {
        if !self.admits(&plane) {
            return;
        }
        self.0.retain(|known| plane.is_guess || !known.is_guess);
        let is_parallel = |it: &&mut ContactPlane| (it.normal - plane.normal).length() <= ALONG;
        if let Some(known) = self.0.iter_mut().find(is_parallel) {
            known.depth = larger(known.depth, plane.depth);
        } else if self.0.try_push(plane).is_err() {
            let rate = |it: &ContactPlane| it.normal.dot(heading);
            let steepest = self.0.iter_mut().max_by(|a, b| rate(a).total_cmp(&rate(b)));
            if let Some(steepest) = steepest.filter(|it| rate(it) > rate(&plane)) {
                *steepest = plane;
            }
        }
    }
}

/// Which pairs of parts count in one cast.
pub(super) struct Selection<'a> {
    pub departure: &'a Departure,
    pub shapes: &'a [PosedShape<'a>; 2],
    pub motion: Motion,
    pub options: &'a Options,
}

impl Selection<'_> {
    pub fn takes(&self, pair: &Pair, children: Children) -> bool {
        let is_behind = |plane: &ContactPlane| {
            pair.separation_along(plane.normal)
                >= -(plane.depth + self.margin() + pair.thresholds.slop())
        };
        let is_left =
            || self.left_plane(pair, children).is_some_and(|it| self.departure.admits(&it));
        let planes = &self.departure.0;
        !self.is_culled(children)
            && (planes.is_empty() || !planes.iter().any(is_behind) && !is_left())
    }

    fn first_impact(&self) -> Option<(Impact, Children, Option<TrianglePoint>)> {
        let takes = |pair: &Pair, children| self.takes(pair, children);
        first_impact_among(self.shapes, &self.motion, self.options.tolerance(), cast, takes)
    }

    fn margin(&self) -> f64 {
        Departure::query_margin(self.shapes[0].frame.origin.to_vector(), self.options).into()
    }

    /// Whether a triangle of the pair is met from behind, and the options cull those.
    fn is_culled(&self, children: Children) -> bool {
        self.options.culls_back_faces()
            && self.fronts(children).any(|front| front.dot(self.motion.heading) > ALONG)
    }

    /// For each part that is a surface's triangle, the normal from B toward A of a contact on its front.
    fn fronts(&self, [a, b]: Children) -> impl Iterator<Item = DVec> {
        let front = |shape: &PosedShape, child: Option<ChildId>| {
            let surface = shape.surface()?;
            Some(
                shape
                    .frame
                    .rotate(surface.local_triangle(child?.index())?.normal(surface.mesh_scale)?),
            )
        };
        front(&self.shapes[1], b).into_iter().chain(front(&self.shapes[0], a).map(|it| -it))
    }

    /// The plane of a pair that starts in contact, if the motion goes no deeper.
    fn left_plane(&self, pair: &Pair, children: Children) -> Option<ContactPlane> {
        let (heading, margin) = (self.motion.heading, self.margin() + pair.thresholds.slop());
        let contact = signed_distance(pair, margin, None).filter(|it| it.separation <= margin)?;
        let depth = -smaller(contact.separation, 0.0);
        let parts_them = |normal: &DVec| pair.separation_along(*normal) >= -(depth + margin);
        // A distance field's triangles have no back to leave.
        let solid = [0, 1].map(|side| children[side].filter(|_| self.shapes[side].kind.is_field()));
        let leaves = |normal: DVec| match normal.dot(heading) {
            _ if self.fronts(solid).any(|front| front.dot(normal) < NEARLY_ALONG - 1.0) => None,
            rate if rate >= -ALONG => Some(normal),
            rate if rate >= -NEARLY_ALONG => {
                (normal - heading * rate).try_normalize().filter(parts_them)
            }
            _ => None,
        };

        // On a triangle's face, a point is on both sides unless it is clearly on one.
        let rounding = rounding(pair.a.frame.origin) + pair.thresholds.slop();
        let is_on = |side: &DVec| {
            let [own, other] = [*side, -*side].map(|it| pair.separation_along(it));
            own >= -(depth + margin) && own >= other - 2.0 * rounding
        };
        let side_count = if self.options.culls_back_faces() { 1 } else { 2 };
        let sides_of =
            |front: DVec| [(front, false), (-front, is_on(&front))].into_iter().take(side_count);
        let mut sides =
            self.fronts(children).flat_map(sides_of).filter(|it| is_on(&it.0)).peekable();
        if sides.peek().is_some() {
            return sides.find_map(|(side, is_guess)| {
                Some(ContactPlane { normal: leaves(side)?, depth, is_guess })
            });
        }
        // An edge or a corner has many normals. The one that counts is found a little further on.
        let normal = leaves(contact.normal).or_else(|| {
            let ahead = moved(pair.a, heading * (4.0 * margin));
            let ahead = signed_distance(&Pair::new(&ahead, pair.b, 0.0), f64::INFINITY, None)?;
            Some(ahead.normal).filter(parts_them).and_then(leaves)
        })?;
        Some(ContactPlane { normal, depth, is_guess: false })
    }
}

pub(super) fn point_at(position: DVec) -> PosedShape<'static> {
    PosedShape::convex(Posed::point(position))
}

fn moved(shape: PosedRef<'_>, shift: DVec) -> Posed<'_> {
    Posed {
        proxy: *shape.proxy,
        frame: Frame { origin: shape.frame.origin + shift, ..*shape.frame },
    }
}

/// How far rounding to `f32` can have moved a position.
fn rounding(position: DVec) -> f64 {
    f64::from(f32::EPSILON) * position.abs().sum()
}
