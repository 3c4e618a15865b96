//! The manifolds of the pairs, each along the normal that the rule gave it.

use bolt_contact::internal::{
    BLANK_MANIFOLD, IncidentFace, SpareCorners, manifold, manifold_along, manifold_around, overlap,
    single_point,
};
use bolt_contact::{Manifold, ManifoldPoint};
use bolt_core::internal::{Shortcut, Thresholds, Witness};

use super::candidate::{BODY, Candidate, CoreBounds, State};
use super::line::separation_on_line;
use super::shallower::Shallower;
use super::storage::MANY_PAIRS;
use super::way_out::resolve;
use crate::midphase::{Obstacles, PairId, PosedShape, Scene};
use crate::scratch::scratch;
use crate::shapes::{Boundary, Kind};

/// Which pairs must have a manifold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Coverage {
    /// All that touch, but for triangles whose internal edge only a rounded shape reaches.
    EveryPair,
    /// Of those, any that may be the deepest. One that keeps its own contact has no other point.
    Deepest,
    /// Only those that add to the support of the shapes.
    Support,
}

/// What comes with a pair's manifold.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Found<'f> {
    pub id: PairId,
    pub thresholds: &'f Thresholds,
    /// The deepest point at full precision, if it is the pair's own.
    pub own: Option<&'f Witness>,
    /// The body's corners that the manifold has no room for, with the body as A.
    pub spares: &'f [ManifoldPoint],
}

/// Offers in order the manifolds of the pairs that are within the prediction. Their children are left
/// to the caller. `kept` are the sorted pairs that a cache has found near.
pub(crate) fn each_manifold(
    scene: &Scene,
    kept: Option<&[PairId]>,
    coverage: Coverage,
    visit: &mut dyn FnMut(Manifold, Found),
) {
    if let Obstacles::One(PosedShape { kind: Kind::HalfSpace(solid), frame }) = scene.obstacles {
        return on_plane(scene, &solid.plane(frame), visit);
    }
    resolve(scene, kept, &mut |candidates| build(scene, candidates, coverage, visit));
}

/// A plane gives every part its normal, so the rule has nothing to correct.
#[inline(never)]
fn on_plane(scene: &Scene, plane: &Boundary, visit: &mut dyn FnMut(Manifold, Found)) {
    let (prediction, mut children) = (scene.prediction as f64, scratch!(u32, MANY_PAIRS));
    scene.body.any_below(plane, scene.tolerance, prediction, &mut |part, _| {
        children.push(part.id.map_or(0, |id| id.index() as u32));
        false
    });
    children.sort_unstable();
    for &child in children.iter() {
        scene.with_body_part(child, |part| {
            let (over, mut spares) = (plane.under(part, scene.tolerance), SpareCorners::default());
            let deepest = &over.deepest();
            if over.is_within(deepest, prediction) {
                let mut manifold = BLANK_MANIFOLD;
                over.manifold(deepest, prediction, Some(&spares), &mut manifold);
                let (id, thresholds) =
                    (PairId { obstacle: 0, children: [child, 0] }, &over.thresholds);
                visit(
                    manifold,
                    Found { id, thresholds, own: Some(deepest), spares: spares.get_mut() },
                );
            }
        });
    }
}

