//! Meshes of many triangles and composites of many children, about two units across.

use bolt::prelude::*;

use crate::awkward;
use crate::random::Random;

/// A shape of any kind that has a size.
pub fn any(random: &mut Random) -> Shape {
    match random.below(3) {
        0 => awkward::ordinary(random).into(),
        _ => with_parts(random),
    }
}

/// A mesh, a height field or a composite.
pub fn with_parts(random: &mut Random) -> Shape {
    let margin = random.pick(&[0.0, 0.0, 0.0, 0.03]);
    let shape: Shape = match random.below(7) {
        0 => closed_mesh(random, 0.0, false).into(),
        1 => closed_mesh(random, 0.0, true).into(),
        2 => closed_mesh(random, 0.25, true).into(),
        3 => terrain(random).into(),
        4 => bricks(random).into(),
        5 => cluster(random).into(),
        _ => {
            let solid =
                bolt::Polytope::new(&random.on_ellipsoid(12, Vector::new(1.0, 0.7, 0.5))).unwrap();
            TriMesh::new(solid.vertices(), solid.triangles()).unwrap().into()
        }
    };
    shape.with_margin(margin)
}

/// A box whose sides are cut into grids that share no vertices, perhaps blown up to a dented ball.
fn closed_mesh(random: &mut Random, dents: f32, is_round: bool) -> TriMesh {
    let (cells, waves) = (random.pick(&[1, 2, 5]) + 2 * u32::from(is_round), random.in_cube(3.0));
    let size = random.in_cube(0.3).add_scalar(0.8);
    let (mut vertices, mut triangles) = (Vec::new(), Vec::new());
    for (axis, sign) in (0..3).flat_map(|axis| [(axis, -1.0), (axis, 1.0)]) {
        let (first, side) = (vertices.len() as u32, cells + 1);
        for at in 0..side * side {
            let [u, v] = [at % side, at / side].map(|step| 2.0 * step as f32 / cells as f32 - 1.0);
            let flat = Vector::from_fn(|index, _| [sign, u, v][(index + 3 - axis) % 3]);
            let ripple = (flat.dot(&waves).rem_euclid(2.0) - 1.0).abs();
            let point = if is_round { flat.normalize() * (1.0 - dents * ripple) } else { flat };
            vertices.push(point.component_mul(&size).into());
            if at % side < cells && at / side < cells {
                let at = first + at;
                triangles.extend([[at, at + 1, at + side], [at + 1, at + side + 1, at + side]]);
            }
        }
    }
    TriMesh::new(&vertices, &triangles).unwrap()
}

fn terrain(random: &mut Random) -> HeightField {
    let (side, roughness) = (random.pick(&[5, 9, 17]), random.pick(&[0.0, 0.05, 0.3]));
    let heights: Vec<f32> =
        (0..side * side).map(|_| random.between(-roughness, roughness)).collect();
    let mut field = HeightField::new(side, side, &heights).unwrap();
    field.set_scale(Vector::repeat(3.0 / side as f32)).unwrap();
    field
}

/// Flush boxes in a grid, some of which are missing.
fn bricks(random: &mut Random) -> Composite {
    let size = random.in_cube(0.15).add_scalar(0.5);
    let (brick, gaps) = (Cuboid::new(size).unwrap(), random.pick(&[0, 3]));
    let place =
        |at: usize| Vector::new((at % 4) as f32 - 1.5, (at / 16) as f32, (at / 4 % 4) as f32 - 1.5);
    let kept = (0..32).filter(|&at| at == 0 || random.below(8) >= gaps);
    Composite::new(kept.map(|at| (Pose::from(place(at).component_mul(&size)), brick))).unwrap()
}

/// Convex shapes of every kind that overlap each other.
fn cluster(random: &mut Random) -> Composite {
    let child = |_| {
        let position = random.in_ball() * 0.8;
        (random.pose_at(position), awkward::ordinary(random))
    };
    let mut cluster = Composite::new((0..12).map(child).collect::<Vec<_>>()).unwrap();
    // A custom shape cannot be scaled, and then they all stay larger.
    _ = cluster.set_scale(Vector::repeat(0.6));
    cluster
}
