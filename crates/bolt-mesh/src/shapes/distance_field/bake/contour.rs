//! The closed surface between the nodes that are inside and those that are not, with its sharp edges.
//!
//! This is Ju et al., "Dual Contouring of Hermite Data" (2002): each cell that the surface crosses
//! gets a vertex where the tangent planes meet, and each edge that it crosses gets a quad.

use bolt_core::internal::{DVec, smaller};

use super::super::lattice::{Lattice, check_memory, in_parallel, position};
use super::{Shell, area_normal};
use crate::error::MeshError;

/// What contouring and simplifying take for each edge that the surface crosses.
const BYTES_PER_CUT: f64 = 400.0;

/// How firmly each round holds a vertex where it was, against a tangent plane's pull of 1. Planes
/// that are within a few degrees of each other then make no edge.
const DAMPING: f64 = 0.1;
const ROUNDS: usize = 8;

/// A sharp edge can pass just outside the cells that see both of its faces. So a vertex may be this
/// many cells from the middle of its own.
const MAX_OFFSET: f64 = 1.25;

/// Planes that differ by more than this cosine may meet beyond a blunt tip. A vertex that is so many
/// cells off the true surface goes back to it.
const SHARP: f64 = 0.9;
pub(super) const OVERSHOOT: std::ops::Range<f64> = 0.0625..2.0;

/// Whether each node is inside, by layer and then as [`Lattice::layer`] lists them. None on the
/// lattice's border is.
pub(super) type Signs = Vec<Vec<bool>>;

/// An edge of the lattice with just one end inside.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    /// The lower end.
    pub node: [usize; 3],
    pub axis: usize,
    pub starts_inside: bool,
}

impl Edge {
    /// The place at a share of the way from the lower end, in cells.
    pub fn at(&self, share: f64) -> DVec {
        position(self.node) + DVec::AXES[self.axis] * share
    }

    /// The shares between which `is_inside` changes, after so many bisections.
    pub fn bisect(&self, steps: usize, is_inside: impl Fn(DVec) -> bool) -> [f64; 2] {
        (0..steps).fold([0.0, 1.0], |[low, high], _| {
            let middle = 0.5 * (low + high);
            let is_as_start = is_inside(self.at(middle)) == self.starts_inside;
            if is_as_start { [middle, high] } else { [low, middle] }
        })
    }

    /// The lowest nodes of the four cells around it, counterclockwise from outside.
    fn cells(&self) -> [[usize; 3]; 4] {
        let mut cells = [[1, 1], [0, 1], [0, 0], [1, 0]].map(|[first, second]| {
            let mut cell = self.node;
            cell[(self.axis + 1) % 3] -= first;
            cell[(self.axis + 2) % 3] -= second;
            cell
        });
        if !self.starts_inside {
            cells.reverse();
        }
        cells
    }
}

/// Where the surface crosses an edge, in cells.
#[derive(Clone, Copy)]
pub(super) struct Cut {
    pub point: DVec,
    /// The outward unit normal, or zero if there is none to go by.
    pub normal: DVec,
}

