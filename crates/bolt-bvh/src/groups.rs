//! A tree whose leaves are groups of neighbors, for items that are tested eight at a time.

use bolt_core::Aabb;

use crate::build::{MortonOrder, MortonRun, SahOrder, SahRun, build_by_area};
use crate::node::{Child, Slot, WIDTH};
use crate::static_tree::StaticTree;
use crate::threads;
use crate::tree::Tree;

/// The fewest items in a group, unless there are fewer in all.
const MIN_GROUP: usize = WIDTH / 2;

/// Over more groups than this, a quick build also takes its lowest nodes from the Morton curve, and
/// leaves only those above to the SAH, as in Pantaleoni and Luebke, "HLBVH" (2010).
const MAX_QUICK_GROUPS: usize = 1 << 14;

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

/// How boxes are gathered into groups.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grouping {
    /// Along a Morton curve, which is the quicker to build.
    Morton,
    /// By the surface area heuristic, which is the quicker to query.
    SurfaceArea,
}

/// Gathers finite boxes into groups, and builds a tree whose ids are the groups' places in the
/// list. The tree holds what `pad` makes of each group's bounds.
pub fn build_grouped(
    boxes: &[Aabb],
    grouping: Grouping,
    pad: fn(&Aabb) -> Aabb,
) -> (StaticTree, Vec<Group>) {
    let groups = match grouping {
        Grouping::Morton => along_curve(boxes),
        Grouping::SurfaceArea => gather(SahOrder::new(boxes).whole()),
    };
    let bounds = threads::map(&groups, |group| {
        pad(&group.lanes.iter().fold(Aabb::EMPTY, |all, &item| all.union(&boxes[item as usize])))
    });
    let leaf = |link: u32| Child { bounds: bounds[link as usize], link, is_leaf: true };
    let mut tree = Tree { len: groups.len(), ..Tree::empty() };
    let items: Vec<_> = if grouping == Grouping::Morton && groups.len() > MAX_QUICK_GROUPS {
        let lowest = along_curve(&bounds);
        tree.nodes.reserve(lowest.len() + lowest.len() / MIN_GROUP);
        let node = |group: &Group| {
            let index = tree.allocate();
            for (lane, &link) in group.items().iter().enumerate() {
                tree.put(Slot::new(index, lane), &leaf(link));
            }
            tree.branch(index)
        };
        lowest.iter().map(node).collect()
    } else {
        (0..groups.len() as u32).map(leaf).collect()
    };
    build_by_area(&items, &mut tree);
    let mut tree = StaticTree::from_tree(tree);
    let groups = threads::map(&tree.renumber(), |&old| groups[old as usize]);
    (tree, groups)
}

fn along_curve(boxes: &[Aabb]) -> Vec<Group> {
    let mut order = MortonOrder::default();
    order.reset(boxes.len());
    gather((order.whole(), boxes))
}

/// Items that can be cut in two, each of at least [`MIN_GROUP`].
trait Run: Sized + Send {
    fn len(&self) -> usize;
    fn item(&self, place: usize) -> u32;
    fn split(self) -> [Self; 2];
}

impl Run for (MortonRun<'_>, &[Aabb]) {
    fn len(&self) -> usize {
        self.0.entries.len()
    }

    fn item(&self, place: usize) -> u32 {
        self.0.entries[place].item
    }

    fn split(mut self) -> [Self; 2] {
        let count = self.0.cut(self.1).clamp(MIN_GROUP, self.len() - MIN_GROUP);
        let (first, second) = self.0.split_at(count);
        [(first, self.1), (second, self.1)]
    }
}

impl Run for SahRun<'_> {
    fn len(&self) -> usize {
        self.len()
    }

    fn item(&self, place: usize) -> u32 {
        self.item(place)
    }

    fn split(self) -> [Self; 2] {
        self.split(MIN_GROUP, WIDTH)
    }
}

fn gather(whole: impl Run) -> Vec<Group> {
    let mut groups = Vec::with_capacity(whole.len().div_ceil(MIN_GROUP));
    let mut pending = Vec::from_iter((whole.len() > 0).then_some(whole));
    while let Some(run) = pending.pop() {
        let len = run.len();
        debug_assert!(len > 0);
        if len <= WIDTH {
            let lanes = std::array::from_fn(|lane| run.item(lane.min(len - 1)));
            groups.push(Group { lanes, len: len as u8 });
            continue;
        }
        let [first, second] = run.split();
        // An uneven cut is not worth a thread, and many of them would nest deeply.
        if threads::is_shared(len) && first.len().min(second.len()) > len / WIDTH {
            let (first, second) = threads::join(len, || gather(first), || gather(second));
            groups.extend_from_slice(&first);
            groups.extend_from_slice(&second);
        } else {
            pending.extend([second, first]);
        }
    }
    groups
}
