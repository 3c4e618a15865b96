//! Where the corners and the edges of one distance field come near another.
//!
//! Corners alone would let an edge pass through an edge. So the distance is also minimized along each
//! edge, after Macklin et al., "Local Optimization for Robust Signed Distance Field Collision" (2020).
//! A face needs no search, since the other field's corners and edges are what can touch it. The
//! samples pick the few places that matter, and the triangles then measure those exactly.

use bolt_core::internal::{DVec, larger, smaller};

use crate::shapes::{Feature, Nearest, Solid};

/// A stretch of an edge is split where the samples leave a straight line by this many cells.
const BEND: f64 = 0.15;

/// A normal is square to an edge up to this sine, that of 15°.
const SQUARE: f64 = 0.26;

/// Below this slope, the distance along an edge is level.
const LEVEL: f64 = 1e-5;

/// A point is on the surface within this many cells.
const ON_SURFACE: f64 = 1e-4;

/// An edge across an edge takes one round, and each triangle more between the ends about one more.
const MAX_ROUNDS: usize = 8;

/// The points of one edge have this many numbers.
const SLOTS: u32 = 64;

/// How many measured corners are remembered. Their edges come soon after each other.
const REMEMBERED: usize = 128;

/// After so many exact measurements and no touch, the solids are probably apart by less than the
/// samples can tell, as a loose nut is from its bolt.
const MAX_MISSES: usize = 64;

/// A point of one field's surface that faces the other.
pub(super) struct Touch {
    pub point: DVec,
    pub triangle: u32,
    /// From the other's surface.
    pub nearest: Nearest,
    /// The same for about the same place, from frame to frame.
    pub number: u32,
}

/// Offers the touches of the first solid that are within `limit` of the second's triangles. Returns
/// the least distance that it met, whichever way that place faced. It gives up if it meets nothing
/// for long, and `are_apart` confirms that there is nothing.
pub(super) fn each_touch(
    [own, other]: [Solid; 2],
    limit: f64,
    are_apart: &dyn Fn() -> bool,
    visit: &mut dyn FnMut(&Touch),
) -> f64 {
    let (surface, corners) = (own.surface, [None; REMEMBERED]);
    let mut search = Search {
        own,
        other,
        limit,
        limit_in_cells: limit / other.cell(),
        least: f64::INFINITY,
        measured: 0,
        corners,
        visit,
    };
    let near = surface.mesh_scale.unscaled(&other.bounds_in(own.frame, limit as f32));
    surface.store.tree().any(&near, |leaf| {
        let bounds = surface.store.leaves()[leaf as usize].bounds();
        if other.lower_bound_in(&bounds, surface, own.frame) <= search.limit_in_cells {
            own.interior
                .features
                .of_leaf(leaf)
                .for_each(|(number, feature)| search.feature(number, feature));
        }
        search.measured > MAX_MISSES && search.least > limit && are_apart()
    });
    search.least
}

struct Search<'a> {
    own: Solid<'a>,
    other: Solid<'a>,
    limit: f64,
    limit_in_cells: f64,
    least: f64,
    measured: usize,
    corners: [Option<(u32, Nearest)>; REMEMBERED],
    visit: &'a mut dyn FnMut(&Touch),
}

/// A feature where it stands, cut into steps of at most a cell.
struct Edge<'a> {
    feature: &'a Feature,
    number: u32,
    start: DVec,
    /// A unit vector, or zero for a corner.
    heading: DVec,
    length: f64,
    steps: u32,
    /// The start and one step, in the other's grid.
    cells: [DVec; 2],
}

impl Edge<'_> {
    fn place(&self, step: u32) -> DVec {
        self.cells[0] + self.cells[1] * f64::from(step)
    }

    fn along(&self, step: u32) -> f64 {
        self.length * f64::from(step) / f64::from(self.steps)
    }
}

/// The exact distance at some way along an edge.
#[derive(Clone, Copy)]
struct Probe {
    along: f64,
    nearest: Nearest,
}

