//! How deep a capsule or a prism is in triangles, by code that shares nothing with the library.

use bolt_core::nalgebra::Vector3;
use bolt_core::{Point, Vector};

type VectorF64 = Vector3<f64>;

/// How deep a capsule around `axis` is in the triangles. It is 0 for one that is free.
pub fn penetration(axis: [Point; 2], radius: f32, triangles: &[[Point; 3]]) -> f32 {
    let widen = |point: Point| point.coords.cast::<f64>();
    let (low, high) = (axis[0].inf(&axis[1]), axis[0].sup(&axis[1]));
    let is_near = |[a, b, c]: &&[Point; 3]| {
        (0..3).all(|i| {
            a[i].min(b[i]).min(c[i]) <= high[i] + radius
                && a[i].max(b[i]).max(c[i]) >= low[i] - radius
        })
    };
    let distances = triangles
        .iter()
        .filter(is_near)
        .map(|corners| distance(axis.map(widen), corners.map(widen)));
    radius - distances.fold(radius as f64, f64::min) as f32
}

/// The same for a prism whose corners are at these offsets from its `axis`, by separating axes.
pub fn prism_penetration(axis: [Point; 2], corners: &[Vector], triangles: &[[Point; 3]]) -> f32 {
    let reach = corners[0].norm();
    let (low, high) = (axis[0].inf(&axis[1]), axis[0].sup(&axis[1]));
    let is_near = |[a, b, c]: &&[Point; 3]| {
        (0..3).all(|i| {
            a[i].min(b[i]).min(c[i]) <= high[i] + reach
                && a[i].max(b[i]).max(c[i]) >= low[i] - reach
        })
    };
    let spine = (axis[1] - axis[0]).cast::<f64>();
    let rim = || corners.iter().map(|corner| corner.cast::<f64>());
    // Opposite sides are parallel.
    let sides = || rim().zip(rim().skip(1)).map(|(from, to)| to - from).take(corners.len() / 2);
    let depth = |triangle: &[Point; 3]| {
        let [a, b, c] = triangle.map(|corner| corner.coords.cast::<f64>() - axis[0].coords.cast());
        let faces = [(b - a).cross(&(c - a)), spine]
            .into_iter()
            .chain(sides().map(|side| side.cross(&spine)));
        let crossings = sides()
            .chain([spine])
            .flat_map(|own| [b - a, c - b, a - c].map(|edge| edge.cross(&own)));
        let mut least = f64::MAX;
        for normal in faces.chain(crossings).filter_map(|normal| normal.try_normalize(1e-12)) {
            let half = rim().map(|corner| corner.dot(&normal)).fold(0.0, f64::max);
            let ([a, b, c], end) =
                ([a, b, c].map(|corner| corner.dot(&normal)), spine.dot(&normal));
            let ways_out =
                [end.max(0.0) + half - a.min(b).min(c), a.max(b).max(c) + half - end.min(0.0)];
            least = least.min(ways_out[0]).min(ways_out[1]);
            if least <= 0.0 {
                break;
            }
        }
        least
    };
    triangles.iter().filter(is_near).map(depth).fold(0.0, f64::max) as f32
}

fn distance([p, q]: [VectorF64; 2], [a, b, c]: [VectorF64; 3]) -> f64 {
    let edges = [[a, b], [b, c], [c, a]];
    let to_edges =
        edges.map(|edge| between_segments([p, q], edge)).into_iter().fold(f64::MAX, f64::min);
    let Some(normal) = (b - a).cross(&(c - a)).try_normalize(0.0) else { return to_edges };
    let is_over = |point: &VectorF64| {
        edges.iter().all(|[u, v]| (v - u).cross(&(point - u)).dot(&normal) >= 0.0)
    };
    let height = |point: VectorF64| (point - a).dot(&normal);
    let crossing =
        (height(p) * height(q) < 0.0).then(|| p.lerp(&q, height(p) / (height(p) - height(q))));
    [p, q]
        .into_iter()
        .chain(crossing)
        .filter(is_over)
        .map(|point| height(point).abs())
        .fold(to_edges, f64::min)
}

fn between_segments([p, q]: [VectorF64; 2], [a, b]: [VectorF64; 2]) -> f64 {
    let at_ends = [
        to_segment(p, [a, b]),
        to_segment(q, [a, b]),
        to_segment(a, [p, q]),
        to_segment(b, [p, q]),
    ];
    // Where the lines are nearest. If they are parallel this is NaN, which `min` skips.
    let across = (q - p).cross(&(b - a));
    let share = (a - p).cross(&(b - a)).dot(&across) / across.norm_squared();
    at_ends.into_iter().fold(to_segment(p.lerp(&q, share.clamp(0.0, 1.0)), [a, b]), f64::min)
}

fn to_segment(point: VectorF64, [a, b]: [VectorF64; 2]) -> f64 {
    let share = (point - a).dot(&(b - a)) / (b - a).norm_squared();
    (point - a.lerp(&b, share.clamp(0.0, 1.0))).norm()
}

#[test]
fn brute_force_measures_faces_edges_and_crossings() {
    let floor = [[Point::origin(), Point::new(0.0, 0.0, 4.0), Point::new(4.0, 0.0, 0.0)]];
    let depth =
        |x, y| penetration([Point::new(x, y, 1.0), Point::new(x, y + 1.0, 1.0)], 0.5, &floor);
    assert_eq!([depth(1.0, 0.75), depth(1.0, 0.25), depth(1.0, -0.5)], [0.0, 0.25, 0.5]);
    assert_eq!(depth(-0.375, -0.5), 0.125);

    let square =
        [[0.5, 0.5], [-0.5, 0.5], [-0.5, -0.5], [0.5, -0.5]].map(|[x, z]| Vector::new(x, 0.0, z));
    let depth = |x, y| {
        prism_penetration([Point::new(x, y, 1.0), Point::new(x, y + 2.0, 1.0)], &square, &floor)
    };
    assert_eq!([depth(1.0, 0.25), depth(1.0, -0.25), depth(-0.375, -1.0)], [0.0, 0.25, 0.125]);
}
