//! Building a hull that is ready for queries.

use std::hint::black_box;

use bolt_core::{Hull, Point};
use parry3d::shape::{ConvexPolyhedron, Shape};

use crate::random::Random;
use crate::{Row, Workload, peer};

pub(crate) const ROWS: &[Row] =
    &[Row::new("build/hull-of-10000-points", 1.0, 2.5, |random| build(random, 4, 10_000))];

fn build(random: &mut Random, clouds: usize, count: usize) -> Workload {
    let cloud = |_| {
        let points: Vec<Point> = (0..count).map(|_| random.in_ball().into()).collect();
        let theirs: Vec<_> = points.iter().copied().map(peer::point).collect();
        (points, theirs)
    };
    Workload::of_queries(
        (0..clouds).map(cloud),
        |points| Hull::new(black_box(points)).expect("the points are finite"),
        |points| ConvexPolyhedron::from_convex_hull(points).expect("the points fill a ball"),
        |ours, theirs| (ours.polytope().volume() - theirs.mass_properties(1.0).mass()).abs() < 1e-2,
    )
}
