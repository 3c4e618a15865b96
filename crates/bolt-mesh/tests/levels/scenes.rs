//! Seeded shapes and poses.

use bolt_core::nalgebra::Quaternion;
use bolt_core::{Capsule, Cone, Cuboid, Hull, Point, Pose, Rotation, Sphere, Vector};
use bolt_mesh::query::Options;
use bolt_mesh::{Composite, HeightField, Shape, TriMesh};
use fastrand::Rng;

pub const OPTIONS: &Options = &Options::new();

pub fn in_cube(rng: &mut Rng, half: f32) -> Vector {
    Vector::from_fn(|_, _| (rng.f32() * 2.0 - 1.0) * half)
}

pub fn pose(rng: &mut Rng, half: f32) -> Pose {
    let rotation = Quaternion::from_parts(rng.f32() - 0.5, in_cube(rng, 0.5));
    Pose::from_parts(in_cube(rng, half).into(), Rotation::new_normalize(rotation))
}

/// Uneven, and a mirror half of the time.
pub fn scale(rng: &mut Rng) -> Vector {
    in_cube(rng, 1.0).map(|factor| factor + 0.4f32.copysign(factor))
}

/// Each kind that the culling treats in its own way.
pub fn visitor(rng: &mut Rng) -> Shape {
    let size = in_cube(rng, 0.4).add_scalar(0.5);
    let shape: Shape = match rng.u8(..6) {
        0 => Sphere::new(size.x).unwrap().into(),
        1 => Capsule::new(size.x / 2.0, size.y * 2.0).unwrap().into(),
        2 => Cuboid::new(size).unwrap().into(),
        3 => Cone::new(size.x, size.y).unwrap().into(),
        4 => Hull::new(&[(); 8].map(|()| (in_cube(rng, 0.5) + size).into())).unwrap().into(),
        _ => {
            let children = [(); 3].map(|()| (pose(rng, 0.5), Cuboid::new(size).unwrap()));
            Composite::new(children).unwrap().into()
        }
    };
    shape.with_margin(if rng.bool() { 0.05 } else { 0.0 })
}

#[derive(Clone, Default)]
pub struct Soup {
    pub vertices: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// Triangles that share nothing, of very different sizes.
    pub fn scattered(rng: &mut Rng, count: usize) -> Self {
        let mut soup = Self::default();
        for _ in 0..count {
            let (center, size) = (in_cube(rng, 2.0), 0.02 * (1 << rng.u8(..8)) as f32);
            soup.add([(); 3].map(|()| (center + in_cube(rng, size)).into()));
        }
        soup
    }

    /// A square of `side` by `side` cells, each point of which `place` takes from `-1..=1`.
    pub fn add_sheet(&mut self, side: u32, place: impl Fn(f32, f32) -> Point) {
        let along = |step: u32| (2.0 * step as f32 - side as f32) / side as f32;
        let at = |column, row| place(along(column), along(row));
        for (column, row) in (0..side * side).map(|cell| (cell % side, cell / side)) {
            self.add([at(column, row), at(column, row + 1), at(column + 1, row)]);
            self.add([at(column + 1, row + 1), at(column + 1, row), at(column, row + 1)]);
        }
    }

    /// The surface of the cube `-1..=1`, unwelded and facing out, once `warp` has moved its points.
    pub fn cube(side: u32, warp: impl Fn(Vector) -> Vector) -> Self {
        let mut soup = Self::default();
        for (axis, sign) in (0..6).map(|face| (face % 3, if face < 3 { 1.0 } else { -1.0 })) {
            soup.add_sheet(side, |x, z| {
                warp(Vector::from_fn(|row, _| [x * sign, sign, z][(row + axis) % 3])).into()
            });
        }
        soup
    }

    /// A closed surface with bumps and dents, all of which can be seen from the origin.
    pub fn lump(side: u32) -> Self {
        Self::cube(side, |point| {
            point.normalize() * (1.5 + 0.4 * point.x * point.y - 0.3 * point.z.abs())
        })
    }

    pub fn add(&mut self, corners: [Point; 3]) {
        self.triangles.push([0, 1, 2].map(|corner| self.vertices.len() as u32 + corner));
        self.vertices.extend(corners);
    }

    pub fn mesh(&self) -> TriMesh {
        TriMesh::strict(&self.vertices, &self.triangles).unwrap()
    }
}

/// Bumpy, with holes, and with an odd or an even number of cells each way.
pub fn field(rng: &mut Rng) -> HeightField {
    let (columns, rows) = (rng.usize(2..8), rng.usize(3..8));
    let heights: Vec<f32> = (0..columns * rows).map(|_| rng.f32()).collect();
    let mut field = HeightField::new(columns, rows, &heights).unwrap();
    field.set_hole(rng.usize(..columns - 1), rng.usize(..rows - 1), true).unwrap();
    field
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32, within: f32) {
    assert!(found == expected || (found - expected).abs() <= within, "{found} is not {expected}");
}

#[track_caller]
pub fn assert_along(found: Option<Vector>, expected: Vector) {
    assert!(found.is_some_and(|it| (it - expected).norm() < 1e-4), "{found:?} is not {expected:?}");
}
