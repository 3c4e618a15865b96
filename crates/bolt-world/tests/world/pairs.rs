use std::collections::BTreeSet;

use bolt_core::{Pose, Vector};
use bolt_mesh::query;
use bolt_world::{Collider, Handle, World};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, allowed_pairs, at, cube};

fn brute_force(world: &World, tolerance: f32) -> BTreeSet<[Handle; 2]> {
    let options = OPTIONS.with_tolerance(tolerance);
    let overlapping = allowed_pairs(world).into_iter().filter(|[(_, a), (_, b)]| {
        query::overlap(a.pose(), a.shape(), b.pose(), b.shape(), &options)
    });
    overlapping.map(|[a, b]| [a.0, b.0]).collect()
}

#[test]
fn pairs_begin_and_end_as_brute_force_says_through_any_edits() {
    let rng = &mut Rng::with_seed(4);
    for tolerance in [0.0, 1e-4, 0.5] {
        let mut world = scenes::crowd(rng, World::with_pair_tolerance(tolerance));
        let (mut before, mut endings) = (BTreeSet::new(), 0);
        for _ in 0..25 {
            let (now, pairs) = (brute_force(&world, tolerance), world.update_pairs());
            assert!(pairs.current().iter().eq(&now));
            assert!(pairs.began().iter().eq(now.difference(&before)));
            assert!(pairs.ended().iter().eq(before.difference(&now)));
            endings += pairs.ended().len();
            before = now;
            (0..rng.usize(..40)).for_each(|_| scenes::edit_with_roles(rng, &mut world));
        }
        assert!(endings > 50, "{endings} pairs ended");
    }
}

#[test]
fn a_collider_in_a_removed_ones_place_makes_a_new_pair() {
    let (mut world, block) = (World::new(), Collider::new(&Pose::identity(), cube()));
    let [old, kept] = [(); 2].map(|()| world.insert(block.clone()).unwrap());
    world.update_pairs();
    world.remove(old);
    let new = world.insert(block).unwrap();
    world.update_pairs();
    assert_eq!(world.pairs().ended(), [[old, kept]]);
    assert_eq!(world.pairs().began(), [[kept, new]]);
}

#[test]
fn pairs_follow_colliders_that_creep() {
    let rng = &mut Rng::with_seed(6);
    for (tolerance, step) in [(1e-4, 1e-3), (0.02, 1e-3), (0.2, 1e-2)] {
        let mut world = scenes::crowd(rng, World::with_pair_tolerance(tolerance));
        for _ in 0..40 {
            let expected = brute_force(&world, tolerance);
            assert!(world.update_pairs().current().iter().eq(&expected));
            scenes::tremble(rng, &mut world, step);
        }
    }
}

#[test]
fn a_slow_slide_or_turn_ends_a_pair_at_the_tolerance() {
    let motions: [fn(f32) -> Pose; 2] = [
        |time| at(1.2 + 0.2 * time, 0.0, 0.0),
        |time| Pose::new(Vector::x() * 1.2, Vector::y() * 0.7 * (1.0 - time)),
    ];
    for motion in motions {
        let mut world = World::with_pair_tolerance(0.1);
        world.insert(Collider::new(&Pose::identity(), cube())).unwrap();
        let mover = world.insert(Collider::new(&Pose::identity(), cube())).unwrap();
        // A trip to the end of the numbers must not dull the world to small steps.
        world.set_pose(mover, &at(1e30, 0.0, 0.0)).unwrap();
        let mut endings = 0;
        for step in -1000..=1000 {
            world.set_pose(mover, &motion(step as f32 / 1000.0)).unwrap();
            let expected = brute_force(&world, 0.1);
            assert!(world.update_pairs().current().iter().eq(&expected), "step {step}");
            endings += world.pairs().ended().len();
        }
        assert!(endings > 0);
    }
}