impl Search<'_> {
    fn feature(&mut self, number: u32, feature: &Feature) {
        let start = self.own.vertex(feature.ends[0]);
        let first = self.other.to_cells(start);
        if feature.ends[0] == feature.ends[1] {
            if self.other.clearance_along(first, DVec::ZERO) <= self.limit_in_cells
                && let Some(nearest) = self.corner(feature.ends[0])
            {
                let cells = [first, DVec::ZERO];
                let corner = Edge {
                    feature,
                    number,
                    start,
                    heading: DVec::ZERO,
                    length: 0.0,
                    steps: 1,
                    cells,
                };
                self.offer(&corner, Probe { along: 0.0, nearest });
            }
            return;
        }
        let end = self.own.vertex(feature.ends[1]);
        let (length, span) = ((end - start).length(), self.other.to_cells(end) - first);
        let steps = ((length / self.other.cell()) as u32).saturating_add(1);
        let (heading, cells) =
            ((end - start) * length.recip(), [first, span * f64::from(steps).recip()]);
        self.edge(&Edge { feature, number, start, heading, length, steps, cells });
    }

    /// Marches along an edge, and looks closer at each run of steps that may be within the limit.
    fn edge(&mut self, edge: &Edge) {
        let (mut step, mut run) = (0, None);
        while step <= edge.steps {
            let room =
                self.other.clearance_along(edge.place(step), edge.cells[1]) - self.limit_in_cells;
            if room <= 0.0 {
                run = run.or(Some(step.saturating_sub(1)));
            }
            if (room > 0.0 || step == edge.steps)
                && let Some(first) = run.take()
                && let (Some(from), Some(to)) = (self.step(edge, first), self.step(edge, step))
            {
                let from = self.past_wall(edge, (first, from), first + 1, step);
                let to = self.past_wall(edge, (step, to), step - 1, from.0);
                self.stretch(edge, from, to);
            }
            let Some(next) = step.checked_add(larger(room, 1.0) as u32) else { break };
            step = next;
        }
    }

    /// An end that is flush with a side of the other solid is nearest to that, though it may rest on
    /// its top. The next step inward is then measured as well.
    fn past_wall(
        &mut self,
        edge: &Edge,
        end: (u32, Probe),
        next: u32,
        other_end: u32,
    ) -> (u32, Probe) {
        let Nearest { distance, normal, .. } = end.1.nearest;
        let is_flush =
            distance <= self.limit && normal.dot(edge.heading).abs() > SQUARE && next != other_end;
        let Some(inner) = is_flush.then(|| self.step(edge, next)).flatten() else { return end };
        let [from, to] = if next > end.0 { [end.1, inner] } else { [inner, end.1] };
        self.minimize(edge, from, to);
        (next, inner)
    }

    /// Splits a stretch until the samples along it are straight, as in Douglas and Peucker's
    /// simplification of lines. That finds each ridge that it crosses, and where it leaves a face.
    fn stretch(&mut self, edge: &Edge, (first, from): (u32, Probe), (last, to): (u32, Probe)) {
        let [start, end] = [from, to].map(|probe| probe.nearest.distance / self.other.cell());
        let (mut worst, mut most) = (None, BEND);
        for step in first + 1..last {
            let Some(sample) = self.other.sample(edge.place(step)).filter(|it| it.is_fine) else {
                continue;
            };
            let straight =
                start + (end - start) * f64::from(step - first) / f64::from(last - first);
            let bend = (f64::from(sample.distance) - straight).abs();
            if bend > most {
                (worst, most) = (Some(step), bend);
            }
        }
        match worst.and_then(|step| Some((step, self.step(edge, step)?))) {
            Some(middle) => {
                self.stretch(edge, (first, from), middle);
                self.stretch(edge, middle, (last, to));
            }
            None => _ = self.minimize(edge, from, to),
        }
    }

    /// Finds the least distance between a probe where it falls and one where it rises. Their tangent
    /// planes meet in a line, which is the other solid's edge once it lies on the surface.
    fn minimize(&mut self, edge: &Edge, mut from: Probe, mut to: Probe) -> Option<()> {
        let slope = |probe: &Probe| probe.nearest.normal.dot(edge.heading);
        let mut last = None;
        for _ in 0..MAX_ROUNDS {
            let (fall, rise) = (-slope(&from), slope(&to));
            if fall <= LEVEL || rise <= LEVEL {
                break;
            }
            let (height, width) = (from.nearest.distance, to.along - from.along);
            let kink = (height - to.nearest.distance + rise * width) / (fall + rise);
            let kink = smaller(larger(kink, 0.0), width);
            let bottom = height - fall * kink;
            if bottom > self.limit {
                return None;
            }
            let mixed =
                (from.nearest.normal * rise + to.nearest.normal * fall) * (fall + rise).recip();
            if let Some(normal) = mixed.try_normalize() {
                let distance = bottom / mixed.length();
                let past = (height - distance * normal.dot(from.nearest.normal)) / fall;
                let (along, close) = (from.along + past, ON_SURFACE * self.other.cell());
                let foot = edge.start + edge.heading * along - normal * distance;
                if (0.0..=edge.length).contains(&along)
                    && let Some(on) =
                        self.other.nearest(foot, close).filter(|it| it.distance.abs() <= close)
                {
                    last = Some(Probe { along, nearest: Nearest { distance, normal, ..on } });
                    break;
                }
            }
            let middle = self.probe(edge, from.along + kink)?;
            *if slope(&middle) < 0.0 { &mut from } else { &mut to } = middle;
            last = Some(middle);
        }
        self.offer(edge, last?);
        Some(())
    }

    /// Measures one step of an edge, and offers it unless it is a corner.
    fn step(&mut self, edge: &Edge, step: u32) -> Option<Probe> {
        if step == 0 || step == edge.steps {
            let nearest = self.corner(edge.feature.ends[usize::from(step > 0)])?;
            return Some(Probe { along: edge.along(step), nearest });
        }
        let probe = self.probe(edge, edge.along(step))?;
        self.offer(edge, probe);
        Some(probe)
    }

    fn probe(&mut self, edge: &Edge, along: f64) -> Option<Probe> {
        Some(Probe { along, nearest: self.measure(edge.start + edge.heading * along)? })
    }

    fn corner(&mut self, vertex: u32) -> Option<Nearest> {
        let slot = vertex as usize % REMEMBERED;
        if self.corners[slot].is_none_or(|(known, _)| known != vertex) {
            self.corners[slot] = Some((vertex, self.measure(self.own.vertex(vertex))?));
        }
        self.corners[slot].map(|(_, nearest)| nearest)
    }

    fn measure(&mut self, point: DVec) -> Option<Nearest> {
        let nearest = self.other.nearest(point, f64::INFINITY)?;
        self.least = smaller(nearest.distance, self.least);
        self.measured += 1;
        Some(nearest)
    }

    fn offer(&mut self, edge: &Edge, Probe { along, nearest }: Probe) {
        let toward = self.own.mirrored(self.own.frame.inverse_rotate(-nearest.normal));
        if nearest.distance <= self.limit
            && nearest.normal.dot(edge.heading).abs() <= SQUARE
            && edge.feature.faces(toward)
        {
            let slot = (along / edge.length * f64::from(SLOTS - 1)) as u32;
            (self.visit)(&Touch {
                point: edge.start + edge.heading * along,
                triangle: edge.feature.triangle,
                nearest,
                number: edge.number.wrapping_mul(SLOTS) + slot,
            });
        }
    }
}
