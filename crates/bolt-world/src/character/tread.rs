//! Finding the top of a step.
//!
//! A body meets a step's edge as steeply as it meets a cliff. What tells them apart is open space
//! just beyond the contact, with walkable ground under it.

use bolt_core::internal::results::Motion;
use bolt_core::internal::{DVec, larger, smaller};

use super::TouchKind;
use super::scene::Contact;
use super::settings::Rules;
use super::walker::Walker;

/// How many radii apart the probes are that look for a step's top.
const PROBE_SPACING: f64 = 0.25;

/// Two probes always look, since one can find a crack. The rest follow a riser that leans.
const MIN_PROBES: usize = 2;
const MAX_PROBES: usize = 10;

/// A foot is flat if tipping it each way by this grade moves its lowest point by a radius.
const TIP: f64 = 0.01;

/// The top of a step.
pub(super) struct Tread {
    /// No lower than the step's edge.
    pub height: f64,
    pub normal: DVec,
}

/// Where a step's top may be.
#[derive(Clone, Copy)]
struct Search {
    /// The probes start here, as high as the step can be.
    origin: DVec,
    /// The level unit vector into the step.
    inward: DVec,
    /// The height of the contact.
    edge: f64,
    /// The run over the rise of the contact's plane.
    lean: f64,
}

impl Walker<'_> {
    /// The ground behind a contact, if that is no more than a step above `base`.
    pub fn tread_behind(&self, contact: &Contact, base: f64) -> Option<Tread> {
        let Rules { body, step_height, step_rounding, .. } = *self.rules;
        let top =
            smaller(base + step_height + step_rounding, self.height() + body.height - body.radius);
        let (across, edge) = (body.level(-contact.normal), contact.point.dot(body.up));
        let search = Search {
            origin: contact.point + body.up * (top - edge),
            inward: across.try_normalize()?,
            edge,
            lean: larger(contact.normal.dot(body.up), 0.0) / across.length(),
        };
        let by_rays = || (edge <= top).then(|| self.probe_with_rays(search))?;
        if !self.has_flat_foot(search.inward) {
            return by_rays();
        }
        // Under a lintel, the body fits only as high as the step needs.
        self.probe_with_body(search, top).or_else(|| {
            self.probe_with_body(search, smaller(by_rays()?.height + step_rounding, top))
        })
    }

    /// A round foot would rest on the edge, and not on the top.
    fn probe_with_rays(&self, search: Search) -> Option<Tread> {
        let back = PROBE_SPACING * self.rules.body.radius;
        let outside = search.origin - search.inward * back;
        let open = |reach| Some(self.scene.ray(outside, search.inward * (back + reach))?.0 - back);
        self.probe(search, open, |from, along| self.scene.ray(from, along))
    }

    /// A flat side meets a riser anywhere, and a flat foot stands on what a ray would miss.
    fn probe_with_body(&self, search: Search, top: f64) -> Option<Tread> {
        let (body, lift) = (&self.rules.body, larger(top - self.height(), 0.0));
        let cast = |from, along| {
            let stop = self.scene.sweep(from, Motion::new(along)?, |_| true)?;
            Some((larger(stop.distance - 2.0 * body.slack(), 0.0), Some(stop.contact.normal)))
        };
        let origin =
            self.feet + body.up * cast(self.feet, body.up * lift).map_or(lift, |hit| hit.0);
        let open = |reach| Some(cast(origin, search.inward * reach)?.0);
        self.probe(Search { origin, edge: self.height() - body.skin, ..search }, open, cast)
    }

    /// `open` says where something ends a level way of some length, and `cast` where a drop ends.
    fn probe(
        &self,
        Search { origin, inward, edge, lean }: Search,
        open: impl Fn(f64) -> Option<f64>,
        cast: impl Fn(DVec, DVec) -> Option<(f64, Option<DVec>)>,
    ) -> Option<Tread> {
        let Rules { body, step_height, step_rounding, .. } = *self.rules;
        let (top, spacing) = (origin.dot(body.up), PROBE_SPACING * body.radius);
        let run = (top - edge) * lean;
        let stride = larger(spacing, run / (MAX_PROBES - MIN_PROBES) as f64);
        let furthest = (MIN_PROBES as f64 + 0.5) * spacing + run;
        let (open, mut reach) = (open(furthest).unwrap_or(furthest), 0.0);
        for count in 1..=MAX_PROBES {
            reach += if count <= MIN_PROBES { spacing } else { stride };
            if reach >= open {
                break;
            }
            match cast(
                origin + inward * reach,
                body.up * (edge - step_height - step_rounding - top),
            ) {
                Some((drop, Some(normal))) if self.rules.kind(normal) == TouchKind::Ground => {
                    return Some(Tread { height: larger(top - drop, edge), normal });
                }
                // The riser goes on up.
                Some((drop, Some(_))) if top - drop > edge => {}
                _ if count < MIN_PROBES => {}
                _ => break,
            }
        }
        None
    }

    fn has_flat_foot(&self, inward: DVec) -> bool {
        let (body, frame) = (&self.rules.body, &self.rules.body.frame);
        let lowest = |tip: f64| {
            let down = frame.inverse_rotate(inward * tip - body.up);
            frame.rotate(self.scene.proxy.support(down.to_vector()).into()).dot(inward)
        };
        let width = lowest(TIP) - lowest(-TIP);
        width >= body.radius && (self.scene.proxy.radius as f64) < 0.5 * body.radius
    }
}
