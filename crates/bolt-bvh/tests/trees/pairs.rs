//! Two trees at a relative pose. Each box stands for the ball inside it, or for its corners.

use bolt_bvh::StaticTree;
use bolt_core::{Aabb, Point, Pose, Vector};
use fastrand::Rng;

use crate::brute::lowest;
use crate::scenes::{Layout, cube, pose, vector};

fn scene(rng: &mut Rng, layout: Layout, count: u32) -> (StaticTree, Vec<Aabb>) {
    let boxes = Vec::from_iter((0..count).map(|index| layout.bounds(rng, index)));
    (StaticTree::new((0..).zip(boxes.clone())).unwrap(), boxes)
}

#[test]
fn two_trees_agree_with_trying_every_pair() {
    let rng = &mut Rng::with_seed(5);
    for round in 0..200 {
        let counts = [(); 2].map(|()| [0, 1, 7, 30, 90][rng.usize(..5)]);
        let [(tree_a, a), (tree_b, b)] = counts.map(|count| scene(rng, Layout::Even, count));
        let (pose, motion, reach) = (pose(rng, 15.0), vector(rng, 20.0), (round % 3) as f32);
        let pair = tree_a.against(&tree_b, &pose).with_reach(reach);
        let all = || (0..counts[0]).flat_map(|i| (0..counts[1]).map(move |j| (i, j)));
        let gap = |(i, j): (u32, u32), fraction: f32| {
            let (a, b) = (&a[i as usize], &b[j as usize]);
            let between = a.center() + motion * fraction - pose * b.center();
            between.norm() - (a.size().min() + b.size().min()) / 2.0 - reach
        };

        let mut found = Vec::new();
        pair.for_each(|i, j| found.push((i, j)));
        assert!(found.iter().all(|&ids| gap(ids, 0.0) < 4.0 + reach));
        found.retain(|&ids| gap(ids, 0.0) <= 0.0);
        found.sort_unstable();
        assert_eq!(found, Vec::from_iter(all().filter(|&ids| gap(ids, 0.0) <= 0.0)));
        assert_eq!(pair.any(|i, j| gap((i, j), 0.0) <= 0.0), !found.is_empty());

        let cast = |ids| (0..=16).map(|step| step as f32 / 16.0).find(|&at| gap(ids, at) <= 0.0);
        let closest = pair.closest(motion, 0.9, |i, j, _| cast((i, j)));
        assert_eq!(closest.map(|hit| (hit.fraction, hit.id)), lowest(all(), 0.9, cast));

        let nearest = pair.nearest(9.0, |i, j, _| Some(gap((i, j), 0.0)));
        let expected = lowest(all(), 9.0, |ids| Some(gap(ids, 0.0)));
        assert_eq!(nearest.map(|near| (near.distance, near.id)), expected);
    }
}

#[test]
fn boxes_that_meet_at_a_corner_are_a_pair_at_any_scale() {
    let rng = &mut Rng::with_seed(6);
    for layout in [Layout::Even, Layout::FarAway, Layout::Clusters, Layout::Lattice] {
        let (tree_b, b) = scene(rng, layout, 40);
        for (id, bounds) in (0..).zip(&b) {
            let pose = pose(rng, 1e4);
            let exact = pose.cast::<f64>() * bounds.max().cast::<f64>();
            let corner: Point = exact.cast();
            let around = Aabb::new(corner.map(f32::next_down), corner.map(f32::next_up));
            let tree_a = StaticTree::new([(0, around)]).unwrap();
            assert!(tree_a.against(&tree_b, &pose).any(|_, b| b == id));
        }
    }
}

#[test]
fn a_box_that_fills_all_space_pairs_with_everything() {
    let rng = &mut Rng::with_seed(7);
    let (tree, _) = scene(rng, Layout::SomeEnormous, 40);
    let mut partners = 0;
    tree.against(&tree, &pose(rng, 5.0)).for_each(|a, _| partners += u32::from(a == 3));
    assert_eq!(partners, 40);
}

#[test]
fn a_pose_or_motion_that_is_not_finite_finds_no_pair() {
    let tree = StaticTree::new([(0, cube(0.0))]).unwrap();
    for bad in [f32::NAN, f32::INFINITY] {
        for pose in [Pose::translation(bad, 0.0, 0.0), Pose::rotation(Vector::x() * bad)] {
            assert!(!tree.against(&tree, &pose).any(|_, _| true));
        }
        let pair = tree.against(&tree, &Pose::identity());
        assert_eq!(pair.closest(Vector::x() * bad, 1.0, |_, _, _| Some(0.0)), None);
    }
}
