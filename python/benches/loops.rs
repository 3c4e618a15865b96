//! The loops in Rust that `speed.py` compares its batches with.
//!
//! Its arguments are a query's name, and files of two saved shapes and of A's matrices. For each line of
//! its input, `matrices` or `poses`, it runs the loop once from those and prints the seconds that took.

use std::error::Error;
use std::hint::black_box;
use std::time::Instant;
use std::{env, fs, io};

use bolt::nalgebra::{Matrix3, Rotation3};
use bolt::prelude::*;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [name, a, b, matrices] = &arguments[..] else { return Err("speed.py runs this".into()) };
    let a: Shape = postcard::from_bytes(&fs::read(a)?)?;
    let b: Shape = postcard::from_bytes(&fs::read(b)?)?;
    let numbers: Vec<_> =
        fs::read(matrices)?.as_chunks().0.iter().map(|&it| f64::from_ne_bytes(it)).collect();
    let matrices = numbers.as_chunks().0;
    let poses: Vec<_> = matrices.iter().map(to_pose).collect();
    let (origin, options) = (black_box(Pose::identity()), black_box(Options::default()));

    for line in io::stdin().lines() {
        let (from_matrices, start) = (line? == "matrices", Instant::now());
        macro_rules! each {
            ($query:path) => {{
                let ask = |pose: &Pose| $query(pose, &a, &origin, &b, &options);
                black_box::<Vec<_>>(match from_matrices {
                    true => matrices.iter().map(|matrix| ask(&to_pose(matrix))).collect(),
                    false => poses.iter().map(ask).collect(),
                });
            }};
        }
        match name.as_str() {
            "overlap" => each!(query::overlap),
            "distance" => each!(query::distance),
            "contact" => each!(query::contact),
            _ => return Err(format!("there is no loop for {name}").into()),
        }
        println!("{}", start.elapsed().as_secs_f64());
    }
    Ok(())
}

/// As nalgebra does it, with no check.
fn to_pose(matrix: &[f64; 16]) -> Pose {
    let at = |row: usize, column: usize| matrix[4 * row + column] as f32;
    let turn = Rotation3::from_matrix_unchecked(Matrix3::from_fn(at));
    Pose::from_parts([at(0, 3), at(1, 3), at(2, 3)].into(), Rotation::from_rotation_matrix(&turn))
}
