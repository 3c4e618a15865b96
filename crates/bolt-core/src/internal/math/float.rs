//! Floating-point helpers that give the same bits on every platform.

/// The gap that rounding alone can open between shapes that touch: a quaternion's components,
/// and the dot products that choose a hull's vertex, are each good to about one `f32` step.
pub const SLOP: f64 = 2.0 * f32::EPSILON as f64;

/// The larger value, or `b` if either is NaN. Unlike `max` it is one instruction, and treats
/// signed zeros alike on every platform.
#[inline(always)]
pub fn larger<T: PartialOrd>(a: T, b: T) -> T {
    if a > b { a } else { b }
}

/// The smaller value, or `b` if either is NaN.
#[inline(always)]
pub fn smaller<T: PartialOrd>(a: T, b: T) -> T {
    if a < b { a } else { b }
}

/// The value within `-limit..=limit`, where NaN becomes `-limit`.
#[inline(always)]
pub fn within(value: f64, limit: f64) -> f64 {
    smaller(larger(value, -limit), limit)
}

/// The least `f32` that is no smaller than `value`.
#[inline(always)]
pub fn round_up(value: f64) -> f32 {
    let nearest = value as f32;
    // Which way it rounded is a coin toss, so the step is taken without a branch.
    let step = if nearest.is_sign_negative() { -1 } else { 1 };
    f32::from_bits(
        nearest.to_bits().wrapping_add_signed(step * i32::from((nearest as f64) < value)),
    )
}
