//! A small hull's face planes, laid out for rays.

mod clip;

pub use clip::FaceHit;
pub(crate) use clip::LocalRay;

use crate::Polytope;
use crate::internal::math::{DVec, SLOP, larger, smaller};

const LANES: usize = 16;

/// An entry gives up its low bits to the number of its plane, so that the latest names its plane.
const NUMBER_BITS: i32 = 0xFF;

/// Planes as their normals' X, Y and Z, then their distances from the center.
#[derive(Clone)]
#[repr(align(64))]
struct Block([[f32; LANES]; 4]);

impl Block {
    /// Spare lanes face nowhere, and so have every point far inside them.
    const SPARE: Self = Self([[0.0; LANES], [0.0; LANES], [0.0; LANES], [f32::MAX; LANES]]);
}

pub(crate) struct Planes {
    blocks: Box<[Block]>,
    center: [f32; 4],
    /// How far a face may lie below its plane, rounding included.
    error: f32,
}

impl Planes {
    /// `None` for a hull with too many faces to number, or too thin to hold a point that is clear
    /// of them all.
    pub(super) fn new(polytope: &Polytope, positions: &[DVec], center: DVec) -> Option<Self> {
        let count = polytope.faces().len();
        if !(4..=NUMBER_BITS as usize).contains(&count) {
            return None;
        }
        let center @ [x, y, z] = center.to_f32();
        let from_center = |position: &DVec| *position - center.into();
        let radius = positions.iter().map(|it| from_center(it).length_squared()).fold(0.0, larger);
        // A face of one triangle has its own plane, which holds the hull to within a rounding.
        let is_exact = count == polytope.triangles().len();
        let mut blocks = vec![Block::SPARE; count.div_ceil(LANES)];
        let (mut unevenness, mut nearest) = (0.0, f64::INFINITY);
        for (index, face) in polytope.faces().enumerate() {
            let normal = DVec::from(face.normal());
            let height = |position: &DVec| from_center(position).dot(normal);
            let corners = face.vertices().iter().map(|&index| height(&positions[index as usize]));
            let (bottom, mut top) = corners.fold((f64::INFINITY, 0.0), |(bottom, top), height| {
                (smaller(height, bottom), larger(height, top))
            });
            if !is_exact {
                top = positions.iter().map(height).fold(top, larger);
            }
            (unevenness, nearest) = (larger(top - bottom, unevenness), smaller(top, nearest));
            let plane = [normal.x, normal.y, normal.z, top];
            for (row, value) in blocks[index / LANES].0.iter_mut().zip(plane) {
                row[index % LANES] = value as f32;
            }
        }
        let error = unevenness + 1.5 * SLOP * radius.sqrt();
        (nearest > 2.0 * error).then(|| Self {
            blocks: blocks.into(),
            center: [x, y, z, x],
            error: error as f32,
        })
    }
}
