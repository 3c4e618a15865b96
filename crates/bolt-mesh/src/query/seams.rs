//! Contacts with meshes and height fields, which never have the normal of a hidden edge.

use bolt_contact::Manifold;
use bolt_contact::internal::{manifold_along, manifold_around, signed_gap};
use bolt_core::internal::{Pair, Witness};

use crate::narrow::Inputs;
use crate::shape::Kind;
use crate::surface::{NEARLY_SAME, StandIn, gap_on_line};
use crate::traverse::Body;

/// Two bodies, of which at least one is a surface.
pub(super) struct Seams<'a>([Body<'a>; 2]);

impl<'a> Seams<'a> {
    #[inline(always)]
    pub fn of(inputs: &Inputs<'a>) -> Option<Self> {
        let has_surface =
            matches!((inputs.a.0, inputs.b.0), (Kind::Surface(_), _) | (_, Kind::Surface(_)));
        has_surface.then(|| Self(inputs.bodies()))
    }

    pub fn signed_gap(&self, pair: &Pair, prediction: f64) -> Option<Witness> {
        let found = signed_gap(pair, prediction, None)?;
        match self.face_in_place_of(pair, &found) {
            Some(stand_in) => turned_to(stand_in, pair, &found, prediction),
            None => Some(found),
        }
    }

    pub fn manifold(&self, pair: &Pair, prediction: f64) -> Option<Manifold> {
        let found = signed_gap(pair, prediction, None)?;
        let Some(stand_in) = self.face_in_place_of(pair, &found) else {
            return manifold_around(pair, &found, prediction);
        };
        match turned_to(stand_in, pair, &found, prediction) {
            Some(turned) => manifold_around(pair, &turned, prediction),
            None => manifold_along(pair, stand_in.face, prediction),
        }
    }

    fn face_in_place_of(&self, pair: &Pair, found: &Witness) -> Option<StandIn> {
        let [a, b] = &self.0;
        let of_b = b.surface().and_then(|surface| surface.face_in_place_of(&b.frame, pair, found));
        of_b.or_else(|| {
            let swapped = pair.swapped();
            let of_a = a.surface()?.face_in_place_of(&a.frame, &swapped, &found.swapped())?;
            Some(StandIn { face: -of_a.face, ..of_a })
        })
    }
}

/// The contact along a face's normal.
fn turned_to(stand_in: StandIn, pair: &Pair, found: &Witness, prediction: f64) -> Option<Witness> {
    let (turned, slack) = (gap_on_line(pair, stand_in.face, prediction)?, pair.thresholds.contact);
    let change = (turned.gap - found.gap).abs();
    if stand_in.is_hidden {
        // A shape whose core is clear of a seam, and nearer to a neighbor, rests on that alone: a
        // second point off its middle would make it hop as it rolls.
        return (found.gap + pair.radius <= slack || change <= slack).then_some(turned);
    }
    // If the face is a much longer way out, the contact was an edge's after all.
    let size = (pair.a.view.reach() + pair.b.view.reach()) as f64;
    Some(if change <= slack + NEARLY_SAME * NEARLY_SAME * size { turned } else { *found })
}
