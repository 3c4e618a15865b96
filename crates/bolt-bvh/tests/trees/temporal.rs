use bolt_bvh::TemporalTree;
use bolt_core::nalgebra::Quaternion;
use bolt_core::{Aabb, Point, Pose, Rotation, Vector};
use fastrand::Rng;

use crate::brute::check_queries;
use crate::scenes::{Layout, cube, pose};

fn at(x: f32) -> Pose {
    Pose::translation(x, 0.0, 0.0)
}

/// An object 0 that moves one unit along X in each unit of time, until time 10.
fn runner(window: f64) -> TemporalTree {
    let mut tree = TemporalTree::new(window).unwrap();
    tree.insert(0, &cube(0.0), 0.0, &at(0.0)).unwrap();
    (1..=10).for_each(|step| tree.record(0, step.into(), &at(step as f32)).unwrap());
    tree
}

fn past(tree: &TemporalTree, time: f64) -> (f32, bool) {
    let past = tree.pose_at(0, time).unwrap();
    (past.pose.translation.x, past.clamped)
}

fn corners(bounds: Aabb) -> impl Iterator<Item = Point> {
    let ends = [bounds.min(), bounds.max()];
    (0..8).map(move |bits| Vector::from_fn(|axis, _| ends[bits >> axis & 1][axis]).into())
}

#[test]
fn the_bounds_cover_every_pose_in_the_window_through_long_runs() {
    let rng = &mut Rng::with_seed(10);
    let mut tree = TemporalTree::new(1.0).unwrap();
    let mut objects = [None; 30];
    for step in 0..4000 {
        let (id, time) = (rng.u32(..30), f64::from(step) / 50.0);
        let (mut pose, fresh) =
            (pose(rng, [0.0, 5.0, 1e4][id as usize % 3]), Layout::Even.bounds(rng, 0));
        if id % 5 == 0 {
            pose.rotation = Rotation::new_unchecked(pose.rotation.into_inner() * 1.002);
        }
        let object = &mut objects[id as usize];
        match (object.is_some(), rng.u8(..30)) {
            (false, _) => tree.insert(id, object.insert(fresh), time, &pose).unwrap(),
            (_, 0) => assert_eq!(tree.remove(id), object.take().is_some()),
            (_, 1) => tree.reset(id, time, &pose).unwrap(),
            (_, 2) => tree.resize(id, object.insert(fresh)).unwrap(),
            (_, 3) => tree.rebuild_partial(),
            _ => tree.record(id, time, &pose).unwrap(),
        }
        let Some(local) = *object else { continue };
        for back in 0..20 {
            let pose = tree.pose_at(id, time - f64::from(back) * 0.09).unwrap().pose;
            assert!(
                corners(local)
                    .all(|corner| tree.bounds_of(id).unwrap().contains_point(pose * corner))
            );
        }
        let proxies = Vec::from_iter((0..30).filter_map(|id| Some((id, tree.bounds_of(id)?))));
        check_queries(rng, &tree, &proxies, 1);
    }
}

#[test]
fn a_pose_is_interpolated_within_the_window_and_clamped_outside_it() {
    let tree = runner(2.5);
    let times = [f64::NEG_INFINITY, 6.0, 7.0, 7.5, 9.25, 10.0, 11.0];
    let expected = [
        (7.0, true),
        (7.0, true),
        (7.0, false),
        (7.5, false),
        (9.25, false),
        (10.0, false),
        (10.0, true),
    ];
    assert_eq!(times.map(|time| past(&tree, time)), expected);
    assert_eq!((tree.pose_at(0, f64::NAN), tree.pose_at(1, 9.0)), (None, None));
    assert!(tree.any(&cube(6.0), |_| true) && !tree.any(&cube(5.0), |_| true));
}

#[test]
fn a_rotation_takes_the_shorter_arc() {
    let mut tree = runner(1.0);
    let quarter_turn = Rotation::new_normalize(Quaternion::new(-1.0, 0.0, 0.0, -1.0));
    tree.record(0, 11.0, &Pose::from_parts(Vector::zeros().into(), quarter_turn)).unwrap();
    let halfway = tree.pose_at(0, 10.5).unwrap().pose * Vector::x();
    assert!((halfway - Vector::new(1.0, 1.0, 0.0).normalize()).norm() < 1e-6);
}

#[test]
fn a_sample_at_the_latest_time_replaces_the_latest() {
    let mut tree = runner(2.0);
    tree.record(0, 10.0, &at(50.0)).unwrap();
    tree.record(0, 10.0, &at(11.0)).unwrap();
    assert_eq!(past(&tree, 9.5), (10.0, false));
    assert!(!tree.any(&cube(30.0), |_| true));
}

#[test]
fn a_reset_forgets_the_way_to_a_teleport() {
    let mut tree = runner(5.0);
    tree.reset(0, 11.0, &at(100.0)).unwrap();
    assert_eq!(past(&tree, 10.5), (100.0, true));
    assert!(cube(100.0).expanded(1.0).contains(&tree.bounds()));
}

#[test]
fn a_refused_sample_names_its_cause_and_leaves_the_tree_as_it_was() {
    let mut tree = runner(2.0);
    let before = format!("{tree:?}");
    let no_rotation =
        Pose::from_parts(Vector::zeros().into(), Rotation::new_unchecked(Quaternion::default()));
    let refusals = [
        (tree.record(0, 9.0, &at(0.0)), "runs backwards, from 10.0 to 9.0"),
        (tree.record(0, f64::NAN, &at(0.0)), "the time of id 0 is NaN"),
        (tree.record(0, 11.0, &at(f32::INFINITY)), "id 0 is at [inf"),
        (tree.record(0, 11.0, &no_rotation), "rotation [0.0, 0.0, 0.0, 0.0]"),
        (tree.record(1, 11.0, &at(0.0)), "id 1 is not in the tree"),
        (tree.reset(0, f64::INFINITY, &at(0.0)), "the time of id 0 is inf"),
        (tree.resize(0, &Aabb::EMPTY), "the bounds of id 0"),
        (tree.insert(0, &cube(0.0), 0.0, &at(0.0)), "id 0 is already in the tree"),
        (TemporalTree::new(-1.0).map(drop), "the window is -1.0"),
    ];
    for (result, message) in refusals {
        assert!(result.unwrap_err().to_string().contains(message), "{message}");
    }
    assert_eq!(format!("{tree:?}"), before);
}
