//! Step 4 of the rule: the check that one short move obeys all contacts, and the search if none does.
//!
//! Where a move `t` frees the body, each pair has a plane between its parts. Along that plane's
//! normal, the pair was no deeper than `t` is long before the move, and `t` obeys it. So normals that
//! are taken there are right by construction, however the parts' own normals disagree.

use arrayvec::ArrayVec;
use bolt_contact::internal::{CLEARANCE, PlaneConstraint, solve_planes};
use bolt_core::internal::{DVec, Frame, larger, smaller};

use super::candidate::{Candidate, State};
use super::deep::{Overlap, SHORT, has_surface, past_surface, size, with_search};
use super::measure::measure;
use super::rule::Rule;
use super::storage::{MANY_PAIRS, with_candidates};
use crate::midphase::{PairId, PosedShape, Scene};
use crate::scratch::scratch;

/// Contacts that oppose each other may be a grip. They give way only to a move within this share of
/// the smaller shape's size.
const SHALLOW: f64 = 0.12;

/// Against a surface, they also give way to a move of this many times the deepest pair's depth.
const MAX_OVER_DEEPEST: f64 = 4.0;

/// A move that the search finds replaces one that obeys the contacts if it is this much shorter.
const WORTHWHILE: f64 = 0.9;

/// A shortest move rests on three planes. This many allow for those that it passes on the way.
const MAX_CONSTRAINTS: usize = 24;

/// Applies the whole rule, and gives `finish` each candidate with its normal. `kept` are the sorted
/// pairs that a cache has found near, with some room to spare.
pub(super) fn resolve(
    scene: &Scene,
    kept: Option<&[PairId]>,
    finish: &mut dyn FnMut(&[Candidate]),
) {
    let (prediction, mut near) = (scene.prediction as f64, scratch!(PairId, MANY_PAIRS));
    if kept.is_none() {
        scene.each_near(scene.prediction, |id| near.push(id));
        near.sort_unstable();
    }
    let ids = kept.unwrap_or(&near);
    if ids.is_empty() {
        return;
    }
    let is_done = with_candidates(ids.len(), &mut |candidates| {
        measure(scene, ids, prediction, candidates);
        let overlap = Overlap::of(scene, candidates);
        if let Overlap::Interlocked = overlap {
            candidates.iter_mut().for_each(|candidate| candidate.state = State::Kept);
            finish(candidates);
            return true;
        }
        let mut rule = Rule::new(scene, candidates, prediction);
        rule.set_planes();
        let has_children = scene.body.kind.has_children();
        let is_simple = rule.plane_count() <= 1 && !rule.has_internal && !has_children;
        let doubt = if is_simple { None } else { check(scene, &mut rule) };
        // A cache must change no answer. Its spare pairs would sway a search, or hide a part that has
        // gone through a surface.
        let is_swayed =
            kept.is_some() && (doubt.is_some() || has_children && rule.neighbors.have_hidden);
        drop(rule);
        if !is_swayed {
            match doubt.and_then(|doubt| search(scene, &doubt, overlap, candidates)) {
                Some(shift) => resolve_from(scene, shift, candidates, finish),
                None => finish(candidates),
            }
        }
        !is_swayed
    });
    if !is_done {
        resolve(scene, None, finish);
    }
}

/// Why the contacts may be no short way out, as what a search must beat.
struct Doubt {
    /// The move that obeys them, if there is one.
    push: Option<DVec>,
    /// No move can be shorter than the first, and none longer than the second is wanted.
    lengths: [f64; 2],
}

/// Finishes the rule. There is a doubt unless one short move obeys its contacts.
#[inline(never)]
fn check(scene: &Scene, rule: &mut Rule) -> Option<Doubt> {
    let depth = larger(-rule.least_separation, 0.0);
    let slack = rule.candidates.iter().fold(0.0, |slack, it| larger(it.thresholds.contact, slack));
    let is_short =
        |push: Option<DVec>| push.is_some_and(|push| push.length() <= SHORT * depth + slack);
    let first = shortest_move(rule.candidates, 0.0);
    let is_settled =
        !rule.has_internal || rule.settle(first.filter(|_| is_short(first)).unwrap_or_default());
    if rule.least_separation > slack {
        return None;
    }
    let push = if rule.has_internal { shortest_move(rule.candidates, 0.0) } else { first };

    // A part that has gone through a surface touches nothing, so only a trial shows that it comes free.
    let has_surface = has_surface(scene, rule.candidates);
    let needs_trial = scene.body.kind.has_children() && has_surface;
    let is_sound = is_settled
        && (!needs_trial
            || shortest_move(rule.candidates, CLEARANCE)
                .is_some_and(|push| with_search(scene, |search| search.is_free(push))));
    if is_sound && is_short(push) {
        return None;
    }

    let size = size(scene);
    let is_opposed = !is_short(first) && depth > slack;
    let longest = match push.filter(|_| is_sound) {
        _ if !has_surface && depth > SHALLOW * size => return None,
        Some(push) => {
            smaller(WORTHWHILE * push.length(), larger(SHALLOW * size, MAX_OVER_DEEPEST * depth))
        }
        None if !has_surface => SHALLOW * size,
        None if is_opposed => larger(SHALLOW * size, MAX_OVER_DEEPEST * depth),
        None => size,
    } + 2.0 * slack;
    Some(Doubt { push, lengths: [depth + 2.0 * slack, longest] })
}

