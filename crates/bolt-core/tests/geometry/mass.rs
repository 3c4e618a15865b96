use std::f32::consts::PI;

use bolt_core::nalgebra::Matrix3;
use bolt_core::{
    Capsule, Cone, Convex, CornerWedge, Cuboid, Cylinder, Ellipsoid, Hull, MassProperties, Point,
    Pose, Sphere, Support, Triangle, Vector, Wedge, tessellate,
};
use fastrand::Rng;

use crate::clouds::{circle, grid, in_cube, rotated, rotation, scaled, sphere};

#[track_caller]
fn assert_close(a: &MassProperties, b: &MassProperties, tolerance: f32) {
    let is_close = (a.mass() - b.mass()).abs() <= tolerance * b.mass()
        && (a.center() - b.center()).norm() <= tolerance
        && (a.inertia() - b.inertia()).norm() <= 2.0 * tolerance * b.inertia().norm();
    assert!(is_close, "{a:?} is not {b:?}");
}

#[test]
fn primitives_match_the_textbook() {
    let size = Vector::new(1.0, 2.0, 3.0);
    let spread = Vector::new(13.0, 10.0, 5.0);
    let cases: [(Convex, f32, f32, Vector); 5] = [
        (Sphere::new(2.0).unwrap().into(), 32.0 / 3.0 * PI, 0.0, Vector::repeat(1.6)),
        (Cuboid::new(size).unwrap().into(), 6.0, 0.0, spread / 12.0),
        (Ellipsoid::new(size).unwrap().into(), PI, 0.0, spread / 20.0),
        (Cylinder::new(2.0, 3.0).unwrap().into(), 12.0 * PI, 0.0, Vector::new(2.0, 1.75, 1.75)),
        (Cone::new(1.0, 4.0).unwrap().into(), 4.0 / 3.0 * PI, -1.0, Vector::new(0.3, 0.75, 0.75)),
    ];
    for (shape, volume, center, moments) in cases {
        let mass = shape.mass_properties();
        assert!((mass.volume() / volume - 1.0).abs() < 1e-6, "{shape:?}");
        assert!((mass.center() - Point::new(center, 0.0, 0.0)).norm() < 1e-6, "{shape:?}");
        let error = mass.inertia() / volume - Matrix3::from_diagonal(&moments);
        assert!(error.norm() < 1e-6, "{shape:?}");
    }
}

#[test]
fn a_margin_weighs_what_its_tessellation_does() {
    let rng = &mut Rng::with_seed(1);
    let size = Vector::new(1.0, 2.0, 0.7);
    let mut mirrored = Hull::new(&sphere(9, rng)).unwrap();
    mirrored.set_scale(Vector::new(-1.0, 0.5, 2.0)).unwrap();
    let [a, b, c] = std::array::from_fn(|_| in_cube(rng).into());
    let shapes: [Convex; 11] = [
        Wedge::new(size).unwrap().into(),
        CornerWedge::new(size).unwrap().into(),
        Ellipsoid::new(size).unwrap().into(),
        Cylinder::new(1.0, 0.5).unwrap().into(),
        Cone::new(1.0, 1.5).unwrap().into(),
        Triangle::new(a, b, c).unwrap().into(),
        mirrored.into(),
        Hull::new(&circle(7, 0.3)).unwrap().into(),
        Hull::new(&rotated(&circle(7, 0.3), rng)).unwrap().into(),
        Hull::new(&[a, b]).unwrap().into(),
        Hull::new(&[c]).unwrap().into(),
    ];
    for shape in shapes.map(|shape| shape.with_margin(0.6)) {
        let tessellated = tessellate(&shape, 1e-4).unwrap().mass_properties();
        assert_close(&shape.mass_properties(), &tessellated, 1.5e-3);
    }
}

#[test]
fn a_swept_segment_is_exactly_a_capsule() {
    let segment = Hull::new(&[-1.5, 1.5].map(|x| Point::new(x, 0.0, 0.0))).unwrap();
    let capsule = Capsule::new(0.25, 3.0).unwrap().with_margin(0.25);
    assert_close(&segment.with_margin(0.5).mass_properties(), &capsule.mass_properties(), 1e-6);
}

