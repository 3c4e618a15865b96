//! Casts that leave what they start on, cull back faces, or go on past their first hit.

use bolt::Side;
use bolt::prelude::*;
use bolt_trials::awkward;
use bolt_trials::random::Random;

use crate::*;

const LEAVING: &Options = &Options::new().with_leaving_ignored(true);
const CULLING: &Options = &Options::new().with_back_faces_culled(true);

fn heading(random: &mut Random) -> Vector {
    random.in_ball().normalize()
}

fn mesh_of(shape: &Convex) -> TriMesh {
    let solid = bolt::tessellate(shape, 0.01).unwrap();
    TriMesh::new(solid.vertices(), solid.triangles()).unwrap()
}

/// Each shape of `awkward::ordinary` that has a volume.
fn solid(random: &mut Random) -> Convex {
    std::iter::repeat_with(|| awkward::ordinary(random))
        .find(|it| it.mass_properties().volume() > 0.05)
        .unwrap()
}

#[test]
fn a_resting_shape_slides_over_any_floor_and_lifts_off_but_does_not_sink() {
    let mut random = Random::new(1);
    let whole: [(Pose, Shape); 2] = [
        (at(0.0, -1.0, 0.0), cuboid(200.0, 2.0, 200.0).into()),
        (*HERE, HalfSpace::new(Vector::y()).unwrap().into()),
    ];
    for (floor_pose, floor) in seamed_floors().into_iter().chain(whole) {
        for trial in 0..400 {
            let tilt = if trial % 2 == 0 { *HERE } else { anywhere(&mut random, 20.0) };
            let (shape, turn) = match trial % 3 {
                0 => (cuboid(1.0, 1.0, 1.0).into(), Rotation::identity()),
                _ => (solid(&mut random), anywhere(&mut random, 0.0).rotation),
            };
            let sunk = [0.0, 0.0, -5e-5, 1e-3, 0.02][trial % 5];
            let lowest = shape.bounds(&Pose::from_parts(Default::default(), turn)).min().y;
            let start = tilt * Pose::from_parts([0.5, -lowest - sunk, 0.0].into(), turn);
            let level = heading(&mut random).component_mul(&Vector::new(1.0, 0.0, 1.0)).normalize();
            let (pose, floor) = (tilt * floor_pose, &floor);
            for (rise, is_stopped) in [(0.0, false), (0.3, false), (-0.05, true)] {
                let motion = tilt * (level * 2.0 + Vector::y() * rise);
                let forth = query::shapecast(&start, motion, &shape, &pose, floor, LEAVING);
                let back = query::shapecast(&pose, -motion, floor, &start, &shape, LEAVING);
                let stops = [forth, back].map(|hit| hit.map(|hit| hit.distance < 0.01));
                assert_eq!(
                    stops,
                    [is_stopped.then_some(true); 2],
                    "{trial} {rise} {shape:?} {floor:?} {forth:?} {back:?}"
                );
            }
        }
    }
}

#[test]
fn a_cast_that_leaves_goes_no_deeper_and_one_that_is_stopped_would() {
    let mut random = Random::new(2);
    let (mut left, mut stopped) = (0, 0);
    for (pose_a, a, pose_b, b) in pairs(3000, 1.0) {
        let Some(start) = query::contact(&pose_a, &a, &pose_b, &b, OPTIONS) else { continue };
        let motion = heading(&mut random);
        let depth_after = |way: f32| {
            let moved = at(motion.x * way, motion.y * way, motion.z * way) * pose_a;
            query::contact(&moved, &a, &pose_b, &b, OPTIONS).map_or(0.0, |it| it.depth)
        };
        if query::shapecast(&pose_a, motion, &a, &pose_b, &b, LEAVING).is_none() {
            assert!([0.01, 0.1, 1.0].map(depth_after).iter().all(|&it| it <= start.depth + 1e-3));
            left += 1;
        } else {
            assert!(start.normal.dot(&motion) < 0.02, "{a:?} {b:?}");
            stopped += 1;
        }
        assert!(query::shapecast(&pose_a, Vector::zeros(), &a, &pose_b, &b, LEAVING).is_some());
    }
    assert!(left > 500 && stopped > 500, "{left} {stopped}");
}

