//! The contacts of a whole world, in one call a frame.

mod internal_edges;
mod pair;
mod warm_start;

use bolt_mesh::query::Options;

use crate::Handle;
use crate::broad_phase::BroadPhase;
use crate::graph::PairGraph;
use crate::store::Store;
use internal_edges::InternalEdges;
pub use pair::ContactPair;
pub use warm_start::Impulses;

/// The colliders that are in contact, as of the last [`World::update_contacts`](crate::World::update_contacts).
///
/// A [static](crate::Collider::with_static) collider comes second in its pair. Otherwise the earlier
/// collider comes first.
#[derive(Clone, Debug, Default)]
#[doc(alias("contact graph", "narrow phase"))]
pub struct ContactPairs {
    pub(crate) graph: PairGraph<ContactPair>,
    internal_edges: InternalEdges,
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

    #[cfg(feature = "serde")]
    pub(crate) fn restored(graph: PairGraph<ContactPair>) -> Self {
        Self { len: graph.edges.touching().count(), graph, ..Self::default() }
    }

    fn if_touching(&self, edge: usize) -> Option<&ContactPair> {
        self.graph.edges.is_touching(edge).then(|| &self.graph.edges[edge].state)
    }

    pub(crate) fn update(
        &mut self,
        store: &Store,
        broad_phase: &mut BroadPhase,
        options: &Options,
    ) {
        let Self { graph, internal_edges, options: last_options, len } = self;
        if std::mem::replace(last_options, *options) != *options {
            graph.restart(store);
        }
        let margin = options.tolerance() + options.prediction();
        broad_phase.maintain_in_bulk(0);
        graph.refresh(store, broad_phase, margin);
        internal_edges.gather(graph);
        graph.retest(|colliders, pair| {
            let slots = colliders.map(|handle| handle.slot);
            // A pair that touched most likely still does, and its bounds would not say otherwise.
            match !pair.patches.is_empty() || broad_phase.may_touch(slots, margin) {
                true => pair.collide(slots.map(|slot| &store[slot]), options),
                false => pair.part(),
            }
        });
        internal_edges.smooth(graph, store, options);
        graph.report();
        *len = *len + graph.began().len() - graph.ended().len();
    }
}