#[test]
fn a_rounded_box_has_steiners_volume_at_any_pose() {
    let rng = &mut Rng::with_seed(2);
    let half = Vector::new(0.5, 1.0, 1.5);
    let rounded = Cuboid::new(half * 2.0).unwrap().with_margin(1.0).mass_properties();
    assert!((rounded.volume() - (6.0 + 22.0 + 6.0 * PI + 4.0 / 3.0 * PI)).abs() < 1e-5);
    for _ in 0..50 {
        let pose = Pose::from_parts(in_cube(rng).into(), rotation(rng));
        let points: Vec<Point> = scaled(&grid(4), half).iter().map(|point| pose * point).collect();
        let posed = Hull::new(&points).unwrap().with_margin(1.0).mass_properties();
        assert_close(&posed, &rounded.transformed(&pose), 1e-5);
    }
}

#[test]
fn a_users_shape_is_weighed_by_its_support() {
    struct Egg(Ellipsoid);
    impl Support for Egg {
        fn support(&self, direction: Vector) -> Point {
            self.0.support(direction)
        }
        fn interior_point(&self) -> Point {
            Point::origin()
        }
    }
    let shape = Ellipsoid::new(Vector::new(1.0, 1.5, 1.0)).unwrap();
    assert_close(&MassProperties::of(&Egg(shape)).unwrap(), &shape.mass_properties(), 1e-3);
}

#[test]
fn two_halves_sum_to_the_whole() {
    let block = |x| Cuboid::new(Vector::new(x, 2.0, 3.0)).unwrap().mass_properties();
    let at = |x| Pose::translation(x, 0.0, 0.0);
    let parts = [block(1.0).transformed(&at(-1.5)), block(3.0).transformed(&at(0.5))];
    assert_close(&parts.into_iter().sum(), &block(4.0), 1e-6);
    assert_eq!(block(1.0).with_density(2.0).unwrap(), block(1.0).with_mass(12.0).unwrap());
    assert!(block(1.0).with_density(-1.0).is_err() && block(1.0).with_mass(f32::NAN).is_err());
}

#[test]
fn principal_axes_rebuild_the_tensor() {
    let rng = &mut Rng::with_seed(3);
    for size in [[1.0, 2.0, 3.0], [1.0, 1.0, 3.0], [1.0, 1.0, 1.0], [1e-3, 1e-3, 10.0]].repeat(20) {
        let pose = Pose::from_parts(in_cube(rng).into(), rotation(rng));
        let mass = Cuboid::new(size.into()).unwrap().mass_properties().transformed(&pose);
        let (moments, axes) =
            (mass.principal_moments(), mass.principal_axes().to_rotation_matrix());
        assert!(moments.as_slice().is_sorted());
        let rebuilt = axes * Matrix3::from_diagonal(&moments) * axes.transpose();
        assert!((rebuilt - mass.inertia()).norm() < 2e-6 * moments.norm());
    }
}

#[test]
fn a_flat_shape_has_no_mass_and_a_finite_center() {
    let mass = Hull::new(&circle(5, 2.0)).unwrap().mass_properties();
    assert_eq!((mass.mass(), mass.inertia(), mass.center().y), (0.0, Matrix3::zeros(), 2.0));
}

#[test]
fn an_edge_that_is_lost_beside_a_hulls_length_changes_nothing_in_its_rounded_mass() {
    for (length, sliver) in [(1e11, 1e-9), (1.0, 1e-30)] {
        let corners = [
            [0.0, 0.0, 0.0],
            [0.0, 1.0, 0.0],
            [0.0, 0.0, 1.0],
            [length, 1.0, 1.0],
            [sliver, 0.0, 0.0],
        ];
        let mass = |count| {
            Hull::new(&corners.map(Point::from)[..count])
                .unwrap()
                .with_margin(0.5)
                .mass_properties()
        };
        let (found, expected) = (mass(5), mass(4));
        assert!((found.center() - expected.center()).norm() <= 1e-6 * length, "{found:?}");
        assert!((found.mass() - expected.mass()).abs() <= 1e-6 * expected.mass(), "{found:?}");
    }
}
