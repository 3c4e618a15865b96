//! What users of the library rely on, through its facade.

mod allocation;
mod caches;
mod cast_options;
mod casts;
mod certificates;
mod composites;
mod contacts;
mod conveniences;
mod conventions;
mod depenetration;
mod internal_edges;
mod manifolds;
mod patches;
mod points;
mod real_meshes;
mod shapes;
mod shortcuts;
mod sweeps;

use bolt::prelude::*;
use bolt_trials::awkward;
use bolt_trials::random::Random;

const HERE: &Pose = &Pose {
    rotation: Rotation::new_unchecked(bolt::nalgebra::Quaternion::new(1.0, 0.0, 0.0, 0.0)),
    translation: bolt::nalgebra::Translation3::new(0.0, 0.0, 0.0),
};
const OPTIONS: &Options = &Options::new();
const TOLERANCE: f32 = 1e-4;

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::translation(x, y, z)
}

fn cuboid(x: f32, y: f32, z: f32) -> Cuboid {
    Cuboid::new(Vector::new(x, y, z)).unwrap()
}

fn ball(radius: f32) -> Sphere {
    Sphere::new(radius).unwrap()
}

fn fixture(name: &str) -> Composite {
    let bytes = std::fs::read(format!("{}/../../fixtures/{name}.blth", env!("CARGO_MANIFEST_DIR")));
    let data = bolt::hulls::decode(&bytes.unwrap()).unwrap();
    Composite::from_hulls(&data, data.size()).unwrap()
}

/// The surface of a cube, as twelve triangles.
fn cube_mesh(side: f32) -> TriMesh {
    let solid = bolt::tessellate(&cuboid(side, side, side), 0.01).unwrap();
    TriMesh::new(solid.vertices(), solid.triangles()).unwrap()
}

/// Flat floors whose top is at height 0 around the origin, each with its pose: a mesh, a height
/// field and a composite of flush tiles.
fn seamed_floors() -> [(Pose, Shape); 3] {
    let mut field = HeightField::new(33, 33, &[0.0; 33 * 33]).unwrap();
    field.set_scale(Vector::repeat(0.25)).unwrap();
    let corners: Vec<_> = field.triangles().flat_map(|(_, corners)| corners).collect();
    let triangles: Vec<_> =
        (0..corners.len() as u32 / 3).map(|at| [0, 1, 2].map(|k| 3 * at + k)).collect();
    let tile = |index: usize| {
        (at((index % 8) as f32 + 0.5, -0.5, (index / 8) as f32 + 0.5), cuboid(1.0, 1.0, 1.0))
    };
    let floors: [Shape; 3] = [
        TriMesh::new(&corners, &triangles).unwrap().into(),
        field.into(),
        Composite::new((0..64).map(tile)).unwrap().into(),
    ];
    floors.map(|floor| (at(-4.0, 0.0, -4.0), floor))
}

fn anywhere(random: &mut Random, spread: f32) -> Pose {
    let position = random.in_ball() * spread;
    random.pose_at(position)
}

/// Pairs of shapes of every kind and of about unit size, within `spread` of each other.
fn pairs(count: usize, spread: f32) -> impl Iterator<Item = (Pose, Convex, Pose, Convex)> {
    let mut random = Random::new(count as u64);
    (0..count).map(move |_| {
        let (a, b) = (awkward::ordinary(&mut random), awkward::ordinary(&mut random));
        let pose_b = anywhere(&mut random, 5.0);
        (pose_b * anywhere(&mut random, spread), a, pose_b, b)
    })
}

#[track_caller]
fn assert_near(found: f32, expected: f32, allowed: f32) {
    assert!((found - expected).abs() <= allowed, "{found} is not within {allowed} of {expected}");
}

#[track_caller]
fn assert_close(found: impl Into<[f32; 3]>, expected: impl Into<[f32; 3]>, allowed: f32) {
    let (found, expected) = (Vector::from(found.into()), Vector::from(expected.into()));
    assert!(
        (found - expected).norm() <= allowed,
        "{found:?} is not within {allowed} of {expected:?}"
    );
}
