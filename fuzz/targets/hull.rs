//! The hull builder, whose result must be closed, convex and around every point.

#![no_main]

use std::collections::BTreeMap;

use bolt::{Hull, Point, Polytope, Rotation, Support, Vector};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&style, bytes)) = bytes.split_first() else { return };
    let points = points(style, bytes);
    let Ok(polytope) = Polytope::new(&points) else { return };
    assert!(polytope.vertices().iter().all(|vertex| points.contains(vertex)));
    assert_closed(&polytope);
    assert_encloses(&polytope, &points);
    assert_supports(&polytope.into(), &points);
});

/// Any floats, or a lattice full of ties, which a turn makes near ties.
fn points(style: u8, bytes: &[u8]) -> Vec<Point> {
    let lattice = |shift: u8| {
        let triples = bytes.as_chunks::<3>().0.iter();
        triples.map(move |xyz| Point::from(xyz.map(|it| f32::from(it as i8 >> shift))))
    };
    let (shift, turn) = (style >> 2 & 7, Rotation::from_euler_angles(0.3, 0.7, 1.1));
    match style & 3 {
        0 => {
            let floats = bytes.as_chunks::<4>().0.as_chunks::<3>().0.iter();
            floats.map(|xyz| xyz.map(f32::from_le_bytes).into()).collect()
        }
        1 => lattice(shift).collect(),
        2 => lattice(shift).map(|point| turn * point).collect(),
        _ => {
            let squash = Vector::new(1.0, 0.1f32.powi((style >> 5).into()), 1.0);
            lattice(shift).map(|it| (turn * it.coords.component_mul(&squash)).into()).collect()
        }
    }
}

fn assert_closed(polytope: &Polytope) {
    assert_eq!(polytope.triangles().len(), 2 * polytope.vertices().len().saturating_sub(2));
    let mut balances = BTreeMap::new();
    for &[a, b, c] in polytope.triangles() {
        for (from, to) in [(a, b), (b, c), (c, a)] {
            *balances.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
        }
    }
    assert!(balances.values().all(|&balance| balance == 0));
}

/// In exact arithmetic. The vertices are among the points, so this proves convexity too.
fn assert_encloses(polytope: &Polytope, points: &[Point]) {
    let exact = |point: Point| robust::Coord3D { x: point.x, y: point.y, z: point.z };
    for triangle in polytope.triangles() {
        let [a, b, c] = triangle.map(|index| exact(polytope.vertices()[index as usize]));
        assert!(points.iter().all(|&point| robust::orient3d(a, b, c, exact(point)) >= 0.0));
    }
}

/// Covers flat hulls and segments, which their triangles do not bound, and the support search.
fn assert_supports(hull: &Hull, points: &[Point]) {
    let wide = |point: &Point| point.coords.cast::<f64>();
    let slack = 1e-6 * points.iter().map(|point| wide(point).norm()).fold(1e-30, f64::max);
    let normals = hull.polytope().faces().map(|face| face.normal());
    let diagonals = (0..8).map(|bits| Vector::from_fn(|axis, _| [-0.5, 0.5][bits >> axis & 1]));
    for direction in normals.take(16).chain(diagonals) {
        let height = |point: &Point| wide(point).dot(&direction.cast());
        let highest = points.iter().map(height).fold(f64::MIN, f64::max);
        assert!(height(&hull.support(direction)) >= highest - slack);
    }
}
