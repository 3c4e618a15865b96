//! What the last updates of pairs and contacts found. The caches that found it are not saved.

use std::collections::BTreeSet;

use bolt_core::internal::saved::PatchForm;
use bolt_mesh::query::Patch;

use super::{Result, SavedAs, convert_each, form, require};
use crate::graph::{PairGraph, PairState};
use crate::pairs::Overlap;
use crate::store::Store;
use crate::{ContactPair, ContactPairs, Handle, Impulses, Pairs};

form! {
    pub(super) struct PairsForm<T> {
        current: Vec<T>,
        began: Vec<[Handle; 2]>,
        ended: Vec<[Handle; 2]>,
    }

    pub(super) struct ContactForm {
        colliders: [Handle; 2],
        user_data: [u64; 2],
        patches: Vec<(PatchForm, Vec<Impulses>)>,
    }
}

pub(super) fn save_pairs(pairs: &Pairs) -> PairsForm<[Handle; 2]> {
    let [current, began, ended] = [pairs.current(), pairs.began(), pairs.ended()].map(Vec::from);
    PairsForm { current, began, ended }
}

pub(super) fn load_pairs(form: PairsForm<[Handle; 2]>, store: &Store) -> Result<Pairs> {
    let PairsForm { current, began, ended } = form;
    require(current.is_sorted() && current.iter().all(|[a, b]| a < b), || {
        "the pairs are out of order".into()
    })?;
    let edges = current.iter().map(|&colliders| (colliders, Overlap::new(colliders))).collect();
    Ok(Pairs { graph: load_graph(edges, [began, ended], store)?, current })
}

pub(super) fn save_contacts(contacts: &ContactPairs) -> Result<PairsForm<ContactForm>> {
    let current = convert_each("contact pair", contacts.iter(), |pair| {
        let patches = convert_each("patch", pair.impulses(), |(patch, impulses)| {
            Ok((patch.save()?, impulses.to_vec()))
        })?;
        Ok(ContactForm { colliders: pair.colliders(), user_data: pair.user_data(), patches })
    })?;
    Ok(PairsForm { current, began: contacts.began().into(), ended: contacts.ended().into() })
}

pub(super) fn load_contacts(form: PairsForm<ContactForm>, store: &Store) -> Result<ContactPairs> {
    let edges = convert_each("contact pair", form.current, |form| {
        let patches = convert_each("patch", form.patches, |(patch, impulses)| {
            let patch = Patch::load(patch)?;
            let counts = [patch.points().len(), impulses.len()];
            require(counts[0] == counts[1], || {
                format!("its points and impulses number {counts:?}")
            })?;
            Ok((patch, impulses))
        })?;
        let (patches, impulses): (Vec<_>, Vec<_>) = patches.into_iter().unzip();
        let mut pair = ContactPair::restored(form.colliders, form.user_data, patches);
        pair.impulses_mut().zip(impulses).for_each(|((_, to), from)| to.copy_from_slice(&from));
        Ok((form.colliders, pair))
    })?;
    Ok(ContactPairs::restored(load_graph(edges, [form.began, form.ended], store)?))
}

/// A pair's colliders may have been removed since its update, but the world has had them.
fn load_graph<T: PairState>(
    edges: Vec<([Handle; 2], T)>,
    changes: [Vec<[Handle; 2]>; 2],
    store: &Store,
) -> Result<PairGraph<T>> {
    let was_given = |handle: &Handle| {
        (handle.slot as usize) < store.slots.len() && handle.generation.get() <= store.insertions
    };
    let mut seen = BTreeSet::new();
    for &([a, b], _) in &edges {
        require(was_given(&a) && was_given(&b) && a.slot != b.slot, || {
            format!("the world cannot have paired {a} and {b}")
        })?;
        require(seen.insert([a.slot.min(b.slot), a.slot.max(b.slot)]), || {
            format!("the pair of {a} and {b} is there twice")
        })?;
    }
    require(changes.iter().all(|list| list.is_sorted()), || "the pairs are out of order".into())?;
    Ok(PairGraph::restored(edges, changes, store))
}
