//! One shape of every kind, and every query that two shapes can be asked.

use std::fmt::Debug;

use bolt::prelude::*;
use bolt::query::{Cache, Sweep};
use bolt::{DynamicComposite, HullData, HullPiece, dispatch};

use crate::awkward::{KINDS, convex, ordinary, quarter_turns};
use crate::fields;
use crate::random::Random;

/// Takes the name of a query and its answer. `Debug` prints a float with all of its bits.
pub type Record<'a> = dyn FnMut(&'static str, &dyn Debug) + 'a;

/// Every built-in kind at about unit size, and then each again, scaled and with a margin.
pub fn shapes(random: &mut Random) -> Vec<Shape> {
    let mut shapes = Vec::<Shape>::new();
    for kind in 0..KINDS {
        let size = random.in_cube(0.5).add_scalar(1.5);
        shapes.push(convex(random, kind, size).into());
    }
    let crowded: Vec<Point> = (0..1500).map(|_| random.in_ball().into()).collect();
    shapes.extend([
        Hull::new(&crowded).unwrap().into(),
        Composite::from_hulls(&hull_data(random, 12), Vector::new(2.0, 1.0, 1.5)).unwrap().into(),
        Composite::new(children(random, 10)).unwrap().into(),
        DynamicComposite::new(children(random, 10)).unwrap().into(),
        ball_of_triangles(random, 60).into(),
        terrain(random, 9, 0.4).into(),
        HalfSpace::new(random.direction()).unwrap().into(),
        fields::baked(fields::SOLIDS[3].1, 12).into(),
    ]);
    let altered = |shape: &Shape| {
        let scales = [Vector::new(1.3, -0.7, 1.1), Vector::repeat(0.7)];
        let scaled = scales.into_iter().find_map(|scale| shape.scaled(scale).ok());
        scaled.unwrap().with_margin(0.05)
    };
    let altered: Vec<_> = shapes.iter().map(altered).collect();
    [shapes, altered].concat()
}

/// Small hulls of scattered points, within a cube of size 2.
pub fn hull_data(random: &mut Random, count: usize) -> HullData {
    let piece = |_| {
        let points = (0..16).map(|_| random.in_cube(0.3).into()).collect();
        HullPiece::new(random.in_cube(0.7), points, vec![[0, 1, 2]]).unwrap()
    };
    HullData::new(Vector::repeat(2.0), (0..count).map(piece).collect()).unwrap()
}

fn children(random: &mut Random, count: usize) -> Vec<(Pose, Convex)> {
    let child = |_| {
        let position = random.in_ball();
        (random.pose_at(position), ordinary(random).scaled(Vector::repeat(0.5)).unwrap())
    };
    (0..count).map(child).collect()
}

fn ball_of_triangles(random: &mut Random, vertices: usize) -> TriMesh {
    let ball = bolt::Polytope::new(&random.on_ellipsoid(vertices, Vector::repeat(1.0))).unwrap();
    let attributes: Vec<_> = ball.triangles().iter().map(|corners| corners[0]).collect();
    TriMesh::new(ball.vertices(), ball.triangles()).unwrap().with_attributes(&attributes).unwrap()
}

/// A square of `side` samples each way, `spacing` apart, with plateaus and one hole.
pub fn terrain(random: &mut Random, side: usize, spacing: f32) -> HeightField {
    let heights: Vec<_> = (0..side * side).map(|_| random.pick(&[0.0, 0.0, 0.1, 0.3])).collect();
    let mut field = HeightField::new(side, side, &heights).unwrap();
    field.set_hole(1, 2, true).unwrap();
    field.set_scale(Vector::new(spacing, 1.0, spacing)).unwrap();
    field
}

/// A pose within `reach` of the origin along each axis. Half lie on a lattice, where answers tie.
pub fn pose(random: &mut Random, reach: f32) -> Pose {
    let position = random.in_cube(reach);
    if random.below(2) == 0 {
        return random.pose_at(position);
    }
    Pose::from_parts(position.map(|it| (it * 2.0).round() / 2.0).into(), quarter_turns(random))
}

/// A displacement of at most `length`. One in three runs along an axis.
pub fn motion(random: &mut Random, length: f32) -> Vector {
    let along_axis = Vector::ith(random.below(3), random.pick(&[-1.0, 1.0]));
    let choices = [along_axis, random.in_ball(), random.direction()];
    random.pick(&choices) * length
}

/// Asks everything that [`query`] and [`dispatch`] can answer.
pub fn ask(
    [a, b]: [&Shape; 2],
    [at_a, at_b]: &[Pose; 2],
    motion: Vector,
    options: &Options,
    record: &mut Record,
) {
    let (point, tolerance) = (Point::from(at_a.translation.vector), options.tolerance());
    let ray = Ray::new(point - motion, motion * 2.0);
    let start = Pose::from_parts(ray.origin().into(), at_a.rotation);
    let (sweep, rest) = (Sweep::new(&Pose::from(ray.origin()), at_a), Sweep::stationary(at_b));

    record("bounds", &(a.bounds(at_a), a.circumradius()));
    record("overlap", &query::overlap(at_a, a, at_b, b, options));
    record("distance", &query::distance(at_a, a, at_b, b, options));
    record("contact", &query::contact(at_a, a, at_b, b, options));
    record("contacts", &listed(|all| query::contacts(at_a, a, at_b, b, options, all)));
    record("manifolds", &listed(|all| query::manifolds(at_a, a, at_b, b, options, all)));
    record("depenetration", &query::depenetration(at_a, a, at_b, b, 0.5, options));
    record("raycast", &query::raycast(&ray, at_b, b, options));
    record("shapecast", &query::shapecast(&start, ray.direction(), a, at_b, b, options));
    record("time of impact", &query::time_of_impact(&sweep, a, &rest, b, options));
    record("points", &query::contains_point(point, at_b, b, options));
    record("points", &query::closest_point(point, at_b, b, options));
    record("points", &query::signed_distance(point, at_b, b, options));
    record("gjk", &dispatch::gjk::intersects(at_a, a, at_b, b, tolerance));
    record("gjk", &dispatch::gjk::distance(at_a, a, at_b, b, tolerance));
    record("gjk", &dispatch::gjk::raycast(ray.origin(), ray.direction(), at_b, b, tolerance));
    record("gjk", &dispatch::gjk::shapecast(&start, ray.direction(), a, at_b, b, tolerance));
    record("mpr", &listed(|all| dispatch::mpr::mesh_mesh(at_a, a, at_b, b, tolerance, all)));

    let cache = &mut Cache::default();
    for at_a in [at_a, &Pose::from_parts((point + motion * 1e-4).into(), at_a.rotation)] {
        record("caches", &query::overlap_cached(at_a, a, at_b, b, options, cache));
        let manifolds =
            listed(|all| query::manifolds_cached(at_a, a, at_b, b, options, cache, all));
        record("caches", &manifolds);
    }
}

/// What a query puts in its buffer.
pub fn listed<T>(fill: impl FnOnce(&mut Vec<T>)) -> Vec<T> {
    let mut list = Vec::new();
    fill(&mut list);
    list
}
