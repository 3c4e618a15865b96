//! Hole filling: lids of the least area, after which every edge is run as often each way.
//!
//! The least area keeps a lid out of a bore: it follows a slit around one, and is a ring where one
//! rim lies within another. The dynamic program is that of Barequet and Sharir, "Filling Gaps in
//! the Boundary of a Polyhedron" (1995).

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use bolt_core::Aabb;
use bolt_core::internal::{VectorF64, gather};

use super::faces::{Face, direction, half_edges_of};
use crate::geometry::{area, area_vector, edges_of, narrow};
use crate::model::by_edge;

/// The dynamic program is cubic, so a longer rim first loses its flattest corners.
const MAX_CORNERS: usize = 96;

/// Only so many of the largest rims are tried in pairs.
const MAX_PAIRED: usize = 128;

/// A rim lies within another if it stays this near to its bounds, as a share of their diagonal.
const NESTING_MARGIN: f32 = 0.1;

/// Triangles that close a hole.
#[derive(Clone, Debug)]
pub(super) struct Lid {
    /// The vertices around it, as its triangles run. Two rims are bridged into one.
    rim: Vec<u32>,
    pub triangles: Vec<[u32; 3]>,
    pub bounds: Aabb,
    pub area: f64,
    /// The length of its rims.
    pub perimeter: f64,
    normal: VectorF64,
}

/// The lids that close the faces, as they are weighted.
pub(super) fn lids(vertices: &[VectorF64], faces: &[Face]) -> Vec<Lid> {
    let mut separate: Vec<Lid> =
        rims(vertices, faces).into_iter().map(|rim| Lid::new(vertices, rim)).collect();
    separate.sort_by(|a, b| b.area.total_cmp(&a.area));
    let smaller = separate.split_off(separate.len().min(MAX_PAIRED));
    let mut lids: Vec<Lid> = Vec::new();
    for inner in separate {
        let ring = |(index, outer): (usize, &Lid)| Some((index, outer.around(&inner, vertices)?));
        match lids.iter().enumerate().rev().find_map(ring) {
            Some((index, ring)) => lids[index] = ring,
            None => lids.push(inner),
        }
    }
    lids.extend(smaller);
    lids
}

/// The missing half-edges, as loops that pass no vertex twice.
fn rims(vertices: &[VectorF64], faces: &[Face]) -> Vec<Vec<u32>> {
    let mut exits: BTreeMap<u32, Vec<u32>> = BTreeMap::new();
    for halves in by_edge(&half_edges_of(faces)) {
        let flow: i32 =
            halves.iter().map(|half| direction(half) * faces[half.triangle as usize].weight).sum();
        let [low, high] = halves[0].edge;
        let [from, to] = if flow > 0 { [high, low] } else { [low, high] };
        (0..flow.abs()).for_each(|_| exits.entry(from).or_default().push(to));
    }
    let mut rims = Vec::new();
    let mut places = vec![None; vertices.len()];
    while let Some(&start) = exits.keys().next() {
        let mut path = vec![start];
        places[start as usize] = Some(0);
        while let Some(next) = take_exit(&mut exits, &path, vertices) {
            if let Some(place) = places[next as usize] {
                let rim = path.split_off(place);
                rim.iter().for_each(|&vertex| places[vertex as usize] = None);
                rims.push(rim);
            }
            places[next as usize] = Some(path.len());
            path.push(next);
        }
        debug_assert_eq!(path, [start], "as many half-edges leave a vertex as reach it");
        places[start as usize] = None;
    }
    rims
}

/// The way on from the path's end that turns back most sharply, as the other side of a slit does.
fn take_exit(
    exits: &mut BTreeMap<u32, Vec<u32>>,
    path: &[u32],
    vertices: &[VectorF64],
) -> Option<u32> {
    let (here, before) = (*path.last()?, path[path.len().saturating_sub(2)]);
    let toward = |other: u32| {
        (vertices[other as usize] - vertices[here as usize]).try_normalize(0.0).unwrap_or_default()
    };
    let ways = exits.get_mut(&here)?;
    let sharpness = |index: &usize| toward(ways[*index]).dot(&toward(before));
    let sharpest = (0..ways.len()).max_by(|a, b| sharpness(a).total_cmp(&sharpness(b)))?;
    let next = ways.swap_remove(sharpest);
    if ways.is_empty() {
        exits.remove(&here);
    }
    Some(next)
}

