//! The certificate of each kind of answer.

use bolt::prelude::*;
use bolt::query::{Manifold, SurfacePoint};
use bolt::{Contact, Separation, mpr};

use super::answers::Stop;
use super::{Verdict, ensure};
use crate::solid::{Solid, VectorF64, comes_within};

/// How much of the shapes' size a mesh may add to a depth, so as to give a face's normal.
const SNAPPING: f64 = 3e-5;

/// Two shapes, and how wrong an answer about them may be.
#[derive(Debug)]
pub struct Judge {
    a: Solid,
    b: Solid,
    /// Shapes this close must count as in contact.
    sure_contact: f64,
    /// The tolerance twice over, and sixteen roundings of the shapes' sizes and offset.
    pub slack: f64,
    /// That, and the rounding of a position in the world.
    point_slack: f64,
    span: f64,
}

impl Judge {
    /// For these shapes at these poses.
    pub fn new([a, b]: [&Convex; 2], poses: &[Pose; 2], tolerance: f32) -> Self {
        let [at_a, at_b] = poses.map(|pose| pose.translation.vector.cast::<f64>());
        let span = (at_a - at_b).norm() + (a.circumradius() + b.circumradius()) as f64;
        let remoteness = at_a.norm().max(at_b.norm());
        // This check works in world coordinates, and has its own rounding there.
        let own_rounding = 8.0 * f64::EPSILON * remoteness + 1e-30;
        let slack = 2.0 * tolerance as f64 + 16.0 * f32::EPSILON as f64 * span + own_rounding;
        let point_slack = slack + 2.0 * f32::EPSILON as f64 * remoteness;
        Self {
            a: Solid::new(a, &poses[0]),
            b: Solid::new(b, &poses[1]),
            sure_contact: 0.4 * tolerance as f64 - own_rounding,
            slack,
            point_slack,
            span,
        }
    }

    /// The gap between the shapes' extents along a unit normal.
    pub fn gap_along(&self, normal: Vector) -> f64 {
        let normal = normal.cast::<f64>().normalize();
        -self.a.extent(-normal) - self.b.extent(normal)
    }

    /// Whether A comes within `gap` of B as it moves.
    fn meets(&self, motion: VectorF64, gap: f64) -> bool {
        let swept = |way: VectorF64| {
            self.a.support(way) - self.b.support(-way) + motion * f64::from(way.dot(&motion) > 0.0)
        };
        comes_within(swept, self.a.radius + self.b.radius + gap)
    }

    /// The points lie on their shapes, `depth` apart along a unit normal.
    fn witnesses(&self, [on_a, on_b]: [Point; 2], normal: Vector, depth: f32) -> Verdict {
        ensure!((normal.norm() - 1.0).abs() < 1e-5, "normal not unit");
        ensure!(self.a.holds(on_a.coords.cast(), self.point_slack), "point off A");
        ensure!(self.b.holds(on_b.coords.cast(), self.point_slack), "point off B");
        let along = (on_b.cast::<f64>() - on_a.cast()).dot(&normal.cast());
        ensure!(
            (along - depth as f64).abs() <= 2.0 * self.point_slack,
            "points are not the depth apart"
        );
        Ok(())
    }

    /// As `witnesses`, and they lie no further apart than that.
    fn opposed(&self, points: [Point; 2], normal: Vector, depth: f32) -> Verdict {
        let apart = (points[0].cast::<f64>() - points[1].cast()).norm();
        ensure!(apart - depth.abs() as f64 <= 2.0 * self.point_slack, "points are not opposite");
        self.witnesses(points, normal, depth)
    }

    /// A hit is right if the shapes are within the slack, and a miss unless they are well within the tolerance.
    pub(super) fn touch(&self, is_hit: bool, motion: VectorF64) -> Verdict {
        ensure!(!is_hit || self.meets(motion, self.slack), "false hit");
        ensure!(is_hit || !self.meets(motion, self.sure_contact), "missed hit");
        Ok(())
    }

    pub(super) fn gap(&self, gap: &Separation) -> Verdict {
        let (Some(on_a), Some(on_b), Some(normal)) = (gap.point_a, gap.point_b, gap.normal) else {
            ensure!(gap.distance == 0.0, "no points");
            return self.touch(true, VectorF64::zeros());
        };
        ensure!(
            self.gap_along(normal) >= gap.distance as f64 - self.slack,
            "normal does not separate"
        );
        self.opposed([on_a, on_b], normal, -gap.distance)
    }

    /// The move parts the shapes and no more, and no rival's is shorter.
    pub(super) fn least_move(&self, normal: Vector, depth: f32, rivals: &[Vector]) -> Verdict {
        let depth = depth as f64;
        ensure!(
            (self.gap_along(normal) + depth).abs() <= self.slack,
            "depth is not the overlap along the normal"
        );
        let is_beaten = |&rival| depth - self.slack > (-self.gap_along(rival)).max(0.0);
        ensure!(!rivals.iter().any(is_beaten), "a shorter move exists");
        Ok(())
    }

