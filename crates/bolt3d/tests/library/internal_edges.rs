use std::f32::consts::TAU;

use bolt::query::Manifold;
use bolt_trials::gallery::listed;
use bolt_trials::overlaps::{self, MAX_UNUSUAL, USUAL_DETOUR};

use super::*;

fn manifolds(
    (pose_a, a): (&Pose, impl Into<Shape>),
    (pose_b, b): (&Pose, impl Into<Shape>),
    prediction: f32,
) -> Vec<Manifold> {
    let options = &OPTIONS.with_prediction(prediction);
    listed(|all| query::manifolds(pose_a, &a.into(), pose_b, &b.into(), options, all))
}

#[track_caller]
fn assert_all_along(manifolds: &[Manifold], normal: Vector, depth: f32) {
    assert!(manifolds.iter().all(|it| (it.normal - normal).norm() <= 1e-3), "{manifolds:?}");
    assert_near(manifolds.iter().map(Manifold::depth).fold(f32::MIN, f32::max), depth, 2e-4);
}

#[test]
fn whatever_rests_on_a_seamed_floor_is_pushed_straight_up_in_either_order() {
    let random = &mut Random::new(1);
    let cube = cuboid(1.0, 1.0, 1.0);
    let halves = Composite::new([-0.25, 0.25].map(|x| (at(x, 0.0, 0.0), cuboid(0.5, 1.0, 1.0))));
    let round: [Convex; 3] = [
        ball(0.5).into(),
        Capsule::new(0.3, 1.0).unwrap().into(),
        Cylinder::new(0.5, 0.6).unwrap().into(),
    ];
    let square: [Shape; 3] = [cube.into(), cube_mesh(1.0).into(), halves.unwrap().into()];
    let bodies = round
        .map(|it| (it.clone().into(), it))
        .into_iter()
        .chain(square.map(|it| (it, cube.into())));
    for (body, solid) in bodies {
        for (place, floor) in seamed_floors().iter().cycle().take(240) {
            let turn = Rotation::new(random.direction() * random.pick(&[0.0, 0.01, 0.1, 2.0]));
            let (depth, prediction) =
                random.pick(&[(0.001, 0.0), (0.01, 0.02), (0.04, 0.2), (-0.01, 0.02)]);
            let lowest = solid.bounds(&Pose::from_parts(Vector::zeros().into(), turn)).min().y;
            let mut aside = || random.pick(&[0.0, 0.5, 0.5005, 0.37]);
            let pose = Pose::from_parts([aside(), -lowest - depth, aside()].into(), turn);
            let (body, floor) = ((&pose, body.clone()), (place, floor.clone()));
            assert_all_along(
                &manifolds(body.clone(), floor.clone(), prediction),
                Vector::y(),
                depth,
            );
            assert_all_along(&manifolds(floor, body, prediction), -Vector::y(), depth);
        }
    }
}

#[test]
fn two_meshes_with_flush_sides_part_along_the_face_that_they_share() {
    for aside in [0.0, 0.4] {
        let above = at(aside, 0.999, 0.0);
        assert_all_along(
            &manifolds((&above, cube_mesh(1.0)), (HERE, cube_mesh(1.0)), 0.0),
            Vector::y(),
            0.001,
        );
        assert_all_along(
            &manifolds((HERE, cube_mesh(1.0)), (&above, cube_mesh(1.0)), 0.0),
            -Vector::y(),
            0.001,
        );
    }
}

#[test]
fn a_round_mesh_that_has_sunk_in_a_floor_has_its_whole_depth_and_the_floors_normal() {
    let globe = bolt::tessellate(&ball(1.0), 1e-3).unwrap();
    let mesh = TriMesh::new(globe.vertices(), globe.triangles()).unwrap();
    let sunk = at(0.1, -mesh.bounds(HERE).min().y - 0.1, 0.2);
    let solids: [(Pose, Shape); 2] = [
        (at(0.0, -0.5, 0.0), cuboid(9.0, 1.0, 9.0).into()),
        (*HERE, HalfSpace::new(Vector::y()).unwrap().into()),
    ];
    for (place, floor) in solids.into_iter().chain(seamed_floors()) {
        assert_all_along(&manifolds((&sunk, mesh.clone()), (&place, floor), 0.0), Vector::y(), 0.1);
    }
}