impl Lid {
    fn new(vertices: &[VectorF64], mut rim: Vec<u32>) -> Self {
        // Both ways round give the same lid, so that a model's winding leaves no trace.
        let lowest = (0..rim.len()).min_by_key(|&index| rim[index]).unwrap_or(0);
        rim.rotate_left(lowest);
        let mut ordered = rim.clone();
        let is_reversed = rim[1] > rim[rim.len() - 1];
        if is_reversed {
            ordered[1..].reverse();
        }
        let mut triangles = Vec::new();
        let coarse = clip_flat_ears(vertices, &ordered, &mut triangles);
        span(vertices, &coarse, &mut triangles);
        triangles.retain(|&corners| Face::new(corners).is_some());
        if is_reversed {
            triangles.iter_mut().for_each(|corners| corners.reverse());
        }
        let corners = || triangles.iter().map(|&corners| gather(vertices, corners));
        let sides = edges_of(&rim).map(|edge| gather(vertices, edge));
        Self {
            bounds: Aabb::from_points(rim.iter().map(|&vertex| narrow(vertices[vertex as usize]))),
            area: corners().map(area).sum(),
            perimeter: sides.map(|[from, to]| (to - from).norm()).sum(),
            normal: corners().map(area_vector).sum(),
            rim,
            triangles,
        }
    }

    /// One lid between this rim and one within it, if that is smaller than the two.
    fn around(&self, inner: &Self, vertices: &[VectorF64]) -> Option<Self> {
        let around = self.bounds.expanded(NESTING_MARGIN * self.bounds.size().norm());
        if self.normal.dot(&inner.normal) >= 0.0 || !around.contains(&inner.bounds) {
            return None;
        }
        let start = vertices[inner.rim[0] as usize];
        let distance = |index: &usize| (vertices[self.rim[*index] as usize] - start).norm();
        let pier = (0..self.rim.len()).min_by(|a, b| distance(a).total_cmp(&distance(b)))?;
        let rim = [&self.rim[..=pier], &inner.rim, &inner.rim[..1], &self.rim[pier..]].concat();
        let ring = Self { perimeter: self.perimeter + inner.perimeter, ..Self::new(vertices, rim) };
        (ring.area < self.area).then_some(ring)
    }
}

/// Cuts off the corners of least area until [`MAX_CORNERS`] are left, and returns those.
fn clip_flat_ears(vertices: &[VectorF64], rim: &[u32], triangles: &mut Vec<[u32; 3]>) -> Vec<u32> {
    let count = rim.len();
    let mut links: Vec<Option<[usize; 2]>> =
        (0..count).map(|index| Some([(index + count - 1) % count, (index + 1) % count])).collect();
    let ear = |index: usize, link @ [before, after]: [usize; 2]| {
        let size = area(gather(vertices, [rim[before], rim[index], rim[after]]));
        Reverse((size.to_bits(), index, link))
    };
    let mut ears: BinaryHeap<_> =
        links.iter().flatten().enumerate().map(|(index, &link)| ear(index, link)).collect();
    let mut left = count;
    while left > MAX_CORNERS
        && let Some(Reverse((_, index, link @ [before, after]))) = ears.pop()
    {
        if links[index].take_if(|present| *present == link).is_none() {
            continue;
        }
        triangles.push([rim[before], rim[index], rim[after]]);
        left -= 1;
        for (neighbor, side, next) in [(before, 1, after), (after, 0, before)] {
            if let Some(link) = &mut links[neighbor] {
                link[side] = next;
                ears.push(ear(neighbor, *link));
            }
        }
    }
    rim.iter().zip(links).filter_map(|(&vertex, link)| link.and(Some(vertex))).collect()
}

/// The triangulation of least area.
fn span(vertices: &[VectorF64], rim: &[u32], triangles: &mut Vec<[u32; 3]>) {
    let count = rim.len();
    // For the part of the rim between two corners: its least area, and the apex over that chord.
    let mut best = vec![(0.0, 0); count * count];
    for length in 2..count {
        for (from, to) in (0..count - length).map(|from| (from, from + length)) {
            let total = |apex: usize| {
                let own = area(gather(vertices, [rim[from], rim[apex], rim[to]]));
                (own + best[from * count + apex].0 + best[apex * count + to].0, apex)
            };
            let least = (from + 1..to).map(total).min_by(|a, b| a.0.total_cmp(&b.0));
            best[from * count + to] = least.unwrap_or_default();
        }
    }
    let mut chords = vec![[0, count - 1]];
    while let Some([from, to]) = chords.pop() {
        if to - from > 1 {
            let apex = best[from * count + to].1;
            triangles.push([rim[from], rim[apex], rim[to]]);
            chords.extend([[from, apex], [apex, to]]);
        }
    }
}
