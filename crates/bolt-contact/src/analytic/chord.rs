//! A ray against a cylinder or an ellipsoid, by the chord of its line that is inside.
//!
//! Chords come from slabs and quadratics, as in Ericson, "Real-Time Collision Detection" (2005), 5.3.

use bolt_core::internal::{DVec, Shortcut, smaller};

use super::line::{Entry, Line};

/// The chord of a line that is inside something. It is empty unless `enter <= exit`.
#[derive(Clone, Copy)]
struct Chord {
    enter: f64,
    exit: f64,
    /// Outward where the line enters, of any length.
    outward: DVec,
}

impl Chord {
    const NONE: Self = Self { enter: f64::INFINITY, exit: f64::NEG_INFINITY, outward: DVec::ZERO };
    const ALL: Self = Self { enter: f64::NEG_INFINITY, exit: f64::INFINITY, outward: DVec::ZERO };

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            exit: smaller(self.exit, other.exit),
            ..if other.enter > self.enter { other } else { self }
        }
    }
}

impl Line {
    /// Within `half` of the origin along a coordinate axis.
    #[inline(always)]
    fn in_slab(self, axis: usize, half: f64) -> Chord {
        let (start, speed) = (self.origin.to_array()[axis], self.direction.to_array()[axis]);
        if speed == 0.0 {
            return if start.abs() <= half { Chord::ALL } else { Chord::NONE };
        }
        let (ahead, rate) = (half.copysign(speed), 1.0 / speed);
        Chord {
            enter: (-ahead - start) * rate,
            exit: (ahead - start) * rate,
            outward: DVec::AXES[axis] * -speed,
        }
    }

    #[inline(always)]
    fn in_ball(self, radius: f64) -> Chord {
        let speed_squared = self.direction.length_squared();
        if speed_squared == 0.0 {
            return if self.origin.length_squared() <= radius * radius {
                Chord::ALL
            } else {
                Chord::NONE
            };
        }
        // Going by the nearest point, and not the discriminant, stays exact from far away.
        let middle = -self.origin.dot(self.direction) / speed_squared;
        let nearest = self.origin + self.direction * middle;
        let rest = radius * radius - nearest.length_squared();
        if rest < 0.0 {
            return Chord::NONE;
        }
        let half = (rest / speed_squared).sqrt();
        Chord {
            enter: middle - half,
            exit: middle + half,
            outward: nearest - self.direction * half,
        }
    }

    #[inline(always)]
    fn in_cylinder(self, half_height: f64, radius: f64) -> Chord {
        self.scaled(DVec::new(0.0, 1.0, 1.0)).in_ball(radius).and(self.in_slab(0, half_height))
    }

    #[inline(always)]
    fn scaled(self, by: DVec) -> Self {
        Self { origin: self.origin.scaled(by), direction: self.direction.scaled(by), ..self }
    }

    /// For a line in the cylinder's frame.
    #[inline(always)]
    pub fn clip_cylinder(self, half_height: f64, radius: f64) -> Shortcut<Entry> {
        let outer = self.in_cylinder(half_height + self.contact, radius + self.contact);
        self.settle(outer, || self.in_cylinder(half_height, radius))
    }

    /// For a line in the frame of an ellipsoid that is not flat.
    #[inline(always)]
    pub fn clip_ellipsoid(self, DVec { x, y, z }: DVec) -> Shortcut<Entry> {
        let shrink = DVec::new(1.0 / x, 1.0 / y, 1.0 / z);
        let round = self.scaled(shrink);
        self.settle(round.in_ball(1.0 + self.contact / smaller(smaller(x, y), z)), || {
            let chord = round.in_ball(1.0);
            Chord { outward: chord.outward.scaled(shrink), ..chord }
        })
    }

    /// `outer` is the chord of a shape that holds all that is in contact.
    #[inline(always)]
    fn settle(self, outer: Chord, inner: impl FnOnce() -> Chord) -> Shortcut<Entry> {
        if (outer.enter > outer.exit) | (outer.exit < 0.0) | (outer.enter > self.limit) {
            return Shortcut::Miss;
        }
        let Chord { enter, exit, outward } = inner();
        // Rounding can tip a tangent line's normal along it.
        let is_facing = outward.dot(self.direction) <= 0.0;
        match outward.try_normalize() {
            Some(normal) if is_facing && outer.enter > 0.0 && enter <= smaller(exit, self.end) => {
                Shortcut::Hit(Entry { at: enter, normal })
            }
            _ => Shortcut::Undecided,
        }
    }
}