#[test]
fn a_shot_ricochets_around_a_room_and_never_leaves_it() {
    let mut random = Random::new(3);
    let slab = |at: usize| {
        let center = Vector::ith(at % 3, if at < 3 { 6.0 } else { -6.0 });
        (Pose::from(center), Cuboid::new(Vector::repeat(14.0) - Vector::ith(at % 3, 12.0)).unwrap())
    };
    let outward = cube_mesh(10.0);
    let inward: Vec<_> = outward.indices().iter().map(|&[a, b, c]| [a, c, b]).collect();
    let inward = TriMesh::new(&outward.vertices(), &inward).unwrap();
    let walls = Composite::new((0..6).map(slab)).unwrap();
    let rooms: [(Shape, f32); 3] =
        [(outward.into(), 0.0), (inward.into(), 3000.0), (walls.into(), 3000.0)];
    let mut bounces = 0;
    for (room, spread) in &rooms {
        for _ in 0..500 {
            let pose = anywhere(&mut random, *spread);
            let (mut origin, mut direction) =
                (pose * Point::from(random.in_ball()), heading(&mut random));
            for _ in 0..20 {
                let hit =
                    query::raycast(&Ray::along(origin, direction, 30.0), &pose, room, LEAVING)
                        .unwrap();
                // In a corner it starts on the next wall too.
                let Some(normal) = hit.normal else { break };
                bounces += 1;
                assert_near(pose.inverse_transform_point(&hit.point).coords.amax(), 5.0, 2e-3);
                (origin, direction) =
                    (hit.point, direction - normal * 2.0 * normal.dot(&direction));
            }
        }
    }
    assert!(bounces > 29_700, "{bounces}");
}

#[test]
fn a_shot_ricochets_off_any_convex_shape_and_cannot_go_on_into_it() {
    let mut random = Random::new(4);
    for _ in 0..2000 {
        let (shape, pose) = (solid(&mut random), anywhere(&mut random, 50.0));
        let ray =
            Ray::between(pose * Point::from(heading(&mut random) * 9.0), pose * Point::origin());
        let Some(hit) = query::raycast(&ray, &pose, &shape, OPTIONS) else { continue };
        let normal = hit.normal.unwrap();
        let onward =
            |direction| query::raycast(&Ray::new(hit.point, direction), &pose, &shape, LEAVING);
        assert_eq!(
            onward(ray.direction() - normal * 2.0 * normal.dot(&ray.direction())),
            None,
            "{shape:?}"
        );
        assert!(onward(-normal).is_some_and(|it| it.distance < 1e-3), "{shape:?}");
    }
}

#[test]
fn culled_back_faces_let_a_cast_out_of_a_mesh_but_not_in() {
    let (mut random, probe) = (Random::new(5), ball(0.25));
    for mirror in [1.0, -1.0] {
        let mut room = cube_mesh(4.0);
        room.set_scale(Vector::new(mirror, 1.0, 1.0)).unwrap();
        for _ in 0..300 {
            let pose = anywhere(&mut random, 5.0);
            let (inside, out) = (pose * Point::from(random.in_ball()), heading(&mut random) * 9.0);
            assert_eq!(query::raycast(&Ray::new(inside, out), &pose, &room, CULLING), None);
            let (inward, outside) = (Ray::new(inside + out, -out), Pose::from(inside + out));
            let hit = query::raycast(&inward, &pose, &room, CULLING).unwrap();
            assert_eq!(Some(hit), query::raycast(&inward, &pose, &room, OPTIONS));
            let both = CULLING.with_leaving_ignored(true);
            assert!(query::raycast(&Ray::new(hit.point, -out), &pose, &room, &both).is_some());
            assert!(query::raycast(&Ray::new(hit.point, out), &pose, &room, &both).is_none());

            let cast =
                |options| query::shapecast(&outside, -out, &probe, &pose, &room, options).unwrap();
            assert_near(cast(CULLING).distance, cast(OPTIONS).distance, 1e-3);
            let (center, out) = (Pose::from(pose * Point::origin()), pose * Vector::x() * 9.0);
            assert_eq!(query::shapecast(&center, out, &probe, &pose, &room, CULLING), None);
            assert_eq!(query::shapecast(&pose, out, &room, &center, &probe, CULLING), None);
        }
    }
}

