//! Checks each answer by its own certificate: a separating plane, or points on both shapes.

mod answers;
mod judge;

use answers::{Answers, Door};
use bolt::mpr;
use bolt::prelude::*;
pub use judge::Judge;

use crate::awkward::Trial;
use crate::solid::VectorF64;

/// How many answers [`certify`] checks, and [`certify_harmless`] too.
pub const QUERIES: u64 = 28;

/// Why an answer is wrong.
pub type Verdict = Result<(), String>;

macro_rules! ensure {
    ($condition:expr, $($message:tt)*) => {
        match $condition {
            true => {}
            false => return Err(format!($($message)*)),
        }
    };
}
pub(crate) use ensure;

fn named(name: &str, verdict: Verdict) -> Verdict {
    verdict.map_err(|why| format!("{name}: {why}"))
}

/// Asks every query about the trial, and checks each answer.
pub fn certify(trial: &Trial) -> Verdict {
    let Trial { shapes: [a, b], poses, motion, tolerance } = trial;
    let (answers, still) = (Answers::to(trial), VectorF64::zeros());
    let judge = Judge::new([a, b], poses, *tolerance);
    let point = &Sphere::new(0.0).unwrap().into();
    let point_judge = Judge::new([point, b], poses, *tolerance);
    let rivals = rivals(trial, &answers);

    for Door { name, has_mesh, overlap, gap, contact, cast, ray } in &answers.doors {
        let contact = match has_mesh {
            true => judge.snapped(*contact, answers.doors[0].contact),
            false => judge.contact(*contact, &rivals),
        };
        let verdict = named("overlap", judge.touch(*overlap, still))
            .and(named("distance", judge.gap(gap)))
            .and(named("contact", contact))
            .and(named("shapecast", judge.cast(*motion, *cast)))
            .and(named("raycast", point_judge.cast(*motion, *ray)));
        named(name, verdict)?;
    }
    named("sat", Judge::new([a, b], poses, 0.0).touch(answers.sat.is_some(), still))?;
    if let Some(hit) = answers.sat {
        named("sat", judge.least_move(hit.normal, hit.depth, &rivals))?;
    }
    let is_agreed = answers.manifolds.is_empty() == answers.doors[0].contact.is_none();
    ensure!(is_agreed, "manifold: disagrees with contact");
    named("manifold", judge.manifolds(&answers.manifolds, 0.0))?;
    named("cached overlap", judge.touch(answers.cached.0, still))?;
    named("cached manifold", judge.manifolds(&answers.cached.1, trial.prediction()))?;
    named("time of impact", judge.sweep(answers.sweep.1, answers.sweep.0))?;
    named("contains", point_judge.touch(answers.contains, still))?;
    named("closest", Judge::new([point, b], poses, 0.0).closest(trial.origin(), answers.closest))?;
    if let Some(axis) = answers.mpr.separating_axis() {
        ensure!(
            mpr::is_separated(&poses[0], a, &poses[1], b, axis),
            "mpr: its axis is not accepted"
        );
    }
    named("mpr", Judge::new([a, b], poses, tolerance.max(1e-6)).mpr(answers.mpr))
}

/// Directions along which no least move may be beaten: each answer's normal, and the shapes' axes.
fn rivals(trial: &Trial, answers: &Answers) -> Vec<Vector> {
    let contacts = answers.doors.iter().filter_map(|door| Some(door.contact?.normal));
    let others = [answers.mpr.hit().and_then(|hit| hit.normal), answers.sat.map(|hit| hit.normal)];
    let axes = trial.poses.iter().flat_map(|pose| {
        (0..6).map(|index| pose.rotation * Vector::ith(index / 2, [-1.0, 1.0][index % 2]))
    });
    contacts.chain(others.into_iter().flatten()).chain(axes).collect()
}

/// Checks that a trial with a pose that is not finite touches nothing.
pub fn certify_harmless(trial: &Trial) -> Verdict {
    let answers = Answers::to(trial);
    // A ray or a point has no rotation to spoil.
    let is_point_sound = !trial.poses[0].rotation.coords.iter().all(|value| value.is_finite());
    let is_shut = |door: &Door| {
        !door.overlap
            && door.gap.distance == f32::INFINITY
            && (door.contact, door.cast) == (None, None)
            && (door.ray.is_none() || is_point_sound)
    };
    let is_harmless = answers.doors.iter().all(is_shut)
        && answers.mpr.separating_axis().is_some_and(|axis| axis.norm() == 1.0)
        && (answers.sat, answers.sweep.0) == (None, None)
        && answers.manifolds.is_empty()
        && answers.cached == (false, Vec::new())
        && ((answers.contains, answers.closest) == (false, None) || is_point_sound);
    ensure!(is_harmless, "a pose that is not finite touched something");
    Ok(())
}

/// The trial and all its answers, for whoever has to find a fault.
pub fn describe(trial: &Trial) -> String {
    format!("{trial:?}\n{:?}", Answers::to(trial))
}

/// The trials of one seed: one pair of shapes at many poses, a few of them not finite.
pub fn trials(seed: u64) -> impl Iterator<Item = (Trial, Verdict)> {
    let mut random = crate::random::Random::new(seed);
    let shapes = Trial::shapes(&mut random);
    (0..16).map(move |_| {
        let mut trial = Trial::new(&mut random, &shapes);
        let verdict = if random.below(50) == 0 {
            trial.spoil(&mut random);
            certify_harmless(&trial)
        } else {
            certify(&trial)
        };
        (trial, verdict)
    })
}
