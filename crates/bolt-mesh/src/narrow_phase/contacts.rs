//! Contacts, manifolds and patches of shapes that have parts.

use bolt_contact::Manifold;
use bolt_contact::internal::{manifold, signed_distance};
use bolt_core::internal::{Pair, Witness};
use bolt_core::{Contact, Pose};

use super::Best;
use crate::internal_edges::{InternalEdges, each_answer};
use crate::midphase::QueryPair;
use crate::options::Options;
use crate::patch::Patch;
use crate::shapes::ShapeRef;

/// A shape and where it stands.
pub type Placement<'a> = (&'a Pose, ShapeRef<'a>);

/// What a pair of shapes with parts remembers.
#[derive(Clone, Debug, Default)]
pub(crate) struct PartsCache {}

pub(crate) fn deepest_of_parts(query: &QueryPair, options: &Options) -> Option<Contact> {
    let mut best = Best::new();
    each_contact(query, options, &mut |contact| {
        best.offer(-contact.depth as f64, contact, [contact.child_a, contact.child_b]);
    });
    best.best.map(|(contact, _)| contact)
}

pub(crate) fn each_contact(query: &QueryPair, options: &Options, visit: &mut dyn FnMut(Contact)) {
    let contact =
        |pair: &Pair, found: Option<Witness>| Some(found?.contact(&pair.thresholds, [None; 2]));
    each_answer(
        query,
        options.prediction(),
        |edges, pair, found| contact(pair, edges.signed_distance(pair, found)),
        |pair, _| contact(pair, signed_distance(pair, options.prediction() as f64, None)),
        |mut contact, children| {
            [contact.child_a, contact.child_b] = children;
            visit(contact);
        },
    );
}

fn each_manifold(query: &QueryPair, options: &Options, visit: &mut dyn FnMut(Manifold)) {
    each_answer(
        query,
        options.prediction(),
        |edges: &InternalEdges, pair: &Pair, found| edges.manifold(pair, found),
        |pair, _| manifold(pair, options.prediction() as f64),
        |mut manifold, children| {
            [manifold.child_a, manifold.child_b] = children;
            visit(manifold);
        },
    );
}

/// Fills an empty list.
pub(crate) fn manifolds_of_parts(
    query: &QueryPair,
    options: &Options,
    _: Option<&mut PartsCache>,
    manifolds: &mut Vec<Manifold>,
) {
    each_manifold(query, options, &mut |manifold| manifolds.push(manifold));
    manifolds.sort_unstable_by_key(|manifold| (manifold.child_a, manifold.child_b));
}

/// Fills an empty list.
pub(crate) fn patches_of_parts(
    query: &QueryPair,
    options: &Options,
    _: Option<&mut PartsCache>,
    patches: &mut Vec<Patch>,
) {
    each_manifold(query, options, &mut |manifold| patches.push(Patch::from(&manifold)));
}

fn each_pair(
    a: Placement,
    group: &[Placement],
    options: &Options,
    mut visit: impl FnMut(usize, &QueryPair),
) {
    for (index, b) in group.iter().enumerate() {
        visit(index, &QueryPair::new(a.0, a.1, b.0, b.1, options.tolerance()));
    }
}

/// Offers the contacts of A with a group of shapes that count as one B, so that the seams between
/// them are internal edges. Each comes with its shape's index, in no particular order.
pub fn group_contacts(
    a: Placement,
    group: &[Placement],
    options: &Options,
    visit: &mut dyn FnMut(usize, Contact),
) {
    each_pair(a, group, options, |index, query| {
        each_contact(query, options, &mut |found| visit(index, found))
    });
}

/// As [`group_contacts`], for manifolds.
pub fn group_manifolds(
    a: Placement,
    group: &[Placement],
    options: &Options,
    visit: &mut dyn FnMut(usize, Manifold),
) {
    each_pair(a, group, options, |index, query| {
        each_manifold(query, options, &mut |found| visit(index, found))
    });
}

/// As [`group_contacts`], for patches. A patch lies on one shape of the group.
pub fn group_patches(
    a: Placement,
    group: &[Placement],
    options: &Options,
    visit: &mut dyn FnMut(usize, Patch),
) {
    group_manifolds(a, group, options, &mut |index, found| visit(index, Patch::from(&found)));
}
