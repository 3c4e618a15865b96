//! Consistent winding: which side of each face is the outside, and whether it has an inside.
//!
//! A patch is the faces that edges with two faces connect. It is wound as most of its area is. Where
//! more faces meet, a patch may instead be turned, count twice or count as a mere wall, if that
//! brings those edges nearer to being run as often each way.

use bolt_core::internal::{VectorF64, gather};

use super::faces::{Face, direction, half_edges_of};
use crate::geometry::cone_volume;
use crate::model::{DisjointSets, HalfEdge, by_edge};

/// The passes over the patches at junctions. Each carries a correction one patch further at least.
const BALANCING_PASSES: usize = 8;

/// A patch becomes a wall or counts twice only if that matches a length of this share of its
/// width. A stray triangle on one edge of a scan must not empty the scan.
const MIN_GAIN: f64 = 0.5;

/// A patch that holds over this share of the cube of its width is no wall. A box holds 0.07.
const MAX_WALL_VOLUME: f64 = 0.01;

/// Two patches on the same vertices are one surface if their areas are this near, as a share.
const SAME_AREA: f64 = 0.02;

#[derive(Clone, Debug, Default)]
struct Patch {
    /// Its faces, each with 1 or -1 for how it agrees with the first.
    faces: Vec<(u32, i32)>,
    /// The junctions that it ends at, each with the way that it runs along it.
    junctions: Vec<(usize, i32)>,
    area: f64,
    /// The signed volume between it and its first vertex.
    volume: f64,
    weight: i32,
}

/// The patches, and the lengths of the junctions: the edges with more than two faces.
struct Patches {
    patches: Vec<Patch>,
    junctions: Vec<f64>,
}

/// Sets the faces' weights. A face that only repeats others goes to `replaced`.
pub(super) fn wind(vertices: &[VectorF64], faces: &mut Vec<Face>, replaced: &mut Vec<[u32; 3]>) {
    let mut patches = Patches::new(vertices, faces);
    if patches.merge_twins(faces, replaced) {
        patches = Patches::new(vertices, faces);
    }
    patches.weigh(vertices, faces);
    patches.balance();
    for patch in &patches.patches {
        for &(face, sign) in &patch.faces {
            faces[face as usize].weight = sign * patch.weight;
        }
    }
}

impl Patches {
    fn new(vertices: &[VectorF64], faces: &[Face]) -> Self {
        // Member 2f is face f as it is, and 2f + 1 its reverse. A set is a patch, wound one way.
        let mut windings = DisjointSets::new(2 * faces.len());
        let half_edges = half_edges_of(faces);
        let mut crowded: Vec<&[HalfEdge]> = Vec::new();
        for halves in by_edge(&half_edges) {
            match halves {
                [_] => {}
                [a, b] => {
                    let agreeing = 2 * b.triangle + u32::from(a.is_reversed == b.is_reversed);
                    // Joining a patch to its own reverse, as a Möbius strip asks, would lose both.
                    if windings.root(2 * a.triangle) != windings.root(agreeing ^ 1) {
                        windings.join(2 * a.triangle, agreeing);
                        windings.join(2 * a.triangle + 1, agreeing ^ 1);
                    }
                }
                _ => crowded.push(halves),
            }
        }
        let mut patches: Vec<Patch> = Vec::new();
        let mut places: Vec<(usize, i32)> = Vec::with_capacity(faces.len());
        for (index, face) in (0..).zip(faces) {
            let root = windings.root(2 * index);
            let patch = places.get(root as usize / 2).map_or(patches.len(), |first| first.0);
            patches.resize_with(patches.len().max(patch + 1), Patch::default);
            let sign = if root.is_multiple_of(2) { 1 } else { -1 };
            patches[patch].faces.push((index, sign));
            patches[patch].area += face.area(vertices);
            places.push((patch, sign));
        }
        let mut junctions = Vec::new();
        for halves in crowded {
            for half in halves {
                let (patch, sign) = places[half.triangle as usize];
                let (ends, run) = (&mut patches[patch].junctions, sign * direction(half));
                match ends.last_mut() {
                    Some(last) if last.0 == junctions.len() => last.1 += run,
                    _ => ends.push((junctions.len(), run)),
                }
            }
            let [from, to] = gather(vertices, halves[0].edge);
            junctions.push((to - from).norm());
        }
        Self { patches, junctions }
    }

