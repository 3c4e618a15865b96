//! Stitching: closing the seams at which a surface is open though it has no hole.
//!
//! Vertices of open edges are merged with those nearby, and an open edge is split where such a
//! vertex lies on it, which is a T-junction. The distance grows in steps, so that the nearest join
//! first. See Borodin, Novotni and Klein, "Progressive Gap Closing for Mesh Repairing" (2002).

use bolt_bvh::StaticTree;
use bolt_core::Aabb;
use bolt_core::internal::{VectorF64, gather};

use super::faces::{Face, direction, half_edges_of, merge_repeats};
use crate::error::CookError;
use crate::geometry::{UnitFrame, edges_of, narrow};
use crate::model::{HalfEdge, by_edge};

/// A triangle that moves by less than this, relative to the diagonal, is still the given one.
const UNMOVED: f64 = 1e-6;

/// A gap up to this wide is rounding: files are written to about six digits.
const ROUNDING: f64 = 1e-5;

/// A gap up to this wide is a crack, and a wider one is a hole.
pub(super) const MAX_CRACK: f64 = 4e-3;

/// The steps by which the distance grows from rounding to the widest crack.
const CRACK_STEPS: [f64; 5] = [1.0 / 256.0, 1.0 / 64.0, 1.0 / 16.0, 1.0 / 4.0, 1.0];

/// A gap is no crack if it is over this share of the edges beside it, or a fine rim would crumple.
const MAX_EDGE_SHARE: f64 = 0.25;

/// What is wrong with a model's edges once repeats and rounding are forgiven.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Flaws {
    pub open_edges: usize,
    overused_edges: usize,
    miswound_edges: usize,
}

impl Flaws {
    /// Accepts a model whose open edges, if it has any, were only cracks.
    pub fn check(self, is_closed: bool) -> Result<(), CookError> {
        let Self { open_edges, overused_edges, miswound_edges } = self;
        if overused_edges > 0 || !is_closed {
            Err(CookError::NotClosed { open_edges, overused_edges })
        } else if miswound_edges > 0 {
            Err(CookError::WronglyWound { miswound_edges })
        } else {
            Ok(())
        }
    }
}

/// A mesh that is being stitched. Vertices stay where they are, and faces change their corners.
pub(super) struct Mesh {
    pub vertices: Vec<VectorF64>,
    pub faces: Vec<Face>,
    /// The given triangles that no face stands for: those that were moved, or had collapsed.
    pub replaced: Vec<[u32; 3]>,
    /// The widest gap beyond rounding that was closed.
    pub crack: f64,
    /// The half-edges of the edges with an odd number of faces.
    open: Vec<HalfEdge>,
    /// Whether rounding is dealt with. A two-sided wall may end in a T-junction, but in no crack.
    is_at_cracks: bool,
    flaws: Flaws,
}

/// A vertex that lies on an open edge.
#[derive(Clone, Copy)]
struct Junction {
    half: HalfEdge,
    vertex: u32,
    /// How far it is along the edge from the lower vertex, from 0 to 1.
    fraction: f64,
    gap: f64,
}

impl Mesh {
    pub fn new(vertices: Vec<VectorF64>, triangles: &[[u32; 3]]) -> Self {
        let mut faces: Vec<Face> = triangles.iter().copied().filter_map(Face::new).collect();
        merge_repeats(&mut faces);
        let collapsed = triangles.iter().filter(|&&corners| Face::new(corners).is_none());
        let replaced = collapsed.map(|&[a, b, c]| {
            let (low, high) = (a.min(b).min(c), a.max(b).max(c));
            [low, low, high]
        });
        let (open, flaws) = Default::default();
        let replaced = replaced.collect();
        Self { vertices, faces, replaced, crack: 0.0, open, is_at_cracks: false, flaws }
    }

