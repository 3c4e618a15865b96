//! Times a batch of rays, and two builds, on one thread and on two. Run it with `--release`, on an idle machine.

use std::error::Error;
use std::time::{Duration, Instant};

use bolt_bvh::StaticTree;
use bolt_core::{Aabb, Cuboid, Point, Pose, Ray, Vector};
use bolt_mesh::TriMesh;
use bolt_mesh::query::Options;
use bolt_world::{Collider, Filter, World};
use rayon::ThreadPoolBuilder;

const COLLIDERS: usize = 10_000;
const RAYS: usize = 20_000;
const BOXES: u32 = 100_000;
/// Vertices along each side of a grid of 250,000 triangles.
const SIDE: u32 = 355;
const PASSES: usize = 100;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut vector = |half: f32| Vector::from_fn(|_, _| (rng.f32() * 2.0 - 1.0) * half);
    let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(2.0))?);
    let poses = (0..COLLIDERS).map(|_| Pose::new(vector(50.0), vector(3.0)));
    world.insert_all(poses.map(|pose| Collider::new(&pose, cube)))?;
    let rays: Vec<_> = (0..RAYS).map(|_| Ray::new(vector(50.0).into(), vector(50.0))).collect();

    let boxes =
        (0..BOXES).map(|id| (id, Aabb::from_center_size(vector(50.0).into(), Vector::repeat(1.0))));
    let boxes: Vec<_> = boxes.collect();
    let place = |at: u32| Vector::new((at % SIDE) as f32, 0.0, (at / SIDE) as f32);
    let vertices: Vec<Point> =
        (0..SIDE * SIDE).map(|at| (place(at) + vector(0.4)).into()).collect();
    let cells = (0..SIDE * (SIDE - 1)).filter(|at| at % SIDE < SIDE - 1);
    let triangles: Vec<_> = cells
        .flat_map(|at| [[at, at + SIDE, at + 1], [at + SIDE + 1, at + 1, at + SIDE]])
        .collect();

    let cast = |world: &World, ray: &Ray| world.raycast(ray, Filter::new(), &Options::default());
    let mut hits = Vec::new();
    compare("a batch of rays", || world.batch(&rays, &mut hits, cast))?;
    compare("building a mesh", || drop(TriMesh::new(&vertices, &triangles)))?;
    compare("building a tree", || drop(StaticTree::new(boxes.iter().copied())))
}

fn compare(name: &str, mut work: impl FnMut() + Send) -> Result<(), Box<dyn Error>> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (pools, mut best) = ([pool(1)?, pool(2)?], [Duration::MAX; 2]);
    for side in (0..2 * PASSES).map(|pass| pass % 2) {
        let start = Instant::now();
        pools[side].install(&mut work);
        best[side] = best[side].min(start.elapsed());
    }
    let [one, two] = best.map(|time| time.as_secs_f64() * 1e3);
    println!("{name}: {one:.1} ms on one thread, {two:.1} on two, {:.2} times as fast", one / two);
    Ok(())
}
