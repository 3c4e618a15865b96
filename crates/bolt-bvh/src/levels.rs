//! A tree's boxes level by level, to draw or measure.

use bolt_core::Aabb;

use crate::node::{Child, lanes};
use crate::tree::Tree;

impl Tree {
    /// How many levels have a box. It reads every node.
    pub fn depth(&self) -> usize {
        if self.is_empty() { 0 } else { 1 + self.levels_below(self.root) }
    }

    /// Calls `visit` with each box of one level. Level 0 is the bounds of the whole tree, and each
    /// box of a level is either a proxy's or holds up to eight of the next level's.
    ///
    /// ```
    /// use bolt::bvh::StaticTree;
    /// use bolt::{Aabb, Point, Vector};
    ///
    /// let cubes = [0.0, 5.0].map(|x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0)));
    /// let tree = StaticTree::new((0..).zip(cubes))?;
    /// let mut widths = Vec::new();
    /// for level in 0..tree.depth() {
    ///     tree.for_each_in_level(level, |bounds| widths.push(bounds.size().x));
    /// }
    /// assert_eq!(widths, [6.0, 1.0, 1.0]);
    /// # Ok::<(), bolt::bvh::TreeError>(())
    /// ```
    pub fn for_each_in_level(&self, level: usize, mut visit: impl FnMut(&Aabb)) {
        if !self.is_empty() {
            self.descend(&self.branch(self.root), level, &mut visit);
        }
    }

    fn levels_below(&self, index: u32) -> usize {
        let node = self.node(index);
        let branches = lanes(node.used & !node.leaves);
        1 + branches.map(|lane| self.levels_below(node.links[lane])).max().unwrap_or(0)
    }

    fn descend(&self, from: &Child, steps: usize, visit: &mut dyn FnMut(&Aabb)) {
        if steps == 0 {
            visit(&from.bounds);
        } else if !from.is_leaf {
            let node = self.node(from.link);
            lanes(node.used).for_each(|lane| self.descend(&node.child(lane), steps - 1, visit));
        }
    }
}
