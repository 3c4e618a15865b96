//! The three trees, down to the order in which they list.

use bolt::bvh::{DynamicTree, Probe, StaticTree, TemporalTree, Tree};
use bolt::prelude::*;

use crate::gallery::{Record, listed, motion, pose};
use crate::random::Random;

/// How far from the origin boxes lie, along each axis.
const REACH: f32 = 10.0;

/// Half are on a lattice, so that sorting and splitting meet ties and zeros of both signs.
fn any_box(random: &mut Random) -> Aabb {
    let (center, half) = (pose(random, REACH) * Point::origin(), random.pick(&[0.0, 0.5, 1.0]));
    Aabb::new(center - Vector::repeat(half), center + Vector::repeat(half))
}

fn ask(tree: &Tree, random: &mut Random, record: &mut Record) {
    record("bounds", &tree.bounds());
    let score = |id: u32, _| Some((id % 7 + 1) as f32 / 8.0);
    for _ in 0..20 {
        let (region, motion) = (any_box(random), motion(random, REACH));
        let ray = Ray::new(region.center(), motion);
        for probe in [Probe::from(&region), Probe::from(&ray), Probe::from(&region).swept(motion)] {
            record("listing", &listed(|ids| tree.list(probe, ids)));
            record("closest", &tree.closest(probe, 1.0, score));
        }
        record("nearest", &tree.nearest(&region, 3.0, score));
    }
}

pub fn fixed(random: &mut Random, record: &mut Record) {
    // The last is large enough to be built on several threads.
    let mut trees = [1, 9, 300, 9000]
        .map(|count| StaticTree::new((0..count).map(|id| (id, any_box(random)))).unwrap());
    trees[1].refit(|_| any_box(random)).unwrap();
    for tree in &trees {
        ask(tree, random, record);
        let pair = tree.against(&trees[2], &pose(random, 2.0));
        record("pairs", &listed(|pairs| pair.for_each(|a, b| pairs.push((a, b)))));
    }
}

pub fn moving(random: &mut Random, record: &mut Record) {
    let mut tree = DynamicTree::new();
    for round in 0..6 {
        for _ in 0..300 {
            let (id, bounds) = (random.below(600) as u32, any_box(random));
            match (tree.bounds_of(id), random.below(4)) {
                (None, _) => tree.insert(id, &bounds).unwrap(),
                (_, 0) => assert!(tree.remove(id)),
                _ => tree.set_bounds(id, &bounds).unwrap(),
            }
        }
        record("rebuilding", &tree.needs_rebuild());
        match round % 3 {
            1 => tree.rebuild_partial(),
            2 => tree.rebuild(),
            _ => {}
        }
        record("pairs", &listed(|pairs| tree.for_each_pair(|a, b| pairs.push((a, b)))));
        ask(&tree, random, record);
    }
}

pub fn temporal(random: &mut Random, record: &mut Record) {
    let mut tree = TemporalTree::new(0.5).unwrap();
    let body = Capsule::new(0.3, 1.0).unwrap();
    for id in 0..50 {
        tree.insert_shape(id, &body, 0.0, &pose(random, REACH)).unwrap();
    }
    for now in (1..12).map(|tick| f64::from(tick) * 0.1) {
        for id in 0..50 {
            tree.record(id, now, &pose(random, REACH)).unwrap();
            let then = now - f64::from(random.between(0.0, 0.4));
            record("history", &(tree.pose_at(id, then), tree.bounds_of(id)));
        }
    }
    ask(&tree, random, record);
}
