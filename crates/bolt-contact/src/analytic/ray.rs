//! Closed forms for a ray, or a moving sphere, against a sphere, a capsule, a box, a cylinder or
//! an ellipsoid.
//!
//! Each shape gives the chord of the line that is inside it, from slabs and quadratics as in Ericson,
//! "Real-Time Collision Detection" (2005), 5.3. A line that misses a slightly larger shape is a miss.
//! One that meets only the larger is a graze, and is left to the general cast.

use bolt_core::internal::results::{Impact, Motion};
use bolt_core::internal::{Core, DVec, Pair, larger, smaller, within};

use bolt_core::internal::Shortcut;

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

    /// The union of two chords of one convex shape.
    #[inline(always)]
    fn or(self, other: Self) -> Self {
        let (this, other) = (self.tidied(), other.tidied());
        Self {
            exit: larger(this.exit, other.exit),
            ..if other.enter < this.enter { other } else { this }
        }
    }

    #[inline(always)]
    fn tidied(self) -> Self {
        if self.enter <= self.exit { self } else { Self::NONE }
    }
}

#[derive(Clone, Copy)]
struct Line {
    origin: DVec,
    heading: DVec,
}

impl Line {
    /// Within `half` of the origin along a coordinate axis.
    #[inline(always)]
    fn in_slab(self, axis: usize, half: f64) -> Chord {
        let (start, speed) = (self.origin.to_array()[axis], self.heading.to_array()[axis]);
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
        let speed_squared = self.heading.length_squared();
        if speed_squared == 0.0 {
            return if self.origin.length_squared() <= radius * radius {
                Chord::ALL
            } else {
                Chord::NONE
            };
        }
        // Going by the nearest point, and not the discriminant, stays exact from far away.
        let middle = -self.origin.dot(self.heading) / speed_squared;
        let nearest = self.origin + self.heading * middle;
        let rest = radius * radius - nearest.length_squared();
        if rest < 0.0 {
            return Chord::NONE;
        }
        let half = (rest / speed_squared).sqrt();
        Chord { enter: middle - half, exit: middle + half, outward: nearest - self.heading * half }
    }

    #[inline(always)]
    fn in_cylinder(self, half_height: f64, radius: f64) -> Chord {
        self.scaled(DVec::new(0.0, 1.0, 1.0)).in_ball(radius).and(self.in_slab(0, half_height))
    }

    #[inline(always)]
    fn scaled(self, by: DVec) -> Self {
        Self { origin: self.origin.scaled(by), heading: self.heading.scaled(by) }
    }

    /// Inside a shape that holds `core` inflated by `radius`, and is exactly that for a point or a segment.
    #[inline(always)]
    fn in_core(self, core: Core, radius: f64) -> Chord {
        match core {
            Core::Segment { half_height } => {
                let end = DVec::X * half_height as f64;
                let cap =
                    |center: DVec| Self { origin: self.origin - center, ..self }.in_ball(radius);
                let chord = cap(end).or(cap(-end)).or(self.in_cylinder(end.x, radius));
                // A tangent line can round its way past a cap, and in through the cylinder's flat end.
                let entry = self.origin + self.heading * chord.enter;
                Chord { outward: entry - DVec::X * within(entry.x, end.x), ..chord }
            }
            Core::Cuboid { half_size } => {
                let slab = |axis: usize| self.in_slab(axis, half_size[axis] as f64 + radius);
                slab(0).and(slab(1)).and(slab(2))
            }
            Core::Cylinder { half_height, radius: own } => {
                self.in_cylinder(half_height as f64 + radius, own as f64 + radius)
            }
            Core::Ellipsoid { half_size } => {
                let [x, y, z] = DVec::from(half_size).to_array();
                let shrink = DVec::new(1.0 / x, 1.0 / y, 1.0 / z);
                let chord = self.scaled(shrink).in_ball(1.0 + radius / smaller(smaller(x, y), z));
                Chord { outward: chord.outward.scaled(shrink), ..chord }
            }
            _ => self.in_ball(radius),
        }
    }
}

/// Casts A, if its core is a point and B has a closed form.
#[inline(always)]
pub(crate) fn clip(pair: &Pair, motion: &Motion) -> Shortcut<Impact> {
    let has_closed_form = match pair.b.proxy.core {
        Core::Point | Core::Segment { .. } => true,
        Core::Cuboid { .. } | Core::Cylinder { .. } => pair.radius == 0.0,
        Core::Ellipsoid { half_size } => pair.radius == 0.0 && !half_size.contains(&0.0),
        _ => false,
    };
    if has_closed_form && matches!(pair.a.proxy.core, Core::Point) {
        clip_line(pair, motion)
    } else {
        Shortcut::Undecided
    }
}

fn clip_line(pair: &Pair, motion: &Motion) -> Shortcut<Impact> {
    let (core, frame) = (pair.b.proxy.core, &pair.b.frame);
    let line = Line {
        origin: frame.inverse_rotate(pair.offset),
        heading: frame.inverse_rotate(motion.heading),
    };
    let outer = line.in_core(core, pair.contact_radius());
    if (outer.enter > outer.exit) | (outer.exit < 0.0) | (outer.enter > motion.limit) {
        return Shortcut::Miss;
    }
    let Chord { enter, exit, outward } = line.in_core(core, pair.radius);
    // Rounding can tip a tangent line's normal along it.
    let is_facing = outward.dot(line.heading) <= 0.0;
    match outward.try_normalize() {
        Some(normal) if is_facing && outer.enter > 0.0 && enter <= smaller(exit, motion.length) => {
            let (center, normal) =
                (pair.a.frame.origin + motion.heading * enter, frame.rotate(normal));
            let point = center - normal * pair.a.proxy.radius as f64;
            Shortcut::Hit(Impact { distance: enter, point, normal: Some(normal) })
        }
        _ => Shortcut::Undecided,
    }
}