#[test]
fn a_capsule_across_a_bevel_has_one_way_out() {
    let corners = [[0.0, -0.1, 0.0], [0.0, 0.1, 0.0], [0.04, -0.1, -0.04], [0.04, 0.1, -0.04]];
    let bevel = TriMesh::new(&corners.map(Point::from), &[[0, 2, 1], [1, 2, 3]]).unwrap();
    let found =
        manifolds((&at(-0.2, 0.03, 0.1), Capsule::new(0.15, 1.2).unwrap()), (HERE, bevel), 0.0);
    assert_all_along(&found, Vector::z(), 0.05);
}

#[test]
fn every_tile_that_a_shape_touches_has_a_result() {
    let (place, tiles) = seamed_floors().into_iter().last().unwrap();
    let bodies: [Shape; 2] = [ball(0.5).into(), cuboid(1.0, 1.0, 1.0).into()];
    for body in bodies {
        let found = manifolds((&at(0.05, 0.45, 0.02), body), (&place, tiles.clone()), 0.0);
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| it.child_b.unwrap().index())),
            [27, 28, 35, 36]
        );
        assert_all_along(&found, Vector::y(), 0.05);
    }
}

#[test]
fn a_wall_on_a_floor_still_pushes_and_a_grip_still_holds() {
    let block = cuboid(4.0, 4.0, 4.0);
    let corner = Composite::new([(at(0.0, -2.0, 0.0), block), (at(2.5, 2.0, 0.0), block)]).unwrap();
    for gap in [-0.002, 0.01] {
        let found =
            manifolds((&at(-gap, 0.499, 0.0), cuboid(1.0, 1.0, 1.0)), (HERE, corner.clone()), 0.02);
        assert_all_along(&found[..1], Vector::y(), 0.001);
        assert_all_along(&found[1..], -Vector::x(), -gap);
    }
    let fingers = Composite::new([-0.549, 0.549].map(|x| (at(x, 0.0, 0.0), cuboid(0.1, 0.3, 0.3))));
    let found = manifolds((HERE, cuboid(1.0, 1.0, 1.0)), (HERE, fingers.unwrap()), 0.0);
    assert_all_along(&found[..1], Vector::x(), 0.001);
    assert_all_along(&found[1..], -Vector::x(), 0.001);
}

#[test]
fn a_ball_by_the_hub_of_a_fan_has_one_contact() {
    let rim = (0..2048)
        .map(|step| (step as f32 / 2048.0 * TAU).sin_cos())
        .map(|(x, z)| Point::new(x, 0.0, z));
    let corners: Vec<_> = rim.chain([Point::origin()]).collect();
    let fan =
        TriMesh::new(&corners, &Vec::from_iter((0..2048).map(|at| [2048, at, (at + 1) % 2048])));
    let found = manifolds((&at(0.03, 0.48, 0.02), ball(0.5)), (HERE, fan.unwrap()), 0.0);
    assert_eq!(found.len(), 1);
    assert_all_along(&found, Vector::y(), 0.02);
}

fn assert_sound(seeds: std::ops::Range<u64>, real: &[Shape]) {
    let detours = seeds.filter_map(|seed| {
        let certified = overlaps::overlap(seed, real)?.certify();
        Some(certified.unwrap_or_else(|why| panic!("seed {seed}: {why}")))
    });
    let detours: Vec<f32> = detours.collect();
    let unusual = detours.iter().filter(|&&detour| detour > USUAL_DETOUR).count();
    assert!(
        (unusual as f64) < MAX_UNUSUAL * detours.len() as f64,
        "{unusual} of {}",
        detours.len()
    );
}

#[test]
fn shallow_overlaps_of_many_parts_agree_with_brute_force() {
    assert_sound(0..400, &[]);
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn shallow_overlaps_of_real_meshes_agree_with_brute_force() {
    assert_sound(0..300, &bolt_trials::real::shapes());
}

#[test]
#[ignore = "needs BOLT_SHARED"]
fn two_links_of_a_robot_are_no_deeper_than_their_hulls() {
    let pose = |[x, y, z]: [f32; 3], turn: [f32; 4]| {
        Pose::from_parts([x, y, z].into(), Rotation::new_normalize(turn.into()))
    };
    let shoulder = pose([0.0, 0.0, 0.089159], [0.0, 0.0, 0.9741194, 0.22603408]);
    let wrist = pose(
        [0.016664142, -0.02616163, 0.046807837],
        [0.45237407, -0.10496861, 0.8627087, 0.20018241],
    );
    let [a, b] = ["shoulder", "wrist1"].map(bolt_trials::real::link);
    let depth = query::contact(&shoulder, &a, &wrist, &b, OPTIONS).unwrap().depth;
    assert!((0.003..0.00686 + TOLERANCE).contains(&depth), "{depth}");
}
