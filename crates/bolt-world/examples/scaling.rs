//! Times a batch of rays on one thread and on two. Run it with `--release`, on an idle machine.

use std::error::Error;
use std::time::{Duration, Instant};

use bolt_core::{Cuboid, Pose, Ray, Vector};
use bolt_mesh::query::Options;
use bolt_world::{Collider, Filter, World};
use rayon::ThreadPoolBuilder;

const COLLIDERS: usize = 10_000;
const RAYS: usize = 20_000;
const PASSES: usize = 200;

fn main() -> Result<(), Box<dyn Error>> {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut vector = |half: f32| Vector::from_fn(|_, _| (rng.f32() * 2.0 - 1.0) * half);
    let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(2.0))?);
    let poses = (0..COLLIDERS).map(|_| Pose::new(vector(50.0), vector(3.0)));
    world.insert_all(poses.map(|pose| Collider::new(&pose, cube)))?;
    let rays: Vec<_> = (0..RAYS).map(|_| Ray::new(vector(50.0).into(), vector(50.0))).collect();

    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (pools, mut best, mut hits) = ([pool(1)?, pool(2)?], [Duration::MAX; 2], Vec::new());
    let cast = |world: &World, ray: &Ray| world.raycast(ray, Filter::new(), &Options::default());
    for side in (0..2 * PASSES).map(|pass| pass % 2) {
        let start = Instant::now();
        pools[side].install(|| world.batch(&rays, &mut hits, cast));
        best[side] = best[side].min(start.elapsed());
    }
    let [one, two] = best.map(|time| time.as_nanos() as f64 / RAYS as f64);
    println!(
        "{one:.0} ns a ray on one thread, and {two:.0} on two: {:.2} times as fast",
        one / two
    );
    Ok(())
}
