//! Builds a tree over boxes that lie in a grid, from the bottom up and with nothing to sort.

use bolt_core::Aabb;

use crate::node::{Child, Slot, WIDTH};
use crate::static_tree::StaticTree;
use crate::tree::Tree;

/// The tree over what `proxy_at` gives for each column and row, of which there is at least one.
/// The ids must differ, and the bounds must be finite.
#[inline]
pub fn build_grid(
    mut size: [usize; 2],
    proxy_at: impl Fn(usize, usize) -> (u32, Aabb),
) -> StaticTree {
    let mut tree = Tree { len: size[0] * size[1], ..Tree::empty() };
    tree.nodes.reserve_exact(node_count(size));
    // Where the level below starts among the nodes, and how many more columns than rows one spans.
    let (mut below, mut skew) = (None, 0);
    while below.is_none() || size != [1, 1] {
        let (first, [across, down]) = (tree.nodes.len(), tile(size, &mut skew));
        for top in (0..size[1]).step_by(down) {
            for left in (0..size[0]).step_by(across) {
                let (node, mut lane) = (tree.allocate(), 0);
                for row in top..size[1].min(top + down) {
                    for column in left..size[0].min(left + across) {
                        let child = match below {
                            Some(first) => tree.branch((first + row * size[0] + column) as u32),
                            None => {
                                let (link, bounds) = proxy_at(column, row);
                                Child { bounds, link, is_leaf: true }
                            }
                        };
                        tree.put(Slot::new(node, lane), &child);
                        lane += 1;
                    }
                }
            }
        }
        (below, size) = (Some(first), [size[0].div_ceil(across), size[1].div_ceil(down)]);
    }
    tree.set_root(tree.nodes.len() as u32 - 1);
    StaticTree::from_tree(tree)
}

/// The columns and rows that one node gathers, so that nodes stay as square as they can.
fn tile(size: [usize; 2], skew: &mut i32) -> [usize; 2] {
    let mut tile = [1, 1];
    for _ in 0..WIDTH.ilog2() {
        let axis = usize::from(tile[0] >= size[0] || tile[1] < size[1] && *skew > 0);
        tile[axis] *= 2;
        *skew += [1, -1][axis];
    }
    tile
}

fn node_count(mut size: [usize; 2]) -> usize {
    let (mut count, mut skew) = (0, 0);
    while count == 0 || size != [1, 1] {
        let [across, down] = tile(size, &mut skew);
        size = [size[0].div_ceil(across), size[1].div_ceil(down)];
        count += size[0] * size[1];
    }
    count
}