    /// Closes seams and cracks, and returns the flaws that were left before the cracks.
    pub fn stitch(&mut self, frame: &UnitFrame) -> Flaws {
        // Far from the origin, `f32` itself rounds more coarsely than a file's digits.
        let step = 2.0 * f64::from(f32::EPSILON) * frame.origin.amax() / frame.unit;
        self.survey();
        if !self.open.is_empty() {
            // Every vertex, since slivers may hold those of a seam apart.
            self.merge_vertices(&Vec::from_iter((0..).zip(vec![UNMOVED; self.vertices.len()])));
        }
        let rounding = ROUNDING.max(step).min(MAX_CRACK);
        self.split_edges(UNMOVED);
        self.merge_vertices(&self.open_vertices(rounding));
        self.split_edges(rounding);
        let flaws = self.flaws;
        if !self.open.is_empty() {
            self.is_at_cracks = true;
            self.survey();
        }
        let merged =
            CRACK_STEPS.map(|share| self.merge_vertices(&self.open_vertices(share * MAX_CRACK)));
        self.crack = merged.into_iter().fold(self.split_edges(MAX_CRACK), f64::max);
        flaws
    }

    fn survey(&mut self) {
        merge_repeats(&mut self.faces);
        (self.open, self.flaws) = Default::default();
        let flow = |half: &HalfEdge| direction(half) * self.faces[half.triangle as usize].net;
        for halves in by_edge(&half_edges_of(&self.faces)) {
            match halves {
                [_] => self.flaws.open_edges += 1,
                [a, b] => {
                    self.flaws.miswound_edges +=
                        usize::from(flow(a).signum() * flow(b).signum() > 0);
                }
                _ => self.flaws.overused_edges += 1,
            }
            let is_crack = matches!(halves, [only] if flow(only) != 0);
            if is_crack || halves.len() % 2 == 1 && !self.is_at_cracks {
                self.open.extend(halves);
            }
        }
    }

    /// The vertices of open edges, each with how far it may be moved.
    fn open_vertices(&self, distance: f64) -> Vec<(u32, f64)> {
        let mut radii = vec![0.0_f64; self.vertices.len()];
        for half in &self.open {
            let [from, to] = gather(&self.vertices, half.edge);
            let radius = distance.min(MAX_EDGE_SHARE * (to - from).norm()).max(UNMOVED);
            for end in half.edge {
                radii[end as usize] = radii[end as usize].max(radius);
            }
        }
        (0..).zip(radii).filter(|&(_, radius)| radius > 0.0).collect()
    }

    /// Each vertex in turn takes in those within its radius. Returns the furthest that one moved.
    fn merge_vertices(&mut self, open: &[(u32, f64)]) -> f64 {
        let position = |vertex: u32| self.vertices[vertex as usize];
        let tree = tree_of(open.iter().map(|&(vertex, _)| bounds_of([position(vertex)], 0.0)));
        let mut targets: Vec<u32> = (0..self.vertices.len() as u32).collect();
        let mut widest = None;
        for &(leader, radius) in open {
            if targets[leader as usize] != leader {
                continue;
            }
            tree.for_each(&bounds_of([position(leader)], radius), |index| {
                let (other, other_radius) = open[index as usize];
                let gap = (position(other) - position(leader)).norm();
                // A short edge of a rim is no crack.
                let is_edge = || self.open.binary_search_by_key(&[leader, other], |it| it.edge);
                if other > leader
                    && targets[other as usize] == other
                    && gap <= radius.min(other_radius)
                    && (gap <= UNMOVED || is_edge().is_err())
                {
                    targets[other as usize] = leader;
                    widest = Some(gap.max(widest.unwrap_or(0.0)));
                }
            });
        }
        let Some(widest) = widest else { return 0.0 };
        for face in std::mem::take(&mut self.faces) {
            let shift = |corner: u32| {
                let [from, to] = gather(&self.vertices, [corner, targets[corner as usize]]);
                (to - from).norm()
            };
            let gap = face.corners.map(shift).into_iter().fold(0.0, f64::max);
            let corners = gather(&targets, face.corners);
            // A sliver that collapses may be all that there is of a needle.
            let face = self.moved(face, gap > UNMOVED || Face::new(corners).is_none());
            self.faces.extend(face.with_corners(corners));
        }
        self.survey();
        widest
    }

