//! The geometry that parts share.

use std::collections::BTreeMap;

use bolt_core::internal::hull_of;
use bolt_core::{Convex, HullData, HullPiece, PartKind, Point, Polytope, Vector, tessellate};
use bolt_import::Model;
use bolt_import::internal::{DisjointSets, Result, invalid_request};
use rayon::prelude::*;
use serde::Serialize;

/// How far a ball or a cylinder may fall short, relative to its diagonal: a few hundred vertices.
const ROUNDNESS: f32 = 2.5e-3;

#[derive(Clone, Debug, Serialize)]
pub struct Mesh {
    pub hulls: Vec<Hull>,
    primitive: Option<Primitive>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Hull {
    pub vertices: Vec<f32>,
    /// The vertices as they are stored, of which rounding may have sunk some into a face.
    stored: usize,
    faces: Vec<Vec<u32>>,
    volume: f32,
}

#[derive(Clone, Debug, Serialize)]
struct Primitive {
    name: String,
    roundness: [u8; 3],
}

impl Mesh {
    /// The stored triangles need not be the hulls', so that those are built anew.
    pub fn of_hulls(data: &HullData) -> Self {
        let hull = |piece: &HullPiece| Hull {
            stored: piece.vertices().len(),
            ..Hull::new(&hull_of(piece.vertices()), piece.offset())
        };
        Self { hulls: data.hulls().par_iter().map(hull).collect(), primitive: None }
    }

    /// A primitive of size 1.
    pub fn of_primitive(kind: PartKind) -> Result<Self> {
        let shape = kind.shape(Vector::repeat(1.0))?;
        let hull = Hull::new(&tessellate(&shape, ROUNDNESS)?, Vector::zeros());
        let roundness = match kind {
            PartKind::Ball => [1, 1, 1],
            PartKind::Cylinder => [0, 1, 1],
            _ => [0, 0, 0],
        };
        Ok(Self {
            hulls: vec![Hull { volume: shape.mass_properties().volume(), ..hull }],
            primitive: Some(Primitive { name: format!("{kind:?}"), roundness }),
        })
    }
}

impl Hull {
    fn new(polytope: &Polytope, offset: Vector) -> Self {
        Self {
            vertices: coordinates(polytope.vertices().iter().map(|vertex| vertex + offset)),
            stored: polytope.vertices().len(),
            faces: polytope.faces().map(|face| face.vertices().into()).collect(),
            volume: polytope.volume(),
        }
    }
}

pub fn coordinates(points: impl Iterator<Item = Point>) -> Vec<f32> {
    points.flat_map(<[f32; 3]>::from).collect()
}

pub fn kind_of(shape: &Convex) -> Option<PartKind> {
    match shape {
        Convex::Sphere(_) | Convex::Ellipsoid(_) => Some(PartKind::Ball),
        Convex::Cuboid(_) => Some(PartKind::Block),
        Convex::Cylinder(_) => Some(PartKind::Cylinder),
        Convex::Wedge(_) => Some(PartKind::Wedge),
        Convex::CornerWedge(_) => Some(PartKind::CornerWedge),
        _ => None,
    }
}

/// A hull for each connected piece. Nothing is welded, since hulls that touch would become one.
pub fn pieces_of(model: &Model) -> Result<HullData> {
    let mut sets = DisjointSets::of_vertices(model.positions().len(), model.triangles());
    let mut pieces: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for triangle in model.triangles() {
        pieces.entry(sets.root(triangle[0])).or_default().extend(triangle);
    }
    let hulls = pieces.into_values().enumerate().map(|(index, mut corners)| {
        let triangles = corners.len() / 3;
        corners.sort_unstable();
        corners.dedup();
        // Euler's formula, which holds for a closed surface with no handle.
        if triangles + 4 != 2 * corners.len() {
            return Err(invalid_request(format!(
                "piece {index}, of {triangles} triangles on {} vertices, is no closed hull; \
                 cook the model to .blth, .obj or .glb",
                corners.len()
            )));
        }
        let vertices = corners.iter().map(|&corner| model.positions()[corner as usize]);
        Ok(HullPiece::new(Vector::zeros(), vertices.collect(), Vec::new())?)
    });
    Ok(HullData::new(model.bounds().size(), hulls.collect::<Result<_>>()?)?)
}
