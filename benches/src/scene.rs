//! Two shapes, and the poses at which a row asks about them.
//!
//! Poses are uniform in a ball, whose size is found by trial so that the row gets the share of
//! hits or the mean gap that it names.

use std::hint::black_box;

use bolt::prelude::*;
use parry3d::math;

use crate::random::Random;
use crate::subjects::{self, Subject};
use crate::{INPUTS, Job, Query, Workload, peer};

pub const OPTIONS: Options = Options::new();

/// One query's inputs. Only casts have a motion.
#[derive(Clone, Copy)]
pub struct Case {
    pub a: Pose,
    pub b: Pose,
    pub motion: Vector,
}

#[derive(Clone, Copy)]
pub struct PeerCase {
    pub a: math::Pose,
    pub b: math::Pose,
    pub motion: math::Vector,
}

pub struct Scene<'r> {
    pub a: Subject,
    pub b: Subject,
    pub random: &'r mut Random,
}

impl<'r> Scene<'r> {
    pub fn boxes(random: &'r mut Random) -> Self {
        Self { a: subjects::cuboid(0.8, 0.6, 0.4), b: subjects::cuboid(0.5, 0.7, 0.6), random }
    }

    pub fn hulls(random: &'r mut Random, count: usize) -> Self {
        Self { a: subjects::hull(random, count), b: subjects::hull(random, count), random }
    }

    pub fn capsule(random: &'r mut Random) -> Self {
        Self { a: subjects::capsule(), b: subjects::hull(random, 32), random }
    }

    pub fn round(random: &'r mut Random) -> Self {
        Self { a: subjects::cylinder(), b: subjects::cone(), random }
    }

    pub fn composite(random: &'r mut Random) -> Self {
        Self { a: subjects::capsule(), b: subjects::composite(random), random }
    }

    pub fn composite_pair(random: &'r mut Random) -> Self {
        let both = subjects::composite(random);
        Self { a: both.clone(), b: both, random }
    }

    /// The same B, against a point.
    pub fn rays(self) -> Self {
        Self { a: subjects::point(), ..self }
    }

    /// For a row in which parry has several routes.
    pub fn job(self, query: Query, cases: &[Case]) -> Job {
        let cases = cases.iter().map(|case| crate::Case::new(case.a, case.b, case.motion));
        Job::new(query, [self.a, self.b], cases.collect())
    }

    /// Cases of which about half overlap.
    pub fn half_overlapping(&mut self) -> Vec<Case> {
        self.tighten(Self::nearby, |_, _| true, |scene, case| f32::from(scene.overlaps(case)) - 0.5)
    }

    /// Separated cases with a mean gap of about 0.4.
    pub fn separated(&mut self) -> Vec<Case> {
        let gap = |scene: &Self, case: &Case| {
            query::distance(&case.a, &scene.a.ours, &case.b, &scene.b.ours, &OPTIONS).distance
        };
        self.tighten(
            Self::nearby,
            |scene, case| !scene.overlaps(case),
            |scene, case| 0.4 - gap(scene, case),
        )
    }

    /// Overlapping cases, of every depth. For convex shapes the mean is about 0.3.
    pub fn overlapping(&mut self) -> Vec<Case> {
        self.sample(INPUTS, self.reach(), Self::nearby, Self::overlaps)
    }

    /// Casts that start apart, of which about 60% hit.
    pub fn casts(&mut self) -> Vec<Case> {
        let hits = |scene: &Self, case: &Case| {
            query::shapecast(&case.a, case.motion, &scene.a.ours, &case.b, &scene.b.ours, &OPTIONS)
                .is_some()
        };
        self.tighten(Self::aimed, |_, _| true, |scene, case| f32::from(hits(scene, case)) - 0.6)
    }

    /// A workload in which neither side knows the shapes' kinds before it runs.
    pub fn workload<A: 'static, B: 'static>(
        self,
        cases: Vec<Case>,
        ours: impl Fn(&Case, &Shape, &Shape) -> A + 'static,
        theirs: impl Fn(&PeerCase, &dyn parry3d::shape::Shape, &dyn parry3d::shape::Shape) -> B
        + 'static,
        agree: impl Fn(&A, &B) -> bool,
    ) -> Workload {
        let Self { a, b, .. } = self;
        let for_peer = |case: &Case| PeerCase {
            a: a.peer_pose(&case.a),
            b: b.peer_pose(&case.b),
            motion: peer::vector(case.motion),
        };
        let inputs: Vec<_> = cases.iter().map(|case| (*case, for_peer(case))).collect();
        Workload::of_queries(
            inputs,
            move |case| ours(case, black_box(&a.ours), black_box(&b.ours)),
            move |case| theirs(case, black_box(&*a.theirs), black_box(&*b.theirs)),
            agree,
        )
    }

    fn reach(&self) -> f32 {
        self.a.ours.circumradius() + self.b.ours.circumradius()
    }

    fn overlaps(&self, case: &Case) -> bool {
        query::overlap(&case.a, &self.a.ours, &case.b, &self.b.ours, &OPTIONS)
    }

    /// A stands within `spread` of B.
    fn nearby(random: &mut Random, _reach: f32, spread: f32) -> Case {
        let center = random.in_cube(10.0);
        let beside = center + random.in_ball() * spread;
        Case { a: random.pose_at(beside), b: random.pose_at(center), motion: Vector::zeros() }
    }

    /// A starts out of reach, and moves through a point within `spread` of B and as far again.
    fn aimed(random: &mut Random, reach: f32, spread: f32) -> Case {
        let Case { a, b, .. } = Self::nearby(random, reach, spread);
        let start = b.translation.vector + random.direction() * reach * random.between(1.1, 2.0);
        Case {
            a: Pose::from_parts(start.into(), a.rotation),
            b,
            motion: (a.translation.vector - start) * 2.0,
        }
    }

    fn sample(
        &mut self,
        count: usize,
        spread: f32,
        make: Maker,
        keep: impl Fn(&Self, &Case) -> bool,
    ) -> Vec<Case> {
        let (reach, mut cases) = (self.reach(), Vec::new());
        while cases.len() < count {
            let case = make(self.random, reach, spread);
            cases.extend(keep(self, &case).then_some(case));
        }
        cases
    }

    /// Shrinks the ball until the mean of `excess` is no longer negative.
    fn tighten(
        &mut self,
        make: Maker,
        keep: impl Fn(&Self, &Case) -> bool,
        excess: impl Fn(&Self, &Case) -> f32,
    ) -> Vec<Case> {
        let mut spread = 2.0 * self.reach();
        loop {
            let cases = self.sample(INPUTS, spread, make, &keep);
            if cases.iter().map(|case| excess(self, case)).sum::<f32>() >= 0.0 {
                return cases;
            }
            spread *= 0.98;
        }
    }
}

/// Makes a case from the shapes' reach and the ball's radius.
type Maker = fn(&mut Random, f32, f32) -> Case;
