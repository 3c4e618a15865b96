//! Contacts with meshes and height fields, which never have the normal of a hidden edge.

use std::cell::OnceCell;

use bolt_contact::Manifold;
use bolt_contact::internal::{
    DepenetrationSearch, manifold_along, manifold_around, signed_distance,
};
use bolt_core::internal::results::Children;
use bolt_core::internal::{DVec, Pair, Witness, smaller};

use super::neighbors::{CorrectedNormal, NEARLY_SAME, separation_on_line};
use crate::midphase::{PosedShape, QueryPair, each_near_moved};
use crate::shapes::Kind;

/// A face is in doubt if it is this many times as long a way out as any one triangle needs.
const DOUBTFUL: f64 = 2.0;

/// Offers an answer for each pair of parts within `prediction`: that of `at_edges` if a shape is a
/// surface, and else the `plain` one.
#[inline(always)]
pub(crate) fn each_answer<T>(
    query: &QueryPair,
    prediction: f32,
    at_edges: impl Fn(&InternalEdges, &Pair, Witness) -> Option<T>,
    mut plain: impl FnMut(&Pair, Children) -> Option<T>,
    mut visit: impl FnMut(T, Children),
) {
    let query_margin = query.tolerance + prediction;
    if let Some(edges) = &InternalEdges::of(query, prediction) {
        let (mut touches, mut is_answered) = (false, false);
        query.any_near(query_margin, |pair, children| {
            let Some(found) = signed_distance(pair, edges.prediction, None) else { return false };
            touches |= found.separation <= pair.thresholds.contact;
            if let Some(answer) = at_edges(edges, pair, found) {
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
    query.any_near(query_margin, |pair, children| {
        plain(pair, children).into_iter().for_each(|answer| visit(answer, children));
        false
    });
}

/// Two bodies, of which at least one is a surface.
pub(crate) struct InternalEdges<'a> {
    query: &'a QueryPair<'a>,
    prediction: f64,
    shapes: [PosedShape<'a>; 2],
    /// The least gap of any two parts, each pair taken alone. Few queries need it.
    least_separation: OnceCell<f64>,
    /// A move that frees A from all of B. Fewer still need it.
    escape: OnceCell<Option<DVec>>,
}

impl<'a> InternalEdges<'a> {
    #[inline(always)]
    fn of(query: &'a QueryPair<'a>, prediction: f32) -> Option<Self> {
        let has_surface =
            matches!((query.a.0, query.b.0), (Kind::Surface(_), _) | (_, Kind::Surface(_)));
        has_surface.then(|| Self {
            query,
            prediction: prediction as f64,
            shapes: query.shapes(),
            least_separation: OnceCell::new(),
            escape: OnceCell::new(),
        })
    }

    pub fn signed_distance(&self, pair: &Pair, found: Witness) -> Option<Witness> {
        match self.corrected_normal(pair, &found) {
            Some(corrected) => self.turned_to(corrected, pair, &found),
            None => Some(found),
        }
    }

    pub fn manifold(&self, pair: &Pair, found: Witness) -> Option<Manifold> {
        let Some(corrected) = self.corrected_normal(pair, &found) else {
            return manifold_around(pair, &found, self.prediction);
        };
        match self.turned_to(corrected, pair, &found) {
            Some(turned) => manifold_around(pair, &turned, self.prediction),
            None => manifold_along(pair, corrected.face, self.prediction),
        }
    }

    fn corrected_normal(&self, pair: &Pair, found: &Witness) -> Option<CorrectedNormal> {
        let [a, b] = &self.shapes;
        let of_b = b.surface().and_then(|surface| surface.corrected_normal(&b.frame, pair, found));
        of_b.or_else(|| {
            let swapped = pair.swapped();
            let of_a = a.surface()?.corrected_normal(&a.frame, &swapped, &found.swapped())?;
            Some(CorrectedNormal { face: -of_a.face, ..of_a })
        })
    }

    /// The contact along a face's normal.
    fn turned_to(
        &self,
        corrected: CorrectedNormal,
        pair: &Pair,
        found: &Witness,
    ) -> Option<Witness> {
        let (turned, slack) =
            (separation_on_line(pair, corrected.face, self.prediction)?, pair.thresholds.contact);
        let change = (turned.separation - found.separation).abs();
        if change <= slack {
            Some(turned)
        } else if !corrected.is_hidden {
            // If the face is a much longer way out, the contact was an edge's after all.
            let size = (pair.a.proxy.bounding_radius() + pair.b.proxy.bounding_radius()) as f64;
            Some(if change <= slack + NEARLY_SAME * NEARLY_SAME * size { turned } else { *found })
        } else if found.separation + pair.radius > slack {
            // A shape whose core is clear of a seam, and nearer to a neighbor, rests on that alone: a
            // second point off its middle would make it hop as it rolls.
            None
        } else if turned.separation >= DOUBTFUL * found.separation
            || turned.separation >= DOUBTFUL * self.least_separation()
        {
            Some(turned)
        } else {
            // Where a shape hangs over a corner, the faces beside that corner are no way out.
            let shorter = self.escape().filter(|escape| escape.length() < -turned.separation);
            let Some(normal) = shorter.and_then(DVec::try_normalize) else { return Some(turned) };
            separation_on_line(pair, normal, self.prediction).or(Some(Witness { normal, ..*found }))
        }
    }

    fn least_separation(&self) -> f64 {
        *self.least_separation.get_or_init(|| {
            let mut least = 0.0;
            self.query.any_near(self.query.tolerance, |pair, _| {
                least = signed_distance(pair, 0.0, None)
                    .map_or(least, |found| smaller(found.separation, least));
                false
            });
            least
        })
    }

    fn escape(&self) -> Option<DVec> {
        let [a, b] = &self.shapes;
        // Between two surfaces the search could take hundreds of times as long as the query.
        if a.surface().is_some() && b.surface().is_some() {
            return None;
        }
        let neighbors = |shift, query_margin, visit: &mut dyn FnMut(&Pair)| {
            each_near_moved([a, b], shift, query_margin, self.query.tolerance, visit);
        };
        *self
            .escape
            .get_or_init(|| DepenetrationSearch { neighbors: &neighbors, rounding: 0.0 }.straight())
    }
}
