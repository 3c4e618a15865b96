//! Two shapes at many poses, asked with no cache.

use std::iter::repeat_with;

use bolt::prelude::*;

use crate::job::{Case, Job, Query};
use crate::random::Random;
use crate::scene::OPTIONS;
use crate::subjects::Subject;

const CASES: usize = 2048;

/// How far beyond their bounding spheres shapes that are apart may be.
const MAX_GAP: f32 = 0.3;

/// Which cases a job keeps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    /// The shapes overlap, or a cast hits.
    Touching,
    Apart,
    /// They are clearly apart, though their bounds meet.
    NearMiss,
    /// Of the overlaps half touch, and of the casts three in five, in no order.
    Mixed,
}

pub(super) fn pair(
    query: Query,
    outcome: Outcome,
    shapes: [Subject; 2],
    random: &mut Random,
) -> Job {
    scatter(query, outcome, shapes, CASES, random)
}

/// B is within 10 of the origin on each axis. A is near it, or is cast past it from out of reach.
pub(crate) fn scatter(
    query: Query,
    outcome: Outcome,
    shapes: [Subject; 2],
    count: usize,
    random: &mut Random,
) -> Job {
    let [a, b] = [&shapes[0].ours, &shapes[1].ours];
    let ((center_a, radius_a), (center_b, radius_b)) = (bounding_sphere(a), bounding_sphere(b));
    let reach = radius_a + radius_b;
    let is_cast = matches!(query, Query::Ray | Query::Cast | Query::Impact);
    let draw = |random: &mut Random| {
        let middle = random.in_cube(10.0);
        let (start, motion) = if is_cast {
            let start = random.direction() * reach * random.between(1.1, 2.0);
            (start, (random.in_ball() * 1.5 * reach - start) * 2.0)
        } else {
            (random.in_ball() * (reach + MAX_GAP), Vector::zeros())
        };
        let at_a = random.pose_at(middle + start) * Pose::from(-center_a);
        let case = Case::new(at_a, random.pose_at(middle) * Pose::from(-center_b), motion);
        Case {
            end: Rotation::new(random.direction() * random.between(0.1, 0.5)) * case.end,
            ..case
        }
    };
    let distance = |case: &Case| query::distance(&case.a, a, &case.b, b, &OPTIONS).distance;
    let overlaps = |case: &Case| query::overlap(&case.a, a, &case.b, b, &OPTIONS);
    let touches = |case: &Case| match query {
        _ if is_cast => query::shapecast(&case.a, case.motion, a, &case.b, b, &OPTIONS).is_some(),
        Query::ClosestPoint | Query::ContainsPoint => {
            query::contains_point(case.a.translation.vector.into(), &case.b, b, &OPTIONS)
        }
        _ => overlaps(case),
    };
    let one = |random: &mut Random| {
        let is_hit = random.between(0.0, 1.0) < if is_cast { 0.6 } else { 0.5 };
        let is_kept = |case: &Case| match outcome {
            _ if is_cast && overlaps(case) => false,
            Outcome::Touching => touches(case),
            Outcome::Apart => !touches(case),
            Outcome::NearMiss => {
                a.bounds(&case.a).intersects(&b.bounds(&case.b)) && distance(case) > 0.03
            }
            Outcome::Mixed => touches(case) == is_hit,
        };
        // Some outcomes never come, such as a point on a triangle.
        repeat_with(|| draw(random)).take(10_000).find(is_kept)
    };
    let cases = repeat_with(|| one(random)).take(count).map_while(|case| case).collect();
    Job::new(query, shapes, cases)
}

/// A half-space counts as the part of its surface that is near its origin.
fn bounding_sphere(shape: &Shape) -> (Vector, f32) {
    let bounds = shape.bounds(&Pose::identity());
    match shape {
        Shape::HalfSpace(_) => (Vector::zeros(), 0.0),
        Shape::HeightField(_) | Shape::TriMesh(_) => {
            (bounds.center().coords, 0.5 * bounds.size().norm())
        }
        _ => (Vector::zeros(), shape.circumradius()),
    }
}
