use bolt::query::Depenetration;
use bolt_trials::fields::{self, SOLIDS, Trial, baked};

use super::*;

#[test]
fn every_query_agrees_with_the_triangles() {
    let all = fields::all();
    for seed in 0..60 {
        assert_eq!(Trial::new(seed, &all).certify(), Ok(()), "seed {seed}");
    }
}

#[test]
fn the_closest_point_is_on_the_surface_along_the_gradient() {
    let random = &mut Random::new(1);
    for (name, solid) in SOLIDS {
        let (pose, scale) = (random.pose_at(Vector::x()), Vector::new(2.0, -2.0, 2.0));
        let field = Shape::from(baked(solid, 32)).scaled(scale).unwrap().with_margin(0.05);
        let exact = |point: Point| {
            2.0 * solid(pose.inverse_transform_point(&point).coords.component_div(&scale).into())
                - 0.05
        };
        for _ in 0..1000 {
            let point = pose * Point::from(random.in_cube(3.0));
            let found = query::closest_point(point, &pose, &field, OPTIONS).unwrap();
            // Half a cell near the surface, and a whole one elsewhere.
            let error = if exact(point).abs() < 0.3 { 0.075 } else { 0.15 };
            assert!((found.point + found.normal * found.distance - point).norm() < 1e-4);
            assert!(
                exact(found.point).abs() < error,
                "{name}: {found:?} is {} off",
                exact(found.point)
            );
            assert!((found.distance - exact(point)).abs() < error, "{name}: {found:?}");
        }
    }
}

#[test]
fn what_is_not_finite_or_too_far_has_no_answer() {
    let (field, lost) = (cube(2.0), at(f32::NAN, 0.0, 0.0));
    for (point, pose) in [(Point::origin(), lost), (lost * Point::origin(), *HERE)] {
        assert_eq!(query::closest_point(point, &pose, &field, OPTIONS), None);
        assert_eq!(query::signed_distance(point, &pose, &field, OPTIONS), f32::INFINITY);
        assert!(!query::contains_point(point, &pose, &field, OPTIONS));
        assert_eq!(query::raycast(&Ray::new(point, Vector::x()), &pose, &field, OPTIONS), None);
    }
    assert_eq!(query::contact(&lost, &field, &HERE, &field, OPTIONS), None);
    let within = |x| {
        query::signed_distance(
            Point::new(x, 0.0, 0.0),
            &HERE,
            &field,
            &OPTIONS.with_max_distance(0.1),
        )
    };
    assert_eq!([0.2, 1.05, 1.2, 9.0].map(|x| within(x).is_finite()), [true, true, false, false]);
}

#[test]
fn a_ray_finds_it_solid() {
    let (field, along) = (cube(2.0), |x| Ray::new(Point::new(x, 0.2, 0.1), Vector::x() * 9.0));
    let hit = query::raycast(&along(-3.0), &HERE, &field, OPTIONS).unwrap();
    assert_eq!((hit.distance, hit.normal), (2.0, Some(-Vector::x())));
    for options in
        [*OPTIONS, OPTIONS.with_back_faces_culled(true), OPTIONS.with_leaving_ignored(true)]
    {
        let hit = query::raycast(&along(-0.5), &HERE, &field, &options).unwrap();
        assert_eq!((hit.distance, hit.normal), (0.0, None));
    }
    assert_eq!(query::ray_exit(&along(-0.5), &HERE, &field, OPTIONS).unwrap().distance, 1.5);
    // From the surface, only a ray that leads out leaves.
    let leaving = |x| query::raycast(&along(x), &HERE, &field, &OPTIONS.with_leaving_ignored(true));
    assert_eq!([-1.0, 1.0].map(|x| leaving(x).map(|hit| hit.distance)), [Some(0.0), None]);
}

#[test]
fn any_shape_that_is_wholly_inside_is_pushed_out_by_the_nearest_face() {
    let (field, inside) = (cube(4.0), at(0.1, 1.0, -0.2));
    let block = Cuboid::new(Vector::repeat(0.5)).unwrap();
    let shapes: [Shape; 5] = [
        Sphere::new(0.25).unwrap().into(),
        block.into(),
        Composite::new([-0.3, 0.3].map(|x| (at(x, 0.0, 0.0), block))).unwrap().into(),
        cube(0.5).surface().clone().into(),
        cube(0.5).into(),
    ];
    for shape in &shapes {
        assert!(query::overlap(&inside, shape, &HERE, &field, OPTIONS));
        assert_eq!(query::distance(&HERE, &field, &inside, shape, OPTIONS).distance, 0.0);
        let still = |pose| Sweep::stationary(pose);
        assert_eq!(
            query::time_of_impact(&still(&inside), shape, &still(&HERE), &field, OPTIONS)
                .unwrap()
                .fraction,
            0.0
        );
        let contact = query::contact(&inside, shape, &HERE, &field, OPTIONS).unwrap();
        assert!(
            contact.normal.y > 0.999 && (contact.depth - 1.25).abs() < 1e-3,
            "{shape:?}: {contact:?}"
        );
        let mirrored = query::contact(&HERE, &field, &inside, shape, OPTIONS).unwrap();
        assert_eq!((mirrored.normal, mirrored.depth), (-contact.normal, contact.depth));
        let found = query::depenetration(&inside, shape, &HERE, &field, 9.0, OPTIONS);
        assert!(
            matches!(found, Depenetration::Move(push) if (push - Vector::y() * 1.25).norm() < 1e-2),
            "{shape:?}: {found:?}"
        );
        // In the very middle, every face is as near.
        assert!(
            query::contact(&HERE, shape, &HERE, &field, OPTIONS).unwrap().depth > 1.99,
            "{shape:?}"
        );
    }
}
