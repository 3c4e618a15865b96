//! The surface of terrain, by surface nets: Gibson, "Constrained Elastic Surface Nets" (1998),
//! without the relaxation.
//!
//! A *cell* is the cube between eight voxels' centers, and is named by the lowest of them. The
//! surface crosses each of its edges that joins a solid voxel to an empty one. A cell's vertex is
//! the mean of its crossings, and each crossing makes a quad of the four cells around its edge.

use std::collections::{BTreeMap, HashMap};

use super::chunk::SIDE;
use super::window::{Window, add};
use super::{Chunk, VOXEL_SIZE};
use crate::{Material, Point};

/// The cells along each side of a window, from -1 to 31.
const CELLS: usize = SIDE as usize + 1;

const NO_VERTEX: u32 = u32::MAX;

/// The triangles of [`Terrain`](super::Terrain). They are closed and face outward, and a few have
/// no area.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TerrainSurface {
    /// The corners, in studs.
    pub vertices: Vec<Point>,
    /// Two for each face between a solid voxel and an empty one.
    pub triangles: Vec<[u32; 3]>,
    /// For each triangle, the material of that solid voxel.
    pub materials: Vec<Material>,
}

pub(super) fn count_triangles(chunks: &BTreeMap<[i32; 3], Chunk>) -> usize {
    let mut count = 0usize;
    Window::for_each(chunks, |window, _| {
        window.for_each_face(|_, _| count = count.saturating_add(2));
    });
    count
}

pub(super) fn build(chunks: &BTreeMap<[i32; 3], Chunk>, triangle_count: usize) -> TerrainSurface {
    let mut mesher = Mesher {
        surface: TerrainSurface {
            // By Euler's formula there is one for each quad, and two more for each separate rock.
            vertices: Vec::with_capacity(triangle_count / 2 + triangle_count / 64),
            triangles: Vec::with_capacity(triangle_count),
            materials: Vec::with_capacity(triangle_count),
        },
        in_window: vec![NO_VERTEX; CELLS * CELLS * CELLS],
        on_borders: HashMap::new(),
    };
    let mut faces = Vec::new();
    Window::for_each(chunks, |window, origin| {
        window.for_each_face(|voxel, face| faces.push((morton_code(voxel), face, voxel)));
        // Triangles that follow each other then lie together, and can share a leaf of a tree.
        faces.sort_unstable_by_key(|&(code, face, _)| code << 3 | face as u32);
        mesher.in_window.fill(NO_VERTEX);
        for (_, face, voxel) in faces.drain(..) {
            mesher.add_quad(window, origin, voxel, face);
        }
    });
    debug_assert_eq!(mesher.surface.triangles.len(), triangle_count);
    mesher.surface.vertices.shrink_to_fit();
    mesher.surface
}

struct Mesher {
    surface: TerrainSurface,
    /// The vertex of each cell of the present window.
    in_window: Vec<u32>,
    /// The vertex of each cell that lies between chunks, so that they all use the same one.
    on_borders: HashMap<[i32; 3], u32>,
}

impl Mesher {
    fn add_quad(&mut self, window: &Window, origin: [i32; 3], voxel: [i32; 3], face: usize) {
        let Some(solid) = window.solid(voxel) else { return };
        let (axis, faces_up) = (face / 2, face % 2 == 1);
        // Counterclockwise about the axis.
        let [a, b, c, d] = [[-1, -1], [0, -1], [0, 0], [-1, 0]].map(|[u, v]| {
            let mut cell = voxel;
            cell[axis] -= i32::from(!faces_up);
            cell[(axis + 1) % 3] += u;
            cell[(axis + 2) % 3] += v;
            self.vertex(window, origin, cell)
        });
        let halves = if faces_up { [[a, b, c], [a, c, d]] } else { [[a, c, b], [a, d, c]] };
        self.surface.triangles.extend(halves);
        self.surface.materials.extend([solid.material(); 2]);
    }

    fn vertex(&mut self, window: &Window, origin: [i32; 3], cell: [i32; 3]) -> u32 {
        let [x, y, z] = cell.map(|index| (index + 1) as usize);
        let known = &mut self.in_window[(y * CELLS + z) * CELLS + x];
        if *known == NO_VERTEX {
            let mut new = || {
                self.surface.vertices.push(mean_crossing(window, origin, cell));
                self.surface.vertices.len() as u32 - 1
            };
            let is_on_border = cell.iter().any(|&index| index == -1 || index == SIDE - 1);
            *known = if is_on_border {
                *self.on_borders.entry(add(origin, cell)).or_insert_with(new)
            } else {
                new()
            };
        }
        *known
    }
}

fn mean_crossing(window: &Window, origin: [i32; 3], cell: [i32; 3]) -> Point {
    const EDGE: i32 = 256;
    let offset = |corner: usize| [0, 1, 2].map(|axis| (corner >> axis & 1) as i32);
    let corners: [_; 8] = std::array::from_fn(|corner| window.solid(add(cell, offset(corner))));
    let (mut sum, mut count) = ([0; 3], 0);
    for axis in 0..3 {
        for low in (0..8).filter(|corner| corner >> axis & 1 == 0) {
            let along = match (corners[low], corners[low | 1 << axis]) {
                (Some(solid), None) => solid.depth(),
                (None, Some(solid)) => EDGE - solid.depth(),
                _ => continue,
            };
            sum = add(sum, offset(low).map(|side| side * EDGE));
            sum[axis] += along;
            count += 1;
        }
    }
    debug_assert!(count >= 3);
    let coordinate = |axis: usize| {
        let center = f64::from(origin[axis] + cell[axis]) + 0.5;
        ((center + f64::from(sum[axis]) / f64::from(count * EDGE)) * f64::from(VOXEL_SIZE)) as f32
    };
    [0, 1, 2].map(coordinate).into()
}

/// Interleaves the five bits of each index, with Y's as the highest, since most ground is level.
fn morton_code([x, y, z]: [i32; 3]) -> u32 {
    let spread =
        |index: i32| (0..5).fold(0, |code, bit| code | (index as u32 >> bit & 1) << (3 * bit));
    spread(x) | spread(z) << 1 | spread(y) << 2
}
