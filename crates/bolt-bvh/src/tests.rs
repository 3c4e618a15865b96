//! What the public interface cannot show: memory, depth, work, and each SIMD level.

use bolt_core::{Aabb, Pose, Vector};
use fastrand::Rng;
use fearless_simd::Level;

use crate::node::{MAX_DEPTH, Node, Slot, lanes};
use crate::{DynamicTree, Probe, StaticTree, Tree};

#[path = "../tests/trees/scenes.rs"]
mod scenes;
use scenes::{Layout, cube, grazing, pose};

fn inserted(level: Level, proxies: &[(u32, Aabb)]) -> DynamicTree {
    let mut tree = DynamicTree::new();
    tree.set_level(level);
    proxies.iter().for_each(|(id, bounds)| tree.insert(*id, bounds).unwrap());
    tree
}

/// How many nodes a query opens.
fn work(tree: &Tree, node: u32, query: &Aabb) -> usize {
    let children = lanes(tree.node(node).used).map(|lane| tree.node(node).child(lane));
    let opened = children.filter(|child| !child.is_leaf && child.bounds.intersects(query));
    1 + opened.map(|child| work(tree, child.link, query)).sum::<usize>()
}

/// Checks the links, heights and bounds below a node, and counts the nodes.
fn check_structure(tree: &Tree, index: u32) -> usize {
    let node = tree.node(index);
    assert!(usize::from(node.height) <= MAX_DEPTH);
    let check_lane = |lane| {
        let (child, below) = (node.child(lane), tree.node(node.links[lane]));
        assert_eq!((below.parent, below.bounds()), (Slot::new(index, lane), child.bounds));
        assert!(below.height < node.height && below.used.count_ones() > 1);
        assert!(node.is_changed || !below.is_changed);
        check_structure(tree, child.link)
    };
    1 + lanes(node.used & !node.leaves).map(check_lane).sum::<usize>()
}

#[test]
fn a_static_tree_takes_at_most_64_bytes_a_box() {
    let rng = &mut Rng::with_seed(1);
    for layout in Layout::ALL {
        for count in (4..200).chain([1000, 5000]) {
            let tree = StaticTree::new(layout.proxies(rng, count)).unwrap();
            assert!(
                tree.nodes.capacity() * size_of::<Node>() <= 64 * tree.len(),
                "{layout:?} {count}"
            );
            assert_eq!(check_structure(&tree, tree.root), tree.nodes.len());
        }
    }
}

/// How many more nodes than results a query at a proxy's corner opens, on average.
fn mean_overhead(tree: &Tree, proxies: &[(u32, Aabb)]) -> usize {
    let (mut opened, mut found) = (0_usize, 0);
    for (_, bounds) in &proxies[1..] {
        opened += work(tree, tree.root, &Aabb::new(bounds.min(), bounds.min()));
        tree.for_each(bounds.min(), |_| found += 1);
    }
    opened.saturating_sub(found) / proxies.len()
}

#[test]
fn lopsided_input_costs_a_query_little_more_than_its_results() {
    let rng = &mut Rng::with_seed(2);
    for layout in Layout::ALL {
        let mut proxies = layout.proxies(rng, 10_000);
        proxies[0].1 = cube(0.0).expanded(1e5);
        let fixed = mean_overhead(&StaticTree::new(proxies.clone()).unwrap(), &proxies[..200]);
        if matches!(layout, Layout::Exponential) {
            // Two hundred shells surround the origin, and a query inside them meets each.
            assert!(fixed <= 200, "{fixed}");
        } else {
            let dynamic = mean_overhead(&inserted(Level::new(), &proxies), &proxies[..200]);
            assert!(fixed <= 15 && dynamic <= 50, "{layout:?}: {fixed} and {dynamic}");
        }
    }
}

#[test]
fn edits_and_partial_rebuilds_keep_the_structure_sound_and_leak_no_node() {
    let rng = &mut Rng::with_seed(3);
    for layout in Layout::ALL {
        let proxies = layout.proxies(rng, 500);
        let mut tree = inserted(Level::new(), &proxies);
        for round in 0..1000 {
            for (id, _) in rng.choose_multiple(&proxies, 4) {
                if !tree.remove(*id) || rng.bool() {
                    tree.insert(*id, &layout.bounds(rng, round)).unwrap();
                }
            }
            if round % 400 < 300 {
                tree.rebuild_partial();
            }
            assert_eq!(check_structure(&tree, tree.root) + tree.free.len(), tree.nodes.len());
        }
    }
}

#[test]
fn every_simd_level_gives_the_same_answers_in_the_same_order() {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [best.as_sse2().map(Level::Sse2), best.as_avx2().map(Level::Avx2)];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [Some(Level::baseline())];
    for layout in Layout::ALL {
        let expected = transcript(best, layout);
        for level in levels.into_iter().flatten() {
            assert!(transcript(level, layout) == expected, "{layout:?} at {level:?}");
        }
    }
}

/// Every id that a series of queries calls back with.
fn transcript(level: Level, layout: Layout) -> Vec<u32> {
    let rng = &mut Rng::with_seed(4);
    let proxies = layout.proxies(rng, 120);
    let (mut tree, mut ids) = (inserted(level, &proxies), Vec::new());
    tree.for_each_pair(|a, b| ids.extend([a, b]));
    let mut note = |id: u32| {
        ids.push(id);
        id.is_multiple_of(5).then_some((id % 64) as f32 / 64.0)
    };
    for _ in 0..30 {
        let (bounds, motion) = grazing(rng, &proxies);
        let probe = Probe::from(&bounds).swept(motion);
        tree.for_each(probe, |id| _ = note(id));
        tree.any(probe, |id| note(id).is_some());
        tree.closest(probe, 1.0, |id, _| note(id));
        tree.nearest(probe, f32::INFINITY, |id, _| note(id));

        let pair = tree.against(&tree, &if rng.bool() { pose(rng, 5.0) } else { Pose::identity() });
        pair.for_each(|a, b| _ = note(a ^ b));
        pair.closest(motion + Vector::x(), 1.0, |a, b, _| note(a ^ b));
        pair.nearest(f32::INFINITY, |a, b, _| note(a ^ b));
    }
    ids
}
