//! A tree whose leaves are groups of neighbors, for items that are tested eight at a time.

use bolt_core::Aabb;

use crate::build::{MortonOrder, MortonRun};
use crate::error::TreeError;
use crate::node::WIDTH;
use crate::static_tree::StaticTree;
use crate::threads;

/// The fewest items in a group, unless there are fewer in all.
const MIN_GROUP: usize = WIDTH / 2;

/// The indices of one to eight items that lie close together.
#[derive(Clone, Copy, Debug)]
pub struct Group {
    lanes: [u32; WIDTH],
    len: u8,
}

impl Group {
    /// The items' indices.
    #[inline]
    pub fn items(&self) -> &[u32] {
        &self.lanes[..usize::from(self.len)]
    }

    /// The indices, with the last repeated to fill eight lanes.
    #[inline]
    pub fn lanes(&self) -> [u32; WIDTH] {
        self.lanes
    }
}

/// Gathers the boxes into groups, and builds a tree whose ids are the groups' places in the list.
/// The tree holds what `pad` makes of each group's bounds.
///
/// # Errors
/// If a group's bounds are not finite or are inside out.
pub fn build_grouped(
    boxes: &[Aabb],
    pad: impl Fn(&Aabb) -> Aabb + Sync,
) -> Result<(StaticTree, Vec<Group>), TreeError> {
    let mut order = MortonOrder::default();
    order.reset(boxes.len());
    let groups = gather(order.whole(), boxes);
    let bounds = threads::map(&groups, |group| {
        pad(&group.lanes.iter().fold(Aabb::EMPTY, |all, &item| all.union(&boxes[item as usize])))
    });
    let mut tree = StaticTree::new((0..).zip(bounds))?;
    let groups = threads::map(&tree.renumber(), |&old| groups[old as usize]);
    Ok((tree, groups))
}

fn gather(whole: MortonRun, boxes: &[Aabb]) -> Vec<Group> {
    let mut groups = Vec::with_capacity(whole.entries.len().div_ceil(MIN_GROUP));
    let mut pending = Vec::from_iter((!whole.entries.is_empty()).then_some(whole));
    while let Some(mut run) = pending.pop() {
        let len = run.entries.len();
        debug_assert!(len > 0);
        if len <= WIDTH {
            let lanes = std::array::from_fn(|lane| run.entries[lane.min(len - 1)].item);
            groups.push(Group { lanes, len: len as u8 });
            continue;
        }
        let count = run.cut(boxes).clamp(MIN_GROUP, len - MIN_GROUP);
        let (first, second) = run.split_at(count);
        // An uneven cut is not worth a thread, and many of them would nest deeply.
        if threads::is_shared(len) && count.min(len - count) > len / WIDTH {
            let (first, second) =
                threads::join(len, || gather(first, boxes), || gather(second, boxes));
            groups.extend_from_slice(&first);
            groups.extend_from_slice(&second);
        } else {
            pending.extend([second, first]);
        }
    }
    groups
}
