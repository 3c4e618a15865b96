//! A dynamic AABB tree, whose proxies come, move and go.

mod edit;
mod fat_aabb;
mod pairs;
mod placement;
mod proxies;
mod rebuild;

use std::ops::Deref;

use bolt_core::{Aabb, Pose, Support, Vector};

use crate::build::Builder;
use crate::error::{TreeError, check_bounds};
use crate::node::Child;
use crate::tree::Tree;
use fat_aabb::Padding;
use proxies::Proxies;

/// A tree whose proxies come, move and go, each in logarithmic time. Its queries are [`Tree`]'s.
///
/// It pads the bounds that it is given, so that a small move leaves the tree untouched. Queries
/// list candidates by those padded bounds; the listings of pairs are exact.
///
/// ```
/// use bolt::bvh::DynamicTree;
/// use bolt::{Aabb, Point, Vector};
///
/// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
/// let mut tree = DynamicTree::new();
/// tree.insert(7, &cube(0.0))?;
/// tree.insert(8, &cube(5.0))?;
/// tree.set_bounds(8, &cube(1.0))?;
///
/// let mut pairs = Vec::new();
/// tree.for_each_pair(|a, b| pairs.push((a, b)));
/// assert_eq!(pairs, [(7, 8)]);
/// # Ok::<(), bolt::bvh::TreeError>(())
/// ```
#[doc(alias("broad phase", "dynamic AABB tree", "DBVT"))]
#[derive(Clone, Debug)]
pub struct DynamicTree {
    tree: Tree,
    proxies: Proxies,
    padding: Padding,
    /// The pairs of records whose fat AABBs overlapped at the last listing.
    candidates: Vec<[u32; 2]>,
    /// How many leaves may yet come or go before a rebuild is worthwhile.
    edits_to_spare: usize,
    builder: Builder,
    /// The leaves and unchanged subtrees that a rebuild builds over.
    subtrees: Vec<Child>,
}

impl DynamicTree {
    /// An empty tree that pads bounds by up to 0.1.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty tree that pads bounds by `padding`, or by a quarter of their longest side if that
    /// is less, and further ahead of a move. A negative or NaN padding counts as none.
    #[doc(alias("fat AABB", "AABB margin"))]
    pub fn with_padding(padding: f32) -> Self {
        Self {
            tree: Tree::empty(),
            proxies: Proxies::default(),
            padding: Padding::new(padding),
            candidates: Vec::new(),
            edits_to_spare: 0,
            builder: Builder::default(),
            subtrees: Vec::new(),
        }
    }

    /// Adds a proxy.
    ///
    /// # Errors
    /// If the id is taken, or the bounds are not finite or are inside out.
    pub fn insert(&mut self, id: u32, bounds: &Aabb) -> Result<(), TreeError> {
        check_bounds(id, bounds)?;
        let fat_aabb = self.padding.around(bounds, Vector::zeros());
        self.proxies.add(id, bounds, &fat_aabb)?;
        self.insert_leaf(id, &fat_aabb);
        Ok(())
    }

    /// Adds a proxy for a posed shape.
    ///
    /// # Errors
    /// As for [`insert`](Self::insert).
    pub fn insert_shape(
        &mut self,
        id: u32,
        pose: &Pose,
        shape: &dyn Support,
    ) -> Result<(), TreeError> {
        self.insert(id, &shape.bounds(pose))
    }

    /// Moves or resizes a proxy.
    ///
    /// # Errors
    /// If the id is unknown, or the bounds are not finite or are inside out.
    #[doc(alias = "move_proxy")]
    pub fn set_bounds(&mut self, id: u32, bounds: &Aabb) -> Result<(), TreeError> {
        check_bounds(id, bounds)?;
        let index = self.proxies.find(id).ok_or(TreeError::UnknownId { id })?;
        let proxy = &mut self.proxies[index];
        let previous = std::mem::replace(&mut proxy.bounds, *bounds);
        if !self.padding.still_fits(&proxy.fat_aabb, bounds) {
            proxy.fat_aabb = self.padding.around(bounds, bounds.center() - previous.center());
            let (slot, fat_aabb) = (proxy.slot, proxy.fat_aabb);
            self.proxies.mark_stale(index);
            self.remove_leaf(slot);
            self.insert_leaf(id, &fat_aabb);
        }
        Ok(())
    }

    /// Moves or resizes a proxy to the bounds of a posed shape.
    ///
    /// # Errors
    /// As for [`set_bounds`](Self::set_bounds).
    pub fn set_shape(
        &mut self,
        id: u32,
        pose: &Pose,
        shape: &dyn Support,
    ) -> Result<(), TreeError> {
        self.set_bounds(id, &shape.bounds(pose))
    }

    /// Removes a proxy, and says whether it was there.
    pub fn remove(&mut self, id: u32) -> bool {
        let Some(slot) = self.proxies.remove(id) else { return false };
        self.remove_leaf(slot);
        true
    }

    /// Removes every proxy, and keeps the memory.
    pub fn clear(&mut self) {
        self.tree.clear();
        self.proxies.clear();
        self.candidates.clear();
        self.edits_to_spare = 0;
    }

    /// The bounds that a proxy was last given, without padding.
    pub fn bounds_of(&self, id: u32) -> Option<Aabb> {
        Some(self.proxies[self.proxies.find(id)?].bounds)
    }

    /// The padded bounds by which queries find a proxy. While they stay the same, so do its
    /// candidates among the proxies that have not moved.
    #[doc(alias = "fat AABB")]
    #[inline]
    pub fn padded_bounds_of(&self, id: u32) -> Option<Aabb> {
        Some(self.proxies[self.proxies.find(id)?].fat_aabb)
    }
}

#[cfg(test)]
impl DynamicTree {
    pub(crate) fn set_level(&mut self, level: fearless_simd::Level) {
        self.tree.level = level;
    }
}

impl Default for DynamicTree {
    fn default() -> Self {
        Self::with_padding(fat_aabb::DEFAULT_PADDING)
    }
}

impl Deref for DynamicTree {
    type Target = Tree;

    #[inline]
    fn deref(&self) -> &Tree {
        &self.tree
    }
}
