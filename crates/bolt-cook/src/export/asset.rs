//! A collider with its name and its mass, as every writer takes it.

use bolt_core::{HullData, Point};
use bolt_import::{Axis, Model};

use super::inertial::Inertial;
use super::name::{self, Name};
use super::visual::Visual;

/// What is to be written.
pub(crate) struct Asset<'a> {
    pub name: Name,
    pub collider: Collider<'a>,
    /// If the collider's triangles stand for a signed distance field, its cells along the longest side.
    pub field_resolution: Option<u32>,
    /// What a simulator draws. Without it, the collider is drawn.
    pub visual: Option<Visual>,
    pub inertial: Inertial,
    pub up: Axis,
    /// Whether it is part of the scenery, and not a body that moves.
    pub is_fixed: bool,
}

#[derive(Clone, Copy)]
pub(crate) enum Collider<'a> {
    Hulls(&'a HullData),
    Triangles(&'a Model),
}

impl Collider<'_> {
    /// The vertices and triangles of each mesh.
    pub fn sizes(self) -> Vec<[usize; 2]> {
        match self {
            Self::Triangles(model) => vec![[model.positions().len(), model.triangles().len()]],
            Self::Hulls(data) => {
                data.hulls().iter().map(|it| [it.vertices().len(), it.triangles().len()]).collect()
            }
        }
    }
}

/// One hull, or all the triangles.
pub(super) struct Mesh<'a> {
    /// What follows the asset's name: `hull_3` or `mesh`.
    pub label: String,
    pub positions: Vec<Point>,
    pub triangles: &'a [[u32; 3]],
}

impl Asset<'_> {
    pub(super) fn is_convex(&self) -> bool {
        matches!(self.collider, Collider::Hulls(_))
    }

    pub(super) fn meshes(&self) -> Vec<Mesh<'_>> {
        self.collider.meshes()
    }
}

impl<'a> Collider<'a> {
    pub(super) fn meshes(self) -> Vec<Mesh<'a>> {
        match self {
            Collider::Triangles(model) => {
                let (positions, triangles) = (model.positions().into(), model.triangles());
                vec![Mesh { label: name::MESH_LABEL.into(), positions, triangles }]
            }
            Collider::Hulls(data) => {
                Vec::from_iter(data.hulls().iter().enumerate().map(|(at, hull)| {
                    let positions = hull.placed_vertices().collect();
                    Mesh { label: name::hull_label(at), positions, triangles: hull.triangles() }
                }))
            }
        }
    }
}
