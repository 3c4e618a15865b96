//! Every query on every pair of kinds that parry can answer, so that no choice of rows hides a loss.

mod heat_map;

use std::time::Duration;

use bolt::prelude::*;

use crate::everyday::{Outcome, scatter};
use crate::job::Query;
use crate::random::Random;
use crate::soup::Soup;
use crate::subjects::{self, Subject};
pub use heat_map::heat_map;

const TIME_PER_CELL: Duration = Duration::from_millis(12);

/// parry must give Bolt's answer on all but this share of a cell's inputs.
const MAX_DISAGREEMENT: f32 = 0.15;

const KINDS: [&str; 11] = [
    "sphere",
    "capsule",
    "box",
    "cylinder",
    "cone",
    "triangle",
    "hull",
    "half-space",
    "composite",
    "mesh",
    "field",
];

/// The queries on two shapes, and those on a point or a ray and one.
const PAIR_QUERIES: [(&str, Query); 6] = [
    ("overlap", Query::Overlap),
    ("distance", Query::Distance),
    ("contact", Query::Contact),
    ("manifolds", Query::Manifolds),
    ("shapecast", Query::Cast),
    ("time_of_impact", Query::Impact),
];
const POINT_QUERIES: [(&str, Query); 3] = [
    ("raycast", Query::Ray),
    ("closest_point", Query::ClosestPoint),
    ("contains_point", Query::ContainsPoint),
];

/// One query on one pair of kinds.
#[derive(Clone, Copy, Debug)]
pub struct Cell {
    query: (&'static str, Query),
    /// Places in [`KINDS`]. A is none for a point or a ray.
    kinds: (Option<usize>, usize),
    is_touching: bool,
}

impl Cell {
    /// All of them.
    pub fn all() -> Vec<Self> {
        let pairs =
            PAIR_QUERIES.into_iter().flat_map(|it| (0..KINDS.len()).map(move |a| (it, Some(a))));
        let lines = pairs.chain(POINT_QUERIES.map(|query| (query, None)));
        let cells = |(query, a)| {
            let cell = move |at: usize| Self {
                query,
                kinds: (a, at / 2),
                is_touching: at.is_multiple_of(2),
            };
            (0..2 * KINDS.len()).map(cell)
        };
        // parry says at once that a height field holds no point, wherever that is.
        let is_answered =
            |cell: &Self| (cell.query.1, KINDS[cell.kinds.1]) != (Query::ContainsPoint, "field");
        lines.flat_map(cells).filter(is_answered).collect()
    }

    /// As in `contact/sphere-box/touching`.
    pub fn name(&self) -> String {
        let (a, b) = (self.kinds.0.map_or("point", |a| KINDS[a]), KINDS[self.kinds.1]);
        format!("{}/{a}-{b}/{}", self.query.0, outcome_name(self.is_touching))
    }

    /// Bolt's nanoseconds and those of parry's fastest route, if parry gives the same answers.
    pub fn time(&self, seed: u64) -> Option<[f64; 2]> {
        let random = &mut Random::new(seed);
        let a = self.kinds.0.map_or_else(subjects::point, |a| subject(a, random));
        let shapes = [a, subject(self.kinds.1, random)];
        let with_parts =
            shapes.iter().filter(|it| !matches!(it.ours, Shape::Convex(_) | Shape::HalfSpace(_)));
        let count = [512, 128, 16][with_parts.count()];
        let outcome = if self.is_touching { Outcome::Touching } else { Outcome::Apart };
        let mut job = scatter(self.query.1, outcome, shapes, count, random);
        job.max_disagreement = MAX_DISAGREEMENT;
        let workload = (job.cases.len() == count).then(|| job.workload().ok())?;
        let times = workload.filter(|it| it.names().count() > 1)?.best_nanoseconds(TIME_PER_CELL);
        Some([times[0], times[1..].iter().copied().reduce(f64::min)?])
    }
}

fn outcome_name(is_touching: bool) -> &'static str {
    if is_touching { "touching" } else { "apart" }
}

fn subject(kind: usize, random: &mut Random) -> Subject {
    match KINDS[kind] {
        "sphere" => subjects::sphere(0.5),
        "capsule" => subjects::capsule(),
        "box" => subjects::cuboid(0.8, 0.6, 0.4),
        "cylinder" => subjects::cylinder(),
        "cone" => subjects::cone(),
        "triangle" => {
            let [a, b, c] = [[-0.8, 0.0, -0.4], [0.8, 0.0, -0.4], [0.1, 0.0, 0.8]].map(Point::from);
            subjects::twins(Triangle::new(a, b, c))
        }
        "hull" => subjects::hull(random, 32),
        "half-space" => subjects::twins(HalfSpace::new(Vector::y())),
        "composite" => subjects::composite(random),
        "mesh" => {
            let hull = bolt::Polytope::new(&random.on_ellipsoid(256, subjects::HULL_AXES * 3.0));
            let hull = hull.expect("the points are finite");
            Soup { vertices: hull.vertices().to_vec(), triangles: hull.triangles().to_vec() }
                .solid()
        }
        _ => {
            let heights: Vec<_> = (0..12 * 12).map(|_| random.between(-0.15, 0.15)).collect();
            subjects::height_field(12, 0.5, &heights)
        }
    }
}
