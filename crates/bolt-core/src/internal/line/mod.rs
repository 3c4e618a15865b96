//! Where a line through the origin enters the difference of two shapes.
//!
//! Casts ask this along the motion, and MPR along the line of centers. The search is Snethen's
//! portal refinement ("XenoCollide", Game Programming Gems 7, 2008), with one change: the portal is
//! swept by the pair's contact radius. It may then be a point or an edge as well as a triangle, so
//! rounded shapes converge as fast as sharp ones, and a line through a corner is no special case.
//!
//! The search works in a frame whose Z axis is the line.

mod portal;

use fearless_simd::{Level, Simd, dispatch};
pub use portal::Portal;

use super::{DVec, Frame, MAX_STEPS, Pair, Vertex};

/// The part of the line that matters, as distances from the origin.
#[derive(Clone, Copy, Debug)]
pub struct Span {
    pub start: f64,
    pub end: f64,
}

#[derive(Clone, Copy, Debug)]
#[expect(clippy::large_enum_variant, reason = "queries must not allocate")]
pub enum Outcome {
    /// A plane with this normal, of any length, keeps the line clear up to the span's end.
    Clear(DVec),
    /// The line has entered before the span's start.
    Before,
    Enters(Entry),
}

/// Where the line enters, in the line's frame.
#[derive(Clone, Copy, Debug)]
pub struct Entry {
    pub portal: Portal,
    /// No point of the difference lies lower than this along the portal's normal.
    pub floor: f64,
    /// The line's frame. Its origin is unused.
    pub frame: Frame,
}

impl Entry {
    /// A vertex of the line's frame in that of the pair.
    #[inline(always)]
    pub fn restore(&self, vertex: Vertex) -> Vertex {
        Vertex { point: self.frame.rotate(vertex.point), on_b: self.frame.rotate(vertex.on_b) }
    }
}

/// Searches along the unit vector `axis`.
pub fn search(pair: &Pair, axis: DVec, span: Span) -> Outcome {
    dispatch!(Level::new(), simd => {
        let [x, y] = axis.basis();
        let frame = Frame { axes: [x, y, axis], origin: pair.b.frame.origin };
        let (a, b) = (pair.a.seen_from(&frame), pair.b.seen_from(&frame));
        refine(simd, &Pair { a: &a, b: &b, offset: a.frame.origin, ..*pair }, frame, span)
    })
}

#[inline(always)]
fn refine<S: Simd>(simd: S, pair: &Pair, frame: Frame, span: Span) -> Outcome {
    let radius = pair.contact_radius();
    let thresholds = pair.thresholds;
    let mut portal = Portal::new(pair.center(), radius);
    for step in 1.. {
        let vertex = pair.lowest(simd, portal.direction());
        let normal = portal.normal();
        let floor = vertex.point.dot(normal);
        if floor - radius > span.end * normal.z {
            return Outcome::Clear(frame.rotate(normal));
        }
        let gap = portal.height() - floor;
        let is_within_span = portal.height() - radius <= span.end * normal.z;
        let is_settled =
            gap <= thresholds.resolution || (gap <= thresholds.accuracy && is_within_span);
        if is_settled || step == MAX_STEPS || !portal.advance(vertex, radius, thresholds.resolution)
        {
            // A line that only brushes the swept surface can meet the portal anywhere along it.
            if !portal.meets_line() || (is_settled && !is_within_span) {
                return Outcome::Clear(frame.rotate(normal));
            }
            return Outcome::Enters(Entry { portal, floor, frame });
        }
        if portal.meets_line() && portal.height() - radius <= span.start * portal.normal().z {
            break;
        }
    }
    Outcome::Before
}
