//! Two edges that lie side by side touch along a stretch, whose ends are their manifold.

use bolt_core::internal::{DVec, Pair};

use super::FeatureId;
use super::clip::{Candidate, INSIDE};

/// Round edges count as side by side while they are this much of their radii apart.
const SIDE_BY_SIDE: f64 = 0.2;

/// An edge of a core, or the line along its round side.
pub(super) struct Edge {
    pub ends: [DVec; 2],
    pub ids: [u32; 2],
    /// The radius by which the core curves away on both sides, and the axis that it curves about.
    pub roundness: f64,
    pub axis: DVec,
}

/// One end of the stretch: that which lies toward A's end 0 or 1. All is in the frame of `normal`.
#[inline(always)]
pub(super) fn end_of_stretch(
    pair: &Pair,
    [a, b]: [&Edge; 2],
    normal: DVec,
    end: usize,
) -> Option<Candidate> {
    let level = |vector: DVec| vector - normal * vector.dot(normal);
    let (start, edge) = (b.ends[0], b.ends[1] - b.ends[0]);
    let share_of = |point: DVec| (point - start).dot(level(edge)) / level(edge).length_squared();
    let radius_b = pair.b.proxy.radius as f64 + b.roundness;
    let radius = pair.a.proxy.radius as f64 + a.roundness + radius_b;
    let (from, to) = (a.ends[end], a.ends[1 - end]);
    let (here, there) = (share_of(from), share_of(to));
    let within = here.clamp(0.0, 1.0);
    let (travel, id) = match within == here {
        true => (0.0, [a.ids[end], INSIDE]),
        false => ((within - here) / (there - here), [INSIDE, b.ids[usize::from(within > 0.0)]]),
    };
    let on_b = start + edge * within;
    let apart = from + (to - from) * travel - on_b;
    let (sag, share) = match level(apart).length() {
        // Off the line between the edges, round surfaces fall back a little.
        aside if aside < SIDE_BY_SIDE * radius => {
            (radius - (radius * radius - aside * aside).sqrt(), radius_b / radius)
        }
        aside if aside <= pair.thresholds.contact => (0.0, 0.0),
        _ => return None,
    };
    let shift = level(apart) - normal * sag;
    // A cylinder is round only across its edge: a shift along it could leave its end.
    let runs_off =
        |edge: &Edge| edge.roundness > 0.0 && shift.dot(edge.axis).abs() > pair.thresholds.accuracy;
    ((0.0..=1.0).contains(&travel) && !runs_off(a) && !runs_off(b)).then_some(Candidate {
        on_b: on_b + shift * share,
        separation: apart.dot(normal) + sag,
        id: FeatureId(id),
    })
}
