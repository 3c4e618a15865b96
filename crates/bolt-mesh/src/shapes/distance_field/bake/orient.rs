//! Turns every triangle of a mesh to face outward.
//!
//! Triangles that share edges form a patch, which is wound as one. Lines through the mesh then vote
//! on each patch's side, as in Takayama et al., "A Simple Method for Correcting Facet Orientations in
//! Polygon Meshes Based on Ray Casting" (2014).

use super::super::half_edges::half_edges;
use super::crossings::Crossings;
use super::{Shell, area_normal};

#[derive(Clone, Copy, Default)]
struct Patch {
    is_open: bool,
    /// The area that was given as the patch is wound, less that which was given reversed.
    given: f64,
    /// The lines that met its front before anything else, less those that met its back.
    seen: i64,
    /// The same for all crossings, if lines enter and leave by turns.
    alternating: i64,
}

/// Whether each triangle must be reversed. The vertices are welded.
pub(super) fn reversals(shell: &Shell, crossings: &[Crossings]) -> Vec<bool> {
    let (mut patches, members) = patches(shell);
    // A line with an odd count has gone through a hole.
    for line in crossings.iter().flat_map(Crossings::lines).filter(|line| line.len() % 2 == 0) {
        for (place, crossing) in line.iter().enumerate() {
            let (patch, is_reversed) = members[crossing.triangle as usize];
            let is_entry = (crossing.winding > 0) != is_reversed;
            let vote = if is_entry == (place % 2 == 0) { 1 } else { -1 };
            patches[patch].alternating += vote;
            if place == 0 || place == line.len() - 1 {
                patches[patch].seen += vote;
            }
        }
    }
    let is_inside_out =
        patches.iter().map(|it| it.given * it.seen.signum() as f64).sum::<f64>() < 0.0;
    let faces_in = |patch: &Patch| match patch {
        Patch { seen, .. } if *seen != 0 => *seen < 0,
        Patch { is_open: true, alternating, .. } if *alternating != 0 => *alternating < 0,
        // Only its winding tells a cavity from a body within another.
        _ => (patch.given < 0.0) != is_inside_out,
    };
    members.iter().map(|&(patch, is_reversed)| is_reversed != faces_in(&patches[patch])).collect()
}

/// The patches, and for each triangle its patch and whether it is wound against that.
fn patches(shell: &Shell) -> (Vec<Patch>, Vec<(usize, bool)>) {
    let mut neighbors = vec![[None; 3]; shell.triangles.len()];
    for edge in half_edges(&shell.triangles).chunk_by(|a, b| a.ends == b.ends) {
        if let [a, b] = edge {
            let disagree = a.is_rising == b.is_rising;
            neighbors[a.triangle as usize][a.side as usize] = Some((b.triangle, disagree));
            neighbors[b.triangle as usize][b.side as usize] = Some((a.triangle, disagree));
        }
    }
    let (mut patches, mut members) = (Vec::new(), vec![None; neighbors.len()]);
    for seed in 0..neighbors.len() {
        if members[seed].is_some() {
            continue;
        }
        let (mut patch, mut stack) = (Patch::default(), vec![(seed, false)]);
        while let Some((triangle, is_reversed)) = stack.pop() {
            if members[triangle].is_some() {
                continue;
            }
            members[triangle] = Some((patches.len(), is_reversed));
            let area = area_normal(shell.corners(triangle)).length();
            patch.given += if is_reversed { -area } else { area };
            for neighbor in neighbors[triangle] {
                match neighbor {
                    Some((next, disagree)) => stack.push((next as usize, is_reversed != disagree)),
                    None => patch.is_open = true,
                }
            }
        }
        patches.push(patch);
    }
    (patches, members.into_iter().flatten().collect())
}