    /// Splits open edges at the open vertices on them. Returns the furthest that one was bent.
    fn split_edges(&mut self, distance: f64) -> f64 {
        let mut junctions = self.junctions(distance);
        if junctions.is_empty() {
            return 0.0;
        }
        junctions.sort_by(|a, b| {
            let key = |it: &Junction| (it.half.triangle, it.half.edge);
            key(a).cmp(&key(b)).then(a.fraction.total_cmp(&b.fraction))
        });
        let mut on_faces = junctions.chunk_by(|a, b| a.half.triangle == b.half.triangle).peekable();
        for (index, face) in (0..).zip(std::mem::take(&mut self.faces)) {
            let Some(own) = on_faces.next_if(|own| own[0].half.triangle == index) else {
                self.faces.push(face);
                continue;
            };
            let parts = split(face.corners, own);
            let is_moving = own.iter().any(|junction| junction.gap > UNMOVED)
                || parts.iter().any(|&corners| Face::new(corners).is_none());
            let face = self.moved(face, is_moving);
            self.faces.extend(parts.into_iter().filter_map(|corners| face.with_corners(corners)));
        }
        self.survey();
        junctions.iter().map(|junction| junction.gap).fold(0.0, f64::max)
    }

    /// Each open vertex on the open edges that are nearest to it.
    fn junctions(&self, distance: f64) -> Vec<Junction> {
        let ends = |half: &HalfEdge| gather(&self.vertices, half.edge);
        let tree = tree_of(self.open.iter().map(|half| bounds_of(ends(half), 0.0)));
        let (mut junctions, mut near) = (Vec::new(), Vec::new());
        for (vertex, radius) in self.open_vertices(distance) {
            let point = self.vertices[vertex as usize];
            tree.for_each(&bounds_of([point], radius), |index| {
                let half = self.open[index as usize];
                let [from, to] = ends(&half);
                let fraction = (point - from).dot(&(to - from)) / (to - from).norm_squared();
                let gap = (from.lerp(&to, fraction) - point).norm();
                if gap <= radius.min(MAX_EDGE_SHARE * (to - from).norm())
                    && 0.0 < fraction
                    && fraction < 1.0
                    && !self.faces[half.triangle as usize].corners.contains(&vertex)
                {
                    near.push(Junction { half, vertex, fraction, gap });
                }
            });
            let nearest = near.iter().map(|junction| junction.gap).fold(f64::MAX, f64::min);
            junctions.extend(near.drain(..).filter(|junction| junction.gap <= nearest + UNMOVED));
        }
        junctions
    }

    /// The face, with its given triangle set aside if it is to move for the first time.
    fn moved(&mut self, face: Face, is_moving: bool) -> Face {
        self.replaced.extend((is_moving && !face.is_moved).then_some(face.corners));
        Face { is_moved: face.is_moved || is_moving, ..face }
    }
}

/// The triangle, with a fan from the opposite corner in place of each edge that has junctions.
fn split(corners: [u32; 3], junctions: &[Junction]) -> Vec<[u32; 3]> {
    let mut parts = vec![corners];
    for along in junctions.chunk_by(|a, b| a.half.edge == b.half.edge) {
        let HalfEdge { edge: [low, high], is_reversed, .. } = along[0].half;
        let mut chain = vec![low];
        chain.extend(along.iter().map(|junction| junction.vertex).chain([high]));
        if is_reversed {
            chain.reverse();
        }
        let edge = [chain[0], chain[chain.len() - 1]];
        let owner = parts.iter().enumerate().find_map(|(index, part)| {
            Some((index, part[(edges_of(part).position(|side| side == edge)? + 2) % 3]))
        });
        if let Some((index, apex)) = owner {
            parts.swap_remove(index);
            parts.extend(chain.windows(2).map(|pair| [pair[0], pair[1], apex]));
        }
    }
    parts
}

fn bounds_of<const N: usize>(points: [VectorF64; N], margin: f64) -> Aabb {
    Aabb::from_points(points.map(narrow)).expanded(margin as f32 + f32::EPSILON)
}

fn tree_of(bounds: impl Iterator<Item = Aabb>) -> StaticTree {
    StaticTree::new((0..).zip(bounds)).expect("a validated model has finite bounds")
}