#[test]
fn a_culled_ray_goes_on_to_the_next_front() {
    let sheet = |y: f32| [[0.0, 0.0], [0.0, 4.0], [4.0, 0.0]].map(|[x, z]| Point::new(x, y, z));
    let sheets =
        TriMesh::new([sheet(1.0), sheet(2.0)].as_flattened(), &[[0, 1, 2], [3, 5, 4]]).unwrap();
    let up = Ray::new(Point::new(1.0, 0.0, 1.0), Vector::y() * 4.0);
    let hit = query::raycast(&up, HERE, &sheets, CULLING).unwrap();
    assert_eq!((hit.distance, hit.triangle.unwrap().side), (2.0, Side::Front));
    assert_eq!(query::ray_exit(&up, HERE, &sheets, OPTIONS).unwrap().distance, 1.0);
}

#[test]
fn the_way_out_is_the_way_in_of_the_reverse_ray() {
    let mut random = Random::new(6);
    for trial in 0..3000 {
        let (convex, pose) = (solid(&mut random), anywhere(&mut random, 5.0));
        let shape: Shape = match trial % 3 {
            0 => convex.into(),
            1 => mesh_of(&convex).into(),
            _ => mesh_of(&convex).with_margin(0.1).into(),
        };
        let (start, direction) = (pose * Point::from(random.in_ball() * 2.0), heading(&mut random));
        let exit =
            query::ray_exit(&Ray::along(start, direction, f32::INFINITY), &pose, &shape, OPTIONS);
        let entry =
            query::raycast(&Ray::between(start + direction * 20.0, start), &pose, &shape, OPTIONS);
        let Some(entry) = entry else {
            assert_eq!(exit, None);
            continue;
        };
        let steepness = entry.normal.unwrap().dot(&direction);
        if steepness > 0.1 {
            let exit = exit.unwrap();
            assert_close(exit.point, entry.point, 3.0 * TOLERANCE / steepness);
            assert!(exit.normal.unwrap().dot(&direction) > 0.0);
            let short = Ray::along(start, direction, (exit.distance - 0.01).max(0.0));
            assert_eq!(query::ray_exit(&short, &pose, &shape, OPTIONS), None);
        }
    }
}

#[test]
fn seams_and_inner_walls_are_no_way_out() {
    let centers = [0.0, 2.0, 3.0, 7.0];
    let row = Composite::new(centers.map(|x| (at(x, 0.0, 0.0), cuboid(2.0, 2.0, 2.0)))).unwrap();
    let corners = centers.iter().flat_map(|&x| {
        let triangles: Vec<_> =
            cube_mesh(2.0).triangles().flat_map(|(_, corners)| corners).collect();
        triangles.into_iter().map(move |corner| at(x, 0.0, 0.0) * corner)
    });
    let triangles: Vec<_> = (0..48).map(|at| [0, 1, 2].map(|corner| 3 * at + corner)).collect();
    let mesh = TriMesh::new(&corners.collect::<Vec<_>>(), &triangles).unwrap();
    for shape in [Shape::from(row), mesh.into()] {
        for (start, expected) in [(-5.0, 4.0), (0.5, 4.0), (4.0, 4.0), (5.0, 8.0)] {
            let ray = Ray::new(Point::new(start, 0.0, 0.0), Vector::x() * 32.0);
            let exit = query::ray_exit(&ray, HERE, &shape, OPTIONS).unwrap();
            assert_close(exit.point, [expected, 0.0, 0.0], 1e-5);
            assert_close(exit.normal.unwrap(), Vector::x(), 1e-5);
        }
    }
    let floors =
        seamed_floors().into_iter().chain([(*HERE, HalfSpace::new(Vector::y()).unwrap().into())]);
    for (pose, floor) in floors {
        let up = Ray::new(Point::new(0.0, -0.5, 0.0), Vector::new(2.0, 1.0, 0.0));
        assert_close(
            query::ray_exit(&up, &pose, &floor, OPTIONS).unwrap().point,
            [1.0, 0.0, 0.0],
            1e-3,
        );
        let down = Ray::new(Point::new(0.0, 0.5, 0.0), Vector::new(2.0, -1.0, 0.0));
        assert_eq!(query::ray_exit(&down, &pose, &floor, OPTIONS), None);
    }
}

