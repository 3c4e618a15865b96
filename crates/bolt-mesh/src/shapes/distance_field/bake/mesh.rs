//! The closed surface of the solid that a mesh stands for, however it is flawed.
//!
//! A mesh that bounds a solid keeps its triangles. Any other is contoured anew, around the nodes that
//! it winds about.

use std::collections::{BTreeMap, BTreeSet};

use bolt_core::internal::{DVec, SLOP, is_in_range, larger};
use bolt_core::{Aabb, Point};

use super::super::half_edges::is_closed;
use super::super::lattice::{FieldGrid, Lattice, in_parallel, position};
use super::contour::{Cut, Edge, OVERSHOOT, Signs, contour};
use super::crossings::{Crossing, Crossings};
use super::orient::reversals;
use super::simplify::simplify;
use super::winding::Winding;
use super::{Shell, area_normal};
use crate::error::{MAX_TRIANGLES, MeshError};

/// A coarse field is repaired on a finer lattice: of up to this resolution, and half its cell size.
const REPAIR_RESOLUTION: f32 = 128.0;

/// Bodies that are nearer than this many cells touch.
const TOUCHING: f64 = 1e-3;

/// Two faces are the sides of a wall below this cosine. Above it, they meet in an edge.
const OPPOSITE: f64 = -0.9;

/// These place the cap of a hole within a hundredth of a cell.
const BISECTIONS: usize = 6;

/// The surface, and the size of a cell.
pub(in super::super) fn surface_of_mesh(
    vertices: &[Point],
    triangles: &[[u32; 3]],
    grid: FieldGrid,
) -> Result<(Shell, f32), MeshError> {
    if triangles.len() > MAX_TRIANGLES {
        return Err(MeshError::TooManyTriangles { count: triangles.len() });
    }
    let mut shell = weld(vertices, triangles);
    let bounds = Aabb::from_points(shell.points());
    check_solid(&shell, &bounds)?;
    let cell_size = grid.cell_size(&bounds)?;
    let lattice = Lattice::around(&bounds, cell_size)?;
    let finer = (bounds.size().max() / REPAIR_RESOLUTION).clamp(0.5 * cell_size, cell_size);
    let lattice = Lattice::around(&bounds, finer).unwrap_or(lattice);

    let corners = shell.in_cells(&lattice);
    let mut crossings = in_parallel(3, |axis| Crossings::new(&lattice, &corners, axis));
    let reversals = reversals(&shell, &crossings);
    for (triangle, _) in shell.triangles.iter_mut().zip(&reversals).filter(|it| *it.1) {
        triangle.reverse();
    }
    for crossing in crossings.iter_mut().flat_map(|along| &mut along.all) {
        crossing.winding *= if reversals[crossing.triangle as usize] { -1 } else { 1 };
    }

    let mut corners = shell.in_cells(&lattice);
    let unit_normal = |&it: &[DVec; 3]| area_normal(it).try_normalize().unwrap_or_default();
    let normals: Vec<_> = corners.iter().map(unit_normal).collect();
    let is_sound = crossings.iter().flat_map(Crossings::lines).all(|it| is_simple(it, &normals));
    if !(is_sound && is_closed(&shell.triangles)) {
        let repair = Repair { lattice, crossings, normals, winding: Winding::new(&mut corners) };
        let offset = |place| repair.winding.offset(place, DVec::X * OVERSHOOT.end);
        shell = contour(&lattice, &repair.signs(), |edge| repair.cut(edge), offset)?;
    }
    Ok((simplify(shell, cell_size.into()), cell_size))
}

/// The usable triangles, once each, over one vertex for each position.
fn weld(vertices: &[Point], triangles: &[[u32; 3]]) -> Shell {
    let (mut shell, mut numbers, mut known) = (Shell::default(), BTreeMap::new(), BTreeSet::new());
    let usable = |index: u32| vertices.get(index as usize).filter(|it| is_in_range(&it.coords));
    for triangle in triangles {
        let [Some(a), Some(b), Some(c)] = triangle.map(usable) else { continue };
        let corners = [a, b, c].map(|point| {
            // Adding zero makes the two zeros one.
            let bits = <[f32; 3]>::from(*point).map(|value| (value + 0.0).to_bits());
            *numbers.entry(bits).or_insert_with(|| {
                shell.vertices.push((*point).into());
                shell.vertices.len() as u32 - 1
            })
        });
        let mut sorted = corners;
        sorted.sort_unstable();
        if sorted[0] != sorted[1] && sorted[1] != sorted[2] && known.insert(sorted) {
            shell.triangles.push(corners);
        }
    }
    shell
}

