//! Lists of triangles, made or read.

use std::path::Path;

use bolt::import::{ImportOptions, Imported, import};
use bolt::prelude::*;
use parry3d::shape::{SharedShape, TriMeshFlags};

use crate::peer;
use crate::subjects::Subject;

/// The faces of a box whose corners have a bit for each axis.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]];

/// What a mesh or a hull is built from.
#[derive(Clone, Debug, Default)]
pub struct Soup {
    /// The points.
    pub vertices: Vec<Point>,
    /// The corners of each triangle, among those.
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// A model under `BOLT_SHARED/data`, without its triangles of next to no area.
    pub(crate) fn read(path: &str) -> Self {
        let folder = std::env::var_os("BOLT_SHARED").expect("the row is listed only if it is set");
        let model = import(Path::new(&folder).join("data").join(path), &ImportOptions::default());
        let model = model.and_then(Imported::into_model).expect("BOLT_SHARED has the model");
        let all = Self { vertices: model.positions().to_vec(), triangles: Vec::new() };
        let has_area = |triangle: &&[u32; 3]| {
            let [a, b, c] = all.corners(triangle);
            (b - a).cross(&(c - a)).norm() > 1e-7 * (b - a).norm() * (c - a).norm()
        };
        Self { triangles: model.triangles().iter().filter(has_area).copied().collect(), ..all }
    }

    pub(crate) fn dungeon() -> Self {
        Self::read("meshes/dungeon.obj")
    }

    /// So many copies along each side of a square.
    pub(crate) fn tiled(&self, side: usize) -> Self {
        let (size, mut all) =
            (Aabb::from_points(self.vertices.iter().copied()).size(), Self::default());
        for copy in 0..side * side {
            let shift =
                Vector::new((copy % side) as f32 * size.x, 0.0, (copy / side) as f32 * size.z);
            let first = all.vertices.len() as u32;
            all.vertices.extend(self.vertices.iter().map(|vertex| vertex + shift));
            all.triangles.extend(self.triangles.iter().map(|it| it.map(|index| first + index)));
        }
        all
    }

    pub(crate) fn corners(&self, triangle: &[u32; 3]) -> [Point; 3] {
        triangle.map(|index| self.vertices[index as usize])
    }

    /// A mesh that is built once and asked often, as each peer's own default takes it to be.
    pub(crate) fn subject(&self) -> Subject {
        Subject::new(self.ours().optimized(), self.theirs())
    }

    /// The same for a closed mesh, whose inside parry knows only if it is asked to.
    pub(crate) fn solid(&self) -> Subject {
        let vertices = self.vertices.iter().copied().map(peer::point).collect();
        let theirs = SharedShape::trimesh_with_flags(
            vertices,
            self.triangles.clone(),
            TriMeshFlags::ORIENTED,
        );
        Subject::new(self.ours().optimized(), theirs.expect("there are triangles"))
    }

    pub(crate) fn add_box(&mut self, pose: Pose, size: Vector) {
        let first = self.vertices.len() as u32;
        let corner = |bits: usize| Vector::from_fn(|axis, _| (bits >> axis & 1) as f32 - 0.5);
        self.vertices
            .extend((0..8).map(|bits| pose * Point::from(corner(bits).component_mul(&size))));
        for [a, b, c, d] in BOX_FACES.map(|face| face.map(|corner| first + corner)) {
            self.triangles.extend([[a, b, c], [a, c, d]]);
        }
    }

    pub(crate) fn ours(&self) -> TriMesh {
        TriMesh::strict(&self.vertices, &self.triangles).expect("the triangles are valid")
    }

    pub(crate) fn theirs(&self) -> SharedShape {
        let vertices = self.vertices.iter().copied().map(peer::point).collect();
        SharedShape::trimesh(vertices, self.triangles.clone()).expect("there are triangles")
    }
}
