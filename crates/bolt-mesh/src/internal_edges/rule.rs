//! Steps 1 to 3 of the rule: contact planes, the pairs that they cover, and what is left over.

use arrayvec::ArrayVec;
use bolt_contact::internal::{IncidentFace, facing_normal};
use bolt_core::internal::{DVec, Witness, larger, smaller};

use super::candidate::{BODY, Candidate, OBSTACLE, State, outward};
use super::line::separation_on_line;
use super::neighbors::{Neighbors, extent};
use crate::midphase::Scene;

/// This many pairs are taken in order of depth, and each costs a pass over all pairs. The order
/// of the rest matters little, as the deepest have set their planes by then.
const ORDERED_PICKS: usize = 8;

/// Further pairs keep their normals, but cover no others. That too keeps the cost linear.
const MAX_PLANES: usize = 16;

/// A corrected normal may be this many times as long a way out as the deepest pair's own, which no
/// way out of the whole can beat.
const MAX_DETOUR: f64 = 1.09;

/// The cosine from which a normal is as good as a face's, that of 1e-5 radians.
const UPRIGHT: f64 = 1.0 - 5e-11;

/// A contact normal, and how far each side's part goes toward the other along it.
#[derive(Clone, Copy)]
struct ContactPlane {
    normal: DVec,
    levels: [f64; 2],
    /// The place of the pair that set it.
    source: usize,
}

/// The rule at work on the pairs of one query.
pub(super) struct Rule<'r> {
    scene: &'r Scene<'r>,
    pub candidates: &'r mut [Candidate],
    /// Pairs that are further from contact than this are dropped.
    limit: f64,
    planes: ArrayVec<ContactPlane, MAX_PLANES>,
    pub neighbors: Neighbors,
    /// The least separation of any pair, taken alone.
    pub least_separation: f64,
    pub has_internal: bool,
}

impl<'r> Rule<'r> {
    #[inline(always)]
    pub fn new(scene: &'r Scene<'r>, candidates: &'r mut [Candidate], limit: f64) -> Self {
        let neighbors = Neighbors::new(candidates.len());
        Self {
            scene,
            candidates,
            limit,
            planes: ArrayVec::new(),
            neighbors,
            least_separation: f64::INFINITY,
            has_internal: false,
        }
    }

    /// Steps 1 and 2, after which no pair is pending.
    pub fn set_planes(&mut self) {
        for _ in 0..ORDERED_PICKS {
            let Some(index) = self.deepest_pending() else { return };
            self.judge(index);
        }
        for index in 0..self.candidates.len() {
            if self.make_exact(index) {
                self.judge(index);
            }
        }
    }

    pub fn plane_count(&self) -> usize {
        self.planes.len()
    }

    /// Says whether the pair is still pending.
    #[inline(always)]
    fn make_exact(&mut self, index: usize) -> bool {
        let candidate = &mut self.candidates[index];
        if matches!(candidate.state, State::Bounded | State::OnAxis) {
            candidate.make_exact(self.scene, self.limit);
        }
        candidate.state == State::Exact
    }

    /// Makes exact only those pairs whose bounds leave a doubt.
    fn deepest_pending(&mut self) -> Option<usize> {
        let (mut best, mut least, mut lowest_bound) = (None, f64::INFINITY, None::<(usize, f64)>);
        for (index, candidate) in
            self.candidates.iter().enumerate().filter(|(_, it)| it.is_pending())
        {
            let separation = candidate.contact.separation;
            if candidate.state == State::Exact && separation < least {
                (best, least) = (Some(index), separation);
            } else if candidate.state != State::Exact
                && lowest_bound.is_none_or(|(_, bound)| separation < bound)
            {
                lowest_bound = Some((index, separation));
            }
        }
        let Some((first, _)) = lowest_bound else { return best };
        let mut plane = None;
        for index in std::iter::once(first).chain(0..self.candidates.len()) {
            let candidate = &self.candidates[index];
            let may_be_deeper =
                candidate.contact.separation + candidate.thresholds.accuracy < least;
            if !(may_be_deeper && candidate.is_pending() && candidate.state != State::Exact) {
                continue;
            }
            // What the best so far would cover is no deeper, whatever its bound says.
            plane = plane.or_else(|| Some(self.plane_of(best?)));
            if plane.as_ref().is_some_and(|plane| self.covers(plane, candidate)) {
                continue;
            }
            if self.make_exact(index) && self.candidates[index].contact.separation < least {
                (best, least, plane) =
                    (Some(index), self.candidates[index].contact.separation, None);
            }
        }
        best
    }

