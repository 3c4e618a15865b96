//! Builds a tree from the top down, by cutting a space-filling curve into nested runs.
//!
//! Follows Lauterbach et al., "Fast BVH Construction on GPUs" (2009).

mod curve;
mod groups;
mod sort;

use std::ops::Range;

use arrayvec::ArrayVec;
use bolt_core::Aabb;

use crate::node::{Child, Node, WIDTH};
use crate::tree::Tree;
use curve::Curve;
pub use groups::{Group, build_grouped};

/// The fewest boxes that get a node to themselves. It keeps a tree within 64 bytes a box.
const MIN_FILL: usize = 5;

/// From this depth on, runs are halved by count, so that no input comes near the deepest tree.
const BALANCED_DEPTH: u8 = 12;

/// The runs of the curve that become a node's children. A run of one box is a leaf.
type Runs = ArrayVec<Range<u32>, WIDTH>;

/// A node to be.
#[derive(Clone, Debug)]
struct Plan {
    run: Range<u32>,
    depth: u8,
    /// A bit for each lane that holds a node.
    branches: u8,
    /// The plan of the first of those nodes. The others follow it.
    first_branch: u32,
}

/// The working memory of a build, which the next one reuses.
#[derive(Clone, Debug, Default)]
pub(crate) struct Builder {
    curve: Curve,
    plans: Vec<Plan>,
}

impl Builder {
    /// Replaces the tree's contents. Children come before their parents, and the root last.
    pub fn build(&mut self, proxies: &[(u32, Aabb)], tree: &mut Tree) {
        self.plan(proxies);
        tree.nodes.clear();
        tree.nodes.reserve_exact(self.plans.len());
        for plan in self.plans.iter().rev() {
            tree.nodes.push(Node::EMPTY);
            if let [done @ .., node] = tree.nodes.as_mut_slice() {
                self.fill(node, plan, proxies, done);
            }
        }
        tree.root = tree.nodes.len().saturating_sub(1) as u32;
        tree.bounds = tree.nodes.last().map_or(Aabb::EMPTY, Node::bounds);
        tree.len = proxies.len();
    }

    fn plan(&mut self, proxies: &[(u32, Aabb)]) {
        self.curve.reset(proxies.len());
        self.plans.clear();
        if !proxies.is_empty() {
            self.plans.push(Plan::new(0..proxies.len() as u32, 0));
        }
        let mut next = 0;
        while let Some(Plan { run, depth, .. }) = self.plans.get(next).cloned() {
            if run.len() > WIDTH {
                self.plans[next].first_branch = self.plans.len() as u32;
                for (lane, run) in self.divide(run, depth, proxies).into_iter().enumerate() {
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
    fn divide(&mut self, whole: Range<u32>, depth: u8, proxies: &[(u32, Aabb)]) -> Runs {
        let mut runs = Runs::from_iter([whole]);
        while !runs.is_full() {
            let longest = (0..runs.len()).max_by_key(|&lane| runs[lane].len()).unwrap_or(0);
            let run = runs[longest].clone();
            if run.len() <= WIDTH {
                return spread_shortest(runs);
            }
            let natural = self.curve.cut(run.clone(), proxies);
            let wanted = if depth < BALANCED_DEPTH { natural } else { run.len() / 2 };
            let cut = run.start + well_filled(wanted, run.len()) as u32;
            runs[longest].end = cut;
            runs.insert(longest + 1, cut..run.end);
        }
        runs
    }

    fn fill(&self, node: &mut Node, plan: &Plan, proxies: &[(u32, Aabb)], done: &[Node]) {
        let (mut place, mut branch) = (plan.run.start, plan.first_branch as usize);
        for lane in 0..WIDTH {
            if place == plan.run.end {
                break;
            } else if plan.branches >> lane & 1 == 0 {
                let (link, bounds) = proxies[self.curve.item(place) as usize];
                node.put(lane, &Child { bounds, link, is_leaf: true });
                place += 1;
            } else {
                let index = self.plans.len() - 1 - branch;
                let bounds = done[index].bounds();
                node.put(lane, &Child { bounds, link: index as u32, is_leaf: false });
                place = self.plans[branch].run.end;
                branch += 1;
            }
        }
    }
}

impl Plan {
    fn new(run: Range<u32>, depth: u8) -> Self {
        Self { run, depth, branches: 0, first_branch: 0 }
    }
}

/// The cut nearest to `wanted` that leaves on each side one box, or enough for a node.
fn well_filled(wanted: usize, len: usize) -> usize {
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
