//! Checks each answer by its own certificate: a separating plane, or points on both shapes.

use bolt::prelude::*;
use bolt::query::Manifold;
use bolt::{Contact, Separation, gjk, mpr, sat};

use crate::awkward::Trial;
use crate::solid::{Solid, Wide, comes_within};

/// How many queries [`certify`] asks, and [`certify_harmless`] too.
pub const QUERIES: u64 = 13;

/// Why an answer is wrong.
pub type Verdict = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        match $condition {
            true => {}
            false => return Err(format!($($message)*)),
        }
    };
}

/// The answers to one trial, by both doors.
#[derive(Debug)]
struct Answers {
    overlaps: [bool; 2],
    gaps: [Separation; 2],
    contacts: [Option<Contact>; 2],
    casts: [Option<Stop>; 2],
    rays: [Option<Stop>; 2],
    mpr: mpr::Outcome,
    sat: Option<sat::Hit>,
    manifolds: Vec<Manifold>,
}

/// A cast's distance, point and normal.
type Stop = (f32, Point, Option<Vector>);

impl Answers {
    fn to(
        &Trial { shapes: [ref a, ref b], poses: [ref pa, ref pb], motion, tolerance }: &Trial,
    ) -> Self {
        let options = &Options::default().with_tolerance(tolerance);
        let origin = pa.translation.vector.into();
        let mut manifolds = Vec::new();
        query::manifolds(pa, a, pb, b, options, &mut manifolds);
        let casts = [
            query::shapecast(pa, motion, a, pb, b, options),
            gjk::shapecast(pa, motion, a, pb, b, tolerance),
        ];
        let rays = [
            query::raycast(&Ray::new(origin, motion), pb, b, options),
            gjk::raycast(origin, motion, pb, b, tolerance),
        ];
        Self {
            overlaps: [
                query::overlap(pa, a, pb, b, options),
                gjk::intersects(pa, a, pb, b, tolerance),
            ],
            gaps: [query::distance(pa, a, pb, b, options), gjk::distance(pa, a, pb, b, tolerance)],
            contacts: [
                query::contact(pa, a, pb, b, options),
                gjk::penetration(pa, a, pb, b, tolerance),
            ],
            casts: casts.map(|hit| hit.map(|hit| (hit.distance, hit.point, hit.normal))),
            rays: rays.map(|hit| hit.map(|hit| (hit.distance, hit.point, hit.normal))),
            mpr: mpr::intersects(pa, a, pb, b, tolerance),
            sat: sat::intersects(pa, a, pb, b),
            manifolds,
        }
    }
}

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
        }
    }

    /// The gap between the shapes' extents along a unit normal.
    pub fn gap_along(&self, normal: Vector) -> f64 {
        let normal = normal.cast::<f64>().normalize();
        -self.a.extent(-normal) - self.b.extent(normal)
    }

    /// Whether A comes within `gap` of B as it moves.
    fn meets(&self, motion: Wide, gap: f64) -> bool {
        let swept = |way: Wide| {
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
    fn touch(&self, is_hit: bool, motion: Wide) -> Verdict {
        ensure!(!is_hit || self.meets(motion, self.slack), "false hit");
        ensure!(is_hit || !self.meets(motion, self.sure_contact), "missed hit");
        Ok(())
    }

    fn gap(&self, gap: &Separation) -> Verdict {
        let (Some(on_a), Some(on_b), Some(normal)) = (gap.point_a, gap.point_b, gap.normal) else {
            ensure!(gap.distance == 0.0, "no points");
            return self.touch(true, Wide::zeros());
        };
        ensure!(
            self.gap_along(normal) >= gap.distance as f64 - self.slack,
            "normal does not separate"
        );
        self.opposed([on_a, on_b], normal, -gap.distance)
    }

    /// The move parts the shapes and no more, and no rival's is shorter.
    fn least_move(&self, normal: Vector, depth: f32, rivals: &[Vector]) -> Verdict {
        ensure!(
            (self.gap_along(normal) + depth as f64).abs() <= self.slack,
            "depth is not the overlap along the normal"
        );
        ensure!(
            rivals
                .iter()
                .all(|&rival| depth as f64 <= self.slack + (-self.gap_along(rival)).max(0.0)),
            "a shorter move exists"
        );
        Ok(())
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

    fn cast(&self, motion: Vector, stop: Option<Stop>) -> Verdict {
        let motion = motion.cast::<f64>();
        let Some((distance, point, normal)) = stop else { return self.touch(false, motion) };
        let heading = motion.try_normalize(0.0).unwrap_or_default();
        let (point, travel) = (point.coords.cast::<f64>(), heading * distance as f64);
        ensure!(distance as f64 <= motion.norm() * (1.0 + 1e-6), "stops past the end");
        ensure!(self.b.holds(point, self.point_slack), "point off B");
        ensure!(self.a.holds(point - travel, self.point_slack + self.slack), "point off A");
        let Some(normal) = normal else {
            ensure!(distance == 0.0, "no normal");
            return Ok(());
        };
        // A plane that parts the shapes at the stop, and faces the motion, parted them all along.
        ensure!(self.gap_along(normal) + travel.dot(&normal.cast()) >= -self.slack, "stops late");
        ensure!(heading.dot(&normal.cast()) <= 1e-6, "normal points along the motion");
        ensure!(!self.meets(Wide::zeros(), self.sure_contact), "started in contact");
        Ok(())
    }

    fn mpr(&self, outcome: mpr::Outcome) -> Verdict {
        self.touch(outcome.hit().is_some(), Wide::zeros())?;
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

/// Asks every convex query about the trial, and checks each answer.
pub fn certify(trial: &Trial) -> Verdict {
    let Trial { shapes: [a, b], poses, motion, tolerance } = trial;
    let answers = Answers::to(trial);
    let judge = Judge::new([a, b], poses, *tolerance);
    let ray_judge = Judge::new([&Sphere::new(0.0).unwrap().into(), b], poses, *tolerance);
    let named = |name: &str, verdict: Verdict| verdict.map_err(|why| format!("{name}: {why}"));

    let mut rivals: Vec<Vector> =
        answers.contacts.iter().flatten().map(|contact| contact.normal).collect();
    rivals.extend(answers.mpr.hit().and_then(|hit| hit.normal));
    rivals.extend(answers.sat.map(|hit| hit.normal));
    for pose in poses {
        rivals.extend(
            (0..6).map(|index| pose.rotation * Vector::ith(index / 2, [-1.0, 1.0][index % 2])),
        );
    }
    for door in 0..2 {
        named("overlap", judge.touch(answers.overlaps[door], Wide::zeros()))?;
        named("distance", judge.gap(&answers.gaps[door]))?;
        match answers.contacts[door] {
            Some(Contact { normal, depth, point_a, point_b, .. }) => {
                named("contact", judge.opposed([point_a, point_b], normal, depth))?;
                named("contact", judge.least_move(normal, depth, &rivals))?;
            }
            None => named("contact", judge.touch(false, Wide::zeros()))?,
        }
        named("shapecast", judge.cast(*motion, answers.casts[door]))?;
        named("raycast", ray_judge.cast(*motion, answers.rays[door]))?;
    }
    named("sat", Judge::new([a, b], poses, 0.0).touch(answers.sat.is_some(), Wide::zeros()))?;
    if let Some(hit) = answers.sat {
        named("sat", judge.least_move(hit.normal, hit.depth, &rivals))?;
    }
    ensure!(
        answers.manifolds.len() == usize::from(answers.contacts[0].is_some()),
        "manifold: disagrees with contact"
    );
    answers
        .manifolds
        .iter()
        .try_for_each(|manifold| named("manifold", judge.manifold(manifold)))?;
    if let Some(axis) = answers.mpr.separating_axis() {
        ensure!(
            mpr::is_separated(&poses[0], a, &poses[1], b, axis),
            "mpr: its axis is not accepted"
        );
    }
    named("mpr", Judge::new([a, b], poses, tolerance.max(1e-6)).mpr(answers.mpr))
}

/// Checks that a trial with a pose that is not finite touches nothing.
pub fn certify_harmless(trial: &Trial) -> Verdict {
    let answers = Answers::to(trial);
    // A ray has no rotation to spoil.
    let is_ray_spoiled = trial.poses[0].rotation.coords.iter().all(|value| value.is_finite());
    let is_harmless = answers.overlaps == [false; 2]
        && answers.gaps.iter().all(|gap| gap.distance == f32::INFINITY)
        && answers.contacts == [None; 2]
        && answers.casts == [None; 2]
        && (answers.rays == [None; 2] || !is_ray_spoiled)
        && answers.mpr.separating_axis().is_some_and(|axis| axis.norm() == 1.0)
        && answers.sat.is_none()
        && answers.manifolds.is_empty();
    ensure!(is_harmless, "a pose that is not finite touched something");
    Ok(())
}

/// The trial and all its answers, for whoever has to find a fault.
pub fn describe(trial: &Trial) -> String {
    format!("{trial:?}\n{:?}", Answers::to(trial))
}

/// The trials of one seed: one pair of shapes at many poses, a few of them not finite.
pub fn trials(seed: u64) -> impl Iterator<Item = (Trial, Verdict)> {
    let mut random = crate::random::Random::new(seed);
    let shapes = Trial::shapes(&mut random);
    (0..16).map(move |_| {
        let mut trial = Trial::new(&mut random, &shapes);
        let verdict = if random.below(50) == 0 {
            trial.spoil(&mut random);
            certify_harmless(&trial)
        } else {
            certify(&trial)
        };
        (trial, verdict)
    })
}
