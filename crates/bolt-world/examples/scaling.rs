//! Times a batch of rays, a frame's contacts, and builds of two sizes, on one thread and on two. Run
//! it with `--release`, on an idle machine.

use std::error::Error;
use std::time::{Duration, Instant};

use bolt_bvh::StaticTree;
use bolt_core::{Aabb, Cuboid, Point, Pose, Ray, Vector};
use bolt_mesh::TriMesh;
use bolt_mesh::query::Options;
use bolt_world::{Collider, Filter, World};
use fastrand::Rng;
use rayon::ThreadPoolBuilder;

const COLLIDERS: usize = 10_000;
const RAYS: usize = 20_000;
const BUILD_SIZES: [u32; 2] = [100_000, 1_000_000];
const TIME_FOR_EACH: Duration = Duration::from_secs(4);

type Outcome = Result<(), Box<dyn Error>>;

fn main() -> Outcome {
    let mut rng = Rng::with_seed(1);
    cast_rays(&mut rng)?;
    find_contacts(&mut rng)?;
    for size in BUILD_SIZES {
        build_mesh(size, &mut rng)?;
        build_tree(size, &mut rng)?;
    }
    Ok(())
}

fn cast_rays(rng: &mut Rng) -> Outcome {
    let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(2.0))?);
    let poses = (0..COLLIDERS).map(|_| Pose::new(vector(rng, 50.0), vector(rng, 3.0)));
    world.insert_all(poses.map(|pose| Collider::new(&pose, cube)))?;
    let ray = |_| Ray::new(vector(rng, 50.0).into(), vector(rng, 50.0));
    let (rays, mut hits) = (Vec::from_iter((0..RAYS).map(ray)), Vec::new());
    let cast = |world: &World, ray: &Ray| world.raycast(ray, Filter::new(), &Options::default());
    compare(&format!("a batch of {RAYS} rays"), || world.batch(&rays, &mut hits, cast))
}

/// A crowd of cubes that rock to and fro.
fn find_contacts(rng: &mut Rng) -> Outcome {
    let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(2.0))?);
    let poses = (0..COLLIDERS).map(|_| Pose::new(vector(rng, 25.0), vector(rng, 3.0)));
    let handles = world.insert_all(poses.map(|pose| Collider::new(&pose, cube)))?;
    let mut turn = Pose::rotation(Vector::y() * 0.002);
    let pairs = world.update_contacts(&Options::default()).len();
    compare(&format!("a frame of {pairs} contact pairs"), || {
        turn = turn.inverse();
        for &handle in &handles {
            let pose = world.get(handle).expect("none is removed").pose() * turn;
            world.set_pose(handle, &pose).expect("the pose is finite");
        }
        world.update_contacts(&Options::default());
    })
}

fn build_mesh(size: u32, rng: &mut Rng) -> Outcome {
    let side = (size / 2).isqrt() + 1;
    let place = |at: u32| Point::new((at % side) as f32, 0.0, (at / side) as f32);
    let vertices = Vec::from_iter((0..side * side).map(|at| place(at) + vector(rng, 0.4)));
    let cells = (0..side * (side - 1)).filter(|at| at % side < side - 1);
    let halves = |at| [[at, at + side, at + 1], [at + side + 1, at + 1, at + side]];
    let triangles = Vec::from_iter(cells.flat_map(halves));
    let name = format!("a mesh of {} triangles", triangles.len());
    compare(&name, || drop(TriMesh::new(&vertices, &triangles)))
}

fn build_tree(size: u32, rng: &mut Rng) -> Outcome {
    let cube = |id| (id, Aabb::from_center_size(vector(rng, 50.0).into(), Vector::repeat(1.0)));
    let boxes = Vec::from_iter((0..size).map(cube));
    compare(&format!("a tree of {size} boxes"), || drop(StaticTree::new(boxes.iter().copied())))
}

fn vector(rng: &mut Rng, half: f32) -> Vector {
    Vector::from_fn(|_, _| (rng.f32() * 2.0 - 1.0) * half)
}

/// One thread and two take turns, and each keeps its best pass.
fn compare(name: &str, mut work: impl FnMut() + Send) -> Outcome {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (pools, mut best) = ([pool(1)?, pool(2)?], [Duration::MAX; 2]);
    let end = Instant::now() + TIME_FOR_EACH;
    while Instant::now() < end {
        for (pool, best) in pools.iter().zip(&mut best) {
            let start = Instant::now();
            pool.install(&mut work);
            *best = start.elapsed().min(*best);
        }
    }
    let [one, two] = best.map(|time| time.as_secs_f64() * 1e3);
    println!("{name}: {one:.1} ms on one thread, {two:.1} on two, {:.2} times as fast", one / two);
    Ok(())
}
