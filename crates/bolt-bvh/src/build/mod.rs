//! Builds a linear BVH (LBVH) from the top down, by cutting the Morton order into nested runs.
//!
//! Follows Lauterbach et al., "Fast BVH Construction on GPUs" (2009). A run is cut where the
//! highest bit of its Morton codes changes, which is a spatial median split, so no surface area
//! heuristic (SAH) is evaluated. Up to seven such cuts make the eight children of one node.

mod grid;
mod item;
mod morton;
mod sah;
mod sort;
mod wide;

use std::ops::Range;

use arrayvec::ArrayVec;

use crate::node::{Slot, WIDTH};
use crate::tree::Tree;
pub use grid::build_grid;
use item::Item;
pub(crate) use morton::{MortonOrder, MortonRun};
pub(crate) use sah::{SahOrder, SahRun};
pub(crate) use wide::build_by_area;

/// The fewest boxes that get a node to themselves. It keeps a tree within 64 bytes a box.
const MIN_FILL: usize = 5;

/// From this depth on, runs are halved by count, so that no input comes near the deepest tree.
const BALANCED_DEPTH: u8 = 12;

/// The runs of the curve that become a node's children. A run of one box is a leaf.
type Runs = ArrayVec<Range<u32>, WIDTH>;

/// A node whose items are chosen, but which is not yet allocated.
#[derive(Clone, Debug)]
struct Plan {
    run: Range<u32>,
    depth: u8,
    /// A bit for each lane that holds a node.
    branches: u8,
    /// The plan of the first of those nodes. The others follow it.
    first_branch: u32,
    /// Its index, once it is made.
    node: u32,
}

/// The working memory of a build, which the next one reuses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Builder {
    order: MortonOrder,
    plans: Vec<Plan>,
}

impl Builder {
    /// Makes new nodes over the items, children first, and returns their top.
    pub fn build(&mut self, items: &[impl Item], tree: &mut Tree) -> Option<u32> {
        self.plan(items);
        // Plans are in breadth-first order, so in reverse every child precedes its parent.
        tree.nodes.reserve(self.plans.len().saturating_sub(tree.free.len()));
        for plan in (0..self.plans.len()).rev() {
            self.plans[plan].node = tree.allocate();
            self.fill(&self.plans[plan], items, tree);
        }
        self.plans.first().map(|top| top.node)
    }

    /// The nodes that the last build made.
    pub fn built(&self) -> impl Iterator<Item = u32> {
        self.plans.iter().map(|plan| plan.node)
    }

    fn plan(&mut self, items: &[impl Item]) {
        self.order.reset(items.len());
        self.plans.clear();
        if !items.is_empty() {
            self.plans.push(Plan::new(0..items.len() as u32, 0));
        }
        let mut next = 0;
        while let Some(Plan { run, depth, .. }) = self.plans.get(next).cloned() {
            if run.len() > WIDTH {
                self.plans[next].first_branch = self.plans.len() as u32;
                for (lane, run) in self.divide(run, depth, items).into_iter().enumerate() {
                    if run.len() > 1 {
                        self.plans[next].branches |= 1 << lane;
                        self.plans.push(Plan::new(run, depth + 1));
                    }
                }
            }
            next += 1;
        }
    }

    /// Cuts the longest run until the lanes are used up, or each run fits in a node.
    fn divide(&mut self, whole: Range<u32>, depth: u8, items: &[impl Item]) -> Runs {
        let mut runs = Runs::from_iter([whole]);
        while !runs.is_full() {
            let longest = (0..runs.len()).max_by_key(|&lane| runs[lane].len()).unwrap_or(0);
            let run = runs[longest].clone();
            if run.len() <= WIDTH {
                return spread_shortest(runs);
            }
            // Split at the highest differing bit of the codes, or deep down at the median.
            let wanted = if depth < BALANCED_DEPTH {
                self.order.cut(run.clone(), items)
            } else {
                self.order.split_at_median(run.clone(), items)
            };
            let cut = run.start + well_filled(wanted, run.len()) as u32;
            runs[longest].end = cut;
            runs.insert(longest + 1, cut..run.end);
        }
        runs
    }

    fn fill(&self, plan: &Plan, items: &[impl Item], tree: &mut Tree) {
        let (mut place, mut branch) = (plan.run.start, plan.first_branch as usize);
        for lane in 0..WIDTH {
            let slot = Slot::new(plan.node, lane);
            if place == plan.run.end {
                break;
            } else if plan.branches >> lane & 1 == 0 {
                tree.put(slot, &items[self.order.item(place) as usize].child());
                place += 1;
            } else {
                tree.put(slot, &tree.branch(self.plans[branch].node));
                place = self.plans[branch].run.end;
                branch += 1;
            }
        }
    }
}

impl Plan {
    fn new(run: Range<u32>, depth: u8) -> Self {
        Self { run, depth, branches: 0, first_branch: 0, node: 0 }
    }
}

/// The cut nearest to `wanted` that leaves on each side one box, or enough for a node.
fn well_filled(wanted: usize, len: usize) -> usize {
    debug_assert!(0 < wanted && wanted < len);
    if len >= 2 * MIN_FILL && wanted != 1 && wanted != len - 1 {
        wanted.clamp(MIN_FILL, len - MIN_FILL)
    } else if 2 * wanted < len {
        1
    } else {
        len - 1
    }
}

/// Gives the boxes of the shortest run a lane each if there is room, which saves their node.
fn spread_shortest(mut runs: Runs) -> Runs {
    let branches = (0..runs.len()).filter(|&lane| runs[lane].len() > 1);
    if let Some(lane) = branches.min_by_key(|&lane| runs[lane].len())
        && runs[lane].len() - 1 <= runs.remaining_capacity()
    {
        for place in runs.remove(lane).rev() {
            runs.insert(lane, place..place + 1);
        }
    }
    runs
}