    pub(super) fn contact(&self, contact: Option<Contact>, rivals: &[Vector]) -> Verdict {
        let Some(Contact { normal, depth, point_a, point_b, .. }) = contact else {
            return self.touch(false, VectorF64::zeros());
        };
        self.opposed([point_a, point_b], normal, depth)?;
        self.least_move(normal, depth, rivals)
    }

    /// A mesh's contact takes its face's normal if that is nearly as short a way out as `least`.
    pub(super) fn snapped(&self, contact: Option<Contact>, least: Option<Contact>) -> Verdict {
        self.touch(contact.is_some(), VectorF64::zeros())?;
        let (Some(contact), Some(least)) = (contact, least) else { return Ok(()) };
        let longer = (contact.depth - least.depth).abs() as f64;
        ensure!(longer <= self.slack + SNAPPING * self.span, "depth is not the least");
        self.opposed([contact.point_a, contact.point_b], contact.normal, contact.depth)
    }

    /// A is a point, which stands at `origin`.
    pub(super) fn closest(&self, origin: Point, found: Option<SurfacePoint>) -> Verdict {
        let SurfacePoint { point, normal, distance, .. } = found.ok_or("no point")?;
        self.opposed([origin, point], normal, -distance)?;
        self.least_move(normal, -distance, &[])
    }

    /// There is one if the shapes are within `prediction` of contact, and none if they are well beyond.
    pub fn manifolds(&self, manifolds: &[Manifold], prediction: f32) -> Verdict {
        let within = |gap: f64| self.meets(VectorF64::zeros(), gap + prediction as f64);
        match manifolds {
            [] => ensure!(!within(self.sure_contact), "missed"),
            [_] => ensure!(within(self.slack), "beyond the prediction"),
            _ => return Err("several".into()),
        }
        manifolds.iter().try_for_each(|manifold| self.manifold(manifold))
    }

    /// Every point has its witnesses, and the deepest is as deep as the shapes overlap.
    pub fn manifold(&self, manifold: &Manifold) -> Verdict {
        let points = manifold.points();
        for (index, point) in points.iter().enumerate() {
            self.opposed([point.point_a, point.point_b], manifold.normal, point.depth)?;
            ensure!(points[..index].iter().all(|other| other.id != point.id), "repeated id");
        }
        self.least_move(manifold.normal, manifold.depth(), &[])
    }

    pub(super) fn cast(&self, motion: Vector, stop: Option<Stop>) -> Verdict {
        let motion = motion.cast::<f64>();
        let Some((travel, normal)) = self.arrival(motion, stop)? else { return Ok(()) };
        // A plane that parts the shapes at the stop, and faces the motion, parted them all along.
        ensure!(self.gap_along(normal) + travel.dot(&normal.cast()) >= -self.slack, "stops late");
        let lean = motion.dot(&normal.cast());
        ensure!(lean <= 1e-6 * motion.norm(), "normal points along the motion");
        Ok(())
    }

    /// A sweep that only grazes may stop just after it was nearest, with a normal that proves nothing.
    pub(super) fn sweep(&self, motion: VectorF64, stop: Option<Stop>) -> Verdict {
        let Some((travel, normal)) = self.arrival(motion, stop)? else { return Ok(()) };
        // A plane that parts the shapes at the start and at the stop parted them all along.
        let closing = travel.dot(&normal.cast()).min(0.0);
        let is_parted = self.gap_along(normal) + closing >= -self.slack;
        ensure!(is_parted || !self.meets(travel * (1.0 - 1e-6), 0.0), "stops late");
        Ok(())
    }

    /// Checks all but that the stop is the first. Gives the travel and the normal of a hit after the start.
    fn arrival(
        &self,
        motion: VectorF64,
        stop: Option<Stop>,
    ) -> Result<Option<(VectorF64, Vector)>, String> {
        let Some((distance, point, normal)) = stop else {
            return self.touch(false, motion).map(|()| None);
        };
        let heading = motion.try_normalize(0.0).unwrap_or_default();
        let (point, travel) = (point.coords.cast::<f64>(), heading * distance as f64);
        ensure!(distance as f64 <= motion.norm() * (1.0 + 1e-6), "stops past the end");
        ensure!(self.b.holds(point, self.point_slack), "point off B");
        ensure!(self.a.holds(point - travel, self.point_slack + self.slack), "point off A");
        let Some(normal) = normal else {
            ensure!(distance == 0.0, "no normal");
            return Ok(None);
        };
        ensure!(!self.meets(VectorF64::zeros(), self.sure_contact), "started in contact");
        Ok(Some((travel, normal)))
    }

    pub(super) fn mpr(&self, outcome: mpr::Outcome) -> Verdict {
        self.touch(outcome.hit().is_some(), VectorF64::zeros())?;
        match (outcome.hit(), outcome.separating_axis()) {
            (Some(mpr::Hit { normal: Some(normal), depth, point_a, point_b, .. }), _) => {
                self.least_move(normal, depth, &[])?;
                self.witnesses([point_a, point_b], normal, depth)
            }
            (Some(hit), _) => self.opposed([hit.point_a, hit.point_b], Vector::x(), hit.depth),
            (_, axis) => {
                ensure!(
                    axis.is_some_and(|axis| self.gap_along(axis) > 0.0),
                    "axis does not separate"
                );
                Ok(())
            }
        }
    }
}
