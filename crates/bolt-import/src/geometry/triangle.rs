//! Measures of one triangle, and its closest point.

use bolt_core::internal::{Moments, VectorF64};

/// The triangle's normal, as long as twice its area.
#[inline]
pub fn area_vector([a, b, c]: [VectorF64; 3]) -> VectorF64 {
    (b - a).cross(&(c - a))
}

/// The triangle's area.
#[inline]
pub fn area(corners: [VectorF64; 3]) -> f64 {
    area_vector(corners).norm() / 2.0
}

/// The signed volume between the origin and a triangle.
#[inline]
pub fn cone_volume([a, b, c]: [VectorF64; 3]) -> f64 {
    a.dot(&b.cross(&c)) / 6.0
}

/// The moments of a triangle as a thin shell.
#[inline]
pub fn shell_moments(corners: [VectorF64; 3]) -> Moments {
    Moments::of_simplex(corners, area(corners))
}

/// A polygon's sides, the closing one included.
#[inline]
pub fn edges_of<T: Copy>(polygon: &[T]) -> impl Iterator<Item = [T; 2]> {
    polygon.iter().zip(polygon.iter().cycle().skip(1)).map(|(&from, &to)| [from, to])
}

/// The nearest point of a triangle, which may be degenerate.
#[inline]
pub fn closest_on_triangle([a, b, c]: [VectorF64; 3], point: VectorF64) -> VectorF64 {
    let normal = area_vector([a, b, c]);
    let mut closest = (f64::INFINITY, point);
    // If the point projects outside the triangle, the answer is on an edge that it is outside of.
    for [from, to] in [[a, b], [b, c], [c, a]] {
        let (along, offset) = (to - from, point - from);
        if along.cross(&offset).dot(&normal) <= 0.0 {
            let (run, length) = (along.dot(&offset), along.norm_squared());
            if 0.0 < run && run < length {
                return from + along * (run / length);
            }
            let end = if run <= 0.0 { from } else { to };
            let distance = (end - point).norm_squared();
            if distance < closest.0 {
                closest = (distance, end);
            }
        }
    }
    if closest.0.is_finite() {
        return closest.1;
    }
    // Otherwise it is the projection onto the face.
    point - normal * (normal.dot(&(point - a)) / normal.norm_squared())
}
