//! Contacts with meshes and height fields, which never have the normal of a hidden edge.

use bolt_contact::Manifold;
use bolt_contact::internal::{manifold_along, manifold_around, signed_gap};
use bolt_core::internal::{DVec, Pair, Witness};

use crate::narrow::Inputs;
use crate::shape::Kind;
use crate::surface::gap_on_line;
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
            Some(face) => turned_to(face, pair, &found, prediction),
            None => Some(found),
        }
    }

    pub fn manifold(&self, pair: &Pair, prediction: f64) -> Option<Manifold> {
        let found = signed_gap(pair, prediction, None)?;
        let Some(face) = self.face_in_place_of(pair, &found) else {
            return manifold_around(pair, &found, prediction);
        };
        match turned_to(face, pair, &found, prediction) {
            Some(turned) => manifold_around(pair, &turned, prediction),
            None => manifold_along(pair, face, prediction),
        }
    }

    fn face_in_place_of(&self, pair: &Pair, found: &Witness) -> Option<DVec> {
        let [a, b] = &self.0;
        let of_b = b.surface().and_then(|surface| surface.face_in_place_of(&b.frame, pair, found));
        of_b.or_else(|| {
            let swapped = pair.swapped();
            Some(-a.surface()?.face_in_place_of(&a.frame, &swapped, &found.swapped())?)
        })
    }
}

/// The contact along a face's normal. A shape whose core is clear of a seam, and nearer to a
/// neighbor, rests on that alone: a second point off its middle would make it hop as it rolls.
fn turned_to(face: DVec, pair: &Pair, found: &Witness, prediction: f64) -> Option<Witness> {
    let (turned, slack) = (gap_on_line(pair, face, prediction)?, pair.thresholds.contact);
    (found.gap + pair.radius <= slack || (turned.gap - found.gap).abs() <= slack).then_some(turned)
}
