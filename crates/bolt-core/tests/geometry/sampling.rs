use bolt_core::{
    Capsule, Cone, Convex, Cuboid, Cylinder, Ellipsoid, Point, Sphere, Support, Vector, Wedge,
    sample_hull, tessellate,
};
use fastrand::Rng;

use crate::clouds::{grid, in_cube, sphere};

#[test]
fn each_level_samples_four_times_as_many_directions() {
    let points = sphere(20_000, &mut Rng::with_seed(1));
    for (level, count) in [(0, 12), (1, 12), (2, 42), (3, 162), (4, 642)] {
        let sample = sample_hull(&points, level).unwrap();
        assert_eq!(sample.len(), count);
        assert!(sample.iter().all(|point| points.contains(point)));
    }
}

#[test]
fn sampling_keeps_the_corners_of_a_box() {
    let sample = sample_hull(&grid(5), 3).unwrap();
    assert!(grid(2).iter().all(|corner| sample.contains(corner)));
    assert!(sample_hull(&[], 3).is_err());
}

#[test]
fn a_tessellation_is_within_its_tolerance_in_every_direction() {
    let size = Vector::new(2.0, 1.0, 0.5);
    let shapes: [Convex; 9] = [
        Sphere::new(1.0).unwrap().into(),
        Cuboid::new(size).unwrap().into(),
        Wedge::new(size).unwrap().into(),
        Ellipsoid::new(size).unwrap().into(),
        Ellipsoid::new(Vector::new(2.0, 1.0, 1e-4)).unwrap().into(),
        Capsule::new(0.1, 3.0).unwrap().into(),
        Cylinder::new(1.0, 2.0).unwrap().into(),
        Cylinder::new(1.0, 0.0).unwrap().into(),
        Cone::new(1.0, 2.0).unwrap().into(),
    ];
    let rng = &mut Rng::with_seed(2);
    for shape in shapes.iter().flat_map(|shape| [0.0, 0.2].map(|by| shape.clone().with_margin(by)))
    {
        let hull = tessellate(&shape, 1e-3).unwrap();
        let diagonal = shape.bounds(&Default::default()).size().norm();
        for direction in (0..300).map(|_| in_cube(rng).normalize()) {
            let height = |point: &Point| direction.dot(&point.coords);
            let reached = hull.vertices().iter().map(height).fold(f32::MIN, f32::max);
            let gap = height(&shape.support(direction)) + shape.rounding_radius() - reached;
            assert!((-1e-6..2e-3).contains(&(gap / diagonal)), "{shape:?}: {gap}");
        }
    }
}

#[test]
fn a_box_tessellates_to_its_own_faces() {
    let hull = tessellate(&Cuboid::new(Vector::new(1.0, 2.0, 3.0)).unwrap(), 0.0).unwrap();
    assert_eq!((hull.vertices().len(), hull.faces().len()), (8, 6));
    assert!(tessellate(&Sphere::new(1.0).unwrap(), f32::NAN).is_err());
}
