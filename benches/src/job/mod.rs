//! A row's work as plain data, which each library then does in its own way.

mod ours;
mod parry;

use std::hint::black_box;

use bolt::prelude::*;

use crate::soup::Soup;
use crate::subjects::Subject;
use crate::workload::{PARRY, Pass, Workload};
pub(crate) use parry::PeerPair;

/// How many pairs or characters live side by side. Their cases take turns.
pub const TRACKS: usize = 64;

/// How far two answers may differ. parry's manifolds approximate a capsule and an edge.
const MAX_DIFFERENCE: f32 = 0.02;

/// What is asked, and the number that stands for the answer. NaN stands for none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u32)]
pub enum Query {
    /// How many shapes A touches.
    Overlap,
    /// The distance between A and B.
    Distance,
    /// The depth.
    Contact,
    /// The greatest depth, with nothing kept from the last case.
    Manifolds,
    /// The same, with a cache for each track.
    CachedManifolds,
    /// How far a ray from A's place gets.
    Ray,
    /// 1 if that ray hits anything, and else 0.
    AnyRay,
    /// How far A gets.
    Cast,
    /// How far A gets while it turns.
    Impact,
    /// The distance from A's place to B's surface.
    ClosestPoint,
    /// 1 if B holds A's place, and else 0.
    ContainsPoint,
    /// How far a character has come from A's place, once it has walked another sixtieth of a second.
    Walk,
    /// 1, once a source is a shape that is ready for queries.
    Build,
}

/// One query's inputs.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct Case {
    /// Where A stands.
    pub a: Pose,
    /// Where B stands.
    pub b: Pose,
    /// How A moves, or a character's velocity.
    pub motion: Vector,
    /// How A is turned at the end of that.
    pub end: Rotation,
}

impl Case {
    pub(crate) fn new(a: Pose, b: Pose, motion: Vector) -> Self {
        Self { a, b, motion, end: a.rotation }
    }

    pub(crate) fn still(a: Pose, b: Pose) -> Self {
        Self::new(a, b, Vector::zeros())
    }
}

/// One query on many inputs.
#[derive(Clone, Debug)]
pub struct Job {
    /// What is asked.
    pub query: Query,
    /// A, then B or the shapes of a world.
    pub shapes: Vec<Subject>,
    /// The colliders of a world that stands in for B, each as the place of its shape and its pose.
    pub world: Vec<(usize, Pose)>,
    /// The inputs of a query.
    pub cases: Vec<Case>,
    /// The inputs of a build. One with no triangles is to be a hull.
    pub sources: Vec<Soup>,
    /// The gap across which contacts count.
    pub prediction: f32,
    /// The share of a peer's answers that may differ from Bolt's.
    pub max_disagreement: f32,
}

/// A side's answers, and its pass.
type Route = (Vec<f32>, Pass);

impl Job {
    pub(crate) fn new(query: Query, shapes: impl Into<Vec<Subject>>, cases: Vec<Case>) -> Self {
        let (shapes, world, sources) = (shapes.into(), Vec::new(), Vec::new());
        Self { query, shapes, world, cases, sources, prediction: 0.0, max_disagreement: 0.02 }
    }

    pub(crate) fn building(sources: Vec<Soup>) -> Self {
        Self { sources, ..Self::new(Query::Build, [], Vec::new()) }
    }

    /// How many answers a pass gives.
    pub fn answer_count(&self) -> usize {
        self.cases.len() + self.sources.len()
    }

    /// Bolt's answers.
    pub fn answers(&self) -> Vec<f32> {
        ours::route_of(self).0
    }

    /// The share of two sides' answers that differ.
    pub fn disagreement(&self, ours: &[f32], theirs: &[f32]) -> f32 {
        let is_depth = matches!(self.query, Query::Contact | Query::Manifolds);
        let parts = self.shapes.iter().filter(|it| !matches!(it.ours, Shape::Convex(_)));
        let max_difference = match self.query {
            // Controllers settle on a slope or a step each in its own way.
            Query::Walk => 10.0 * MAX_DIFFERENCE,
            // Peers take each part alone, and so have other depths at internal edges.
            _ if is_depth && self.prediction == 0.0 && parts.count() > 0 => f32::INFINITY,
            _ => MAX_DIFFERENCE,
        };
        let differs =
            |(a, b): &(&f32, &f32)| a.is_nan() != b.is_nan() || (*a - *b).abs() > max_difference;
        ours.iter().zip(theirs).filter(differs).count() as f32 / ours.len() as f32
    }

    /// Bolt's side, with each of parry's routes that agrees with it.
    ///
    /// # Errors
    /// If parry has routes, and none agrees.
    pub fn workload(&self) -> Result<Workload, String> {
        let (ours, pass) = ours::route_of(self);
        let (mut workload, mut least) = (Workload::of_pass(ours.len(), pass), None::<f32>);
        for (theirs, pass) in parry::routes(self) {
            let share = self.disagreement(&ours, &theirs);
            least = Some(least.map_or(share, |least| least.min(share)));
            if share <= self.max_disagreement {
                workload = workload.with(PARRY, pass);
            }
        }
        match least.filter(|&share| share > self.max_disagreement) {
            Some(share) => Err(format!("parry differs on {:.1}% of the inputs", 100.0 * share)),
            None => Ok(workload),
        }
    }
}

/// The route that asks about each input, by its place and itself.
fn route<I: 'static>(inputs: Vec<I>, mut ask: impl FnMut(usize, &I) -> f32 + 'static) -> Route {
    let answers = inputs.iter().enumerate().map(|(index, input)| ask(index, input)).collect();
    let pass = move |range: std::ops::Range<usize>| {
        for (index, input) in range.clone().zip(&inputs[range]) {
            black_box(ask(index, black_box(input)));
        }
    };
    (answers, Box::new(pass))
}

/// The number that stands for an answer, all of which counts as used.
#[inline(always)]
fn read<T>(answer: &Option<T>, number: impl FnOnce(&T) -> f32) -> f32 {
    black_box(answer).as_ref().map_or(f32::NAN, number)
}
