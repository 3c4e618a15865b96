//! What a pair's last manifold can tell about its next.
//!
//! The last normal always gives the search a start. Once a pair is seen to be nearly still, it is
//! worth proving more: that the shapes are some way apart, or that their contact points persist
//! through a small range of motion. Either proof then answers until the motion has used it up.

mod anchor;
mod clearance;
mod key;
mod placement;
mod quaternion;
mod resting;
#[cfg(test)]
mod tests;

use std::cell::RefCell;

use bolt_core::Vector;
use bolt_core::internal::{Pair, smaller};
use clearance::Clearance;
use key::QueryKey;
use placement::Placement;
use resting::RestingContact;
pub use resting::Reuse;

use crate::input::ConvexQuery;
use crate::manifold::{Clipping, Manifold, find_manifold};

/// A pair is nearly still while it moves by under this share of the smaller shape's radius a frame.
const STILL: f32 = 0.02;

/// A proof costs about half a search. Where each is used up at once, as while a shape rolls, the
/// waits between them double up to this many frames, so that they add next to nothing.
const MAX_WAIT: u8 = 15;

/// What [`manifold_cached`](crate::manifold_cached) remembers of a pair.
///
/// One from another pair, or from a shape since resized, costs time and never correctness.
#[derive(Clone, Debug, Default)]
#[repr(C)] // A pair in motion reads only the first cache line.
pub struct ManifoldCache {
    /// Where the shapes stood at the last search.
    placement: Placement,
    /// The last normal, or zero.
    normal: Vector,
    /// The frames left until the next proof, and how many the last wait had.
    wait: u8,
    last_wait: u8,
    has_proof_served: bool,
    proof: Proof,
}

#[derive(Clone, Debug, Default)]
#[expect(clippy::large_enum_variant, reason = "a convex pair's cache never allocates")]
#[repr(u8)]
enum Proof {
    #[default]
    None,
    Apart(QueryKey, Clearance),
    Resting(QueryKey, RestingContact),
}

/// As [`ConvexQuery::manifold`], but reuses what it can of the last call.
#[inline]
pub fn manifold_cached(
    query: &ConvexQuery,
    reuse: Reuse,
    cache: &mut ManifoldCache,
    manifold: &mut Manifold,
) -> bool {
    // A closed form costs less than making and checking a proof would.
    if query.has_closed_form() {
        query.manifold(manifold)
    } else {
        cache.manifold(query, reuse, manifold)
    }
}

impl ManifoldCache {
    fn manifold(&mut self, query: &ConvexQuery, reuse: Reuse, manifold: &mut Manifold) -> bool {
        let is_touching = match &self.proof {
            Proof::Resting(key, contact)
                if key.fits(query) && contact.resume(query, reuse, manifold) =>
            {
                true
            }
            Proof::Apart(key, clearance)
                if key.fits(query) && clearance.holds(query, &self.placement) =>
            {
                false
            }
            _ => return self.search(query, reuse, manifold),
        };
        self.has_proof_served = true;
        is_touching
    }

    #[inline(never)]
    fn search(&mut self, query: &ConvexQuery, reuse: Reuse, manifold: &mut Manifold) -> bool {
        let key = if self.is_proof_due(query, reuse) { QueryKey::of(query) } else { None };
        (self.placement, self.has_proof_served) = (Placement::of(query), false);
        self.proof = Proof::None;
        let is_touching = match key {
            Some(key) => query.with_pair(|pair| self.prove(query, pair, key, manifold)).is_some(),
            None => query.manifold_by_search(self.hint(), manifold),
        };
        if is_touching {
            self.normal = manifold.normal;
        } else if matches!(self.proof, Proof::None) {
            self.normal = Vector::zeros();
        }
        is_touching
    }

    #[inline(always)]
    fn hint(&self) -> Option<&Vector> {
        (self.normal != Vector::zeros()).then_some(&self.normal)
    }

    #[inline(always)]
    fn is_proof_due(&mut self, query: &ConvexQuery, reuse: Reuse) -> bool {
        if self.has_proof_served {
            (self.wait, self.last_wait) = (0, 0);
            return true;
        }
        if self.wait > 0 {
            self.wait -= 1;
            return false;
        }
        let [a, b] = query.shapes;
        let still = STILL * smaller(a.bounding_radius(), b.bounding_radius());
        let is_due = reuse.distance > 0.0 || self.placement.has_moved_under(query, still);
        if is_due {
            self.last_wait = (2 * self.last_wait + 1).min(MAX_WAIT);
            self.wait = self.last_wait;
        }
        is_due
    }

    /// Searches for the manifold, and keeps what can be proved of the next ones.
    #[inline(never)]
    fn prove(
        &mut self,
        query: &ConvexQuery,
        pair: &Pair,
        key: QueryKey,
        manifold: &mut Manifold,
    ) -> Option<()> {
        let hint = self.hint().map(|&hint| hint.into());
        let proof = RefCell::new(&mut self.proof);
        let anchor = |clipping: &Clipping| {
            **proof.borrow_mut() = RestingContact::new(query, pair, clipping)
                .map_or(Proof::None, |contact| Proof::Resting(key, contact));
        };
        if find_manifold(pair, query.prediction as f64, hint, Some(&anchor), manifold) {
            if let Proof::Resting(_, contact) = &mut self.proof {
                contact.take_ids(manifold);
            }
            return Some(());
        }
        self.proof = Proof::None;
        let clearance = Clearance::new(query, pair, hint)?;
        self.normal = clearance.axis;
        self.proof = Proof::Apart(key, clearance);
        None
    }
}
