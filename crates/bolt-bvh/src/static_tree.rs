//! A tree that is built once.

use std::ops::Deref;

use bolt_core::{Aabb, Pose, Support};

use crate::build::Builder;
use crate::error::{TreeError, check_bounds};
use crate::node::{Child, lanes};
use crate::tree::Tree;

/// A tree over a fixed set of proxies, in at most 64 bytes for each. Its queries are [`Tree`]'s.
///
/// ```
/// use bolt::bvh::StaticTree;
/// use bolt::{Aabb, Point, Vector};
///
/// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
/// let tree = StaticTree::new([(7, cube(0.0)), (8, cube(5.0))])?;
///
/// let mut found = Vec::new();
/// tree.for_each(&cube(4.5), |id| found.push(id));
/// assert_eq!(found, [8]);
/// # Ok::<(), bolt::bvh::TreeError>(())
/// ```
#[doc(alias("LBVH", "midphase"))]
#[derive(Clone, Debug)]
pub struct StaticTree(Tree);

impl StaticTree {
    /// Builds a tree over ids and their bounds.
    ///
    /// # Errors
    /// If an id is repeated, or bounds are not finite or are inside out.
    pub fn new(proxies: impl IntoIterator<Item = (u32, Aabb)>) -> Result<Self, TreeError> {
        let proxies = Vec::from_iter(proxies);
        proxies.iter().try_for_each(|(id, bounds)| check_bounds(*id, bounds))?;
        check_unique(&proxies)?;
        let mut tree = Tree { len: proxies.len(), ..Tree::empty() };
        if let Some(root) = Builder::default().build(&proxies, &mut tree) {
            tree.set_root(root);
        }
        tree.nodes.shrink_to_fit();
        Ok(Self(tree))
    }

    /// For a tree whose children precede their parents.
    pub(crate) fn from_tree(tree: Tree) -> Self {
        Self(tree)
    }

    /// Builds a tree over ids and the bounds of posed shapes.
    ///
    /// # Errors
    /// As for [`new`](Self::new).
    pub fn from_shapes<'a>(
        proxies: impl IntoIterator<Item = (u32, &'a Pose, &'a dyn Support)>,
    ) -> Result<Self, TreeError> {
        Self::new(proxies.into_iter().map(|(id, pose, shape)| (id, shape.bounds(pose))))
    }

    /// Gives every proxy the bounds that `bounds_of` returns for its id, and keeps the tree's
    /// structure. Queries stay right, but slow down if neighbors move far apart.
    ///
    /// # Errors
    /// If bounds are not finite or are inside out.
    pub fn refit(&mut self, mut bounds_of: impl FnMut(u32) -> Aabb) -> Result<(), TreeError> {
        // A copy, so that a refusal leaves the tree as it was. Children precede their parents.
        let mut nodes = self.nodes.clone();
        for index in 0..nodes.len() {
            for lane in lanes(nodes[index].used) {
                let child = nodes[index].child(lane);
                let bounds = if child.is_leaf {
                    bounds_of(child.link)
                } else {
                    debug_assert!((child.link as usize) < index);
                    nodes[child.link as usize].bounds()
                };
                check_bounds(child.link, &bounds)?;
                nodes[index].set_bounds(lane, &bounds);
            }
        }
        self.0.bounds = nodes.last().map_or(Aabb::EMPTY, |root| root.bounds());
        self.0.nodes = nodes;
        Ok(())
    }

    fn refit_node(&mut self, index: u32, region: &Aabb, bounds_of: &dyn Fn(u32) -> Aabb) -> Aabb {
        for lane in lanes(self.node(index).used) {
            let Child { bounds, link, is_leaf } = self.node(index).child(lane);
            if bounds.intersects(region) {
                let bounds = if is_leaf {
                    bounds_of(link)
                } else {
                    self.refit_node(link, region, bounds_of)
                };
                self.0.node_mut(index).set_bounds(lane, &bounds);
            }
        }
        self.node(index).bounds()
    }

    /// Gives the proxies new ids, so that those of a node are in a row, and
    /// returns their old ones in that order.
    pub(crate) fn renumber(&mut self) -> Vec<u32> {
        let mut old_ids = Vec::with_capacity(self.len);
        let mut pending = Vec::from_iter((!self.is_empty()).then_some(self.root));
        self.0.leaf_ranges = vec![[0; 2]; self.nodes.len()];
        while let Some(index) = pending.pop() {
            let (node, first) = (&mut self.0.nodes[index as usize], old_ids.len() as u32);
            for lane in lanes(node.leaves) {
                old_ids.push(std::mem::replace(&mut node.links[lane], old_ids.len() as u32));
            }
            let branches = pending.len();
            pending.extend(lanes(node.used & !node.leaves).map(|lane| node.links[lane]));
            pending[branches..].reverse();
            self.0.leaf_ranges[index as usize] = [first, old_ids.len() as u32];
        }
        old_ids
    }
}

/// As [`StaticTree::refit`], but only for the proxies that meet `region`. Their new bounds must be
/// finite.
pub fn refit_within(tree: &mut StaticTree, region: &Aabb, bounds_of: &dyn Fn(u32) -> Aabb) {
    if !tree.is_empty() {
        tree.0.bounds = tree.refit_node(tree.root, region, bounds_of);
    }
}

impl Default for StaticTree {
    fn default() -> Self {
        Self(Tree::empty())
    }
}

impl Deref for StaticTree {
    type Target = Tree;

    #[inline]
    fn deref(&self) -> &Tree {
        &self.0
    }
}

fn check_unique(proxies: &[(u32, Aabb)]) -> Result<(), TreeError> {
    if proxies.is_sorted_by(|a, b| a.0 < b.0) {
        return Ok(());
    }
    let mut ids: Vec<u32> = proxies.iter().map(|proxy| proxy.0).collect();
    ids.sort_unstable();
    match ids.windows(2).find(|pair| pair[0] == pair[1]) {
        Some(pair) => Err(TreeError::RepeatedId { id: pair[0] }),
        None => Ok(()),
    }
}
