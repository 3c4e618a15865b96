//! Contacts with meshes and height fields, which never have the normal of a hidden edge.

use std::cell::OnceCell;

use bolt_contact::Manifold;
use bolt_contact::internal::{Escape, manifold_along, manifold_around, signed_gap};
use bolt_core::internal::results::Children;
use bolt_core::internal::{DVec, Pair, Witness, smaller};

use super::depenetration::each_near;
use crate::narrow::Inputs;
use crate::shape::Kind;
use crate::surface::{NEARLY_SAME, StandIn, gap_on_line};
use crate::traverse::Body;

/// A face is in doubt if it is this many times as long a way out as any one triangle needs.
const DOUBTFUL: f64 = 2.0;

/// Offers an answer for each pair of parts within `prediction`: that of `at_seams` if a shape is a
/// surface, and else the `plain` one.
#[inline(always)]
pub(super) fn each_answer<T>(
    inputs: &Inputs,
    prediction: f32,
    at_seams: impl Fn(&Seams, &Pair, Witness) -> Option<T>,
    mut plain: impl FnMut(&Pair, Children) -> Option<T>,
    mut visit: impl FnMut(T, Children),
) {
    let reach = inputs.tolerance + prediction;
    if let Some(seams) = &Seams::of(inputs, prediction) {
        let (mut touches, mut is_answered) = (false, false);
        inputs.any_near(reach, |pair, children| {
            let Some(found) = signed_gap(pair, seams.prediction, None) else { return false };
            touches |= found.gap <= pair.thresholds.contact;
            if let Some(answer) = at_seams(seams, pair, found) {
                is_answered = true;
                visit(answer, children);
            }
            false
        });
        // Triangles that are narrower than the tolerance can all seem to hide each other.
        if is_answered || !touches {
            return;
        }
    }
    inputs.any_near(reach, |pair, children| {
        plain(pair, children).into_iter().for_each(|answer| visit(answer, children));
        false
    });
}

/// Two bodies, of which at least one is a surface.
pub(super) struct Seams<'a> {
    inputs: &'a Inputs<'a>,
    prediction: f64,
    bodies: [Body<'a>; 2],
    /// The least gap of any two parts, each pair taken alone. Few queries need it.
    least_gap: OnceCell<f64>,
    /// A move that frees A from all of B. Fewer still need it.
    escape: OnceCell<Option<DVec>>,
}

impl<'a> Seams<'a> {
    #[inline(always)]
    fn of(inputs: &'a Inputs<'a>, prediction: f32) -> Option<Self> {
        let has_surface =
            matches!((inputs.a.0, inputs.b.0), (Kind::Surface(_), _) | (_, Kind::Surface(_)));
        has_surface.then(|| Self {
            inputs,
            prediction: prediction as f64,
            bodies: inputs.bodies(),
            least_gap: OnceCell::new(),
            escape: OnceCell::new(),
        })
    }

    pub fn signed_gap(&self, pair: &Pair, found: Witness) -> Option<Witness> {
        match self.face_in_place_of(pair, &found) {
            Some(stand_in) => self.turned_to(stand_in, pair, &found),
            None => Some(found),
        }
    }

    pub fn manifold(&self, pair: &Pair, found: Witness) -> Option<Manifold> {
        let Some(stand_in) = self.face_in_place_of(pair, &found) else {
            return manifold_around(pair, &found, self.prediction);
        };
        match self.turned_to(stand_in, pair, &found) {
            Some(turned) => manifold_around(pair, &turned, self.prediction),
            None => manifold_along(pair, stand_in.face, self.prediction),
        }
    }

    fn face_in_place_of(&self, pair: &Pair, found: &Witness) -> Option<StandIn> {
        let [a, b] = &self.bodies;
        let of_b = b.surface().and_then(|surface| surface.face_in_place_of(&b.frame, pair, found));
        of_b.or_else(|| {
            let swapped = pair.swapped();
            let of_a = a.surface()?.face_in_place_of(&a.frame, &swapped, &found.swapped())?;
            Some(StandIn { face: -of_a.face, ..of_a })
        })
    }

    /// The contact along a face's normal.
    fn turned_to(&self, stand_in: StandIn, pair: &Pair, found: &Witness) -> Option<Witness> {
        let (turned, slack) =
            (gap_on_line(pair, stand_in.face, self.prediction)?, pair.thresholds.contact);
        let change = (turned.gap - found.gap).abs();
        if change <= slack {
            Some(turned)
        } else if !stand_in.is_hidden {
            // If the face is a much longer way out, the contact was an edge's after all.
            let size = (pair.a.view.reach() + pair.b.view.reach()) as f64;
            Some(if change <= slack + NEARLY_SAME * NEARLY_SAME * size { turned } else { *found })
        } else if found.gap + pair.radius > slack {
            // A shape whose core is clear of a seam, and nearer to a neighbor, rests on that alone: a
            // second point off its middle would make it hop as it rolls.
            None
        } else if turned.gap >= DOUBTFUL * found.gap || turned.gap >= DOUBTFUL * self.least_gap() {
            Some(turned)
        } else {
            // Where a shape hangs over a corner, the faces beside that corner are no way out.
            let shorter = self.escape().filter(|escape| escape.length() < -turned.gap);
            let Some(normal) = shorter.and_then(DVec::unit) else { return Some(turned) };
            gap_on_line(pair, normal, self.prediction).or(Some(Witness { normal, ..*found }))
        }
    }

    fn least_gap(&self) -> f64 {
        *self.least_gap.get_or_init(|| {
            let mut least = 0.0;
            self.inputs.any_near(self.inputs.tolerance, |pair, _| {
                least =
                    signed_gap(pair, 0.0, None).map_or(least, |found| smaller(found.gap, least));
                false
            });
            least
        })
    }

    fn escape(&self) -> Option<DVec> {
        let [a, b] = &self.bodies;
        // Between two surfaces the search could take hundreds of times as long as the query.
        if a.surface().is_some() && b.surface().is_some() {
            return None;
        }
        let neighbors = |shift, reach, visit: &mut dyn FnMut(&Pair)| {
            each_near([a, b], shift, reach, self.inputs.tolerance, visit);
        };
        *self.escape.get_or_init(|| Escape { neighbors: &neighbors, rounding: 0.0 }.straight())
    }
}
