//! The exact hull of points that fill three dimensions.
//!
//! Follows Barber, Dobkin and Huhdanpaa, "The Quickhull Algorithm for Convex Hulls" (1996).
//! Exact signs take the place of the paper's facet merging.

use std::collections::VecDeque;
use std::ops::Range;

use super::conflicts::{ConflictLists, LANES, PlaneLanes};
use super::exact::{OrientedPlane, VectorF64};
use super::gather;
use crate::Point;

/// A neighbor that is yet to be linked.
const UNLINKED: u32 = u32::MAX;

/// Enough for a typical hull of a few dozen points to be built without growing a buffer.
const TYPICAL_FACETS: usize = 64;

/// A triangle of the hull so far. Edge `i` runs from corner `i` to the next corner.
#[derive(Clone, Debug)]
struct Facet {
    plane: OrientedPlane,
    corners: [u32; 3],
    neighbors: [u32; 3],
    /// Where the points above this facet wait.
    conflicts: Range<usize>,
    is_removed: bool,
}

impl Facet {
    #[inline(always)]
    fn height(&self, points: &[Point], point: Point) -> f64 {
        self.plane.height(point, || gather(points, self.corners))
    }

    fn edge_from(&self, corner: u32) -> usize {
        usize::from(self.corners[1] == corner) + 2 * usize::from(self.corners[2] == corner)
    }
}

/// An edge between a facet that the new point sees and one that stays.
#[derive(Clone, Copy, Debug)]
struct HorizonEdge {
    from: u32,
    to: u32,
    outer: u32,
}

/// A hull under construction.
#[derive(Debug)]
pub(super) struct Quickhull<'a> {
    points: &'a [Point],
    extent: VectorF64,
    facets: Vec<Facet>,
    free: Vec<u32>,
    /// Oldest first: refining evenly keeps horizons short.
    pending: VecDeque<u32>,
    conflicts: ConflictLists,
    /// For a vertex on the horizon, the new facet that starts there.
    facet_from: Vec<u32>,
    horizon: Vec<HorizonEdge>,
    cone: Vec<u32>,
    /// Whether a vertex has lain in the plane of a facet. Only then can two facets share one.
    has_ties: bool,
}

impl<'a> Quickhull<'a> {
    /// The hull of `points`, grown from a tetrahedron among them.
    pub(super) fn build(points: &'a [Point], extent: VectorF64, [a, b, c, d]: [u32; 4]) -> Self {
        let room = TYPICAL_FACETS.min(2 * points.len());
        let mut hull = Self {
            points,
            extent,
            facets: Vec::with_capacity(room),
            free: Vec::with_capacity(room),
            pending: VecDeque::with_capacity(room),
            conflicts: ConflictLists::new(points, [a, b, c, d]),
            facet_from: vec![0; points.len()],
            horizon: Vec::with_capacity(room),
            cone: Vec::with_capacity(room),
            has_ties: false,
        };
        let base = hull.add_facet([a, b, c], UNLINKED);
        hull.horizon.extend([(b, a), (c, b), (a, c)].map(|(from, to)| HorizonEdge {
            from,
            to,
            outer: base,
        }));

        hull.raise_cone(d);
        hull.cone.push(base);
        hull.adopt_orphans();

        // Add each facet's furthest point: remove what it sees, join it to the horizon, and share out
        // the conflict lists of what was removed.
        while let Some(facet) = hull.pending.pop_front() {
            let Facet { plane, conflicts, .. } = &mut hull.facets[facet as usize];
            if let Some(apex) = hull.conflicts.take_highest(conflicts, plane) {
                hull.remove_visible(facet, apex);
                hull.raise_cone(apex);
                hull.adopt_orphans();
            }
        }
        hull
    }

    pub(super) fn triangles(&self) -> impl Iterator<Item = [u32; 3]> {
        self.live().map(|facet| facet.corners)
    }

    /// The triangles, and for each the triangles across its three edges. Each starts at its lowest
    /// corner and they are sorted, so nothing shows of the order in which they were made.
    pub(super) fn surface(&self) -> (Vec<[u32; 3]>, Vec<[u32; 3]>) {
        let turned = |facet: &Facet| {
            let [a, b, c] = facet.corners;
            let first = facet.edge_from(a.min(b).min(c)) as u32;
            let order = [first, (first + 1) % 3, (first + 2) % 3];
            (gather(&facet.corners, order), gather(&facet.neighbors, order))
        };
        let living = self.facets.iter().zip(0..).filter(|(facet, _)| !facet.is_removed);
        let mut sorted = Vec::<(_, u32)>::with_capacity(self.facets.len());
        sorted.extend(living.map(|(facet, index)| (turned(facet), index)));
        sorted.sort_unstable_by_key(|&(([a, b, _], _), _)| u64::from(a) << 32 | u64::from(b));
        let mut numbers = vec![0; self.facets.len()];
        for (number, &(_, index)) in (0..).zip(&sorted) {
            numbers[index as usize] = number;
        }
        sorted
            .iter()
            .map(|&((corners, neighbors), _)| (corners, gather(&numbers, neighbors)))
            .unzip()
    }

