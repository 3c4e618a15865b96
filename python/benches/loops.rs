//! The loops in Rust that `speed.py` compares its batches with.
//!
//! Its arguments are a query's name, two saved shapes, and A's poses as `f32`: a position and a quaternion
//! each. For each line of its input it runs the loop once, and prints the seconds that took.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

use bolt::nalgebra::Quaternion;
use bolt::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [name, a, b, poses] = &arguments[..] else { return Err("speed.py runs this".into()) };
    let a: Shape = postcard::from_bytes(&fs::read(a)?)?;
    let b: Shape = postcard::from_bytes(&fs::read(b)?)?;
    let numbers: Vec<_> =
        fs::read(poses)?.as_chunks().0.iter().map(|&it| f32::from_ne_bytes(it)).collect();
    let pose = |&[x, y, z, i, j, k, w]: &[f32; 7]| {
        Pose::from_parts([x, y, z].into(), Rotation::new_unchecked(Quaternion::new(w, i, j, k)))
    };
    let poses: Vec<_> = numbers.as_chunks().0.iter().map(pose).collect();
    let (origin, options) = (black_box(Pose::identity()), black_box(Options::default()));

    for _ in io::stdin().lines() {
        let start = Instant::now();
        match name.as_str() {
            "overlap" => each(&poses, |pose| query::overlap(pose, &a, &origin, &b, &options)),
            "distance" => each(&poses, |pose| query::distance(pose, &a, &origin, &b, &options)),
            "contact" => each(&poses, |pose| query::contact(pose, &a, &origin, &b, &options)),
            _ => return Err(format!("there is no loop for {name}").into()),
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}

fn each<T>(poses: &[Pose], query: impl Fn(&Pose) -> T) {
    black_box(poses.iter().map(query).collect::<Vec<_>>());
}
