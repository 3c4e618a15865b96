//! A point or a segment against a box, in the box's frame.
//!
//! The two are apart exactly if one of six axes shows it: the box's three, and their cross products
//! with the segment (Ericson, "Real-Time Collision Detection" (2005), section 5.3.3). While they
//! overlap, the axis of least overlap is the shortest way out.

use std::hint::select_unpredictable;

use bolt_core::internal::{DVec, Pair, larger, within};

use crate::separating_axes::MIN_SINE;

/// A's core in the frame of B's.
#[derive(Clone, Copy)]
pub(crate) struct SegmentInBox {
    pub center: DVec,
    /// A unit vector.
    pub axis: DVec,
    pub half_height: f64,
    pub half_size: DVec,
}

/// A point of the box, and how far along its normal the other core lies.
#[derive(Clone, Copy)]
pub(super) struct Foot {
    pub on_core: DVec,
    pub normal: DVec,
    pub separation: f64,
}

/// The separations on the six axes. Those of the edges are times the sines to them.
pub(super) struct Separations {
    faces: DVec,
    edges: DVec,
    sines_squared: DVec,
}

impl Separations {
    /// Whether some axis shows a gap of over `gap`, which is not negative.
    #[inline(always)]
    pub fn exceed(&self, gap: f64) -> bool {
        let edges = self.edges.scaled(self.edges.abs()) - self.sines_squared * (gap * gap);
        (greatest(self.faces) > gap) | (greatest(edges) > 0.0)
    }
}

impl SegmentInBox {
    #[inline(always)]
    pub fn new(pair: &Pair, half_height: f32, half_size: [f32; 3]) -> Self {
        Self {
            center: pair.b.frame.inverse_rotate(pair.offset),
            axis: pair.b.frame.inverse_rotate(pair.a.frame.axes[0]),
            half_height: half_height as f64,
            half_size: half_size.into(),
        }
    }

    /// The outward normal of a face that all of the segment lies over, and clear of.
    #[inline(always)]
    pub fn face_beneath(&self) -> Option<DVec> {
        let (face, gap) = greatest_axis(self.separations().faces);
        let overhangs = self.center.abs() - self.half_size + self.axis.abs() * self.half_height;
        let is_over = greatest(overhangs - overhangs.scaled(face)) <= 0.0;
        ((gap > 0.0) & is_over).then(|| face * 1f64.copysign(face.dot(self.center)))
    }

    #[inline(always)]
    pub(super) fn separations(&self) -> Separations {
        let (DVec { x, y, z }, half) = (self.axis.abs(), self.half_size);
        let extents =
            DVec::new(half.y * z + half.z * y, half.z * x + half.x * z, half.x * y + half.y * x);
        Separations {
            faces: self.center.abs() - half - self.axis.abs() * self.half_height,
            edges: self.axis.cross(self.center).abs() - extents,
            sines_squared: DVec::new(y * y + z * z, z * z + x * x, x * x + y * y),
        }
    }

    /// The segment's point that is nearest the box.
    #[inline(always)]
    pub(super) fn nearest(&self) -> DVec {
        let &Self { center, axis, half_height, half_size } = self;
        // The distance's slope along the segment only rises, and is linear between the places where
        // the segment crosses the box's planes. So its zero lies between two of those.
        let crossings = |side: DVec| {
            let to = side - center;
            [to.x / axis.x, to.y / axis.y, to.z / axis.z].map(|place| within(place, half_height))
        };
        let slope = |place: f64| {
            let point = center + axis * place;
            (place, (point - point.clamped(half_size)).dot(axis))
        };
        let (mut low, mut high) = (slope(-half_height), slope(half_height));
        for place in [crossings(half_size), crossings(-half_size)].into_iter().flatten() {
            let sample = slope(place);
            low = if (sample.1 <= 0.0) & (place > low.0) { sample } else { low };
            high = if (sample.1 > 0.0) & (place < high.0) { sample } else { high };
        }
        let share = if high.1 <= 0.0 { 1.0 } else { larger(low.1 / (low.1 - high.1), 0.0) };
        let place = if low.1 > 0.0 { low.0 } else { low.0 + (high.0 - low.0) * share };
        center + axis * place
    }

