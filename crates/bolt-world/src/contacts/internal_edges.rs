//! Internal edges between static colliders.
//!
//! A collider that touches several static ones could catch on the seams between them, so they are
//! asked again as one shape. That query has no cache, and is skipped if the pairs agree on one normal.

use bolt_mesh::internal::group_patches;
use bolt_mesh::query::{Options, Patch};

use super::ContactPair;
use crate::graph::PairGraph;
use crate::group::Group;
use crate::store::Store;
use crate::threads;

/// Normals that are nearer than this leave a seam nothing to correct.
const SAME_NORMAL: f32 = 1e-4;

type Graph = PairGraph<ContactPair>;

#[derive(Clone, Debug, Default)]
pub(super) struct InternalEdges {
    /// The first `len` are this update's. The rest keep their memory.
    straddlers: Vec<Straddler>,
    len: usize,
}

/// A collider that is near several static ones.
#[derive(Clone, Debug, Default)]
struct Straddler {
    /// Its edges with them.
    edges: Vec<usize>,
    /// Those of the edges whose patches the group's replace, in handle order.
    replaced: Vec<usize>,
    /// The group's patches, each with its edge.
    patches: Vec<(usize, Patch)>,
}

impl InternalEdges {
    /// Finds the straddlers that are about to be tested, and marks their pairs as provisional.
    pub fn gather(&mut self, graph: &mut Graph) {
        self.len = 0;
        for &slot in graph.changed() {
            if graph.group_of(slot).nth(1).is_some() {
                self.next().edges.extend(graph.group_of(slot));
            }
        }
        for &edge in self.straddlers[..self.len].iter().flat_map(|straddler| &straddler.edges) {
            graph.edges[edge].state.is_provisional = true;
        }
    }

    /// Gives the provisional pairs their final patches.
    pub fn smooth(&mut self, graph: &mut Graph, store: &Store, options: &Options) {
        let straddlers = &mut self.straddlers[..self.len];
        let count = |straddler: &Straddler| straddler.edges.len();
        threads::for_each(straddlers, count, |straddler| straddler.ask(graph, store, options));
        straddlers.iter_mut().for_each(|straddler| straddler.apply(graph));
    }

    fn next(&mut self) -> &mut Straddler {
        if self.len == self.straddlers.len() {
            self.straddlers.push(Straddler::default());
        }
        self.len += 1;
        &mut self.straddlers[self.len - 1]
    }
}

impl Straddler {
    fn ask(&mut self, graph: &Graph, store: &Store, options: &Options) {
        let Self { edges, replaced, patches } = self;
        let own_patches = |edge: &usize| &graph.edges[*edge].state.patches;
        replaced.extend(edges.iter().filter(|edge| !own_patches(edge).is_empty()));
        replaced.sort_unstable_by_key(|&edge| graph.edges[edge].colliders[1]);
        if replaced.len() < 2 || have_one_normal(replaced.iter().flat_map(own_patches)) {
            return replaced.clear();
        }
        let mover = &store[graph.edges[replaced[0]].colliders[0].slot].collider;
        let mut statics = Group::new();
        replaced.iter().for_each(|&edge| statics.add(graph.edges[edge].colliders[1]));
        statics.ask(store, |_, group| {
            let mut keep = |index: usize, patch| patches.push((replaced[index], patch));
            group_patches(mover.posed(), group, options, &mut keep);
        });
    }

    fn apply(&mut self, graph: &mut Graph) {
        for &edge in &self.replaced {
            graph.edges[edge].state.patches.clear();
        }
        for (edge, patch) in self.patches.drain(..) {
            graph.edges[edge].state.patches.push(patch);
        }
        for edge in self.replaced.drain(..) {
            graph.edges.set_touching(edge, !graph.edges[edge].state.patches.is_empty());
        }
        for edge in self.edges.drain(..) {
            let pair = &mut graph.edges[edge].state;
            pair.is_provisional = false;
            pair.settle();
        }
    }
}

fn have_one_normal<'a>(mut patches: impl Iterator<Item = &'a Patch>) -> bool {
    let Some(first) = patches.next() else { return true };
    patches.all(|patch| (patch.normal - first.normal).norm_squared() <= SAME_NORMAL * SAME_NORMAL)
}
