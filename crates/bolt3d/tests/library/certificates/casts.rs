//! Casts that graze, or that start right at the tolerance.

use super::*;

#[test]
fn a_cast_that_starts_right_at_the_tolerance_is_not_let_through() {
    let (grain, sheet) =
        (Cylinder::new(0.0005, 0.001).unwrap(), cuboid(0.0, 0.42552698, 1.0736444));
    let start = pose(
        [-0.014081404, -0.64439297, 0.30754346, -0.6999832],
        [-0.14061375, -0.22903349, 0.1614351],
    );
    let turned = pose([0.8171646, -0.13513103, 0.19197316, -0.5264294], [0.0; 3]);
    let motion = Vector::new(0.78607357, -1.5258248, 0.24963576);
    assert_certified(&Trial { motion, ..at_rest(grain, start, sheet, turned, 5.781552e-5) });
}

#[test]
fn a_cast_that_brushes_the_tolerance_has_no_far_off_point() {
    let (marble, rod) =
        (Ellipsoid::new(Vector::repeat(1.0)).unwrap(), Cylinder::new(0.015, 1.0).unwrap());
    let turn = [0.47533277, -0.47925547, -0.69012874, 0.26095065];
    let trial = at_rest(
        marble,
        pose(turn, [0.04675725, -0.24724272, 0.44940105]),
        rod,
        pose(turn, [0.0; 3]),
        5e-5,
    );
    assert_certified(&Trial {
        motion: Vector::new(-0.0008375919, -0.0016587869, -0.00082545314),
        ..trial
    });
}

#[test]
fn a_ray_along_a_capsules_side_never_gets_the_normal_of_its_axis() {
    let capsule = Capsule::new(0.49674383, 0.8128861).unwrap();
    let half = std::f32::consts::FRAC_1_SQRT_2.next_down();
    let turned = pose([half, 0.0, half, 0.0], [-0.4354442, 0.648671, -1.0216002]);
    let trial =
        at_rest(ball(0.0), at(-0.93218803, 0.648671, -1.8267467), capsule, turned, 0.0070710676);
    assert_certified(&Trial { motion: Vector::new(9.822327e-17, 0.0, 1.610293), ..trial });
}

#[test]
fn a_speck_on_the_diagonal_of_a_sheet_stops_a_cast() {
    let speck = Cone::new(2.7164365e-10, 2.0 * 3.7471372e-7).unwrap().with_margin(9.9999994e-11);
    let sheet = Cuboid::new(Vector::new(0.4984611, 0.0, 0.5014408) * 2.0).unwrap();
    let place = [-0.65428144, -0.2094907, -0.35338426];
    let pose_a = pose([-0.49187696, -0.5625827, -0.29046312, 0.59765285], place);
    let pose_b = pose([0.05001997, -0.74563164, -0.6279798, 0.21719307], place);
    assert_certified(&Trial {
        motion: Vector::new(-1.9741302, -0.36533138, 0.48696828),
        ..at_rest(speck, pose_a, sheet, pose_b, 3.748138e-11)
    });
}

#[test]
fn a_ray_that_grazes_the_rim_of_a_lens_has_a_normal_that_faces_it() {
    let (point, lens) =
        (Sphere::new(0.0).unwrap(), Ellipsoid::new(Vector::new(1000.0, 1000.0, 0.001)).unwrap());
    assert_certified(&Trial {
        motion: Vector::z() * 1000.0,
        ..at_rest(point, at(500.0, 0.0, -500.0), lens, *HERE, 0.0)
    });
}

#[test]
fn a_rod_that_slides_onto_a_triangle_right_at_the_tolerance_stops_at_a_shared_point() {
    let rod = Cylinder::new(0.0, 2.0 * 0.4366378).unwrap().with_margin(1e-4);
    let [a, b, c] = [[0.2946129, -0.36826688], [-0.14876375, -0.3527662], [0.3895536, 0.48877287]]
        .map(|[x, z]| Point::new(x, 0.0, z));
    let (sheet, half) = (Triangle::new(a, b, c).unwrap().with_margin(1e-4), 0.49999994);
    let pose_a = pose([half, -half, half, -half], [-2.2763713e-20, 0.0, 0.00024367377]);
    let pose_b = pose([ROOT, 0.0, 0.0, -ROOT], [0.0; 3]);
    assert_certified(&Trial {
        motion: Vector::new(1.7496343, 2.542831, 1.6344876e-16),
        ..at_rest(rod, pose_a, sheet, pose_b, 4.3673776e-5)
    });
}

#[test]
fn a_sweep_that_starts_deep_in_a_thin_shape_names_a_point_of_both() {
    let (sheet, block) = (cuboid(4.0, 0.01, 4.0), cuboid(1.0, 1.0, 1.0));
    assert_certified(&at_rest(sheet, at(0.0, 0.2, 0.0), block, *HERE, TOLERANCE));
}

#[test]
fn a_sweep_that_brushes_well_within_the_tolerance_hits() {
    let drum = Cylinder::new(0.49790245, 2.0 * 0.5017364).unwrap();
    let disc = Ellipsoid::new(Vector::new(3e-8, 1.0, 1.0)).unwrap();
    let turn = [-0.8733484, -0.26676062, 0.2843028, 0.29201558];
    let (pose_a, pose_b) =
        (pose(turn, [7544.259, 7456.689, 8820.517]), pose(turn, [7543.9097, 7456.3716, 8820.6875]));
    assert_certified(&Trial {
        motion: Vector::new(-0.3619461, 0.82926863, 0.7986304),
        ..at_rest(drum, pose_a, disc, pose_b, 5e-5)
    });
}
