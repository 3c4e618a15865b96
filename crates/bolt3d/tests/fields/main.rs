//! Distance fields, as users meet them.

mod baking;
mod contacts;
mod queries;
mod real;
mod worlds;

use std::sync::LazyLock;

use bolt::prelude::*;
use bolt_trials::gallery::listed;
use bolt_trials::random::Random;

static HERE: LazyLock<Pose> = LazyLock::new(Pose::identity);
const OPTIONS: &Options = &Options::new();

fn at(x: f32, y: f32, z: f32) -> Pose {
    Pose::translation(x, y, z)
}

/// Triangles that share no vertices.
type Soup = Vec<[Point; 3]>;

fn soup_of(shape: &impl Support, pose: &Pose) -> Soup {
    let solid = bolt::tessellate(shape, 0.01).unwrap();
    solid
        .triangles()
        .iter()
        .map(|it| it.map(|index| pose * solid.vertices()[index as usize]))
        .collect()
}

fn cube_soup(side: f32, pose: &Pose) -> Soup {
    soup_of(&Cuboid::new(Vector::repeat(side)).unwrap(), pose)
}

fn try_bake(soup: &Soup, grid: FieldGrid) -> Result<DistanceField, bolt::MeshError> {
    let triangles: Vec<_> =
        (0..soup.len() as u32).map(|it| [0, 1, 2].map(|corner| 3 * it + corner)).collect();
    DistanceField::new(soup.as_flattened(), &triangles, grid)
}

/// The field of a cube, with 16 cells along it.
fn cube(side: f32) -> DistanceField {
    try_bake(&cube_soup(side, &HERE), FieldGrid::Resolution(16)).unwrap()
}

/// Points within two cells of a mesh, of which many are by its corners.
fn points_near(mesh: &TriMesh, cell: f32, count: usize) -> Vec<Point> {
    let (random, triangles) = (&mut Random::new(1), Vec::from_iter(mesh.triangles()));
    let point = |_| {
        let [a, b, c] = triangles[random.below(triangles.len())].1;
        let [u, v] = [(); 2].map(|()| random.between(-0.3, 1.0).max(0.0));
        a + (b - a) * u + (c - b) * (u * v) + random.in_ball() * cell * random.pick(&[0.3, 2.0])
    };
    (0..count).map(point).collect()
}

/// The greatest error of a field's distances at some points, in cells.
fn worst_error(field: &DistanceField, points: &[Point], exact: impl Fn(Point) -> f32) -> f32 {
    let error = |&point: &Point| {
        (query::signed_distance(point, &HERE, field, OPTIONS) - exact(point)).abs()
    };
    points.iter().map(error).fold(0.0, f32::max) / field.cell_size()
}
