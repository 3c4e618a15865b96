//! A small hull's face planes, laid out for rays.

mod clip;

pub use clip::FaceHit;
pub(crate) use clip::LocalRay;

use super::Incidence;
use crate::Polytope;
use crate::internal::math::{DVec, SLOP, larger, smaller};

const LANES: usize = 16;

/// An entry gives up its low bits to the number of its plane, so that the latest names its plane.
const NUMBER_BITS: i32 = 0xFF;

/// Planes as their normals' X, Y and Z, then their distances from the center.
type Rows<const N: usize> = [[f32; N]; 4];

#[repr(align(64))]
struct Block(Rows<LANES>);

/// Up to four edges of a face. The first four planes stand on them and face away from it, and the
/// other four are those of the faces across them.
#[repr(align(32))]
struct Rim(Rows<8>);

struct Face {
    /// As [`quad::lanes`] has it.
    normal: [f32; 4],
    top: f32,
    /// Its place among all the rims.
    rims: [u32; 2],
}

pub(crate) struct Planes {
    blocks: Box<[Block]>,
    faces: Box<[Face]>,
    rims: Box<[Rim]>,
    center: [f32; 4],
    /// How far a face may lie below its plane, rounding included.
    error: f32,
}

fn rows<const N: usize>(plane_in: impl Fn(usize) -> [f32; 4]) -> Rows<N> {
    std::array::from_fn(|row| std::array::from_fn(|lane| plane_in(lane)[row]))
}

fn plane(normal: DVec, top: f64) -> [f32; 4] {
    [normal.x, normal.y, normal.z, top].map(|value| value as f32)
}

impl Planes {
    /// `None` for a hull with too many faces to number, or too thin to hold a point that is clear
    /// of them all.
    pub(super) fn new(polytope: &Polytope, incidence: &Incidence, center: DVec) -> Option<Self> {
        if !(4..=NUMBER_BITS as usize).contains(&polytope.faces().len()) {
            return None;
        }
        let center = DVec::from(center.to_f32());
        let vertices: Vec<DVec> =
            polytope.vertices().iter().map(|&v| DVec::from(v) - center).collect();
        let radius = vertices.iter().map(|vertex| vertex.length_squared()).fold(0.0, larger).sqrt();
        let (mut unevenness, mut planes) = (0.0, Vec::with_capacity(polytope.faces().len()));
        for face in polytope.faces() {
            let normal = DVec::from(face.normal());
            let top = vertices.iter().map(|vertex| vertex.dot(normal)).fold(0.0, larger);
            let corners = face.vertices().iter().map(|&index| vertices[index as usize].dot(normal));
            unevenness = larger(top - corners.fold(top, smaller), unevenness);
            planes.push(plane(normal, top));
        }
        let error = (unevenness + SLOP * radius) as f32;
        if !planes.iter().all(|plane| plane[3] > 2.0 * error) {
            return None;
        }

        let (mut faces, mut rims) =
            (Vec::with_capacity(planes.len()), Vec::with_capacity(planes.len()));
        for (index, face) in (0..).zip(polytope.faces()) {
            let (corners, first) = (face.vertices(), rims.len() as u32);
            let beside = |edge: usize| {
                let [from, to] = [edge, edge + 1].map(|end| corners[end % corners.len()] as usize);
                let outward = (vertices[to] - vertices[from]).cross(face.normal().into());
                let outward = outward.try_normalize().unwrap_or_default();
                let is_across =
                    |other: &&u32| **other != index && incidence.faces_at(to).contains(other);
                let across = incidence.faces_at(from).iter().find(is_across).unwrap_or(&index);
                [plane(outward, outward.dot(vertices[from])), planes[*across as usize]]
            };
            for start in (0..corners.len()).step_by(4) {
                let edges = [0, 1, 2, 3].map(|lane| beside(start + lane));
                rims.push(Rim(rows(|lane| edges[lane % 4][lane / 4])));
            }
            let [x, y, z, top] = planes[index as usize];
            faces.push(Face { normal: [x, y, z, x], top, rims: [first, rims.len() as u32] });
        }
        // Spare lanes face nowhere, and so have every point inside them.
        let block = |chunk: &[[f32; 4]]| {
            Block(rows(|lane| chunk.get(lane).copied().unwrap_or([0.0, 0.0, 0.0, 1.0])))
        };
        let blocks = planes.chunks(LANES).map(block).collect();
        Some(Self {
            blocks,
            faces: faces.into(),
            rims: rims.into(),
            center: plane(center, center.x),
            error,
        })
    }
}
