use bolt_core::{Cuboid, Point, Pose, Ray, Vector};
use bolt_mesh::{HalfSpace, Shape, query};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, Soup, assert_along, assert_near, in_cube, pose};

#[test]
fn a_half_space_answers_as_a_large_box_does() {
    let (rng, mut hits) = (&mut Rng::with_seed(1), 0);
    let (ground, slab) =
        (HalfSpace::new(Vector::y() * 3.0).unwrap(), Cuboid::new(Vector::repeat(80.0)).unwrap());
    for round in 0..1000 {
        let (ground, slab) = (ground.with_margin(0.25), slab.with_margin(0.25));
        let shape = if round % 4 == 0 {
            Soup::scattered(rng, 20).mesh().into()
        } else {
            scenes::visitor(rng)
        };
        let (at, plane, motion) = (pose(rng, 5.0), pose(rng, 1.0), in_cube(rng, 10.0));
        let under = plane * Pose::translation(0.0, -40.0, 0.0);

        let gap = query::distance(&at, &shape, &under, &slab, OPTIONS).distance;
        assert_near(query::distance(&at, &shape, &plane, &ground, OPTIONS).distance, gap, 3e-4);
        assert_eq!(query::overlap(&plane, &ground, &at, &shape, OPTIONS), gap == 0.0);

        let depth = |pose, solid: Shape| {
            query::contact(&at, &shape, pose, &solid, OPTIONS).map_or(-1.0, |it| it.depth)
        };
        if round % 4 != 0 {
            assert_near(depth(&plane, ground.into()), depth(&under, slab.into()), 3e-4);
        }

        let expected = query::shapecast(&at, motion, &shape, &under, &slab, OPTIONS);
        let moved = query::shapecast(&at, motion, &shape, &plane, &ground, OPTIONS);
        let reversed = query::shapecast(&plane, -motion, &ground, &at, &shape, OPTIONS);
        for found in [moved, reversed] {
            let [found, expected] =
                [found, expected].map(|hit| hit.map_or(-1.0, |hit| hit.distance));
            assert_near(found, expected, 2e-3);
        }
        hits += usize::from(expected.is_some_and(|hit| hit.distance > 0.0));
    }
    assert!(hits > 50, "only {hits} casts hit");
}

#[test]
fn a_long_flat_ray_lands_exactly_and_one_from_inside_starts_in_contact() {
    let ground = HalfSpace::new(Vector::y()).unwrap();
    let cast = |height| {
        let ray = Ray::new(Point::new(0.0, height, 0.0), Vector::new(2e6, -2.0, 0.0));
        query::raycast(&ray, &Pose::identity(), &ground, OPTIONS).unwrap()
    };
    assert_near(cast(1.0).fraction, 0.5, 2e-4);
    assert_along(cast(1.0).normal, Vector::y());
    assert_eq!((cast(-1e5).distance, cast(-1e5).normal), (0.0, None));
}

#[test]
fn two_half_spaces_are_apart_only_if_they_face_each_other() {
    let (ground, above) = (HalfSpace::new(Vector::y()).unwrap(), Pose::translation(50.0, 3.0, 0.0));
    for (normal, gap) in [([0.0, -1.0, 0.0], 3.0), ([0.0, 1.0, 0.0], 0.0), ([1e-3, -1.0, 0.0], 0.0)]
    {
        let other = HalfSpace::new(normal.into()).unwrap();
        assert_eq!(
            query::distance(&above, &other, &Pose::identity(), &ground, OPTIONS).distance,
            gap
        );
        assert_eq!(
            query::distance(&Pose::identity(), &ground, &above, &other, OPTIONS).distance,
            gap
        );
    }
}

#[test]
fn a_half_space_has_finite_bounds_and_tilts_with_an_uneven_scale() {
    let ceiling = HalfSpace::new(-Vector::y()).unwrap().with_margin(0.5);
    let bounds = ceiling.bounds(&Pose::translation(0.0, 3.0, 0.0));
    assert_eq!(
        (bounds.min(), bounds.max()),
        (Point::new(-1e12, 2.5, -1e12), Point::new(1e12, 1e12, 1e12))
    );

    let slope = Shape::from(HalfSpace::new(Vector::new(1.0, 1.0, 0.0)).unwrap());
    let Ok(Shape::HalfSpace(scaled)) = slope.scaled(Vector::new(-4.0, 3.0, 1.0)) else { panic!() };
    assert_along(Some(scaled.normal()), Vector::new(-0.6, 0.8, 0.0));
}

#[test]
fn a_swinging_bar_meets_each_kind_of_floor_at_the_same_time_and_is_freed_from_it() {
    let mut floor = Soup::default();
    floor.add_sheet(8, |x, z| Point::new(4.0 + 4.0 * x, 0.0, 4.0 + 4.0 * z));
    let field = bolt_mesh::HeightField::new(9, 9, &[0.0; 81]).unwrap();
    let floors: [Shape; 3] =
        [floor.mesh().into(), field.into(), HalfSpace::new(Vector::y()).unwrap().into()];
    let (bar, level) =
        (bolt_core::Capsule::new(0.1, 4.0).unwrap(), Pose::translation(4.0, 1.1, 4.0));
    let swing = query::Sweep::new(&level, &(level * Pose::rotation(Vector::z())));
    for floor in &floors {
        let still = query::Sweep::stationary(&Pose::identity());
        let hit = query::time_of_impact(&swing, &bar, &still, floor, OPTIONS).unwrap();
        assert_near(hit.fraction, std::f32::consts::FRAC_PI_6, 1e-3);

        let sunk = Pose::translation(4.0, 0.05, 4.02);
        let found = query::depenetration(&sunk, &bar, &Pose::identity(), floor, 1.0, OPTIONS);
        assert!(
            matches!(found, query::Depenetration::Move(push) if (push - Vector::y() * 0.05).norm() < 1e-3),
            "{found:?}"
        );
    }
}
