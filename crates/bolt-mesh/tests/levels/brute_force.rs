use bolt_core::{Point, Pose, Ray, Sphere, Triangle, Vector};
use bolt_mesh::{HalfSpace, HeightField, Shape, query};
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
        mesh = if rng.bool() { mesh.optimized() } else { mesh };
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

        let any = query::raycast_any(&ray, &surface.pose, &surface.whole, OPTIONS);
        assert_eq!(any.is_some(), expected.is_finite());
        if let Some(hit) = any {
            let gap = |_: &Shape, piece: &Shape| {
                query::signed_distance(hit.point, &surface.pose, piece, OPTIONS)
            };
            assert!(hit.distance >= expected - 10.0 * SLACK && start.least(&surface, gap) < SLACK);
        }
    }
    assert!(hits > 300, "only {hits} rays hit");
}

#[test]
fn a_ray_over_many_cells_stops_at_its_first_triangle_along_their_borders_too() {
    let (rng, mut hits) = (&mut Rng::with_seed(5), 0);
    let heights: Vec<f32> = (0..31 * 22).map(|_| rng.i8(0..4) as f32 * 0.5).collect();
    let field = HeightField::new(31, 22, &heights).unwrap();
    let piece = |(_, [a, b, c]): (_, [Point; 3])| Triangle::new(a, b, c).unwrap();
    let (pieces, here): (Vec<_>, _) = (field.triangles().map(piece).collect(), &Pose::identity());
    for round in 0..1500 {
        let [from, to] = [(); 2].map(|()| {
            let place = in_cube(rng, 1.0).component_mul(&Vector::new(17.0, 1.5, 12.0))
                + Vector::new(15.0, 1.5, 10.0);
            Point::from(if round % 2 == 0 { place.map(f32::round) } else { place })
        });
        let ends = [to, Point::new(from.x, to.y, to.z), Point::new(from.x, -1.0, from.z)];
        let ray = Ray::between(from, ends[round % 3]);
        let first = |tolerance| {
            let options = &OPTIONS.with_tolerance(tolerance);
            let hits = pieces.iter().filter_map(|piece| query::raycast(&ray, here, piece, options));
            hits.map(|hit| hit.distance).fold(f32::INFINITY, f32::min)
        };
        let found =
            query::raycast(&ray, here, &field, OPTIONS).map_or(f32::INFINITY, |hit| hit.distance);
        assert_near(found, first(OPTIONS.tolerance()), 30.0 * SLACK);
        hits += usize::from(found.is_normal());
    }
    assert!(hits > 500, "only {hits} rays hit");
}

#[test]
fn the_nearest_point_of_a_surface_is_that_of_its_nearest_triangle() {
    let rng = &mut Rng::with_seed(6);
    for round in 0..600 {
        let surface = if round % 2 == 0 { Subject::mesh(rng, 80) } else { Subject::field(rng) };
        let point = Point::from(in_cube(rng, 6.0));
        let gap = |shape: &Shape| query::signed_distance(point, &surface.pose, shape, OPTIONS);
        let (nearest, margin) =
            (surface.pieces.iter().map(gap).fold(f32::INFINITY, f32::min), surface.whole.margin());
        assert_near((gap(&surface.whole) + margin).abs(), nearest + margin, SLACK);
    }
}

#[test]
fn a_surface_meets_a_half_space_as_its_triangles_do() {
    let (rng, mut hits) = (&mut Rng::with_seed(7), 0);
    for round in 0..300 {
        let surface = if round % 2 == 0 { Subject::mesh(rng, 80) } else { Subject::field(rng) };
        let plane = Subject::single(HalfSpace::new(Vector::y()).unwrap().into(), pose(rng, 9.0));
        hits +=
            usize::from(agree(&surface, &plane, rng)) + usize::from(agree(&plane, &surface, rng));
        let height = |a: &Shape, b: &Shape| {
            query::contact(&surface.pose, a, &plane.pose, b, OPTIONS)
                .map_or(f32::INFINITY, |it| -it.depth)
        };
        assert_near(height(&surface.whole, &plane.whole), surface.least(&plane, height), SLACK);
    }
    assert!(hits > 50, "only {hits} casts hit");
}

#[test]
fn a_field_whose_heights_are_edited_answers_as_a_new_one_does() {
    let (rng, here) = (&mut Rng::with_seed(8), &Pose::identity());
    let mut field = HeightField::new(23, 18, &[0.0; 23 * 18]).unwrap();
    let flat = field.clone();
    for _ in 0..200 {
        let (column, row) = (rng.usize(..23), rng.usize(..18));
        let (width, rows, level) =
            (rng.usize(1..=23 - column), rng.usize(1..=18 - row), in_cube(rng, 5.0).x);
        let heights: Vec<f32> = (0..width * rows).map(|_| level + rng.f32()).collect();
        field.set_heights(column, row, width, &heights).unwrap();
        assert_eq!(
            field.heights()[(row + rows - 1) * 23 + column + width - 1],
            heights[heights.len() - 1]
        );

        let fresh = HeightField::new(23, 18, field.heights()).unwrap();
        assert_eq!(field.bounds(here), fresh.bounds(here));
        let (visitor, at) = (
            scenes::visitor(rng),
            Pose::translation(column as f32, 0.0, row as f32) * pose(rng, 4.0),
        );
        let [edited, new] =
            [&field, &fresh].map(|it| query::distance(&at, &visitor, here, it, OPTIONS));
        assert_eq!(edited, new);
    }
    assert!(flat.heights().iter().all(|&height| height == 0.0));

    let before = field.clone();
    for (column, width, heights) in
        [(22, 2, &[0.0, 0.0][..]), (0, 2, &[0.0]), (0, 1, &[f32::NAN]), (usize::MAX, 1, &[0.0])]
    {
        assert!(
            field.set_heights(column, 0, width, heights).is_err()
                && field.heights() == before.heights()
        );
    }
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
