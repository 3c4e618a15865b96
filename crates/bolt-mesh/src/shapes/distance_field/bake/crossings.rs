//! Where the lines of a lattice cross triangles, found by scan conversion.

use bolt_core::internal::{DVec, larger, smaller};

use super::super::lattice::Lattice;

#[derive(Clone, Copy, Debug)]
pub(super) struct Crossing {
    /// The place along the line, in cells.
    pub at: f64,
    pub triangle: u32,
    /// 1 where the line enters by the triangle's front, and -1 where it leaves by it.
    pub winding: i32,
}

/// The crossings of all the lines along one axis.
pub(super) struct Crossings {
    axis: usize,
    row: usize,
    /// Where each line's crossings start, and where the last line's end.
    starts: Vec<u32>,
    pub all: Vec<Crossing>,
}

impl Crossings {
    /// The triangles are measured in cells, and lie within the lattice.
    pub fn new(lattice: &Lattice, triangles: &[[DVec; 3]], axis: usize) -> Self {
        let (row, rows) = (lattice.nodes[(axis + 1) % 3], lattice.nodes[(axis + 2) % 3]);
        let mut found = Vec::new();
        for (triangle, corners) in (0..).zip(triangles) {
            let turned = corners.map(|corner| {
                let corner = corner.to_array();
                DVec::new(corner[(axis + 1) % 3], corner[(axis + 2) % 3], corner[axis])
            });
            scan(turned, |x, y, at, winding| {
                found.push((x + row * y, Crossing { at, triangle, winding }));
            });
        }
        found.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.at.total_cmp(&b.1.at)));
        let mut starts = vec![0; row * rows + 1];
        found.iter().for_each(|(line, _)| starts[line + 1] += 1);
        (1..starts.len()).for_each(|line| starts[line] += starts[line - 1]);
        Self { axis, row, starts, all: found.into_iter().map(|(_, crossing)| crossing).collect() }
    }

    /// Each line's crossings, in order.
    pub fn lines(&self) -> impl Iterator<Item = &[Crossing]> {
        self.starts.windows(2).map(|ends| &self.all[ends[0] as usize..ends[1] as usize])
    }

    #[inline]
    fn through(&self, node: [usize; 3]) -> &[Crossing] {
        let line = node[(self.axis + 1) % 3] + self.row * node[(self.axis + 2) % 3];
        &self.all[self.starts[line] as usize..self.starts[line + 1] as usize]
    }

    /// Those between a node and the next on the axis.
    pub fn on_edge(&self, node: [usize; 3]) -> &[Crossing] {
        let (line, from) = (self.through(node), node[self.axis] as f64);
        let before = |end: f64| line.partition_point(|crossing| crossing.at < end);
        &line[before(from)..before(from + 1.0)]
    }

    /// A node's winding number, as the rays that go down and up the axis count it.
    #[inline]
    pub fn windings(&self, node: [usize; 3]) -> [i32; 2] {
        let at = node[self.axis] as f64;
        self.through(node).iter().fold([0, 0], |[down, up], crossing| match crossing.at < at {
            true => [down + crossing.winding, up],
            false => [down, up - crossing.winding],
        })
    }
}

/// Offers each line along Z that crosses a triangle, with the height and the winding there.
fn scan(corners: [DVec; 3], mut visit: impl FnMut(usize, usize, f64, i32)) {
    let [a, b, c] = corners;
    let (bottom, top) = (smaller(smaller(a.y, b.y), c.y), larger(larger(a.y, b.y), c.y));
    for row in bottom.ceil() as usize..=top as usize {
        let (y, mut left, mut right) = (row as f64, f64::INFINITY, 0.0);
        for (from, to) in [(a, b), (b, c), (c, a)] {
            if (from.y - y) * (to.y - y) <= 0.0 && from.y != to.y {
                let x = from.x + (to.x - from.x) * ((y - from.y) / (to.y - from.y));
                (left, right) = (smaller(x, left), larger(x, right));
            }
        }
        // The span is rounded outward, since the test of each edge alone decides.
        for column in left as usize..=right.ceil() as usize {
            let [a, b, c] = corners.map(|corner| corner - DVec::new(column as f64, y, 0.0));
            let weights = DVec::new(b.perp_dot(c), c.perp_dot(a), a.perp_dot(b));
            let turn = turn(weights.x, b, c);
            if turn == self::turn(weights.y, c, a)
                && turn == self::turn(weights.z, a, b)
                && weights.sum() != 0.0
            {
                let at = weights.dot(DVec::new(a.z, b.z, c.z)) / weights.sum();
                visit(column, row, at, if turn { -1 } else { 1 });
            }
        }
    }
}

/// Whether an edge runs counterclockwise around the line. Its reverse always gets the opposite
/// answer, so a line through an edge crosses just one of its triangles.
fn turn(area: f64, from: DVec, to: DVec) -> bool {
    (area, to.y, from.x) > (0.0, from.y, to.x)
}
