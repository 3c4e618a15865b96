use bolt::query::Depenetration;

use super::*;

fn push_of(found: Depenetration) -> Vector {
    let Depenetration::Move(push) = found else { panic!("{found:?} is no move") };
    push
}

/// Sinks shapes into the mesh by under a tenth of their size, and checks each way out against moves
/// in many directions that are 1.1 times shorter. Returns how many overlaps it checked.
pub fn check_shallow_overlaps(random: &mut Random, mesh: &Composite, count: usize) -> usize {
    let (bounds, mut checked) = (mesh.bounds(HERE), 0);
    for _ in 0..count {
        let shape = awkward::ordinary(random);
        let target = bounds.center().coords + random.in_cube(0.5).component_mul(&bounds.size());
        let start =
            if random.below(4) == 0 { target.yzx() * 0.2 } else { random.direction() * 12.0 };
        let mut pose = random.pose_at(start);
        let Some(hit) =
            query::shapecast(&pose, (target - start) * 2.0, &shape, HERE, mesh, OPTIONS)
        else {
            continue;
        };
        let sinking = random.between(0.01, 0.2) * shape.circumradius();
        pose.translation.vector += (target - start).normalize() * (hit.distance + sinking);
        let overlaps =
            |push: Vector| query::overlap(&(Pose::from(push) * pose), &shape, HERE, mesh, OPTIONS);
        if hit.normal.is_none() || !overlaps(Vector::zeros()) {
            continue;
        }
        let push = push_of(query::depenetration(&pose, &shape, HERE, mesh, 1.0, OPTIONS));
        assert!(!overlaps(push));
        let shorter = (push.norm() - TOLERANCE) / 1.1;
        let free = (0..600)
            .map(|_| random.direction() * shorter * random.pick(&[1.0, 1.0, 0.7]))
            .find(|&push| !overlaps(push));
        assert_eq!(free, None, "is shorter than {push:?}, for {shape:?} at {pose}");
        checked += 1;
    }
    checked
}

#[test]
fn shallow_overlaps_are_freed_by_nearly_the_shortest_move() {
    let random = &mut Random::new(1);
    let rubble =
        Composite::new((0..60).map(|_| (anywhere(random, 3.0), awkward::ordinary(random))))
            .unwrap();
    for mesh in [fixture("arch"), fixture("shell"), rubble] {
        assert!(check_shallow_overlaps(random, &mesh, 120) > 50);
    }
}

#[test]
fn across_flush_hulls_the_move_is_along_the_face_normal() {
    let random = &mut Random::new(2);
    let tile = |index: usize| {
        (
            at((index % 20) as f32 * 0.25 - 2.5, -1.0, (index / 20) as f32 * 0.25 - 2.5),
            cuboid(0.25, 2.0, 0.25),
        )
    };
    let floor = Composite::new((0..400).map(tile)).unwrap();
    for _ in 0..100 {
        let (shape, mut pose) = (awkward::ordinary(random), anywhere(random, 0.5));
        let (ground, depth) = (anywhere(random, 3.0), random.between(0.01, 0.3));
        pose.translation.y -= shape.bounds(&pose).min().y + depth;
        let push =
            push_of(query::depenetration(&(ground * pose), &shape, &ground, &floor, 1.0, OPTIONS));
        assert_close(ground.inverse() * push, Vector::y() * depth, 4e-4 + 0.01 * depth);
    }
}

#[test]
fn a_wedged_shape_is_reported_and_one_that_fits_exactly_is_freed() {
    let walls = [-1.0, 1.0].map(|x| (at(x, 0.0, 0.0), cuboid(1.0, 50.0, 50.0)));
    let slot =
        Composite::new(walls.into_iter().chain([(at(0.0, -1.0, 0.0), cuboid(9.0, 1.0, 50.0))]))
            .unwrap();
    let free =
        |shape: Cuboid, pose: Pose| query::depenetration(&pose, &shape, HERE, &slot, 1.0, OPTIONS);
    assert_eq!(free(cuboid(1.1, 1.0, 1.0), at(0.0, 3.0, 0.0)), Depenetration::Stuck);
    assert_eq!(free(cuboid(0.9, 1.0, 1.0), at(0.0, 3.0, 0.0)), Depenetration::Free);
    assert_close(push_of(free(cuboid(1.0, 1.0, 1.0), at(0.0, -0.1, 0.0))), [0.0, 0.1, 0.0], 1e-3);
}
