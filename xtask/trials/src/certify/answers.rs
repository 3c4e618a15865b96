//! Every answer that the library gives about a trial.

use bolt::nalgebra::Quaternion;
use bolt::prelude::*;
use bolt::query::{Cache, Manifold, SurfacePoint};
use bolt::{Contact, Separation, gjk, mpr, sat};

use crate::awkward::Trial;
use crate::solid::VectorF64;

/// A cast's distance, point and normal.
pub(super) type Stop = (f32, Point, Option<Vector>);

/// The answers that can be had in several ways.
#[derive(Debug)]
pub(super) struct Door {
    pub name: &'static str,
    pub has_mesh: bool,
    pub overlap: bool,
    pub gap: Separation,
    pub contact: Option<Contact>,
    pub cast: Option<Stop>,
    pub ray: Option<Stop>,
}

#[derive(Debug)]
pub(super) struct Answers {
    pub doors: [Door; 4],
    pub mpr: mpr::Outcome,
    pub sat: Option<sat::Hit>,
    pub manifolds: Vec<Manifold>,
    /// With a cache from the frames before. The manifolds also have a prediction.
    pub cached: (bool, Vec<Manifold>),
    /// The time of impact, and the motion as its two poses have it.
    pub sweep: (Option<Stop>, VectorF64),
    /// About A's origin and B.
    pub contains: bool,
    pub closest: Option<SurfacePoint>,
}

impl Door {
    fn query(name: &'static str, trial: &Trial, shapes @ [a, b]: [&Shape; 2]) -> Self {
        let (Trial { poses: [pa, pb], motion, .. }, options) = (trial, &trial.options());
        let cast = query::shapecast(pa, *motion, a, pb, b, options);
        let ray = query::raycast(&Ray::new(trial.origin(), *motion), pb, b, options);
        Self {
            name,
            has_mesh: shapes.iter().any(|shape| matches!(shape, Shape::TriMesh(_))),
            overlap: query::overlap(pa, a, pb, b, options),
            gap: query::distance(pa, a, pb, b, options),
            contact: query::contact(pa, a, pb, b, options),
            cast: cast.map(|hit| (hit.distance, hit.point, hit.normal)),
            ray: ray.map(|hit| (hit.distance, hit.point, hit.normal)),
        }
    }

    fn gjk(trial: &Trial) -> Self {
        let &Trial { shapes: [ref a, ref b], poses: [ref pa, ref pb], motion, tolerance } = trial;
        let cast = gjk::shapecast(pa, motion, a, pb, b, tolerance);
        let ray = gjk::raycast(trial.origin(), motion, pb, b, tolerance);
        Self {
            name: "gjk",
            has_mesh: false,
            overlap: gjk::intersects(pa, a, pb, b, tolerance),
            gap: gjk::distance(pa, a, pb, b, tolerance),
            contact: gjk::penetration(pa, a, pb, b, tolerance),
            cast: cast.map(|hit| (hit.distance, hit.point, hit.normal)),
            ray: ray.map(|hit| (hit.distance, hit.point, hit.normal)),
        }
    }
}

impl Answers {
    pub fn to(trial: &Trial) -> Self {
        let Trial { shapes: [a, b], poses: [pa, pb], tolerance, .. } = trial;
        let (options, [in_a, in_b]) = (&trial.options(), &[a, b].map(as_child));
        let [bare_a, bare_b] = &trial.shapes.clone().map(Shape::from);
        let mut manifolds = Vec::new();
        query::manifolds(pa, a, pb, b, options, &mut manifolds);
        Self {
            doors: [
                Door::query("query", trial, [bare_a, bare_b]),
                Door::gjk(trial),
                Door::query("one tree", trial, [bare_a, in_b]),
                Door::query("two trees", trial, [in_a, in_b]),
            ],
            mpr: mpr::intersects(pa, a, pb, b, *tolerance),
            sat: sat::intersects(pa, a, pb, b),
            manifolds,
            cached: cached(trial),
            sweep: sweep(trial),
            contains: query::contains_point(trial.origin(), pb, b, options),
            closest: query::closest_point(trial.origin(), pb, b, options),
        }
    }
}

/// The shape as the one triangle of a mesh if it can be, and else as the one child of a composite.
fn as_child(shape: &Convex) -> Shape {
    if let Convex::Triangle(triangle) = shape
        && let Ok(mesh) = TriMesh::strict(&triangle.corners(), &[[0, 1, 2]])
    {
        return mesh.with_margin(triangle.margin()).into();
    }
    Composite::new([(Pose::identity(), shape.clone())]).expect("the pose is finite").into()
}

fn cached(trial: &Trial) -> (bool, Vec<Manifold>) {
    let Trial { shapes: [a, b], poses: [pa, pb], motion, .. } = trial;
    let options = &trial.options().with_prediction(trial.prediction());
    let (cache, mut answers) = (&mut Cache::default(), (false, Vec::new()));
    // A cache proves most once it has seen the pair stand still. The step from there to the
    // trial's pose is of one of several sizes, which the bits of the motion choose.
    let choice =
        motion.iter().chain(&pa.translation.vector).fold(0, |sum, value| sum ^ value.to_bits());
    let step = [1e-6, 1e-5, 1e-4, 1e-3, 1e-2][choice as usize % 5];
    let spin = Vector::new(1.0, -2.0, 3.0) * step * [0.0, 0.01, 1.0][choice as usize % 3];
    let heading = motion.try_normalize(0.0).unwrap_or(Vector::new(0.6, 0.0, 0.8));
    let before = Pose::from_parts(
        (pa.translation.vector - heading * (10.0 * step * trial.prediction())).into(),
        pa.rotation * Rotation::new_normalize(Quaternion::from_parts(1.0, spin)),
    );
    for pose in [&before, &before, pa] {
        answers.0 = query::overlap_cached(pose, a, pb, b, options, cache);
        query::manifolds_cached(pose, a, pb, b, options, cache, &mut answers.1);
    }
    answers
}

fn sweep(trial: &Trial) -> (Option<Stop>, VectorF64) {
    let Trial { shapes: [a, b], poses: [pa, pb], motion, .. } = trial;
    let end = Pose::from_parts((pa.translation.vector + motion).into(), pa.rotation);
    let (moving, still) = (Sweep::new(pa, &end), Sweep::stationary(pb));
    let hit = query::time_of_impact(&moving, a, &still, b, &trial.options());
    let motion = end.translation.vector.cast() - pa.translation.vector.cast::<f64>();
    (hit.map(|hit| (hit.fraction * motion.norm() as f32, hit.point, hit.normal)), motion)
}