fn build(
    scene: &Scene,
    candidates: &[Candidate],
    coverage: Coverage,
    visit: &mut dyn FnMut(Manifold, Found),
) {
    let (mut builder, mut is_answered) = (
        Builder {
            scene,
            coverage,
            incident: IncidentFace::blank(),
            incident_child: None,
            spares: SpareCorners::default(),
        },
        false,
    );
    let mut shallower = (coverage == Coverage::Deepest).then(|| Shallower::new(candidates));
    for candidate in candidates.iter().filter(|candidate| candidate.state != State::Dropped) {
        if shallower.as_mut().is_some_and(|it| it.holds(scene, candidate)) {
            continue;
        }
        if let Some(manifold) = builder.manifold(candidate) {
            shallower.iter_mut().for_each(|it| it.raise(manifold.depth() as f64));
            let own = (matches!(candidate.state, State::Kept | State::Internal))
                .then_some(&candidate.contact);
            visit(
                manifold,
                Found {
                    id: candidate.id,
                    thresholds: &candidate.thresholds,
                    own,
                    spares: builder.spares.get_mut(),
                },
            );
            is_answered = true;
        }
    }
    // A corrected normal can pass by a triangle that has next to no area, but nothing may be missed.
    for candidate in candidates.iter().filter(|candidate| !is_answered && candidate.is_touching()) {
        if let Some(manifold) = scene.with_pair(candidate.id, |pair| manifold(pair, 0.0)) {
            visit(
                manifold,
                Found {
                    id: candidate.id,
                    thresholds: &candidate.thresholds,
                    own: None,
                    spares: &[],
                },
            );
        }
    }
}

struct Builder<'b> {
    scene: &'b Scene<'b>,
    coverage: Coverage,
    /// The last that was needed, and the body's child that it is of.
    incident: IncidentFace,
    incident_child: Option<u32>,
    /// Those of the last manifold.
    spares: SpareCorners,
}

impl Builder<'_> {
    #[inline(always)]
    fn manifold(&mut self, candidate: &Candidate) -> Option<Manifold> {
        debug_assert!(!candidate.is_pending());
        let is_sphere = matches!(candidate.cores[BODY], CoreBounds::Solid { radius: 0.0, .. });
        let is_needed = match candidate.state {
            // With no better way out, a pair on an internal edge keeps its own.
            State::Kept | State::Internal if is_sphere || self.coverage == Coverage::Deepest => {
                return Some(single_point(&candidate.contact));
            }
            State::Kept | State::Internal => return self.clip(candidate, Some(&candidate.contact)),
            State::Corrected => return self.on_line(candidate),
            // Beside a rounded shape's deepest point, a second one would make it hop as it rolls.
            State::Covered { is_kept: true }
                if candidate.radii[BODY] > 0.0 && candidate.face.is_some() =>
            {
                false
            }
            State::Covered { is_kept: true } => self.coverage != Coverage::Support,
            _ => true,
        };
        // The faces that are clipped can miss a curved shape's deepest point, or a flank that touches.
        let clipped = if is_sphere { None } else { self.clip(candidate, None) };
        let may_miss = is_needed
            && candidate.is_touching()
            && clipped
                .as_ref()
                .is_none_or(|found| (found.depth() as f64) < -candidate.thresholds.contact);
        if may_miss && self.scene.with_pair(candidate.id, overlap) {
            self.on_line(candidate)
        } else {
            clipped
        }
    }

    fn on_line(&mut self, candidate: &Candidate) -> Option<Manifold> {
        let (normal, prediction) = (candidate.contact.normal, self.scene.prediction as f64);
        let deepest =
            self.scene.with_pair(candidate.id, |pair| separation_on_line(pair, normal, prediction));
        self.clip(candidate, deepest.as_ref())
    }

    fn clip(&mut self, candidate: &Candidate, deepest: Option<&Witness>) -> Option<Manifold> {
        let (scene, normal, child) =
            (self.scene, candidate.contact.normal, candidate.id.children[BODY]);
        let prediction = scene.prediction as f64;
        self.spares.get_mut().clear();
        let shortcut = candidate.triangle().map_or(Shortcut::Undecided, |triangle| {
            if self.incident_child.replace(child) != Some(child) || self.incident.normal() != normal
            {
                scene.with_body_part(child, |part| self.incident.find(part, normal));
            }
            self.incident.manifold(
                &triangle,
                &candidate.thresholds,
                prediction,
                deepest,
                &self.spares,
            )
        });
        shortcut.or_else(|| {
            scene.with_pair(candidate.id, |pair| match deepest {
                Some(deepest) => manifold_around(pair, deepest, prediction, &self.spares),
                None => manifold_along(pair, normal, prediction, &self.spares),
            })
        })
    }
}