    /// Step 1, for a pair whose contact is exact.
    fn judge(&mut self, index: usize) {
        let own = &self.candidates[index];
        let Witness { normal, separation, .. } = own.contact;
        self.least_separation = smaller(separation, self.least_separation);
        // The closest point of all is on no internal edge.
        let is_closest = self.planes.is_empty() && !self.has_internal && own.has_clear_cores();
        if let Some(face) = self.tied_face(own).filter(|face| !self.is_internal(index, face.0)) {
            self.candidates[index].correct(State::Corrected, face);
            self.cover_from(index, true);
        } else if is_closest || !self.is_internal(index, normal) {
            self.candidates[index].state = State::Kept;
            self.cover_from(index, true);
        } else if let Some(face) = self.planes.is_empty().then(|| self.open_face(index)).flatten() {
            // Nothing else would cover the deepest pair, as where a corner has sunk in by a seam.
            self.candidates[index].correct(State::Corrected, face);
            self.cover_from(index, false);
        } else {
            (self.candidates[index].state, self.has_internal) = (State::Internal, true);
        }
    }

    fn is_internal(&mut self, index: usize, normal: DVec) -> bool {
        self.neighbors.hide(self.scene, self.candidates, index, normal)
    }

    /// The normal of a face at a pair's contact and the separation along it, if nothing hides that
    /// face and it is a short way out.
    fn open_face(&mut self, index: usize) -> Option<(DVec, f64)> {
        let own = self.candidates[index];
        let sides =
            [OBSTACLE, BODY].into_iter().take(1 + usize::from(self.scene.body.kind.has_children()));
        let least =
            smaller(own.contact.separation, -self.max_depth(&own)) - own.thresholds.accuracy;
        sides.filter(|_| !own.is_round()).find_map(|side| {
            let face = self.face_of(&own, side)?;
            (face.1 >= least && !self.is_internal(index, face.0)).then_some(face)
        })
    }

    /// The normal of the face that one side has at a pair's contact, and the separation along it.
    fn face_of(&self, own: &Candidate, side: usize) -> Option<(DVec, f64)> {
        own.face.filter(|_| side == OBSTACLE).or_else(|| {
            self.scene.with_pair(own.id, |pair| {
                let found =
                    facing_normal([pair.a, pair.b][side], outward(own.contact.normal, side))?;
                Some((outward(found, side), pair.separation_along(outward(found, side))))
            })
        })
    }

    /// A face whose normal is as short a way out as a sharp pair's own. A search finds such a normal
    /// only roughly, and one that leans would catch a sliding shape.
    #[inline(always)]
    fn tied_face(&self, own: &Candidate) -> Option<(DVec, f64)> {
        let Witness { normal, separation, .. } = own.contact;
        let body = self.scene.body;
        // Of two faces, that of the larger shape is the one to slide on.
        let is_ground = body.kind.has_children()
            && self.scene.with_obstacle(own.id.obstacle, |other| {
                other.is_bounded() && other.bounding_radius() < body.bounding_radius()
            });
        let face = match own.face {
            _ if own.is_round() => None,
            _ if is_ground => self.face_of(own, BODY).filter(|face| face.0.dot(normal) < UPRIGHT),
            Some(face) => Some(face).filter(|face| face.0 != normal),
            None => (self.face_of(own, OBSTACLE).or_else(|| self.face_of(own, BODY)))
                .filter(|face| face.0.dot(normal) < UPRIGHT),
        };
        face.filter(|face| {
            face.1 >= separation - own.thresholds.accuracy && face.0.dot(normal) > 0.0
        })
    }

    /// How deep a pair may be along a corrected normal, whatever the other contacts are.
    fn max_depth(&self, candidate: &Candidate) -> f64 {
        if candidate.is_touching() {
            -MAX_DETOUR * self.least_separation
        } else {
            f64::NEG_INFINITY
        }
    }

