use std::collections::BTreeMap;

use bolt_bvh::DynamicTree;
use bolt_core::{Aabb, Point, Vector};
use fastrand::Rng;

use crate::brute::check_queries;
use crate::scenes::{Layout, cube, vector};

/// A tree, and the boxes that it should hold.
#[derive(Default)]
struct Mirror {
    tree: DynamicTree,
    boxes: BTreeMap<u32, Aabb>,
}

impl Mirror {
    fn edit(&mut self, rng: &mut Rng, layout: Layout, removals: u32) {
        let id = rng.u32(..250);
        let anywhere = layout.bounds(rng, id);
        if rng.u32(..100) < removals {
            assert_eq!(self.tree.remove(id), self.boxes.remove(&id).is_some());
        } else if let Some(bounds) = self.boxes.get_mut(&id) {
            *bounds = if rng.bool() { anywhere } else { bounds.translated(vector(rng, 0.1)) };
            self.tree.set_bounds(id, bounds).unwrap();
        } else {
            self.tree.insert(id, &anywhere).unwrap();
            self.boxes.insert(id, anywhere);
        }
    }

    fn pairs_with(&self, other: &Self) -> Vec<(u32, u32)> {
        let all = self.boxes.iter().flat_map(|a| other.boxes.iter().map(move |b| (a, b)));
        all.filter(|(a, b)| a.1.intersects(b.1)).map(|(a, b)| (*a.0, *b.0)).collect()
    }

    fn check(&mut self, rng: &mut Rng) {
        check_queries(rng, &self.tree, &Vec::from_iter(self.boxes.clone()), 4);
        assert!((0..250).all(|id| self.tree.bounds_of(id) == self.boxes.get(&id).copied()));
        let (mut found, mut expected) = (pairs(&mut self.tree), self.pairs_with(self));
        found.sort_unstable();
        expected.retain(|(a, b)| a < b);
        assert_eq!(found, expected);
    }
}

fn pairs(tree: &mut DynamicTree) -> Vec<(u32, u32)> {
    let mut pairs = Vec::new();
    tree.for_each_pair(|a, b| pairs.push((a, b)));
    pairs
}

#[test]
fn a_dynamic_tree_agrees_with_brute_force_through_long_runs_of_edits_and_rebuilds() {
    let rng = &mut Rng::with_seed(8);
    for layout in Layout::ALL {
        let mut mirror = Mirror::default();
        for round in 0..160 {
            let removals = [5, 40, 100, 70][round / 20 % 4];
            (0..rng.u32(..150)).for_each(|_| mirror.edit(rng, layout, removals));
            match rng.u32(..60) {
                0 => (mirror.tree.clear(), mirror.boxes.clear()).0,
                1..3 => mirror.tree.rebuild(),
                3..12 => mirror.tree.rebuild_partial(),
                12..15 => mirror.tree = mirror.tree.clone(),
                _ => {}
            }
            mirror.check(rng);
        }
    }
}

#[test]
fn the_pairs_between_two_dynamic_trees_are_exact() {
    let rng = &mut Rng::with_seed(9);
    for layout in Layout::ALL {
        let mut mirrors = [Mirror::default(), Mirror::default()];
        for round in 0..6 {
            (0..100).for_each(|_| mirrors[round % 2].edit(rng, layout, 20));
            let mut found = Vec::new();
            mirrors[0].tree.for_each_pair_with(&mirrors[1].tree, |a, b| found.push((a, b)));
            found.sort_unstable();
            assert_eq!(found, mirrors[0].pairs_with(&mirrors[1]));
        }
    }
}

#[test]
fn a_refused_call_names_its_cause_and_leaves_the_tree_as_it_was() {
    let mut tree = DynamicTree::new();
    (0..20).for_each(|id| tree.insert(id, &cube(id as f32)).unwrap());
    let before = format!("{tree:?}");
    let broken = cube(f32::NAN);
    let refusals = [
        (tree.insert(3, &cube(0.0)), "id 3 is already in the tree"),
        (tree.insert(30, &broken), "the bounds of id 30 are [NaN"),
        (tree.set_bounds(3, &broken), "the bounds of id 3 are [NaN"),
        (tree.set_bounds(30, &cube(0.0)), "id 30 is not in the tree"),
    ];
    for (result, message) in refusals {
        assert!(result.unwrap_err().to_string().starts_with(message), "{message}");
    }
    assert!(!tree.remove(30));
    assert_eq!(format!("{tree:?}"), before);
}

#[test]
fn small_moves_leave_the_tree_alone_and_many_large_ones_call_for_a_rebuild() {
    let mut tree = DynamicTree::new();
    (0..50).for_each(|id| tree.insert(id, &cube(id as f32)).unwrap());
    tree.rebuild();
    let bounds = tree.bounds();
    (0..50).for_each(|id| tree.set_bounds(id, &cube(id as f32 + 0.05)).unwrap());
    assert!(tree.bounds() == bounds && !tree.needs_rebuild());
    (0..50).for_each(|id| tree.set_bounds(id, &cube(-3.0 - id as f32)).unwrap());
    assert!(tree.needs_rebuild());
    tree.rebuild_partial();
    assert!(!tree.needs_rebuild());
}

#[test]
fn a_proxy_that_shrinks_or_teleports_keeps_little_padding() {
    let mut tree = DynamicTree::new();
    tree.insert(0, &Aabb::from_center_size(Point::origin(), Vector::repeat(100.0))).unwrap();
    for x in [0.0, 1000.0] {
        tree.set_bounds(0, &cube(x)).unwrap();
        assert!(cube(x).expanded(1.0).contains(&tree.bounds()));
    }
}

#[test]
fn a_padding_that_is_zero_negative_or_nan_leaves_bounds_exact() {
    for padding in [0.0, -1.0, f32::NAN] {
        let mut tree = DynamicTree::with_padding(padding);
        tree.insert(0, &cube(0.0)).unwrap();
        tree.set_bounds(0, &cube(0.5)).unwrap();
        assert_eq!(tree.bounds(), cube(0.5));
    }
}
