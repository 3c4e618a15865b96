//! Builds a wide tree from the top down by the SAH: the child with the largest area is split until
//! a node's lanes are used up.

use arrayvec::ArrayVec;

use super::BALANCED_DEPTH;
use super::sah::{SahOrder, SahRun};
use crate::node::{Child, Slot, WIDTH};
use crate::threads;
use crate::tree::Tree;

/// Adds the nodes over some leaves, or over nodes that the tree has already, and makes the last its
/// root. Children are made before their parents.
pub(crate) fn build_by_area(items: &[Child], tree: &mut Tree) {
    if !items.is_empty() {
        tree.nodes.reserve(items.len() / (WIDTH / 2));
        let mut order = SahOrder::new(items.iter().map(|item| &item.bounds));
        let root = add_node(order.whole(), 0, items, tree);
        tree.set_root(root);
        tree.nodes.shrink_to_fit();
    }
}

fn add_node(run: SahRun, depth: u8, items: &[Child], tree: &mut Tree) -> u32 {
    let leaf = |item: u32| items[item as usize];
    let (count, mut children) = (run.len(), ArrayVec::<Child, WIDTH>::new());
    let mut runs = ArrayVec::<SahRun, WIDTH>::from_iter([run]);
    while let Some(largest) = largest(&runs, depth) {
        let spare = WIDTH - children.len() - runs.len();
        let len = runs[largest].len();
        if len <= spare + 1 {
            let run = runs.swap_remove(largest);
            children.extend((0..len).map(|place| leaf(run.item(place))));
        } else if spare > 0 {
            let run = runs.swap_remove(largest);
            for half in if depth < BALANCED_DEPTH { run.split(1, 1) } else { run.halve() } {
                match half.len() {
                    1 => children.push(leaf(half.item(0))),
                    _ => runs.push(half),
                }
            }
        } else {
            break;
        }
    }
    let branch = |bounds, link| Child { bounds, link, is_leaf: false };
    // A part of its own cannot hold nodes that are made already.
    if threads::is_shared(count) && items[0].is_leaf {
        let build = |run: SahRun| {
            let (bounds, mut part) = (run.bounds(), Tree::empty());
            part.nodes.reserve(run.len() / (WIDTH / 2));
            part.root = add_node(run, depth + 1, items, &mut part);
            (bounds, part)
        };
        for (bounds, part) in threads::map_each(runs.into_iter().collect(), build) {
            children.push(branch(bounds, tree.graft(&part)));
        }
    } else {
        for run in runs {
            children.push(branch(run.bounds(), add_node(run, depth + 1, items, tree)));
        }
    }
    let index = tree.allocate();
    for (lane, child) in children.iter().enumerate() {
        tree.put(Slot::new(index, lane), child);
    }
    index
}

/// The run to open next. Deep down it is the longest, which bounds the depth.
fn largest(runs: &[SahRun], depth: u8) -> Option<usize> {
    let size = |run: &SahRun| {
        let len = run.len();
        // Splitting a run that fits in a node would leave two that are half empty.
        (len > WIDTH, if depth < BALANCED_DEPTH { run.area().abs().to_bits() } else { len as u32 })
    };
    (0..runs.len()).max_by_key(|&lane| size(&runs[lane]))
}
