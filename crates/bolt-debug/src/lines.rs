//! The list of lines, and the figures that everything else is made of.

use std::ops::Deref;

use bolt_core::internal::{DVec, usable_margin};
use bolt_core::{Point, Pose, Vector};

use crate::Color;

/// A segment in world space. Its ends are finite and differ.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line {
    /// One end.
    pub start: Point,
    /// The other.
    pub end: Point,
    /// Its color.
    pub color: Color,
}

/// A growing list of lines. It dereferences to a slice of [`Line`].
///
/// Whatever is not finite draws nothing.
///
/// ```
/// use bolt::debug::{Color, Lines};
/// use bolt::prelude::*;
///
/// let mut lines = Lines::new();
/// lines.shape(&Pose::identity(), &Cuboid::new(Vector::repeat(2.0))?, Color::BLUE);
/// assert_eq!(lines.len(), 12);
/// assert!(lines.iter().all(|line| (line.end - line.start).norm() == 2.0));
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Lines {
    lines: Vec<Line>,
    pub(crate) marker_size: f32,
}

impl Lines {
    /// An empty list, with markers of size 0.1.
    pub const fn new() -> Self {
        Self { lines: Vec::new(), marker_size: 0.1 }
    }

    /// Sets how wide a point's cross is. Normals, axes and a half-space's grid are multiples of it.
    /// A negative or NaN size counts as zero, which draws none of them.
    #[must_use]
    pub fn with_marker_size(self, size: f32) -> Self {
        Self { marker_size: usable_margin(size), ..self }
    }

    /// Empties the list for the next frame, and keeps the memory.
    pub fn clear(&mut self) {
        self.lines.clear();
    }

    /// Draws one segment.
    pub fn line(&mut self, start: Point, end: Point, color: Color) {
        if start != end && start.iter().chain(end.iter()).all(|value| value.is_finite()) {
            self.lines.push(Line { start, end, color });
        }
    }

    /// Draws a small cross.
    pub fn point(&mut self, point: Point, color: Color) {
        for axis in 0..3 {
            let arm = Vector::ith(axis, self.marker_size / 2.0);
            self.line(point - arm, point + arm, color);
        }
    }

    /// Draws an arrow from `start` to `start + vector`.
    pub fn arrow(&mut self, start: Point, vector: Vector, color: Color) {
        /// A barb leaves the shaft by this share of its length.
        const SPREAD: f32 = 0.35;
        let Some(heading) = DVec::from(vector).try_normalize() else { return };
        let (tip, head) = (start + vector, self.marker_size.min(vector.norm() / 3.0));
        self.line(start, tip, color);
        for side in heading.basis().into_iter().flat_map(|side| [side, -side]) {
            self.line(tip, tip + (side.to_vector() * SPREAD - heading.to_vector()) * head, color);
        }
    }

    /// Draws a pose's X, Y and Z axes in red, green and blue.
    pub fn axes(&mut self, pose: &Pose) {
        for (axis, color) in [Color::RED, Color::GREEN, Color::BLUE].into_iter().enumerate() {
            self.direction(pose * Point::origin(), pose * Vector::ith(axis, 1.0), color);
        }
    }

    /// Draws an arrow for a unit vector.
    pub(crate) fn direction(&mut self, start: Point, unit: Vector, color: Color) {
        /// In markers: long enough to stand clear of the cross at its foot.
        const LENGTH: f32 = 5.0;
        self.arrow(start, unit * (LENGTH * self.marker_size), color);
    }
}

impl Default for Lines {
    fn default() -> Self {
        Self::new()
    }
}

impl Deref for Lines {
    type Target = [Line];

    fn deref(&self) -> &[Line] {
        &self.lines
    }
}

impl<'a> IntoIterator for &'a Lines {
    type Item = &'a Line;
    type IntoIter = std::slice::Iter<'a, Line>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