    /// The signed distance. Lengths under `resolution` give no direction.
    #[inline(always)]
    pub(super) fn foot(&self, separations: &Separations, resolution: f64) -> Foot {
        let (face, to_face) = greatest_axis(separations.faces);
        let mut way_out = (face * 1f64.copysign(face.dot(self.center)), to_face);
        if separations.exceed(0.0) {
            if to_face > 0.0
                && let Some(foot) = self.end_over_face(way_out)
            {
                return foot;
            }
            if let Some(foot) = foot_outside(self.nearest(), self.half_size, resolution) {
                return foot;
            }
        }
        let edge = |separation: f64, sine_squared: f64| {
            let is_crossed = sine_squared > MIN_SINE * MIN_SINE;
            if is_crossed { separation / sine_squared.sqrt() } else { f64::NEG_INFINITY }
        };
        let Separations { edges, sines_squared: sines, .. } = separations;
        let edges =
            DVec::new(edge(edges.x, sines.x), edge(edges.y, sines.y), edge(edges.z, sines.z));
        let (edge, to_edge) = greatest_axis(edges);
        if to_edge > to_face + resolution {
            let across = edge.cross(self.axis);
            way_out = (across * (1.0 / across.length()).copysign(across.dot(self.center)), to_edge);
        } else if let Some(foot) = self.end_over_face(way_out) {
            return foot;
        }
        // Once the segment has taken the way out, it touches the box at the witness point.
        let (normal, separation) = way_out;
        let freed = Self { center: self.center - normal * separation, ..*self };
        Foot { on_core: freed.nearest().clamped(self.half_size), normal, separation }
    }

    /// The foot of the segment's lower end, if that lies over the face with this normal.
    #[inline(always)]
    fn end_over_face(&self, (normal, separation): (DVec, f64)) -> Option<Foot> {
        let end = self.center - self.axis * self.half_height.copysign(self.axis.dot(normal));
        let across = end - normal * end.dot(normal);
        let on_core = across + normal.scaled(self.half_size);
        (greatest(across.abs() - self.half_size) <= 0.0).then_some(Foot {
            on_core,
            normal,
            separation,
        })
    }
}

/// The signed distance from a box to a point. Lengths under `resolution` give no direction.
#[inline(always)]
pub(super) fn foot_of_point(point: DVec, half_size: DVec, resolution: f64) -> Foot {
    if let Some(foot) = foot_outside(point, half_size, resolution) {
        return foot;
    }
    let (face, separation) = greatest_axis(point.abs() - half_size);
    let normal = face * 1f64.copysign(face.dot(point));
    Foot { on_core: point - normal * separation, normal, separation }
}

#[inline(always)]
fn foot_outside(point: DVec, half_size: DVec, resolution: f64) -> Option<Foot> {
    let on_core = point.clamped(half_size);
    let square = (point - on_core).length_squared();
    if square > resolution * resolution {
        let separation = square.sqrt();
        return Some(Foot { on_core, normal: (point - on_core) * (1.0 / separation), separation });
    }
    None
}

#[inline(always)]
fn greatest(values: DVec) -> f64 {
    larger(values.x, larger(values.y, values.z))
}

/// The axis of the greatest coordinate, and that coordinate. Ties go to Y, which is up in most worlds.
#[inline(always)]
pub(crate) fn greatest_axis(values: DVec) -> (DVec, f64) {
    let level = larger(values.x, values.y);
    let index = select_unpredictable(values.z > level, 2, usize::from(values.y >= values.x));
    (DVec::AXES[index], larger(values.z, level))
}
