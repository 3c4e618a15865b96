use bolt_bvh::Tree;
use bolt_core::nalgebra::Quaternion;
use bolt_core::{Point, Pose, Ray, Rotation, Vector};
use bolt_mesh::Shape;
use bolt_world::{Collider, Filter, Handle, World};
use fastrand::Rng;

use crate::scenes::{OPTIONS, cube, ground, in_cube, nothing};

fn block() -> Collider {
    Collider::new(&Pose::identity(), cube())
}

fn under(world: &World, x: f32) -> Option<Handle> {
    let down = Ray::new(Point::new(x, 5.0, 0.0), Vector::y() * -10.0);
    world.raycast(&down, Filter::new(), OPTIONS).map(|hit| hit.collider)
}

#[test]
fn a_stale_handle_names_nothing_even_once_its_slot_is_reused() {
    let mut world = World::new();
    let old = world.insert(block().with_user_data(1)).unwrap();
    assert_eq!(world.remove(old).map(|it| it.user_data()), Some(1));
    assert!(world.is_empty() && under(&world, 0.0).is_none());

    let new = world.insert(block().with_user_data(2)).unwrap();
    assert!(old < new && world.get(old).is_none() && world.remove(old).is_none());
    let error = world.set_pose(old, &Pose::translation(9.0, 0.0, 0.0)).unwrap_err();
    assert_eq!(error.to_string(), "collider #1 is not in the world");
    assert!(world.set_user_data(old, 3).is_err() && World::new().get(new).is_none());
    assert_eq!((under(&world, 0.0), world.get(new).unwrap().user_data()), (Some(new), 2));
}

#[test]
fn a_bad_pose_is_named_and_changes_nothing() {
    let mut world = World::new();
    let kept = world.insert(block()).unwrap();
    let no_rotation = Rotation::new_unchecked(Quaternion::new(0.0, 0.0, 0.0, 0.0));
    let poses = [
        (Pose::translation(f32::NAN, 0.0, 0.0), "[NaN, 0.0, 0.0]"),
        (Pose::translation(0.0, f32::INFINITY, 0.0), "[0.0, inf, 0.0]"),
        (Pose::from_parts(Vector::zeros().into(), no_rotation), "[0.0, 0.0, 0.0, 0.0]"),
    ];
    for (pose, named) in poses {
        assert!(world.set_pose(kept, &pose).unwrap_err().to_string().contains(named));
        assert!(world.insert(Collider::new(&pose, ground())).is_err());
        assert!(world.insert_all([block(), Collider::new(&pose, cube())]).is_err());
        assert_eq!((world.len(), under(&world, 0.0)), (1, Some(kept)));
    }
}

#[test]
fn a_collider_can_turn_from_any_kind_of_shape_into_any_other() {
    let kinds: [(Shape, _); 3] = [
        (cube().into(), [true, false]),
        (ground().into(), [true, true]),
        (nothing().into(), [false, false]),
    ];
    let mut world = World::new();
    let handle = world.insert(block()).unwrap();
    for (shape, is_hit) in [1, 0, 2, 1, 2, 0, 1].map(|kind| &kinds[kind]) {
        world.edit_shape(handle, |old| *old = shape.clone()).unwrap();
        assert_eq!([0.0, 1e20].map(|x| under(&world, x).is_some()), *is_hit);
    }
    world.remove(handle);
    assert_eq!(under(&world, 0.0), None);
}

#[test]
fn a_collider_at_the_end_of_the_numbers_disturbs_no_other() {
    let mut world = World::new();
    let row = (0..20).map(|x| Collider::new(&Pose::translation(2.0 * x as f32, 0.0, 0.0), cube()));
    let row = world.insert_all(row).unwrap();
    for x in [f32::MAX, 3e38, f32::MIN, -1e30].repeat(20) {
        world.set_pose(row[0], &Pose::translation(x, x, 0.0)).unwrap();
        assert_eq!((under(&world, 0.0), under(&world, 6.0)), (None, Some(row[3])));
        assert!(world.update_pairs().current().is_empty());
    }
}

/// The summed area of a tree's boxes, which a random ray's work is in proportion to.
fn cost(tree: &Tree) -> f32 {
    let mut area = 0.0;
    for level in 0..tree.depth() {
        tree.for_each_in_level(level, |bounds| area += bounds.size().dot(&bounds.size().yzx()));
    }
    area
}

#[test]
fn a_large_tree_is_rebuilt_by_an_update_and_never_by_one_edit() {
    let (rng, mut world) = (&mut Rng::with_seed(6), World::new());
    for _ in 0..20_000 {
        world.insert(Collider::new(&Pose::from(in_cube(rng, 150.0)), cube())).unwrap();
    }
    let worn = cost(world.tree());
    world.update_pairs();
    let ratio = worn / cost(world.tree());
    assert!((1.1..2.0).contains(&ratio), "{ratio} times the cost of a new tree");
}

#[test]
fn the_tree_stays_near_a_new_ones_quality_whether_colliders_come_or_move() {
    let (rng, mut world) = (&mut Rng::with_seed(5), World::new());
    let assert_near_new = |world: &World| {
        let mut new = World::new();
        new.insert_all(world.iter().map(|(_, collider)| collider.clone())).unwrap();
        let ratio = cost(world.tree()) / cost(new.tree());
        assert!(ratio < 1.5, "{ratio} times the cost with {} colliders", world.len());
    };
    let mut handles = Vec::new();
    for step in 1..=9000 {
        let pose = Pose::from(in_cube(rng, 100.0));
        match step {
            ..=3000 => handles.push(world.insert(Collider::new(&pose, cube())).unwrap()),
            _ => world.set_pose(handles[step % 3000], &pose).unwrap(),
        }
        if step % 500 == 0 {
            assert_near_new(&world);
        }
    }
}
