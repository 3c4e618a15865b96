//! Falling, and what can be stood on.

use bolt_core::internal::{DVec, larger, smaller};

use super::planes::Planes;
use super::scene::Contact;
use super::settings::{MIN_SUPPORT, Rules};
use super::walker::{Footing, Walker};
use super::{Touch, TouchKind};

/// How many radii beyond an edge a step's top is looked for: twice, since a ray can find a crack.
const TREAD_DEPTHS: [f64; 2] = [0.25, 0.5];

/// The top of a step.
pub(super) struct Tread {
    /// No lower than the step's edge.
    pub height: f64,
    normal: DVec,
}

impl Walker<'_> {
    /// Moves freely, sliding along what it meets, whose normals `deflect` gets. On its way down it
    /// stops on the first ground, with steps measured from `base` or else from the feet.
    pub fn fall(&mut self, motion: DVec, base: Option<f64>, mut deflect: impl FnMut(DVec)) {
        let can_land = motion.dot(self.rules.body.up) < 0.0;
        self.footing = None;
        self.slide(Planes::new(self.feet + motion), |walker, contact, _| {
            if can_land {
                walker.footing = walker.footing_on(contact, base.unwrap_or(walker.height()));
            }
            deflect(contact.normal);
            walker.footing.is_none()
        });
    }

    /// A capsule meets a step's edge as steeply as it meets a cliff. What tells them apart is open
    /// space just beyond the contact, with walkable ground under it.
    pub fn tread_behind(&self, contact: &Contact, base: f64) -> Option<Tread> {
        let Rules { body, step_height, step_rounding, .. } = *self.rules;
        let (step, edge) = (step_height + step_rounding, contact.point.dot(body.up));
        let top = smaller(base + step, self.height() + body.height - body.radius);
        if edge > top {
            return None;
        }
        let inward = body.level(-contact.normal).try_normalize()?;
        let origin = self.feet + body.up * (top - self.height());
        let to_edge = (contact.point - origin).dot(inward);
        let reaches = TREAD_DEPTHS.map(|depth| to_edge + depth * body.radius);
        let open = self.scene.ray(origin, inward * reaches[1]).map_or(f64::INFINITY, |hit| hit.0);
        reaches.into_iter().filter(|&reach| reach < open).find_map(|reach| {
            let (drop, normal) =
                self.scene.ray(origin + inward * reach, body.up * (edge - step - top))?;
            let normal = normal.filter(|&normal| self.kind(normal) == TouchKind::Ground)?;
            Some(Tread { height: larger(top - drop, edge), normal })
        })
    }

    /// For the contact that was touched last.
    fn footing_on(&mut self, contact: &Contact, base: f64) -> Option<Footing> {
        let (up, mut touch) = (self.rules.body.up, *self.touches.last()?);
        if contact.normal.dot(up) < MIN_SUPPORT {
            return None;
        }
        if touch.kind != TouchKind::Ground {
            let normal = self.tread_behind(contact, base)?.normal.to_vector();
            touch = Touch { kind: TouchKind::Ground, normal, ..touch };
            *self.touches.last_mut()? = touch;
        }
        Some(Footing { touch, rise: (contact.point - self.feet).dot(up) })
    }
}
