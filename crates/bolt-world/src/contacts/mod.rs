//! The contacts of a whole world, in one call a frame.

mod pair;
mod seams;
mod warm_start;

use bolt_mesh::query::Options;

use crate::graph::PairGraph;
use crate::{Handle, World};
pub use pair::ContactPair;
use seams::Seams;
pub use warm_start::Impulses;

/// The colliders that are in contact, as of the last [`World::update_contacts`].
///
/// A [static](crate::Collider::with_static) collider comes second in its pair. Otherwise the earlier
/// collider comes first.
#[derive(Clone, Debug, Default)]
#[doc(alias("contact graph", "narrow phase"))]
pub struct ContactPairs {
    pub(crate) graph: PairGraph<ContactPair>,
    seams: Seams,
    options: Options,
    len: usize,
}

impl ContactPairs {
    /// Every pair, in an order that follows from the calls made so far alone.
    pub fn iter(&self) -> impl Iterator<Item = &ContactPair> {
        self.graph.edges.touching().map(|edge| &edge.state)
    }

    /// The pairs of one collider, in an order that follows from the calls made so far alone.
    pub fn of(&self, collider: Handle) -> impl Iterator<Item = &ContactPair> {
        let pairs = self.graph.edges_at(collider.slot).filter_map(|edge| self.if_touching(edge));
        pairs.filter(move |pair| pair.colliders().contains(&collider))
    }

    /// The pair of these two colliders, given in either order.
    pub fn get(&self, [a, b]: [Handle; 2]) -> Option<&ContactPair> {
        // It is in both lists, so the shorter one ends the search.
        let edges = self.graph.edges_at(a.slot).zip(self.graph.edges_at(b.slot));
        let mut pairs = edges.flat_map(<[_; 2]>::from).filter_map(|edge| self.if_touching(edge));
        pairs.find(|pair| [[a, b], [b, a]].contains(&pair.colliders()))
    }

    /// The pairs that were not in contact at the update before, sorted.
    pub fn began(&self) -> &[[Handle; 2]] {
        self.graph.began()
    }

    /// The pairs that were in contact at the update before and no longer are, sorted. Their
    /// colliders may have been removed.
    pub fn ended(&self) -> &[[Handle; 2]] {
        self.graph.ended()
    }

    /// How many pairs there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no pair.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    fn if_touching(&self, edge: usize) -> Option<&ContactPair> {
        self.graph.edges.is_touching(edge).then(|| &self.graph.edges[edge].state)
    }
}

impl World {
    /// Finds the [patches](bolt_mesh::query::patches) of all colliders that touch or are within the
    /// prediction distance, and whose [masks](crate::Collider::with_mask) allow it.
    ///
    /// The world keeps each pair's cache, and the [`Impulses`] of each point. A pair whose colliders
    /// have not changed costs nothing, unless `options` differ from the last call's. With the feature
    /// `parallel` it runs on rayon's current pool, with the same results at any thread count.
    ///
    /// ```
    /// use bolt::prelude::*;
    /// use bolt::world::{Collider, World};
    ///
    /// let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(1.0))?);
    /// let floor = world.insert(Collider::new(&Pose::identity(), cube).with_static(true))?;
    /// let falling = world.insert(Collider::new(&Pose::translation(0.0, 1.01, 0.0), cube))?;
    ///
    /// let contacts = world.update_contacts(&Options::default().with_prediction(0.02));
    /// assert_eq!(contacts.began(), [[falling, floor]]);
    /// let patch = &contacts.get([falling, floor]).unwrap().patches()[0];
    /// assert_eq!((patch.normal, patch.points().len()), (Vector::y(), 4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn update_contacts(&mut self, options: &Options) -> &ContactPairs {
        let Self { store, broad_phase, contact_pairs, .. } = self;
        let ContactPairs { graph, seams, options: last_options, len } = contact_pairs;
        if std::mem::replace(last_options, *options) != *options {
            graph.restart(store);
        }
        let margin = options.tolerance() + options.prediction();
        graph.refresh(store, broad_phase, margin);
        seams.gather(graph);
        graph.retest(|colliders, pair| {
            let slots = colliders.map(|handle| handle.slot);
            // A pair that touched most likely still does, and its bounds would not say otherwise.
            match !pair.patches.is_empty() || broad_phase.may_touch(slots, margin) {
                true => pair.collide(slots.map(|slot| &store[slot]), options),
                false => pair.part(),
            }
        });
        seams.smooth(graph, store, options);
        graph.report();
        *len = *len + graph.began().len() - graph.ended().len();
        &self.contact_pairs
    }

    /// What the last [`World::update_contacts`] found.
    pub fn contact_pairs(&self) -> &ContactPairs {
        &self.contact_pairs
    }

    /// The pairs in the order of [`ContactPairs::iter`], for a solver to store its impulses in.
    /// [`Impulses`] has an example.
    pub fn contact_pairs_mut(&mut self) -> impl Iterator<Item = &mut ContactPair> {
        self.contact_pairs.graph.edges.touching_mut().map(|edge| &mut edge.state)
    }
}