/// A move that frees the body, and is short enough to settle the doubt.
#[inline(never)]
fn search(
    scene: &Scene,
    &Doubt { push, lengths: [enough, longest] }: &Doubt,
    overlap: Overlap,
    candidates: &[Candidate],
) -> Option<DVec> {
    let touching = || candidates.iter().filter(|it| it.state != State::Dropped && it.is_touching());
    let mean = touching()
        .fold(DVec::ZERO, |sum, it| sum + it.face.map_or(it.contact.normal, |face| face.0));
    let means = [push.unwrap_or_default(), mean].into_iter().filter_map(DVec::try_normalize);
    let hints = means.chain(
        touching().flat_map(|it| it.face.map(|face| face.0).into_iter().chain([it.contact.normal])),
    );
    with_search(scene, |search| match overlap {
        Overlap::Deep(place) => Some(search.slide(place)),
        _ if has_surface(scene, candidates) => {
            past_surface(&search, hints, [enough, longest], size(scene))
        }
        _ => search.search(hints, enough, longest),
    })
    .filter(|shift| shift.length() <= longest)
}

/// The shortest move that obeys every contact, and leaves this many contact distances.
fn shortest_move(candidates: &[Candidate], clearance: f64) -> Option<DVec> {
    let (mut constraints, mut push) = (ArrayVec::<_, MAX_CONSTRAINTS>::new(), DVec::ZERO);
    // Without a clearance, touching is as good as free.
    let slack = if clearance > 0.0 { 0.1 } else { 1.0 };
    loop {
        let (mut worst, mut most) = (None, 0.0);
        for Candidate { contact, thresholds, .. } in
            candidates.iter().filter(|it| it.is_constraint())
        {
            let offset = clearance * thresholds.contact - contact.separation;
            let shortfall = offset - contact.normal.dot(push) - slack * thresholds.contact;
            if shortfall > most {
                (worst, most) = (
                    Some((PlaneConstraint { normal: contact.normal, offset }, thresholds.contact)),
                    shortfall,
                );
            }
        }
        let Some((constraint, contact)) = worst else { return Some(push) };
        constraints.try_push(constraint).ok()?;
        push = solve_planes(&constraints, 0.5 * slack * contact)?;
    }
}

/// Takes every normal from where the body stands once it has moved by `shift`, and is free.
#[inline(never)]
fn resolve_from(
    scene: &Scene,
    shift: DVec,
    candidates: &[Candidate],
    finish: &mut dyn FnMut(&[Candidate]),
) {
    let frame = Frame { origin: scene.body.frame.origin + shift, ..scene.body.frame };
    let prediction = scene.prediction + shift.length() as f32;
    let moved = &Scene { body: &PosedShape { frame, ..*scene.body }, prediction, ..*scene };
    // The pairs that stop the move may have gone through each other, and then are new.
    let mut ids = scratch!(PairId, MANY_PAIRS);
    candidates.iter().for_each(|candidate| ids.push(candidate.id));
    let slack = candidates.iter().fold(0.0, |slack, it| larger(it.thresholds.contact, slack));
    let known = ids.len();
    moved.each_near((2.0 * CLEARANCE * slack) as f32, |id| {
        if ids[..known].binary_search(&id).is_err() {
            ids.push(id);
        }
    });
    ids.sort_unstable();

    let limit = prediction as f64 + 2.0 * slack;
    with_candidates(ids.len(), &mut |candidates| {
        measure(moved, &ids, limit, candidates);
        Rule::new(moved, candidates, limit).set_planes();
        move_back(candidates, shift.length());
        finish(candidates);
    });
}

/// Keeps the normals that were found a move of this length away, each with a bound on its separation.
fn move_back(candidates: &mut [Candidate], length: f64) {
    for candidate in candidates.iter_mut() {
        let Candidate { contact, face, .. } = *candidate;
        let (state, normal, separation) = match (candidate.state, face) {
            (State::Kept | State::Corrected, _) => {
                (State::Corrected, contact.normal, contact.separation)
            }
            (State::Covered { .. }, _) => {
                (State::Covered { is_kept: false }, contact.normal, contact.separation)
            }
            (State::Internal, Some((face, separation))) if separation >= 0.0 => {
                (State::Settled, face, separation)
            }
            (State::Internal, None) => (State::Settled, contact.normal, contact.separation),
            _ => continue,
        };
        candidate.correct(state, (normal, separation - length));
    }
    candidates
        .iter_mut()
        .filter(|it| it.state == State::Internal)
        .for_each(|it| it.state = State::Dropped);
}
