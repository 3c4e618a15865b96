//! The least move that parts two shapes.

use bolt_core::{Contact, Pose};

use super::Options;
use super::convex::convex_query;
use crate::midphase::QueryPair;
use crate::narrow_phase::{deepest_of_parts, each_contact};
use crate::shapes::ShapeRef;

/// The exact penetration of two shapes that are in contact, or within the prediction distance.
///
/// For shapes with children it is that of the deepest pair. Parting that pair need not part the
/// others: [`depenetration`](super::depenetration) does.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, floor) = (Sphere::new(0.5)?, Cuboid::new(Vector::new(20.0, 1.0, 20.0))?);
/// let sunk = Pose::translation(8.0, 0.25, 0.0);
/// let contact = query::contact(&sunk, &ball, &Pose::identity(), &floor, &Options::default()).unwrap();
/// assert_eq!((contact.normal, contact.depth), (Vector::y(), 0.75));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[inline]
pub fn contact<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
) -> Option<Contact> {
    let (a, b) = (&a.into(), &b.into());
    match convex_query([pose_a, pose_b], [a, b], options) {
        Some(ref convex) => convex.contact(),
        None => {
            deepest_of_parts(&QueryPair::new(pose_a, a, pose_b, b, options.tolerance()), options)
        }
    }
}

/// Replaces the contents of `contacts` with the [`contact`] of every pair of children that has one,
/// ordered by A's child and then B's.
///
/// ```
/// use bolt::prelude::*;
///
/// let (ball, origin) = (Sphere::new(1.0)?, Pose::identity());
/// let jaws = Composite::new([-1.5, 1.75].map(|x| (Pose::translation(x, 0.0, 0.0), ball)))?;
/// let mut contacts = Vec::new();
/// query::contacts(&origin, &ball, &origin, &jaws, &Options::default(), &mut contacts);
/// assert_eq!(contacts.iter().map(|contact| contact.depth).collect::<Vec<_>>(), [0.5, 0.25]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn contacts<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    contacts: &mut Vec<Contact>,
) {
    fn inner(query: &QueryPair, options: &Options, contacts: &mut Vec<Contact>) {
        contacts.clear();
        each_contact(query, options, &mut |contact| contacts.push(contact));
        contacts.sort_unstable_by_key(|contact| (contact.child_a, contact.child_b));
    }
    inner(
        &QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), options.tolerance()),
        options,
        contacts,
    );
}
