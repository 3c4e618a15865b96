//! A tree whose leaves are groups of neighbors, for items that are tested eight at a time.

use bolt_core::Aabb;

use super::curve::Curve;
use crate::error::{TreeError, check_bounds};
use crate::node::WIDTH;
use crate::static_tree::StaticTree;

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
///
/// # Errors
/// If bounds are not finite or are inside out. The error's id is their index.
pub fn build_grouped(
    boxes: &[Aabb],
    pad: fn(&Aabb) -> Aabb,
) -> Result<(StaticTree, Vec<Group>), TreeError> {
    (0..).zip(boxes).try_for_each(|(index, bounds)| check_bounds(index, bounds))?;
    let groups = gather(boxes);
    let bounds = |group: &Group| {
        group.lanes.iter().fold(Aabb::EMPTY, |all, &item| all.union(&boxes[item as usize]))
    };
    let mut tree = StaticTree::new((0..).zip(groups.iter().map(|group| pad(&bounds(group)))))?;
    let groups = tree.renumber().into_iter().map(|old| groups[old as usize]).collect();
    Ok((tree, groups))
}

fn gather(boxes: &[Aabb]) -> Vec<Group> {
    let mut curve = Curve::default();
    curve.reset(boxes.len());
    let mut groups = Vec::with_capacity(boxes.len().div_ceil(MIN_GROUP));
    let mut pending = Vec::from_iter((!boxes.is_empty()).then_some(0..boxes.len() as u32));
    while let Some(mut run) = pending.pop() {
        while run.len() > WIDTH {
            let count = curve.cut(run.clone(), boxes).clamp(MIN_GROUP, run.len() - MIN_GROUP);
            let cut = run.start + count as u32;
            pending.push(cut..run.end);
            run.end = cut;
        }
        let lanes =
            std::array::from_fn(|lane| curve.item((run.start + lane as u32).min(run.end - 1)));
        groups.push(Group { lanes, len: run.len() as u8 });
    }
    groups
}
