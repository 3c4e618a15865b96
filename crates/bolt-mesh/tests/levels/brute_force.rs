use bolt_core::{Point, Pose, Ray, Sphere, Triangle, Vector};
use bolt_mesh::{Shape, query};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, Soup, assert_near, in_cube, pose};

/// Room for the tolerance, which either route may use up.
const SLACK: f32 = 3e-4;

/// A shape, and the pieces that it should behave as.
struct Subject {
    whole: Shape,
    pieces: Vec<Shape>,
    pose: Pose,
}

impl Subject {
    fn of_triangles(rng: &mut Rng, shape: Shape, triangles: Vec<[Point; 3]>) -> Self {
        let scale = if rng.u8(..3) == 0 { Vector::repeat(1.0) } else { scenes::scale(rng) };
        let margin = if rng.u8(..3) == 0 { 0.1 } else { 0.0 };
        let fit = |shape: Shape| shape.with_margin(margin).scaled(scale).unwrap();
        let piece = |[a, b, c]: [Point; 3]| fit(Triangle::new(a, b, c).unwrap().into());
        Self {
            whole: fit(shape),
            pieces: triangles.into_iter().map(piece).collect(),
            pose: pose(rng, 1.0),
        }
    }

    fn mesh(rng: &mut Rng, most: usize) -> Self {
        let count = rng.usize(1..most);
        let soup = Soup::scattered(rng, count);
        // Half are built over other positions, and refitted.
        let mut mesh = if rng.bool() { soup.mesh() } else { Soup::scattered(rng, count).mesh() };
        mesh.set_vertices(&soup.vertices).unwrap();
        Self::of_triangles(rng, mesh.into(), soup.vertices.as_chunks().0.to_vec())
    }

    fn field(rng: &mut Rng) -> Self {
        let field = scenes::field(rng);
        let triangles = field.triangles().map(|(_, corners)| corners).collect();
        Self::of_triangles(rng, field.into(), triangles)
    }

    fn single(shape: Shape, pose: Pose) -> Self {
        Self { whole: shape.clone(), pieces: vec![shape], pose }
    }

    fn least(&self, b: &Self, measure: impl Fn(&Shape, &Shape) -> f32) -> f32 {
        let pairs = self.pieces.iter().flat_map(|a| b.pieces.iter().map(move |b| (a, b)));
        pairs.map(|(a, b)| measure(a, b)).fold(f32::INFINITY, f32::min)
    }
}

/// Returns whether the cast hit after it had moved.
fn agree(a: &Subject, b: &Subject, rng: &mut Rng) -> bool {
    let gap = |x: &Shape, y: &Shape| query::distance(&a.pose, x, &b.pose, y, OPTIONS).distance;
    let expected = a.least(b, gap);
    assert_near(gap(&a.whole, &b.whole), expected, SLACK);
    assert_eq!(query::overlap(&a.pose, &a.whole, &b.pose, &b.whole, OPTIONS), expected == 0.0);

    let motion = b.pose.translation.vector - a.pose.translation.vector + in_cube(rng, 2.0);
    let travel = |x: &Shape, y: &Shape| {
        let hit = query::shapecast(&a.pose, motion, x, &b.pose, y, OPTIONS);
        hit.map_or(f32::INFINITY, |hit| hit.distance)
    };
    let expected = a.least(b, travel);
    assert_near(travel(&a.whole, &b.whole), expected, 10.0 * SLACK);
    expected.is_normal()
}

fn meets_visitors(make: impl Fn(&mut Rng) -> Subject) {
    let (rng, mut hits) = (&mut Rng::with_seed(1), 0);
    for _ in 0..150 {
        let surface = make(rng);
        for _ in 0..6 {
            let visitor = Subject::single(scenes::visitor(rng), pose(rng, 4.0));
            hits += usize::from(agree(&visitor, &surface, rng));
            hits += usize::from(agree(&surface, &visitor, rng));
        }
    }
    assert!(hits > 400, "only {hits} casts hit");
}

#[test]
fn a_mesh_answers_as_its_triangles_do_scaled_mirrored_or_refitted() {
    meets_visitors(|rng| Subject::mesh(rng, 80));
}

#[test]
fn a_height_field_answers_as_its_triangles_do() {
    meets_visitors(Subject::field);
}

#[test]
fn two_surfaces_answer_as_their_pairs_of_triangles_do() {
    let (rng, mut hits) = (&mut Rng::with_seed(2), 0);
    for round in 0..200 {
        let a = Subject { pose: pose(rng, 6.0), ..Subject::mesh(rng, 30) };
        let b = if round % 2 == 0 { Subject::mesh(rng, 30) } else { Subject::field(rng) };
        hits += usize::from(agree(&a, &b, rng)) + usize::from(agree(&b, &a, rng));
    }
    assert!(hits > 100, "only {hits} casts hit");
}

#[test]
fn a_ray_stops_where_a_point_would_however_long_it_is() {
    let (rng, mut hits) = (&mut Rng::with_seed(3), 0);
    for round in 0..1500 {
        let surface = if round % 2 == 0 { Subject::mesh(rng, 80) } else { Subject::field(rng) };
        let start = Subject::single(Sphere::new(0.0).unwrap().into(), pose(rng, 5.0));
        let origin = start.pose.translation.vector;
        let ray =
            Ray::new(origin.into(), (in_cube(rng, 2.0) - origin) * [1.0, 1e6, 1e37][round % 3]);
        let travel = |_: &Shape, shape: &Shape| {
            query::raycast(&ray, &surface.pose, shape, OPTIONS)
                .map_or(f32::INFINITY, |hit| hit.distance)
        };
        let expected = start.least(&surface, travel);
        assert_near(travel(&start.whole, &surface.whole), expected, 10.0 * SLACK);
        hits += usize::from(expected.is_normal());
    }
    assert!(hits > 300, "only {hits} rays hit");
}

#[test]
fn bounds_and_circumradius_hold_every_triangle() {
    let rng = &mut Rng::with_seed(4);
    for round in 0..50 {
        let Subject { whole, pieces, pose } =
            if round % 2 == 0 { Subject::mesh(rng, 30) } else { Subject::field(rng) };
        assert!(pieces.iter().all(|piece| whole.bounds(&pose).contains(&piece.bounds(&pose))));
        let furthest = pieces.iter().map(Shape::circumradius).fold(0.0, f32::max);
        assert_near(whole.circumradius(), furthest, 1e-5);
    }
}