    fn plane_of(&self, source: usize) -> ContactPlane {
        let own = &self.candidates[source];
        let normal = own.contact.normal;
        let top = extent(self.scene, own, OBSTACLE, normal);
        ContactPlane { normal, levels: [-(top + own.contact.separation), top], source }
    }

    /// Whether each of a pair's parts keeps to its own side's level.
    #[inline(always)]
    fn covers(&self, plane: &ContactPlane, candidate: &Candidate) -> bool {
        let source = &self.candidates[plane.source];
        let slack = larger(source.thresholds.contact, candidate.thresholds.contact);
        let keeps_to = |side: usize| {
            source.shares(candidate, side)
                || extent(self.scene, candidate, side, outward(plane.normal, side))
                    <= plane.levels[side] + slack
        };
        keeps_to(OBSTACLE) && keeps_to(BODY)
    }

    /// Step 2. The plane `is_kept` if its pair's own contact lies on it.
    fn cover_from(&mut self, source: usize, is_kept: bool) {
        if self.planes.is_full() {
            return;
        }
        let plane = self.plane_of(source);
        let state = State::Covered { is_kept };
        for index in 0..self.candidates.len() {
            let candidate = &self.candidates[index];
            if (candidate.is_pending() || candidate.state == State::Internal)
                && self.covers(&plane, candidate)
            {
                (self.candidates[index].state, self.candidates[index].contact.normal) =
                    (state, plane.normal);
            }
        }
        self.planes.push(plane);
    }

    /// Step 3, given the move that obeys the planes. Says whether every pair that touches found a normal.
    pub fn settle(&mut self, push: DVec) -> bool {
        let mut is_settled = true;
        for index in 0..self.candidates.len() {
            let own = &self.candidates[index];
            if own.state != State::Internal {
                continue;
            }
            let nearest = self.planes.iter().map(|plane| plane.normal).reduce(|best, next| {
                if next.dot(own.contact.normal) > best.dot(own.contact.normal) {
                    next
                } else {
                    best
                }
            });
            // A neighbor is nearer to a rounded shape, and holds it alone.
            let is_held =
                own.is_round() && nearest.is_some() && !self.scene.body.kind.has_children();
            if is_held && own.face.is_some() {
                self.candidates[index].state = State::Dropped;
                continue;
            }
            let state = if is_held { State::Covered { is_kept: true } } else { State::Settled };
            let normals = [
                own.face.map(|face| face.0),
                nearest.filter(|_| own.face.is_none() || own.is_touching()),
            ];
            match normals.into_iter().flatten().find_map(|normal| self.short_way(own, normal, push))
            {
                Some(way) => self.candidates[index].correct(state, way),
                None if own.is_touching() => is_settled = false,
                None => self.candidates[index].state = State::Dropped,
            }
        }
        is_settled
    }

    /// A pair's separation along a normal, if it is near and asks for little more than `push` gives.
    fn short_way(&self, own: &Candidate, normal: DVec, push: DVec) -> Option<(DVec, f64)> {
        let least = -larger(push.dot(normal), self.max_depth(own)) - own.thresholds.contact;
        let separation = match (own.face, own.triangle()) {
            (Some((face, separation)), _) if face == normal && separation >= least => {
                Some(separation)
            }
            // Beyond the triangle the shape may go deeper under its plane, which is no concern of this pair.
            (Some((face, _)), Some(triangle)) if face == normal => {
                let mut incident = IncidentFace::blank();
                self.scene
                    .with_body_part(own.id.children[BODY], |part| incident.find(part, normal));
                incident.deepest(&triangle, &own.thresholds).map(|point| point.separation)
            }
            _ => None,
        };
        let on_line = || {
            let may_meet = own.face.is_none() || own.is_touching();
            let found = may_meet.then(|| {
                self.scene.with_pair(own.id, |pair| {
                    separation_on_line(pair, normal, self.scene.prediction as f64)
                })
            })?;
            found.map(|point| point.separation)
        };
        separation
            .or_else(on_line)
            .filter(|&separation| separation >= least)
            .map(|separation| (normal, separation))
    }
}
