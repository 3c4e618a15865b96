//! Falling, and what can be stood on.

use bolt_core::internal::DVec;

use super::planes::Planes;
use super::scene::Contact;
use super::settings::MIN_SUPPORT;
use super::walker::{Footing, Walker};
use super::{Touch, TouchKind};

impl Walker<'_> {
    /// Moves freely, sliding along what it meets, which `deflect` hears of. It stops on the first
    /// ground, with steps measured from `base` or else from the feet.
    pub fn fall(
        &mut self,
        motion: DVec,
        base: Option<f64>,
        mut deflect: impl FnMut(&Self, &Contact, &mut Planes),
    ) {
        let is_falling = motion.dot(self.rules.body.up) < 0.0;
        self.footing = None;
        self.slide(Planes::new(self.feet + motion), |walker, contact, planes| {
            if is_falling || walker.is_outrun_by(contact, motion) {
                walker.footing = walker.footing_on(contact, base.unwrap_or(walker.height()));
            }
            deflect(walker, contact, planes);
            walker.footing.is_none()
        });
    }

    /// Lands a character that rises at `velocity`, if it is on a slope that rises faster.
    pub fn land_uphill(&mut self, velocity: DVec) {
        let start = self.checkpoint();
        let contact = self.advance(self.feet - self.rules.body.up * self.rules.step_rounding);
        match contact.filter(|contact| self.is_outrun_by(contact, velocity)) {
            Some(contact) => self.footing = self.footing_on(&contact, self.height()),
            None => self.restore(start),
        }
    }

    /// Whether a contact is with ground that rises into a move. An edge that a jump only grazes has
    /// the normal of such a slope, but not its tread.
    fn is_outrun_by(&self, contact: &Contact, motion: DVec) -> bool {
        let tread = || self.tread_behind(contact, contact.point.dot(self.rules.body.up));
        self.rules.kind(contact.normal) == TouchKind::Ground
            && motion.dot(contact.normal) < 0.0
            && tread().is_none_or(|tread| motion.dot(tread.normal) < 0.0)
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
        Some(Footing { touch, offset: (contact.point - self.feet).to_f32() })
    }
}