    /// The strictly extreme points, if they are fewer than the surface's vertices or, with
    /// `than_given`, than all the points. `None` too if no two facets lie in one plane, since there
    /// is then only one surface, whatever other points there were.
    pub(super) fn corners_if_fewer(&self, than_given: bool) -> Option<Vec<Point>> {
        if !self.has_ties {
            return None;
        }
        let (mut sharp_edges, mut is_unique) = (vec![0_u32; self.points.len()], true);
        for facet in self.live() {
            for edge in (0..3).filter(|&edge| facet.corners[edge] < facet.corners[(edge + 1) % 3]) {
                let is_sharp = self.is_sharp(facet, edge);
                sharp_edges[facet.corners[edge] as usize] += u32::from(is_sharp);
                sharp_edges[facet.corners[(edge + 1) % 3] as usize] += u32::from(is_sharp);
                is_unique &= is_sharp;
            }
        }
        if is_unique {
            return None;
        }
        let is_corner = |index: u32| sharp_edges[index as usize] >= 3;
        let are_fewer = if than_given {
            !(0..self.points.len() as u32).all(is_corner)
        } else {
            self.live().any(|facet| !facet.corners.into_iter().all(is_corner))
        };
        are_fewer.then(|| {
            (0..).zip(self.points).filter(|(index, _)| is_corner(*index)).map(|(_, p)| *p).collect()
        })
    }

    fn live(&self) -> impl Iterator<Item = &Facet> {
        self.facets.iter().filter(|facet| !facet.is_removed)
    }

    fn is_sharp(&self, facet: &Facet, edge: usize) -> bool {
        let neighbor = &self.facets[facet.neighbors[edge] as usize];
        let opposite = neighbor.corners[(neighbor.edge_from(facet.corners[edge]) + 1) % 3];
        facet.height(self.points, self.points[opposite as usize]) != 0.0
    }

    #[inline]
    fn add_facet(&mut self, corners: [u32; 3], outer: u32) -> u32 {
        let facet = Facet {
            plane: OrientedPlane::new(gather(self.points, corners), &self.extent),
            corners,
            neighbors: [outer, UNLINKED, UNLINKED],
            conflicts: 0..0,
            is_removed: false,
        };
        if let Some(slot) = self.free.pop() {
            self.facets[slot as usize] = facet;
            slot
        } else {
            self.facets.push(facet);
            self.facets.len() as u32 - 1
        }
    }

    /// Removes the facets that `apex` sees, starting at `first`, and finds their horizon.
    fn remove_visible(&mut self, first: u32, apex: u32) {
        let eye = self.points[apex as usize];
        let mut visited = self.free.len();
        self.remove(first);
        while let Some(&facet) = self.free.get(visited) {
            visited += 1;
            let Facet { corners: [a, b, c], neighbors, .. } = self.facets[facet as usize];
            for ((from, to), outer) in [(a, b), (b, c), (c, a)].into_iter().zip(neighbors) {
                let neighbor = &self.facets[outer as usize];
                if neighbor.is_removed {
                    continue;
                }
                let height = neighbor.height(self.points, eye);
                if height > 0.0 {
                    self.remove(outer);
                } else {
                    self.has_ties |= height == 0.0;
                    self.horizon.push(HorizonEdge { from, to, outer });
                }
            }
        }
    }

    fn remove(&mut self, index: u32) {
        let facet = &mut self.facets[index as usize];
        facet.is_removed = true;
        self.free.push(index);
        self.conflicts.abandon(std::mem::take(&mut facet.conflicts));
    }

    /// Joins each edge of the horizon to `apex`.
    fn raise_cone(&mut self, apex: u32) {
        self.cone.clear();
        while let Some(HorizonEdge { from, to, outer }) = self.horizon.pop() {
            let facet = self.add_facet([from, to, apex], outer);
            let outer = &mut self.facets[outer as usize];
            outer.neighbors[outer.edge_from(to)] = facet;
            self.facet_from[from as usize] = facet;
            self.cone.push(facet);
        }
        for &facet in &self.cone {
            let following = self.facet_from[self.facets[facet as usize].corners[1] as usize];
            self.facets[facet as usize].neighbors[1] = following;
            self.facets[following as usize].neighbors[2] = facet;
        }
    }

    /// Hands each orphan to a new facet that it lies above. The rest are inside the hull.
    fn adopt_orphans(&mut self) {
        if !self.conflicts.has_orphans() {
            return;
        }
        self.conflicts.make_room(self.facets.iter_mut().map(|facet| &mut facet.conflicts));
        let mut groups = self.cone.chunks(LANES);
        while let Some(group) = groups.next().filter(|_| self.conflicts.has_orphans()) {
            let facet = |lane: usize| &self.facets[group[lane] as usize];
            let planes =
                PlaneLanes::new((0..group.len()).map(|lane| &facet(lane).plane), &self.extent);
            let is_above = |lane, point| facet(lane).height(self.points, point) > 0.0;
            let runs = self.conflicts.deal(&planes, is_above, groups.len() > 0);
            for (&index, run) in group.iter().zip(runs).filter(|(_, run)| !run.is_empty()) {
                self.facets[index as usize].conflicts = run;
                self.pending.push_back(index);
            }
        }
    }
}
