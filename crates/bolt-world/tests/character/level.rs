//! Scenes of blocks and sheets, with up along Y.

use bolt_core::{Aabb, Cuboid, Point, Pose, Rotation, Vector};
use bolt_mesh::TriMesh;
use bolt_world::{Collider, World};

#[derive(Clone, Default)]
pub struct Level {
    sheets: Vec<[Point; 3]>,
    blocks: Vec<Aabb>,
}

impl Level {
    /// Two triangles at height 0.
    pub fn floor() -> Self {
        Self::default().sheet([-20.0, 0.0, -20.0], [0.0, 0.0, 40.0], [40.0, 0.0, 0.0], 1)
    }

    pub fn of(triangles: Vec<[Point; 3]>) -> Self {
        Self { sheets: triangles, blocks: Vec::new() }
    }

    /// Adds a parallelogram of no thickness, with this many cells along each side.
    pub fn sheet(mut self, corner: [f32; 3], u: [f32; 3], v: [f32; 3], cells: usize) -> Self {
        let along = |side, index| Vector::from(side) * (index as f32 / cells as f32);
        let at = |i, j| Point::from(corner) + along(u, i) + along(v, j);
        for (i, j) in (0..cells * cells).map(|cell| (cell / cells, cell % cells)) {
            self.sheets.push([at(i, j), at(i + 1, j), at(i, j + 1)]);
            self.sheets.push([at(i + 1, j), at(i + 1, j + 1), at(i, j + 1)]);
        }
        self
    }

    /// Adds a slope that rises along X from the Z axis, and leans back over it beyond 90°.
    pub fn slope(self, degrees: f32, length: f32, cells: usize) -> Self {
        let (sine, cosine) = degrees.to_radians().sin_cos();
        self.sheet(
            [0.0, 0.0, -10.0],
            [0.0, 0.0, 20.0],
            [length * cosine, length * sine, 0.0],
            cells,
        )
    }

    /// Adds two walls that meet on the Y axis and open toward -X.
    pub fn corner(self, degrees: f32, cells: usize) -> Self {
        let (sine, cosine) = (0.5 * degrees).to_radians().sin_cos();
        let wall = |level: Self, side: f32| {
            level.sheet(
                [0.0; 3],
                [-12.0 * cosine, 0.0, 12.0 * sine * side],
                [0.0, 12.0, 0.0],
                cells,
            )
        };
        wall(wall(self, 1.0), -1.0)
    }

    pub fn block(mut self, min: [f32; 3], max: [f32; 3]) -> Self {
        self.blocks.push(Aabb::new(min.into(), max.into()));
        self
    }

    /// Adds stairs that rise along X from the Z axis, to a landing.
    pub fn stairs(self, rise: f32, run: f32, count: usize) -> Self {
        (0..count).map(|index| index as f32).fold(self, |level, index| {
            let end = run * count as f32 + 4.0;
            level.block([run * index, rise * index, -4.0], [end, rise * (index + 1.0), 4.0])
        })
    }

    pub fn triangles(&self) -> Vec<[Point; 3]> {
        let faces = self.blocks.iter().flat_map(|block| (0..6).map(move |face| (block, face)));
        let level = faces.fold(Self::of(self.sheets.clone()), |level, (block, face)| {
            let side = |axis: usize| Vector::ith(axis % 3, block.size()[axis % 3]);
            let corner = block.min() + side(face) * (face / 3) as f32;
            level.sheet(corner.into(), side(face + 1).into(), side(face + 2).into(), 1)
        });
        level.sheets
    }

    /// The triangles are turned one by one, so that their seams are only as flush as `f32` allows.
    /// Each has its own number as its attribute.
    pub fn world(&self, turn: &Rotation, has_boxes: bool) -> World {
        let triangles = if has_boxes { self.sheets.clone() } else { self.triangles() };
        let corners: Vec<Point> = triangles.iter().flatten().map(|corner| turn * corner).collect();
        let numbers: Vec<u32> = (0..triangles.len() as u32).collect();
        let indices: Vec<_> = numbers.iter().map(|i| [3 * i, 3 * i + 1, 3 * i + 2]).collect();
        let mesh = TriMesh::new(&corners, &indices).unwrap().with_attributes(&numbers).unwrap();

        let mut world = World::new();
        world.insert(Collider::new(&Pose::identity(), mesh)).unwrap();
        for block in self.blocks.iter().filter(|_| has_boxes) {
            let pose = Pose::from_parts((turn * block.center()).into(), *turn);
            world.insert(Collider::new(&pose, Cuboid::new(block.size()).unwrap())).unwrap();
        }
        world
    }

    pub fn has_blocks(&self) -> bool {
        !self.blocks.is_empty()
    }
}

/// The turns that take Y to each up.
pub fn turns() -> [Rotation; 3] {
    let to_z = Rotation::from_scaled_axis(Vector::x() * std::f32::consts::FRAC_PI_2);
    [Rotation::identity(), to_z, Rotation::from_scaled_axis(Vector::new(0.7, -0.4, 1.1))]
}
