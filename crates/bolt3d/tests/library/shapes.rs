use bolt::{CustomShape, ShapeError};

use super::*;

#[test]
fn a_bad_value_is_refused_by_name() {
    let message = |error: ShapeError| error.to_string();
    assert!(message(Sphere::new(-1.5).unwrap_err()).starts_with("sphere radius is -1.5"));
    assert!(message(Cone::new(1.0, f32::NAN).unwrap_err()).starts_with("cone height is NaN"));
    assert!(
        message(Wedge::new(Vector::new(1.0, -2.0, 3.0)).unwrap_err())
            .starts_with("wedge size is [1.0, -2.0, 3.0]")
    );
    let points = [Point::origin(), Point::new(0.0, f32::INFINITY, 0.0)];
    assert!(message(Hull::new(&points).unwrap_err()).starts_with("vertex 1 is [0.0, inf, 0.0]"));
    assert_eq!(Hull::new(&[]).unwrap_err(), ShapeError::NoPoints);
}

#[test]
fn bounds_and_circumradius_are_tight() {
    let random = &mut Random::new(1);
    for _ in 0..300 {
        let (shape, pose) = (awkward::ordinary(random), anywhere(random, 5.0));
        let (solid, bounds) = (bolt_trials::solid::Solid::new(&shape, &pose), shape.bounds(&pose));
        for axis in 0..3 {
            let way = Vector::ith(axis, 1.0).cast();
            assert_near(bounds.max()[axis], solid.extent(way) as f32, 2e-6);
            assert_near(bounds.min()[axis], -solid.extent(-way) as f32, 2e-6);
        }
        let furthest =
            (0..2000).map(|_| shape.support(random.direction()).coords.norm()).fold(0.0, f32::max);
        assert_near(shape.circumradius() - furthest - shape.rounding_radius(), 0.005, 0.005 + 1e-6);
    }
}

#[test]
fn support_takes_directions_of_any_length() {
    let random = &mut Random::new(2);
    for _ in 0..200 {
        let (shape, direction) = (awkward::ordinary(random), random.direction());
        for length in [1e-30, 1e30] {
            assert_close(shape.support(direction * length), shape.support(direction), 1e-4);
        }
        assert!(query::contains_point(shape.support(Vector::zeros()), HERE, &shape, OPTIONS));
        assert!(query::contains_point(shape.interior_point(), HERE, &shape, OPTIONS));
    }
}

#[test]
fn a_large_hull_finds_its_support_across_the_cap_of_a_turned_prism() {
    let random = &mut Random::new(3);
    for sides in [64, 500] {
        let turn = random.rotation();
        let rim =
            (0..sides).map(|side| (side as f32 / sides as f32 * std::f32::consts::TAU).sin_cos());
        let points: Vec<Point> =
            rim.flat_map(|(y, z)| [-1.0, 1.0].map(|x| turn * Point::new(x, y, z))).collect();
        let hull = Hull::new(&points).unwrap();
        for _ in 0..2000 {
            let direction =
                turn * Vector::x() + random.in_ball() * random.pick(&[0.0, 1e-7, 1e-5, 1e-3, 2.0]);
            let highest =
                points.iter().map(|point| point.coords.dot(&direction)).fold(f32::MIN, f32::max);
            assert_near(hull.support(direction).coords.dot(&direction), highest, 1e-6);
        }
    }
}

#[test]
fn a_hull_is_resized_from_its_reference_size_without_drift() {
    let points =
        [[1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, 1.0], [-0.3, -0.3, -0.3]].map(Point::from);
    let mut hull = Hull::with_size(&points, Vector::repeat(2.0), Vector::new(4.0, 6.0, 2.0))
        .unwrap()
        .with_margin(0.1);
    assert_eq!(hull.support(Vector::y()), Point::new(0.0, 3.0, 0.0));
    assert!(hull.resize(Vector::new(1.0, -1.0, 1.0)).is_err());
    assert_eq!(hull.size(), Vector::new(4.0, 6.0, 2.0));
    for size in [0.37, 1e-3, 0.0, 777.7, 2.0] {
        hull.resize(Vector::repeat(size)).unwrap();
    }
    assert_eq!((hull.support(Vector::y()), hull.margin()), (points[1], 0.1));
}

