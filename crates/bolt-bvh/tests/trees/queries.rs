use bolt_bvh::{Probe, StaticTree};
use bolt_core::{Aabb, Point, Pose, Ray, Sphere, Support, Vector};
use fastrand::Rng;

use crate::brute::entry;
use crate::scenes::{Layout, cube, vector};

fn row(count: u32) -> StaticTree {
    StaticTree::new((0..count).map(|id| (id, cube(id as f32 * 2.0)))).unwrap()
}

#[test]
fn a_ray_that_lies_in_a_face_or_along_an_edge_hits() {
    for (y, z, zero) in [(0.5, 0.0, 0.0), (-0.5, 0.0, -0.0), (0.5, -0.5, -0.0), (-0.5, 0.5, 0.0)] {
        let ray = Ray::new(Point::new(-2.0, y, z), Vector::new(1.5, zero, zero));
        assert!(row(1).any(&ray, |_| true), "{ray:?}");
    }
}

#[test]
fn a_static_tree_lists_nothing_that_is_clearly_missed() {
    let rng = &mut Rng::with_seed(4);
    let boxes = Vec::from_iter((0..500).map(|index| Layout::Even.bounds(rng, index)));
    let tree = StaticTree::new((0..).zip(boxes.clone())).unwrap();
    for _ in 0..300 {
        let (bounds, motion) = (Layout::Even.bounds(rng, 0), vector(rng, 20.0));
        tree.for_each(&bounds, |id| assert!(bounds.intersects(&boxes[id as usize])));
        tree.for_each(Probe::from(&bounds).swept(motion), |id| {
            assert!(entry(&bounds.expanded(1e-3), motion, &boxes[id as usize]).is_some());
        });
    }
}

#[test]
fn ordered_queries_stop_behind_their_first_hit() {
    let (tree, mut visited) = (row(1000), Vec::new());
    let ray = Ray::new(Point::new(2000.0, 0.0, 0.0), Vector::x() * -2000.0);
    tree.closest(&ray, 1.0, |id, _| {
        visited.push(id);
        (id < 998).then_some((1999.5 - id as f32 * 2.0) / 2000.0)
    });
    tree.nearest(Point::new(-3.0, 0.0, 0.0), f32::INFINITY, |id, _| {
        visited.push(id);
        Some(3.0 + id as f32 * 2.0)
    });
    assert_eq!(visited, [999, 998, 997, 0]);
}

#[test]
fn the_deepest_of_several_negative_distances_is_nearest() {
    let tree = StaticTree::new((0..30).map(|id| (id, cube(0.0)))).unwrap();
    let nearest = tree.nearest(Point::origin(), 0.0, |id, _| Some(-(id as f32)));
    assert_eq!(nearest.unwrap().id, 29);
}

#[test]
fn a_query_that_is_not_finite_finds_nothing() {
    let tree = row(20);
    for bad in [f32::NAN, f32::INFINITY, f32::NEG_INFINITY] {
        let probes = [
            Probe::from(&Aabb::new(Point::origin(), Point::new(bad, 1.0, 1.0))),
            Probe::from(&Ray::new(Point::origin(), Vector::new(1.0, bad, 0.0))),
        ];
        for probe in probes {
            assert!(!tree.any(probe, |_| true));
            assert_eq!(tree.closest(probe, 1.0, |_, _| Some(0.0)), None);
            assert_eq!(tree.nearest(probe, 1.0, |_, _| Some(0.0)), None);
        }
    }
    assert_eq!(tree.closest(&cube(0.0), f32::NAN, |_, _| Some(0.0)), None);
}

#[test]
fn a_callback_may_query_the_same_tree() {
    let (tree, mut count) = (row(100), 0);
    tree.for_each(&tree.bounds(), |id| tree.for_each(&cube(id as f32 * 2.0 + 1.0), |_| count += 1));
    assert_eq!(count, 199);
}

#[test]
fn proxies_and_probes_come_from_posed_shapes() {
    let ball = Sphere::new(1.0).unwrap();
    let at = |x| Pose::translation(x, 0.0, 0.0);
    let tree = StaticTree::from_shapes([(3, &at(5.0), &ball as &dyn Support)]).unwrap();
    assert!(tree.any(Probe::shape(&at(3.0), &ball), |id| id == 3));
    assert!(!tree.any(Probe::shape(&at(2.5), &ball), |_| true));
    assert!(tree.any(Probe::shape(&at(2.5), &ball).expanded(0.5), |_| true));
}