#[test]
fn each_crossing_of_a_mesh_is_given_once_even_through_a_vertex() {
    let (mut random, mut hits) = (Random::new(7), Vec::new());
    let globe = mesh_of(&ball(2.0).into());
    for (_, [a, b, _]) in globe.triangles() {
        for target in [a, a + (b - a) * 0.5, a + random.in_ball() * 2e-4] {
            let (pose, inner) = (anywhere(&mut random, 5.0), Point::from(random.in_ball()));
            let reach = (target - inner).normalize() * 9.0;
            query::raycast_all(
                &Ray::between(pose * (target + reach), pose * (target - reach)),
                &pose,
                &globe,
                OPTIONS,
                &mut hits,
            );
            let sides: Vec<_> = hits.iter().map(|hit| hit.triangle.unwrap().side).collect();
            assert_eq!(sides, [Side::Front, Side::Back], "{hits:?}");
        }
    }
    let beads = Composite::new([5.0, 1.0, 3.0].map(|x| (at(x, 0.0, 0.0), ball(0.5)))).unwrap();
    query::raycast_all(
        &Ray::new(Point::origin(), Vector::x() * 8.0),
        HERE,
        &beads,
        OPTIONS,
        &mut hits,
    );
    assert_eq!(hits.iter().map(|hit| hit.child.unwrap().index()).collect::<Vec<_>>(), [1, 2, 0]);
}

#[test]
fn a_graze_at_no_tolerance_stops_where_the_spheres_meet() {
    for size in [0.01, 1.0, 64.0] {
        let (sphere, start, motion) =
            (ball(size), at(-3.0 * size, 2.0 * size, 0.0), Vector::x() * 6.0 * size);
        let exact = Options::new().with_tolerance(0.0);
        let hits = [
            bolt::gjk::shapecast(&start, motion, &sphere, HERE, &sphere, 0.0),
            query::shapecast(&start, motion, &sphere, HERE, &sphere, &exact),
        ];
        hits.iter().for_each(|hit| assert_near(hit.unwrap().distance / size, 3.0, 1e-4));
    }
}

#[test]
fn a_dynamic_composite_that_gains_and_loses_children_answers_as_a_new_one_does() {
    let mut random = Random::new(8);
    let (mut rig, mut list) = (
        DynamicComposite::new([(*HERE, ball(1.0))]).unwrap().with_margin(0.125),
        vec![(*HERE, ball(1.0).into())],
    );
    let (mut cache, mut manifolds) = (query::Cache::default(), [Vec::new(), Vec::new()]);
    for step in 0..600 {
        let (before, count) = (rig.clone(), list.len());
        if count > 0 && (step % 3 == 0 || step > 350 && step < 550) {
            let index = step * 7 % count;
            assert_eq!(rig.swap_remove_child(index).unwrap(), list.swap_remove(index));
        } else {
            list.push((anywhere(&mut random, 5.0), awkward::ordinary(&mut random)));
            assert_eq!(rig.push_child(&list[count].0, list[count].1.clone()), Ok(count));
        }
        let fresh = DynamicComposite::new(list.clone()).unwrap().with_margin(0.125);
        assert!(rig == fresh && before.children().len() == count);
        let ray =
            Ray::between(Point::from(heading(&mut random) * 9.0), Point::from(random.in_ball()));
        let child_hit = |shape| query::raycast(&ray, HERE, shape, OPTIONS).map(|hit| hit.child);
        assert_eq!(child_hit(&rig), child_hit(&fresh));
        query::manifolds_cached(
            HERE,
            &ball(1.0),
            HERE,
            &rig,
            OPTIONS,
            &mut cache,
            &mut manifolds[0],
        );
        query::manifolds(HERE, &ball(1.0), HERE, &fresh, OPTIONS, &mut manifolds[1]);
        assert_eq!(manifolds[0].len(), manifolds[1].len());
    }
    assert!(rig.swap_remove_child(list.len()).is_err());
    assert!(
        rig.push_child(&at(f32::NAN, 0.0, 0.0), ball(1.0)).is_err()
            && rig.children().len() == list.len()
    );
}
