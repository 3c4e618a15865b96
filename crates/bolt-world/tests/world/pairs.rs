use std::collections::BTreeSet;

use bolt_core::Pose;
use bolt_mesh::query;
use bolt_world::{Collider, Handle, World};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, cube, in_order};

fn brute_force(world: &World, tolerance: f32) -> BTreeSet<[Handle; 2]> {
    let (all, options) = (in_order(world), OPTIONS.with_tolerance(tolerance));
    let pairs = all.iter().enumerate().flat_map(|(i, b)| all[..i].iter().map(move |a| (a, b)));
    let overlapping = pairs.filter(|((_, a), (_, b))| {
        a.layers() & b.mask() != 0
            && b.layers() & a.mask() != 0
            && query::overlap(a.pose(), a.shape(), b.pose(), b.shape(), &options)
    });
    overlapping.map(|(a, b)| [a.0, b.0]).collect()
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
            (0..rng.usize(..40)).for_each(|_| scenes::edit(rng, &mut world));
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
