use std::error::Error;

use bolt::prelude::*;
use bolt::world::{Collider, World};

/// Layers, as bits. A collider is on the first unless it is given others.
pub const SCENERY: u32 = 1 << 0;
pub const TARGETS: u32 = 1 << 1;

pub fn build() -> Result<World, Box<dyn Error>> {
    let mut world = World::new();

    // The ground is a triangle mesh: a floor, a ramp, and a terrace at a height of 1.
    let profile = [[-2.0, 0.0], [4.0, 0.0], [7.0, 1.0], [12.0, 1.0]];
    let vertices = profile.map(|[x, y]| [Point::new(x, y, -5.0), Point::new(x, y, 5.0)]);
    let triangles = [0, 2, 4].map(|i| [[i, i + 1, i + 2], [i + 2, i + 1, i + 3]]);
    let ground = TriMesh::new(vertices.as_flattened(), triangles.as_flattened())?;
    world.insert(Collider::new(&Pose::identity(), ground).with_static(true))?;

    // A low wall ends the terrace. A pose places a box's center, and its size is its full extent.
    let wall = Cuboid::new(Vector::new(0.5, 1.0, 10.0))?;
    world.insert(Collider::new(&Pose::translation(10.0, 1.5, 0.0), wall).with_static(true))?;

    // Three balls float behind the wall. User data tells them apart.
    for (number, z) in [(1, -3.0), (2, 0.0), (3, 3.0)] {
        let ball = Collider::new(&Pose::translation(20.0, 2.0, z), Sphere::new(0.5)?);
        world.insert(ball.with_layers(TARGETS).with_user_data(number))?;
    }
    Ok(world)
}
