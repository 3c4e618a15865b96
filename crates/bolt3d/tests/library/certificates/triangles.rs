//! A mesh of one triangle has only open edges, and must answer as that triangle does.

use super::*;

fn triangle([a, b, c]: [[f32; 3]; 3]) -> Triangle {
    Triangle::new(a.into(), b.into(), c.into()).unwrap()
}

#[test]
fn a_triangle_narrower_than_the_tolerance_does_not_hide_its_own_edge() {
    let sliver = triangle([[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.3, 0.0, 1e-5]]);
    for side in [-0.4, 0.4] {
        assert_certified(&at_rest(ball(0.5), at(0.1, 0.1, side), sliver, *HERE, TOLERANCE));
    }
}

#[test]
fn a_ball_that_has_sunk_just_past_an_open_edge_touches_it() {
    let ledge = triangle([[-0.1, 0.0, 0.0], [0.1, 0.0, 0.0], [0.0, 0.0, -0.1]]);
    assert_certified(&at_rest(ball(1.0), at(0.0, 0.5, 0.0018), ledge, *HERE, 0.0));
}

#[test]
fn a_rough_normal_does_not_become_that_of_a_face_with_a_longer_way_out() {
    let rod = Ellipsoid::new(Vector::y()).unwrap().with_margin(0.25);
    let sliver = triangle([
        [0.00041473002, 4.429466e-5, -0.19786555],
        [0.00047916188, -0.00014443058, 0.35423046],
        [0.00040686753, 0.00044852283, 0.097872555],
    ]);
    let pose_a = pose([-0.70710665, 0.0, 0.0, -0.70710665], [0.0; 3]);
    let pose_b = pose([0.49999997; 4], [0.0; 3]);
    assert_certified(&at_rest(rod, pose_a, sliver.with_margin(0.25), pose_b, 6.042308e-5));
}

#[test]
fn a_ray_that_goes_by_a_rounded_triangle_within_the_tolerance_hits_it() {
    let speck = triangle([
        [-7.660049e-8, -4.2838755e-9, -4.3351102e-7],
        [-5.1106216e-8, 8.370816e-10, 4.202301e-7],
        [3.943357e-7, 1.2937724e-8, -1.988585e-7],
    ]);
    let start = at(-0.4999138, -3.114899e-6, -5.6476997e-6);
    let pose_b = pose([ROOT, 0.0, -ROOT, 0.0], [0.0; 3]);
    assert_certified(&Trial {
        motion: Vector::new(866.0258, 0.011715526, 0.021423062),
        ..at_rest(ball(0.0), start, speck.with_margin(9.9999994e-11), pose_b, 8.660258e-5)
    });
}

#[test]
fn a_grain_stops_at_its_own_point_of_a_thickly_rounded_edge() {
    let cushion = triangle([
        [0.00048036585, 4.4688863e-6, -0.00027852025],
        [0.0001294314, 0.00038220375, -0.0005006035],
        [0.00024377917, 7.111648e-5, -0.00021786775],
    ]);
    let start = at(8.1755534e-5, -0.0010778804, -0.000109318695);
    assert_certified(&Trial {
        motion: Vector::y() * 0.0026789713,
        ..at_rest(ball(5e-10), start, cushion.with_margin(0.00025), *HERE, 8.929904e-8)
    });
}