    /// Makes one of two patches that are the same polygon cut into other triangles, as the two
    /// sides of a two-sided quad are. Says whether there were any.
    fn merge_twins(&self, faces: &mut Vec<Face>, replaced: &mut Vec<[u32; 3]>) -> bool {
        let bordered = self.patches.iter().filter(|patch| !patch.junctions.is_empty());
        let mut keyed: Vec<_> = bordered.map(|patch| (patch.vertices(faces), patch)).collect();
        keyed.sort_by(|a, b| a.0.cmp(&b.0));
        let mut is_kept = vec![true; faces.len()];
        for group in keyed.chunk_by(|a, b| a.0 == b.0) {
            let [(_, kept), (_, twin)] = group else { continue };
            let ([(first, run), ..], [(other, other_run), ..]) =
                (&kept.junctions[..], &twin.junctions[..])
            else {
                continue;
            };
            if first != other || (kept.area - twin.area).abs() > SAME_AREA * kept.area {
                continue;
            }
            let (face, sign) = twin.faces[0];
            let net = faces[face as usize].net * sign * (run * other_run).signum();
            kept.faces.iter().for_each(|&(face, sign)| faces[face as usize].net += sign * net);
            twin.faces.iter().for_each(|&(face, _)| is_kept[face as usize] = false);
        }
        let (count, mut is_kept) = (faces.len(), is_kept.into_iter());
        let twins = faces.extract_if(.., |_| is_kept.next() == Some(false));
        replaced.extend(twins.filter(|face| !face.is_moved).map(|face| face.corners));
        faces.len() < count
    }

    /// Gives each patch the weight that it was given with.
    fn weigh(&mut self, vertices: &[VectorF64], faces: &[Face]) {
        let two_sided = |face: &Face| face.area(vertices) * if face.net == 0 { 1.0 } else { -1.0 };
        let is_all_two_sided = faces.iter().map(two_sided).sum::<f64>() > 0.0;
        for patch in &mut self.patches {
            let own =
                || patch.faces.iter().map(|&(face, sign)| (&faces[face as usize], f64::from(sign)));
            let apex = vertices[faces[patch.faces[0].0 as usize].corners[0] as usize];
            let vote = |(face, sign): (&Face, f64)| {
                sign * f64::from(face.net.signum()) * face.area(vertices)
            };
            let cone = |(face, sign): (&Face, f64)| {
                sign * cone_volume(gather(vertices, face.corners).map(|corner| corner - apex))
            };
            let volume: f64 = own().map(cone).sum();
            let lean = Some(own().map(vote).sum()).filter(|&lean| lean != 0.0).unwrap_or(volume);
            let times = if patch.junctions.is_empty() || is_all_two_sided {
                1
            } else {
                let times = own().map(|(face, _)| face.net.abs()).filter(|&times| times > 0);
                let is_wall = own().map(|(face, _)| two_sided(face)).sum::<f64>() > 0.0;
                if is_wall { 0 } else { times.min().unwrap_or(0) }
            };
            patch.volume = volume;
            patch.weight = if lean < 0.0 { -times } else { times };
        }
    }

    /// Greedy descent on the length of the junctions' unmatched half-edges, small patches first.
    fn balance(&mut self) {
        let mut flows = vec![0; self.junctions.len()];
        let mut patches: Vec<_> =
            self.patches.iter_mut().filter(|patch| !patch.junctions.is_empty()).collect();
        patches.sort_by(|a, b| a.area.total_cmp(&b.area));
        patches.iter().for_each(|patch| patch.add_to(&mut flows, patch.weight));
        for _ in 0..BALANCING_PASSES {
            for patch in &mut patches {
                patch.add_to(&mut flows, -patch.weight);
                let unmatched = |weight: i32| {
                    let length = |&(junction, run): &(usize, i32)| {
                        f64::from((flows[junction] + weight * run).abs()) * self.junctions[junction]
                    };
                    patch.price_of(weight) + patch.junctions.iter().map(length).sum::<f64>()
                };
                // Of equals the first wins, so nothing changes without a gain.
                let choices = [patch.weight, 1, -1, 0, 2, -2].map(|it| (unmatched(it), it));
                let best = choices.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
                patch.weight = best.map_or(patch.weight, |(_, weight)| weight);
                patch.add_to(&mut flows, patch.weight);
            }
        }
    }
}

impl Patch {
    fn vertices(&self, faces: &[Face]) -> Vec<u32> {
        let mut vertices: Vec<u32> =
            self.faces.iter().flat_map(|&(face, _)| faces[face as usize].corners).collect();
        vertices.sort_unstable();
        vertices.dedup();
        vertices
    }

    /// What it must gain to take this weight.
    fn price_of(&self, weight: i32) -> f64 {
        let width = self.area.sqrt();
        if weight.abs() == 1 || weight == self.weight {
            0.0
        } else if weight == 0 && self.volume.abs() > MAX_WALL_VOLUME * width * self.area {
            f64::INFINITY
        } else {
            MIN_GAIN * width
        }
    }

    fn add_to(&self, flows: &mut [i32], weight: i32) {
        self.junctions.iter().for_each(|&(junction, run)| flows[junction] += weight * run);
    }
}
