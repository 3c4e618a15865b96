use std::collections::BTreeSet;

use bolt::query::{Cache, Patch};
use bolt_trials::gallery::{self, listed};

use super::*;

const PREDICTING: &Options = &OPTIONS.with_prediction(0.02);

fn patches(pose_a: &Pose, a: &Shape, pose_b: &Pose, b: &Shape) -> Vec<Patch> {
    listed(|all| query::patches(pose_a, a, pose_b, b, PREDICTING, all))
}

#[test]
fn a_shape_that_slides_over_seams_keeps_one_patch_and_its_ids() {
    let upright = Pose::from_parts(Vector::zeros().into(), Cylinder::UPRIGHT);
    let sliders: [(Shape, Pose, usize); 5] = [
        (cuboid(1.5, 1.0, 1.0).into(), *HERE, 4),
        (Cylinder::new(0.7, 1.0).unwrap().into(), upright, 4),
        (Cylinder::new(0.5, 1.3).unwrap().into(), *HERE, 2),
        (Capsule::new(0.5, 1.3).unwrap().into(), *HERE, 2),
        (ball(0.5).into(), *HERE, 1),
    ];
    for (place, floor) in &seamed_floors() {
        for ((slider, turn, count), is_first) in
            sliders.iter().flat_map(|it| [(it, true), (it, false)])
        {
            let ids_at = |step: usize| {
                let way = step as f32 * 0.0137;
                let pose =
                    Pose::new(Vector::new(way - 1.0, 0.499, 0.3 * way), Vector::y() * 0.4) * turn;
                let found = if is_first {
                    patches(&pose, slider, place, floor)
                } else {
                    patches(place, floor, &pose, slider)
                };
                assert_eq!(
                    (found.len(), found[0].points().len()),
                    (1, *count),
                    "{slider:?} on {floor:?}: {found:?}"
                );
                assert_close(
                    found[0].normal * if is_first { 1.0 } else { -1.0 },
                    Vector::y(),
                    1e-3,
                );
                found[0].points().iter().map(|point| point.id).collect::<BTreeSet<_>>()
            };
            let all: BTreeSet<_> = (0..150).map(ids_at).collect();
            assert_eq!(all.len(), 1, "{slider:?} on {floor:?}: {all:?}");
        }
    }
}

#[test]
fn a_patch_has_the_corners_of_a_box_and_names_the_triangles_under_them() {
    let (place, floor) = &seamed_floors()[0];
    let Shape::TriMesh(mesh) = floor else { unreachable!() };
    let pose = Pose::new(Vector::new(0.31, 0.495, 0.17), Vector::new(0.002, 0.6, 0.0));
    for point in patches(&pose, &cuboid(2.0, 1.0, 1.0).into(), place, floor)[0].points() {
        assert_close(
            pose.inverse_transform_point(&point.point_a).coords.abs(),
            [1.0, 0.5, 0.5],
            1e-5,
        );
        let [a, b, c] = mesh.triangle(point.child_b.unwrap().index()).unwrap();
        assert!(query::contains_point(
            point.point_b,
            place,
            &Triangle::new(a, b, c).unwrap(),
            OPTIONS
        ));
    }
}

#[test]
fn materials_are_kept_apart_only_when_asked() {
    let (place, Shape::TriMesh(mesh)) = seamed_floors()[0].clone() else { unreachable!() };
    let materials: Vec<u32> = (0..2048).map(|triangle| triangle / 1024).collect();
    let (mesh, cube) = (mesh.with_attributes(&materials).unwrap(), cuboid(1.0, 1.0, 1.0));
    let materials_by_patch = |options: Options| {
        let found =
            listed(|all| query::patches(&at(0.1, 0.499, 0.1), &cube, &place, &mesh, &options, all));
        let of = |patch: &Patch| {
            BTreeSet::from_iter(
                patch
                    .points()
                    .iter()
                    .map(|point| mesh.attribute(point.child_b.unwrap().index()).unwrap()),
            )
        };
        found.iter().map(of).collect::<Vec<_>>()
    };
    assert_eq!(materials_by_patch(*OPTIONS), [BTreeSet::from([0, 1])]);
    assert_eq!(
        materials_by_patch(OPTIONS.with_materials_apart(true)),
        [BTreeSet::from([0]), BTreeSet::from([1])]
    );
}

