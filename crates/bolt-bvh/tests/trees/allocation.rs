use allocation_counter::measure;
use bolt_bvh::{DynamicTree, Probe, StaticTree};
use bolt_core::Vector;
use fastrand::Rng;

use crate::scenes::{Layout, cube, pose};

#[test]
fn queries_allocate_nothing_even_when_they_find_everything() {
    let rng = &mut Rng::with_seed(11);
    let tree = StaticTree::new(Layout::Identical.proxies(rng, 700)).unwrap();
    let (probe, pair) = (
        Probe::from(&cube(0.0)).swept(Vector::y()),
        tree.against(&tree, &pose(rng, 0.0)).with_reach(3.0),
    );
    let mut calls = 0;
    let mut count = || {
        calls += 1;
        None
    };
    let used = measure(|| {
        tree.for_each(probe, |_| _ = count());
        tree.any(probe, |_| count().is_some());
        tree.closest(probe, 1.0, |_, _| count());
        tree.nearest(probe, 1.0, |_, _| count());
        pair.for_each(|_, _| _ = count());
        pair.any(|_, _| count().is_some());
        pair.closest(Vector::x(), 1.0, |_, _, _| count());
        pair.nearest(1.0, |_, _, _| count());
    });
    assert_eq!((used.count_total, calls), (0, 4 * 700 + 4 * 700 * 700));
}

#[test]
fn a_rebuild_and_a_listing_of_pairs_reuse_their_memory() {
    let proxies = Layout::Even.proxies(&mut Rng::with_seed(12), 2000);
    let mut tree = DynamicTree::new();
    let mut cycle = || {
        tree.clear();
        proxies.iter().for_each(|(id, bounds)| tree.insert(*id, bounds).unwrap());
        tree.rebuild();
        tree.set_bounds(proxies[0].0, &cube(50.0)).unwrap();
        tree.rebuild_partial();
        tree.for_each_pair(|_, _| {});
    };
    cycle();
    assert_eq!(measure(cycle).count_total, 0);
}
