//! What queries return, in the colors that [`Color`]'s constants describe.

use bolt_core::{Contact, Point, Pose, Ray, RayHit, Separation, ShapeHit, Vector};
use bolt_mesh::ShapeRef;
use bolt_mesh::query::{Manifold, Sweep, SweepHit};

use crate::{Color, Lines};

/// The segments of each path in a sweep, which turns by half a revolution at most.
const SWEEP_STEPS: u8 = 16;

impl Lines {
    /// Draws a contact's two points, the depth between them and its normal.
    ///
    /// ```
    /// use bolt::debug::{Color, Lines};
    /// use bolt::prelude::*;
    ///
    /// let (ball, sunk) = (Sphere::new(1.0)?, Pose::translation(0.0, 1.5, 0.0));
    /// let mut lines = Lines::new();
    /// lines.contact(&query::contact(&sunk, &ball, &Pose::identity(), &ball, &Options::default()).unwrap());
    /// let depth = lines.iter().find(|line| line.color == Color::RED).unwrap();
    /// assert_eq!((depth.end - depth.start).norm(), 0.5);
    /// # Ok::<(), bolt::ShapeError>(())
    /// ```
    pub fn contact(&mut self, contact: &Contact) {
        self.witnesses([contact.point_a, contact.point_b], contact.depth, contact.normal);
    }

    /// Draws each point of a manifold as a [contact](Lines::contact), and joins them on B.
    pub fn manifold(&mut self, manifold: &Manifold) {
        for (index, point) in manifold.points().iter().enumerate() {
            self.witnesses([point.point_a, point.point_b], point.depth, manifold.normal);
            for earlier in &manifold.points()[..index] {
                self.line(earlier.point_b, point.point_b, Color::BLUE);
            }
        }
    }

    /// Draws the closest points of two shapes and the gap between them, if there is one.
    pub fn separation(&mut self, separation: &Separation) {
        if let (Some(a), Some(b)) = (separation.point_a, separation.point_b) {
            self.span([a, b], Color::GREEN);
        }
    }

    /// Draws a ray as far as it got, what was left of it, and the hit with its normal.
    ///
    /// ```
    /// use bolt::debug::{Color, Lines};
    /// use bolt::prelude::*;
    ///
    /// let ray = Ray::new(Point::new(0.0, 5.0, 0.0), Vector::y() * -8.0);
    /// let hit = query::raycast(&ray, &Pose::identity(), &Sphere::new(1.0)?, &Options::default());
    /// let mut lines = Lines::new();
    /// lines.raycast(&ray, hit.as_ref());
    /// assert_eq!((lines[0].color, lines[0].end.y), (Color::GREEN, 1.0));
    /// # Ok::<(), bolt::ShapeError>(())
    /// ```
    pub fn raycast(&mut self, ray: &Ray, hit: Option<&RayHit>) {
        self.path(ray, hit.map_or(1.0, |hit| hit.fraction));
        self.impact(hit.map(|hit| (hit.point, hit.normal)));
    }

    /// Draws a shape where it starts and where it stops, its path, and the hit with its normal.
    pub fn shapecast<'a>(
        &mut self,
        pose: &Pose,
        motion: Vector,
        shape: impl Into<ShapeRef<'a>>,
        hit: Option<&ShapeHit>,
    ) {
        let fraction = hit.map_or(1.0, |hit| hit.fraction);
        self.path(&Ray::new(pose * Point::origin(), motion), fraction);
        self.moved(shape.into(), pose, &(Pose::from(motion * fraction) * pose));
        self.impact(hit.map(|hit| (hit.point, hit.normal)));
    }

    /// As [`Lines::shapecast`], for a shape that also turns. It adds the curve that the point of
    /// contact came along.
    pub fn sweep<'a>(
        &mut self,
        sweep: &Sweep,
        shape: impl Into<ShapeRef<'a>>,
        hit: Option<&SweepHit>,
    ) {
        let fraction = hit.map_or(1.0, |hit| hit.fraction);
        let [start, stop, end] = [0.0, fraction, 1.0].map(|share| sweep.pose_at(share));
        let origin = start * Point::origin();
        self.path(&Ray::new(origin, end * Point::origin() - origin), fraction);
        self.moved(shape.into(), &start, &stop);
        self.impact(hit.map(|hit| (hit.point, hit.normal)));
        if let Some(local) = hit.map(|hit| stop.inverse_transform_point(&hit.point)) {
            let at =
                |step| sweep.pose_at(fraction * f32::from(step) / f32::from(SWEEP_STEPS)) * local;
            (0..SWEEP_STEPS).for_each(|step| self.line(at(step), at(step + 1), Color::GREEN));
        }
    }

    fn witnesses(&mut self, points: [Point; 2], depth: f32, normal: Vector) {
        self.span(points, if depth < 0.0 { Color::GREEN } else { Color::RED });
        self.direction(points[1], normal, Color::YELLOW);
    }

    fn span(&mut self, [a, b]: [Point; 2], color: Color) {
        self.point(a, Color::ORANGE);
        self.point(b, Color::BLUE);
        self.line(a, b, color);
    }

    fn path(&mut self, ray: &Ray, fraction: f32) {
        let stop = ray.point_at(fraction);
        self.arrow(ray.origin(), ray.direction() * fraction, Color::GREEN);
        self.line(stop, ray.point_at(1.0), Color::GRAY);
    }

    fn moved(&mut self, shape: ShapeRef, start: &Pose, stop: &Pose) {
        self.shape(start, shape, Color::GRAY);
        self.shape(stop, shape, Color::GREEN);
    }

    fn impact(&mut self, impact: Option<(Point, Option<Vector>)>) {
        if let Some((point, normal)) = impact {
            self.point(point, Color::RED);
            self.direction(point, normal.unwrap_or_default(), Color::YELLOW);
        }
    }
}