#[test]
fn a_cache_changes_no_depth_as_shapes_with_parts_creep_and_are_edited() {
    let (random, mut cache, mut cached) = (&mut Random::new(3), Cache::default(), Vec::new());
    let (mut ground, mut touches) = (gallery::terrain(random, 12, 0.5), 0);
    let center = ground.bounds(HERE).center();
    for _ in 0..150 {
        let body = match random.below(3) {
            0 => Composite::new([-0.3, 0.3].map(|x| (at(x, 0.0, 0.0), awkward::ordinary(random))))
                .unwrap()
                .into(),
            _ => Shape::from(awkward::ordinary(random)),
        };
        let position = center.coords + random.in_cube(1.0) + Vector::y() * 9.0;
        let mut pose = random.pose_at(position);
        let Some(hit) = query::shapecast(&pose, Vector::y() * -20.0, &body, HERE, &ground, OPTIONS)
        else {
            continue;
        };
        pose.translation.y -= hit.distance + 0.002;
        let shake = random.pick(&[0.0, 1e-5, 3e-4, 1e-2]);
        for frame in 0..12 {
            pose *= Pose::new(random.in_ball() * shake, random.in_ball() * shake);
            if frame == 8 {
                let cell = hit.child_b.unwrap().index() / 2;
                ground.set_hole(cell % 11, cell / 11, random.below(2) == 0).unwrap();
            }
            query::patches_cached(&pose, &body, HERE, &ground, PREDICTING, &mut cache, &mut cached);
            let deepest = |all: &[Patch]| all.iter().map(Patch::depth).fold(-0.02, f32::max);
            assert_near(
                deepest(&cached),
                deepest(&patches(&pose, &body, HERE, &ground.clone().into())),
                2e-4,
            );
            touches += cached.len();
        }
    }
    assert!(touches > 500, "only {touches} patches");
}

#[test]
fn reuse_keeps_points_with_new_depths_until_the_shapes_have_moved_too_far() {
    let (options, cube) = (&PREDICTING.with_reuse(0.01, 0.01), cuboid(1.0, 1.0, 1.0));
    for (place, floor) in &seamed_floors() {
        let (mut cache, mut found) = (Cache::default(), Vec::new());
        let mut ask = |x: f32, y: f32| {
            query::patches_cached(
                &at(x, y, 0.1),
                &cube,
                place,
                floor,
                options,
                &mut cache,
                &mut found,
            );
            found[0].points()[0]
        };
        let [_, first, near, far] =
            [(0.1, 0.499), (0.1, 0.499), (0.105, 0.497), (0.12, 0.497)].map(|(x, y)| ask(x, y));
        assert_close(near.point_b, first.point_b, 1e-6);
        assert_close(near.point_a - first.point_a, [0.005, -0.002, 0.0], 1e-6);
        assert_near(near.depth, 0.003, 1e-6);
        assert_close(far.point_b - first.point_b, [0.02, 0.0, 0.0], 1e-6);
    }
}

#[test]
fn reuse_leaves_no_point_behind_a_shape_that_rolls() {
    const RADIUS: f32 = 0.3;
    let options = &PREDICTING.with_reuse(0.01, 0.05);
    let wheel = Cylinder::new(RADIUS, 0.4).unwrap();
    let rollers: [Shape; 5] = [
        ball(RADIUS).into(),
        Capsule::new(RADIUS, 0.4).unwrap().into(),
        wheel.into(),
        Ellipsoid::new(Vector::new(1.0, 2.0 * RADIUS, 2.0 * RADIUS)).unwrap().into(),
        Composite::new([-0.5, 0.5].map(|x| (at(x, 0.0, 0.0), wheel))).unwrap().into(),
    ];
    let slab = (at(0.0, -0.5, 0.0), cuboid(8.0, 1.0, 8.0).into());
    for (place, floor) in seamed_floors().iter().chain([&slab]) {
        for (roller, is_first) in rollers.iter().flat_map(|it| [(it, true), (it, false)]) {
            let (mut cache, mut found) = (Cache::default(), Vec::new());
            for z in (0..30).map(|frame| 0.1 + 5e-4 * frame as f32) {
                let pose =
                    Pose::new(Vector::new(0.1, RADIUS - 1e-4, z), Vector::x() * (z / RADIUS));
                let mut sides = [(&pose, roller), (place, floor)];
                sides.rotate_left(usize::from(!is_first));
                let [(pose_a, a), (pose_b, b)] = sides;
                query::patches_cached(pose_a, a, pose_b, b, options, &mut cache, &mut found);
                let deepest = found[0].points().iter().max_by(|a, b| a.depth.total_cmp(&b.depth));
                assert_near(deepest.unwrap().point_a.z, z, 3e-4);
            }
        }
    }
}
