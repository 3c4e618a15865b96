//! Bodies that fall into a bin or a bowl, and a pyramid that stands.

use std::iter::once;

use anyhow::Context;
use bolt::prelude::*;
use bolt_benches::peer;
use bolt_benches::subjects::{self, Subject};
use bolt_trials::random::Random;
use rapier3d::parry::shape::{SharedShape, TriMeshFlags};

/// How far apart bodies start.
const SPACING: f32 = 1.45;

pub type Body = (Subject, Pose);

/// Every ground is above a height of zero.
pub struct Scene {
    pub name: &'static str,
    pub fixed: Vec<Body>,
    pub moving: Vec<Body>,
}

pub fn all(is_brief: bool) -> anyhow::Result<Vec<Scene>> {
    let (side, rows, scatter) = if is_brief { (4, 10, 4) } else { (10, 30, 15) };
    let brick = subjects::cuboid(0.5, 0.4, 0.3);
    let primitives = [
        brick.clone(),
        subjects::sphere(0.5),
        twins(Capsule::new(0.3, 0.6)?)?,
        twins(Cylinder::new(0.4, 0.8)?)?,
    ];
    let in_bin = |name, kinds: &[Subject]| Scene {
        name,
        fixed: bin(0.75 * side as f32),
        moving: lattice(kinds, side, side, 1.0),
    };
    let in_bowl = |name, cell| {
        let moving = lattice(&primitives, scatter, 1, 5.5);
        anyhow::Ok(Scene { name, fixed: vec![(bowl(cell)?, Pose::identity())], moving })
    };
    Ok(vec![
        in_bin("teapots", &[twins(crate::teapot::hull()?)?]),
        in_bin("boxes", &[brick]),
        in_bin("mixed", &primitives),
        Scene { name: "pyramid", fixed: vec![floor()], moving: pyramid(rows) },
        in_bowl("coarse-mesh", 1.0)?,
        in_bowl("fine-mesh", 0.2)?,
    ])
}

fn twins(shape: impl Into<Shape>) -> anyhow::Result<Subject> {
    Subject::of(&shape.into()).context("parry lacks the shape")
}

fn floor() -> Body {
    (subjects::cuboid(30.0, 1.0, 30.0), Pose::translation(0.0, -1.0, 0.0))
}

fn bin(half_width: f32) -> Vec<Body> {
    let walls = [-1.0, 1.0].into_iter().flat_map(|sign| {
        let out = sign * (half_width + 1.0);
        [
            (subjects::cuboid(1.0, 20.0, 10.0), Pose::translation(out, 20.0, 0.0)),
            (subjects::cuboid(10.0, 20.0, 1.0), Pose::translation(0.0, 20.0, out)),
        ]
    });
    once(floor()).chain(walls).collect()
}

/// A bumpy bowl of triangles, 40 across.
fn bowl(cell: f32) -> anyhow::Result<Subject> {
    let side = (40.0 / cell) as u32 + 1;
    let vertex = |index: u32| {
        let [x, z] = [index % side, index / side].map(|at| at as f32 * cell - 20.0);
        Point::new(x, 0.02 * (x * x + z * z) + 0.15 * (1.0 + x.sin() * z.cos()), z)
    };
    let vertices: Vec<Point> = (0..side * side).map(vertex).collect();
    let corners = (0..side * (side - 1)).filter(|index| index % side < side - 1);
    let halves = |at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]];
    let triangles: Vec<[u32; 3]> = corners.flat_map(halves).collect();
    let ours = TriMesh::new(&vertices, &triangles)?;
    let vertices = vertices.into_iter().map(peer::point).collect();
    let flags = TriMeshFlags::FIX_INTERNAL_EDGES;
    Ok(Subject::new(ours, SharedShape::trimesh_with_flags(vertices, triangles, flags)?))
}

/// Square layers of bodies, of any of the kinds and turned at random, from the height `bottom` up.
fn lattice(kinds: &[Subject], side: usize, layers: usize, bottom: f32) -> Vec<Body> {
    let mut random = Random::new(bolt_benches::SEED);
    let body = |index: usize| {
        let [x, z] =
            [index % side, index / side % side].map(|at| at as f32 - 0.5 * (side - 1) as f32);
        let cell = Vector::new(x, (index / (side * side)) as f32, z);
        let pose = random.pose_at(cell * SPACING + Vector::y() * bottom);
        (kinds[random.below(kinds.len())].clone(), pose)
    };
    (0..side * side * layers).map(body).collect()
}

fn pyramid(rows: usize) -> Vec<Body> {
    let cube = subjects::cuboid(0.5, 0.5, 0.5);
    let places = (0..rows).flat_map(|row| (row..rows).map(move |at| (row as f32, at as f32)));
    let pose =
        |row: f32, at: f32| Pose::translation(1.05 * (at - 0.5 * row) - 15.0, row + 0.5, 0.0);
    places.map(|(row, at)| (cube.clone(), pose(row, at))).collect()
}