fn check_solid(shell: &Shell, bounds: &Aabb) -> Result<(), MeshError> {
    let area = |triangle: &usize| area_normal(shell.corners(*triangle)).length_squared();
    let largest = (0..shell.triangles.len()).max_by(|a, b| area(a).total_cmp(&area(b)));
    let corners = largest.map(|triangle| shell.corners(triangle)).ok_or(MeshError::EmptyField)?;
    let normal = area_normal(corners).try_normalize().ok_or(MeshError::EmptyField)?;
    let heights = shell.vertices.iter().map(|&vertex| (vertex - corners[0]).dot(normal).abs());
    // Rounding tilts the triangle, the more the smaller it is.
    let size = DVec::from(bounds.size()).length();
    let lever = size / area_normal(corners).length().sqrt();
    let rounding = SLOP * (size + DVec::from(bounds.center()).length()) * lever;
    if heights.fold(0.0, larger) <= rounding.min(1e-3 * size) {
        return Err(MeshError::FlatMesh { normal: normal.to_f32() });
    }
    Ok(())
}

/// Whether a line enters and leaves by turns, and never goes straight from one body into the next.
fn is_simple(line: &[Crossing], normals: &[DVec]) -> bool {
    let normal = |crossing: Crossing| normals[crossing.triangle as usize];
    let is_joint = |it: &[Crossing]| {
        it[0].winding < 0
            && it[1].at - it[0].at <= TOUCHING
            && normal(it[0]).dot(normal(it[1])) < OPPOSITE
    };
    line.chunks(2).all(|pair| pair.iter().map(|it| it.winding).eq([1, -1]))
        && !line.windows(2).any(is_joint)
}

/// A mesh that faces outward, in cells.
struct Repair {
    lattice: Lattice,
    /// By axis.
    crossings: Vec<Crossings>,
    normals: Vec<DVec>,
    winding: Winding,
}

impl Repair {
    fn signs(&self) -> Signs {
        let [columns, rows, layers] = self.lattice.nodes;
        let mut signs: Signs =
            in_parallel(layers, |z| self.lattice.layer(z, |node| self.is_inside(node)).collect());
        // A wall that passes between the nodes takes the nearer one, so that it has no holes.
        let mut walls = Vec::new();
        for (axis, crossings) in self.crossings.iter().enumerate() {
            let row = self.lattice.nodes[(axis + 1) % 3];
            for (index, line) in crossings.lines().enumerate() {
                let node = |along: f64| {
                    let mut node = [along as usize, index % row, index / row];
                    node.rotate_right(axis);
                    node
                };
                let is_outside = |[x, y, z]: [usize; 3]| !signs[z][x + columns * y];
                for wall in line.chunk_by(|a, b| a.at as usize == b.at as usize) {
                    let (first, last) = (wall[0], wall[wall.len() - 1]);
                    let is_wall =
                        wall.len() == 1 || self.normal(&first).dot(self.normal(&last)) < OPPOSITE;
                    if is_wall && is_outside(node(first.at)) && is_outside(node(first.at + 1.0)) {
                        walls.push(node(0.5 * (first.at + last.at) + 0.5));
                    }
                }
            }
        }
        for [x, y, z] in walls {
            debug_assert!(x + 1 < columns && y + 1 < rows && z + 1 < layers);
            signs[z][x + columns * y] = true;
        }
        signs
    }

    /// Six rays vote. Where more than one dissents there is a hole, and the winding number decides.
    fn is_inside(&self, node: [usize; 3]) -> bool {
        let windings = self.crossings.iter().flat_map(|along| along.windings(node));
        match windings.filter(|&winding| winding > 0).count() {
            0 | 1 => false,
            5 | 6 => true,
            _ => self.winding.is_inside(position(node)),
        }
    }

    fn normal(&self, crossing: &Crossing) -> DVec {
        self.normals[crossing.triangle as usize]
    }

    fn cut(&self, edge: &Edge) -> Cut {
        let crossings = self.crossings[edge.axis].on_edge(edge.node);
        let outermost = if edge.starts_inside { crossings.last() } else { crossings.first() };
        let Some(crossing) = outermost else {
            let [low, high] = edge.bisect(BISECTIONS, |place| self.winding.is_inside(place));
            return Cut { point: edge.at(0.5 * (low + high)), normal: DVec::ZERO };
        };
        let faces_out = (crossing.winding < 0) == edge.starts_inside;
        Cut {
            point: edge.at(crossing.at - edge.node[edge.axis] as f64),
            normal: self.normal(crossing) * if faces_out { 1.0 } else { -1.0 },
        }
    }
}
