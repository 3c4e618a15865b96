//! Quickhull's conflict lists: the points above each facet, and their hand-over to new facets.

use std::ops::Range;

use crate::internal::math::dispatch;
use fearless_simd::prelude::*;
use fearless_simd::{Level, f32x8, u32x8};

use super::exact::{OrientedPlane, VectorF64};
use crate::Point;

/// How many facets a point is tested against at once.
pub(super) const LANES: usize = 8;

/// The room for waiting points, as a multiple of all points. More of it is compacted less often.
const ROOM: usize = 2;

/// A point that may yet become a vertex. It carries its position, so that scans stay in cache.
#[derive(Clone, Copy, Debug, Default)]
struct Candidate {
    point: Point,
    index: u32,
}

/// A run of points for each facet, and the orphans of facets that were removed.
#[derive(Debug)]
pub(super) struct ConflictLists {
    runs: Vec<Candidate>,
    /// Where the free room in `runs` starts.
    end: usize,
    orphans: Vec<Candidate>,
    /// For each orphan, the lane of the facet that takes it, or [`LANES`] for none.
    takers: Vec<u8>,
    level: Level,
}

impl ConflictLists {
    /// All the points as orphans, but for those at `vertices`.
    pub(super) fn new(points: &[Point], mut vertices: [u32; 4]) -> Self {
        let mut orphans: Vec<_> = points
            .iter()
            .zip(0..points.len() as u32)
            .map(|(&point, index)| Candidate { point, index })
            .collect();
        vertices.sort_unstable();
        for vertex in vertices.into_iter().rev() {
            orphans.swap_remove(vertex as usize);
        }
        let runs = vec![Candidate::default(); ROOM * orphans.len()];
        Self { runs, end: 0, takers: vec![0; orphans.len()], orphans, level: Level::new() }
    }

    pub(super) fn has_orphans(&self) -> bool {
        !self.orphans.is_empty()
    }

    /// Makes orphans of a run.
    #[inline]
    pub(super) fn abandon(&mut self, run: Range<usize>) {
        if !run.is_empty() {
            self.orphans.extend_from_slice(&self.runs[run]);
        }
    }

    /// Takes the point that is highest above `plane` out of a run.
    pub(super) fn take_highest(
        &mut self,
        run: &mut Range<usize>,
        plane: &OrientedPlane,
    ) -> Option<u32> {
        let candidates = &mut self.runs[run.clone()];
        let heights =
            candidates.iter().map(|candidate| plane.estimate(candidate.point)).enumerate();
        let (highest, _) =
            heights.reduce(|best, next| if next.1 > best.1 { next } else { best })?;
        candidates.swap(0, highest);
        run.start += 1;
        Some(candidates[0].index)
    }

    /// Makes room for the orphans, by closing the gaps between `runs` if need be.
    #[inline]
    pub(super) fn make_room<'a>(&mut self, runs: impl Iterator<Item = &'a mut Range<usize>>) {
        if self.end + self.orphans.len() <= self.runs.len() {
            return;
        }
        let mut runs: Vec<_> = runs.filter(|run| run.start < run.end).collect();
        runs.sort_unstable_by_key(|run| run.start);
        self.end = 0;
        for run in runs {
            self.runs.copy_within(run.clone(), self.end);
            *run = self.end..self.end + run.len();
            self.end = run.end;
        }
    }

    /// Gives each orphan to the first plane that it lies above, and returns each plane's run.
    ///
    /// `is_above` settles what `f32` cannot. The rest stay orphans only if `keeps_rest`.
    #[inline]
    pub(super) fn deal(
        &mut self,
        planes: &PlaneLanes,
        is_above: impl Fn(usize, Point) -> bool,
        keeps_rest: bool,
    ) -> [Range<usize>; LANES] {
        let takers = &mut self.takers[..self.orphans.len()];
        let counts =
            dispatch!(self.level, simd => planes.choose(simd, &self.orphans, takers, &is_above));
        let mut next = self.end;
        let starts = counts.map(|count| {
            next += count;
            next - count
        });
        let mut ends = starts;
        for (orphan, &taker) in self.orphans.iter().zip(&*takers) {
            let end = &mut ends[usize::from(taker)];
            self.runs[*end] = *orphan;
            *end += 1;
        }
        self.orphans.clear();
        self.end = starts[LANES];
        if keeps_rest {
            self.abandon(starts[LANES]..ends[LANES]);
        }
        std::array::from_fn(|lane| starts[lane]..ends[lane])
    }
}

/// Planes in `f32`, each with a bound on its error. No point is above or near a spare lane.
#[derive(Clone, Debug)]
pub(super) struct PlaneLanes {
    origins: [[f32; LANES]; 3],
    normals: [[f32; LANES]; 3],
    errors: [f32; LANES],
}

impl PlaneLanes {
    /// For points within `extent` of the planes' origins along each axis.
    #[inline]
    pub(super) fn new<'a>(
        planes: impl Iterator<Item = &'a OrientedPlane>,
        extent: &VectorF64,
    ) -> Self {
        let mut lanes = Self {
            origins: [[0.0; LANES]; 3],
            normals: [[0.0; LANES]; 3],
            errors: [f32::NAN; LANES],
        };
        for (lane, plane) in planes.take(LANES).enumerate() {
            let (origin, normal, error) = plane.narrowed(extent);
            for axis in 0..3 {
                (lanes.origins[axis][lane], lanes.normals[axis][lane]) =
                    (origin[axis], normal[axis]);
            }
            lanes.errors[lane] = error;
        }
        lanes
    }

    /// Writes each orphan's taker, and counts how many each has taken.
    #[inline(always)]
    fn choose<S: Simd>(
        &self,
        simd: S,
        orphans: &[Candidate],
        takers: &mut [u8],
        is_above: &impl Fn(usize, Point) -> bool,
    ) -> [usize; LANES + 1] {
        let errors = f32x8::load_array_ref(simd, &self.errors);
        // In memory, each count would wait for the one before it.
        let (mut counts, one) = (u32x8::splat(simd, 0), u32x8::splat(simd, 1));
        let numbers = u32x8::from_fn(simd, |lane| lane as u32);
        for (&Candidate { point, .. }, taker) in orphans.iter().zip(takers) {
            let heights =
                self.rise(simd, point, 0) + self.rise(simd, point, 1) + self.rise(simd, point, 2);
            let first = |lanes: u64| (lanes | 1 << LANES).trailing_zeros() as usize;
            let possible = heights.simd_ge(-errors).to_bitmask();
            let mut lane = first(heights.simd_gt(errors).to_bitmask());
            if lane != first(possible) {
                lane = first_above(possible, point, is_above);
            }
            *taker = lane as u8;
            counts = numbers.simd_eq(lane as u32).select(counts + one, counts);
        }
        let rest = orphans.len() - counts.reduce_sum() as usize;
        std::array::from_fn(|lane| {
            counts.as_slice().get(lane).map_or(rest, |&count| count as usize)
        })
    }

    #[inline(always)]
    fn rise<S: Simd>(&self, simd: S, point: Point, axis: usize) -> f32x8<S> {
        let offset =
            f32x8::splat(simd, point[axis]) - f32x8::load_array_ref(simd, &self.origins[axis]);
        offset * f32x8::load_array_ref(simd, &self.normals[axis])
    }
}

#[cold]
#[inline(never)]
fn first_above(possible: u64, point: Point, is_above: &impl Fn(usize, Point) -> bool) -> usize {
    (0..LANES).find(|&lane| possible >> lane & 1 == 1 && is_above(lane, point)).unwrap_or(LANES)
}
