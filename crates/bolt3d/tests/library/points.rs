use super::*;

#[test]
fn the_closest_point_is_on_the_surface_and_no_other_is_nearer() {
    let (random, mut inside) = (&mut Random::new(1), 0);
    for (probe, _, pose, shape) in pairs(1000, 1.0) {
        let point = Point::from(probe.translation.vector);
        let found = query::closest_point(point, &pose, &shape, OPTIONS).unwrap();
        assert_close(found.point + found.normal * found.distance, point, 2e-3);
        assert_near(query::signed_distance(found.point, &pose, &shape, OPTIONS), 0.0, 1e-5);
        assert_eq!(
            query::contains_point(point, &pose, &shape, OPTIONS),
            found.distance <= TOLERANCE
        );
        // A convex shape's signed distance is the greatest height over any of its support planes.
        let solid = bolt_trials::solid::Solid::new(&shape, &pose);
        let height = |way: Vector| point.coords.dot(&way) - solid.extent(way.cast()) as f32;
        assert_near(height(found.normal), found.distance, 1e-5);
        assert!((0..100).all(|_| height(random.direction()) <= found.distance + 1e-5));
        inside += usize::from(found.distance < 0.0);
    }
    assert!(inside > 50);
}

#[test]
fn a_seam_between_children_is_not_surface() {
    let wall =
        Composite::new([-1.0, 1.0].map(|x| (at(x, 0.0, 0.0), cuboid(2.0, 3.0, 1.0)))).unwrap();
    for x in [0.0, 0.01] {
        let found = query::closest_point(Point::new(x, 0.0, 0.2), HERE, &wall, OPTIONS).unwrap();
        assert_close(found.point, [x, 0.0, 0.5], 1e-4);
        assert_near(found.distance, -0.3, 1e-5);
    }
}

#[test]
fn a_hollow_mesh_does_not_contain_its_hollow() {
    let arch = fixture("arch");
    assert!(!query::contains_point(Point::new(0.0, -2.0, 0.0), HERE, &arch, OPTIONS));
    assert!(query::contains_point(Point::new(3.0, -2.0, 0.0), HERE, &arch, OPTIONS));
    let found = query::closest_point(Point::new(0.5, -2.0, 0.0), HERE, &arch, OPTIONS).unwrap();
    assert_eq!((found.distance, found.child.unwrap().index()), (1.5, 1));
    assert_eq!(
        query::signed_distance(
            Point::new(0.5, -2.0, 0.0),
            HERE,
            &arch,
            &OPTIONS.with_max_distance(1.0)
        ),
        f32::INFINITY
    );
}