/// `offset` gives the way to a place from the nearest point of the true surface, in cells.
pub(super) fn contour(
    lattice: &Lattice,
    signs: &Signs,
    cut: impl Fn(&Edge) -> Cut + Sync,
    offset: impl Fn(DVec) -> DVec,
) -> Result<Shell, MeshError> {
    let [columns, rows, layers] = lattice.nodes;
    let count: usize = in_parallel(layers - 1, |z| edges(lattice, signs, z).count()).iter().sum();
    check_memory(count as f64 * BYTES_PER_CUT, lattice.cell as f32)?;
    let cuts: Vec<(Edge, Cut)> = in_parallel(layers - 1, |z| {
        edges(lattice, signs, z).map(|edge| (edge, cut(&edge))).collect::<Vec<_>>()
    })
    .concat();

    // Each quad's corners by their cells, so that those which are one vertex follow each other.
    let mut uses = Vec::with_capacity(4 * cuts.len());
    for (quad, (edge, _)) in (0u32..).zip(&cuts) {
        let numbers = edge.cells().map(|[x, y, z]| (x + columns * (y + rows * z)) as u32);
        uses.extend((0u8..).zip(numbers).map(|(corner, cell)| (cell, quad, corner)));
    }
    uses.sort_unstable();
    let (mut vertices, mut quads) = (Vec::new(), vec![[0; 4]; cuts.len()]);
    for uses in uses.chunk_by(|a, b| a.0 == b.0) {
        for &(_, quad, corner) in uses {
            quads[quad as usize][corner as usize] = vertices.len() as u32;
        }
        let cell = cuts[uses[0].1 as usize].0.cells()[uses[0].2 as usize];
        let own = uses.iter().map(|it| cuts[it.1 as usize].1);
        let place = vertex(cell, own.clone());
        let has_planes = own.clone().all(|cut| cut.normal != DVec::ZERO);
        let first = cuts[uses[0].1 as usize].1.normal;
        let is_sharp = has_planes && own.clone().any(|cut| cut.normal.dot(first) < SHARP);
        let overshoot =
            is_sharp.then(|| offset(place)).filter(|it| OVERSHOOT.contains(&it.length()));
        vertices.push(place - overshoot.unwrap_or_default());
    }
    let halves = |(&quad, (edge, cut)): (&[u32; 4], &(Edge, Cut))| {
        let across = DVec::AXES[edge.axis] * if edge.starts_inside { 1.0 } else { -1.0 };
        split(quad, &vertices, if cut.normal == DVec::ZERO { across } else { cut.normal })
    };
    let triangles = quads.iter().zip(&cuts).flat_map(halves).collect();
    Ok(Shell { vertices: vertices.iter().map(|&it| lattice.to_point(it)).collect(), triangles })
}

/// The edges that start in a layer and cross the surface.
fn edges(lattice: &Lattice, signs: &Signs, z: usize) -> impl Iterator<Item = Edge> {
    let (row, here, above) = (lattice.nodes[0], &signs[z], &signs[z + 1]);
    [&here[1..], &here[row..], above].into_iter().enumerate().flat_map(move |(axis, next)| {
        let changes = here.iter().zip(next).enumerate().filter(|(_, (from, to))| from != to);
        changes.map(move |(index, (&starts_inside, _))| Edge {
            node: [index % row, index / row, z],
            axis,
            starts_inside,
        })
    })
}

/// The point nearest to the tangent planes. Where they leave a choice, it is that nearest to the cuts.
fn vertex(cell: [usize; 3], cuts: impl ExactSizeIterator<Item = Cut> + Clone) -> DVec {
    let mean =
        cuts.clone().fold(DVec::ZERO, |sum, cut| sum + cut.point) * (1.0 / cuts.len() as f64);
    let (mut rows, mut pull) = (DVec::AXES.map(|axis| axis * DAMPING), DVec::ZERO);
    for Cut { point, normal } in cuts {
        rows = [0, 1, 2].map(|axis| rows[axis] + normal * normal.to_array()[axis]);
        pull = pull + normal * normal.dot(point - mean);
    }
    let [a, b, c] = rows;
    let inverse = [b.cross(c), c.cross(a), a.cross(b)].map(|it| it * a.dot(b.cross(c)).recip());
    let (middle, mut offset) = (position(cell) + DVec::from([0.5; 3]), DVec::ZERO);
    for _ in 0..ROUNDS {
        let next: DVec = inverse.map(|row| row.dot(pull + offset * DAMPING)).into();
        let from_middle = mean + next - middle;
        if from_middle.clamped([MAX_OFFSET; 3].into()) != from_middle {
            break;
        }
        offset = next;
    }
    mean + offset
}

/// The two triangles of a quad that face `outward` best.
fn split([a, b, c, d]: [u32; 4], vertices: &[DVec], outward: DVec) -> [[u32; 3]; 2] {
    let area =
        |corners: [u32; 3]| area_normal(corners.map(|it| vertices[it as usize])).dot(outward);
    let worst = |[first, second]: [[u32; 3]; 2]| smaller(area(first), area(second));
    let (one, other) = ([[a, b, c], [a, c, d]], [[a, b, d], [b, c, d]]);
    if worst(one) >= worst(other) { one } else { other }
}