#[test]
fn a_mirrored_hull_answers_as_the_hull_of_mirrored_points() {
    let (random, scale) = (&mut Random::new(4), Vector::new(-2.0, 0.5, 1.0));
    let points = random.on_ellipsoid(30, Vector::repeat(1.0));
    let mirrored = Convex::from(Hull::new(&points).unwrap()).scaled(scale).unwrap();
    let rebuilt = Hull::new(
        &points.iter().map(|point| point.coords.component_mul(&scale).into()).collect::<Vec<_>>(),
    )
    .unwrap();
    for _ in 0..200 {
        let start = random.direction() * 5.0;
        let ray = Ray::new(start.into(), -start);
        let (found, expected) = (
            query::raycast(&ray, HERE, &mirrored, OPTIONS).unwrap(),
            query::raycast(&ray, HERE, &rebuilt, OPTIONS).unwrap(),
        );
        assert_near(found.distance, expected.distance, 1e-4);
        assert_close(found.normal.unwrap(), expected.normal.unwrap(), 1e-3);
    }
}

/// A cube of side 2 that the library knows only by its support points.
struct OwnCube;

impl Support for OwnCube {
    fn support(&self, direction: Vector) -> Point {
        direction.map(f32::signum).into()
    }

    fn interior_point(&self) -> Point {
        Point::origin()
    }
}

#[test]
fn a_users_own_shape_answers_as_the_built_in_one_alone_and_in_a_composite() {
    let wrapped = Composite::new([(*HERE, CustomShape::new(OwnCube).unwrap())]).unwrap();
    let reaching = &OPTIONS.with_prediction(10.0);
    for (pa, a, pb, _) in pairs(200, 3.0) {
        let expected =
            query::contact(&pa, &a, &pb, &cuboid(2.0, 2.0, 2.0), reaching).unwrap().depth;
        assert_near(
            query::contact(&pa, &a, &pb, &OwnCube, reaching).unwrap().depth,
            expected,
            2e-4,
        );
        assert_near(
            query::contact(&pa, &a, &pb, &wrapped, reaching).unwrap().depth,
            expected,
            2e-4,
        );
    }
    let mut manifolds = Vec::new();
    query::manifolds(
        &at(0.0, 1.49, 0.0),
        &OwnCube,
        HERE,
        &cuboid(9.0, 1.0, 9.0),
        OPTIONS,
        &mut manifolds,
    );
    assert_eq!(manifolds[0].points().len(), 4);
}

#[test]
fn a_users_shape_that_answers_nan_ends_every_query() {
    struct Broken;
    impl Support for Broken {
        fn support(&self, _: Vector) -> Point {
            Vector::repeat(f32::NAN).into()
        }
        fn interior_point(&self) -> Point {
            Point::origin()
        }
    }
    assert!(CustomShape::new(Broken).is_err());
    let hull = Hull::new(&Random::new(1).on_ellipsoid(300, Vector::repeat(1.0))).unwrap();
    assert_eq!(query::contact(HERE, &Broken, HERE, &hull, OPTIONS), None);
    assert_eq!(query::distance(HERE, &Broken, HERE, &hull, OPTIONS).distance, f32::INFINITY);
    assert_eq!(bolt::mpr::intersects(HERE, &Broken, HERE, &hull, 0.0).hit(), None);
    assert_eq!(
        query::shapecast(&at(5.0, 0.0, 0.0), -Vector::x(), &Broken, HERE, &hull, OPTIONS),
        None
    );
}

#[test]
fn shapes_can_be_shared_between_threads() {
    let shell = Shape::from(fixture("shell"));
    let gap = std::thread::scope(|scope| {
        scope.spawn(|| query::signed_distance(Point::origin(), HERE, &shell, OPTIONS)).join()
    });
    assert_near(gap.unwrap(), 2.5, 0.1);
}
