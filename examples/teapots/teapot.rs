//! A teapot, drawn from a few numbers.

use std::f32::consts::TAU;

use bolt::ShapeError;
use bolt::prelude::*;

/// The pot, its lid and its knob, as circles about the upright axis: a height and a radius.
const PROFILE: [[f32; 2]; 12] = [
    [-0.245, 0.10],
    [-0.240, 0.19],
    [-0.222, 0.233],
    [-0.185, 0.272],
    [-0.150, 0.298],
    [-0.105, 0.311],
    [-0.045, 0.303],
    [0.040, 0.272],
    [0.128, 0.233],
    [0.215, 0.056],
    [0.236, 0.054],
    [0.245, 0.020],
];

/// The handle and the spout, as balls in the pot's middle plane: how far out, how high, how large.
const FITTINGS: [[f32; 3]; 7] = [
    [-0.38, 0.078, 0.028],
    [-0.44, 0.060, 0.028],
    [-0.47, 0.020, 0.030],
    [-0.45, -0.045, 0.030],
    [-0.39, -0.105, 0.028],
    [0.30, -0.085, 0.060],
    [0.47, 0.115, 0.030],
];

const POINTS_A_CIRCLE: usize = 40;

/// The hull of a teapot that is one unit long. It has over a hundred vertices.
pub fn hull() -> Result<Hull, ShapeError> {
    let circle = |radius: f32| {
        let angles = (0..POINTS_A_CIRCLE).map(|index| index as f32 * TAU / POINTS_A_CIRCLE as f32);
        angles.map(move |angle| [radius * angle.cos(), radius * angle.sin()])
    };
    let mut points = Vec::new();
    for [height, radius] in PROFILE {
        points.extend(circle(radius).map(|[x, z]| Point::new(x - 0.034, height, z)));
    }
    for [out, height, radius] in FITTINGS {
        for [ring, z] in circle(radius).step_by(5) {
            points.extend(circle(ring).step_by(5).map(|[x, y]| Point::new(out + x, height + y, z)));
        }
    }
    Hull::new(&bolt::sample_hull(&points, 3)?)
}
