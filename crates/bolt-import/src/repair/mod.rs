//! Mesh repair: from any triangles to closed bodies that face outwards, and sheets.
//!
//! 1. [`faces`] keeps one of each repeated triangle.
//! 2. [`stitch`] closes T-junctions and cracks, so that only real holes are left.
//! 3. [`winding`] makes neighbors agree on which side is the outside.
//! 4. [`lids`] closes the holes.
//! 5. [`bodies`] turns each body outwards, and takes the lids off those that are sheets.
//!
//! Every given triangle is still among the results, and what was made up is kept apart from them.

mod bodies;
mod faces;
mod lids;
mod stitch;
mod winding;

use std::ops::Range;

use bodies::Body;
use bolt_core::internal::{Moments, VectorF64, gather};
use faces::Face;
use stitch::Mesh;

use crate::error::CookError;
use crate::geometry::UnitFrame;
use crate::model::Model;

/// What counts as the inside of a model.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Inside {
    /// A body is solid if its holes are small, and otherwise a sheet.
    #[default]
    Auto,
    /// Every body is solid, and lids close its holes however large they are.
    Solid,
    /// Nothing is: every triangle is a wall of no thickness, even in a closed body.
    Sheet,
}

/// A hole that a lid has closed.
#[derive(Clone, Copy, Debug)]
pub struct Hole {
    /// The middle of its rim's bounds.
    pub center: VectorF64,
    /// The longest side of those bounds.
    pub width: f64,
}

/// What repair had to guess. Lengths are in its frame.
#[derive(Clone, Debug, Default)]
pub struct Guesses {
    /// The widest crack that was closed, or 0 if there was none beyond rounding.
    pub crack: f64,
    /// The holes that got lids.
    pub holes: Vec<Hole>,
    /// The open bodies that were left as sheets.
    pub sheets: usize,
}

/// A model with closed bodies that face outwards, and sheets that enclose nothing.
#[derive(Clone, Debug)]
pub struct Repaired {
    /// The welded positions.
    pub vertices: Vec<VectorF64>,
    /// The given triangles of closed bodies, `invented`, `sheets`, and then the given triangles that
    /// stitching replaced or that have collapsed. Their order in the model leaves no trace.
    pub triangles: Vec<[u32; 3]>,
    /// The triangles of closed bodies that the model does not have: lids, and those that were moved.
    pub invented: Range<usize>,
    /// The triangles that bound no solid.
    pub sheets: Range<usize>,
    /// What the user should be told.
    pub guesses: Guesses,
}

/// The inside of a model that needs no lid, in its [`UnitFrame`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Enclosure {
    pub moments: Moments,
    /// Whether it took more than rounding to close it.
    pub has_cracks: bool,
}

/// Repairs the model, and gives it in the [`UnitFrame`] of its bounds.
pub fn repair(model: &Model, inside: Inside) -> Repaired {
    let (repaired, enclosure) = repair_and_enclose(model, inside);
    if inside == Inside::Auto {
        model.remember(enclosure);
    }
    repaired
}

pub(crate) fn repair_and_enclose(
    model: &Model,
    inside: Inside,
) -> (Repaired, Result<Enclosure, CookError>) {
    let (frame, welded) = (UnitFrame::of(&model.bounds()), model.exactly_welded());
    let vertices = welded.positions.iter().map(|&point| frame.local(point)).collect();
    let mut mesh = Mesh::new(vertices, &welded.triangles);
    let flaws = if inside == Inside::Sheet { Default::default() } else { mesh.stitch(&frame) };
    let Mesh { vertices, mut faces, mut replaced, crack, .. } = mesh;

    let mut guesses = Guesses { crack, ..Guesses::default() };
    let (solid, loose) = if inside == Inside::Sheet {
        (Vec::new(), faces)
    } else {
        winding::wind(&vertices, &mut faces, &mut replaced);
        bodies::classify(&vertices, faces, inside, &mut guesses)
    };
    let repaired = assemble(vertices, &solid, &loose, replaced, guesses);

    let is_closed = repaired.guesses.holes.is_empty() && repaired.guesses.sheets == 0;
    let verdict = if welded.topology.is_watertight() { Ok(()) } else { flaws.check(is_closed) };
    let enclosure = verdict.map(|()| {
        let closed = &repaired.triangles[..repaired.sheets.start];
        let cones = closed.iter().map(|&corners| gather(&repaired.vertices, corners));
        let has_cracks = flaws.open_edges > 0 && !welded.topology.is_watertight();
        Enclosure { moments: cones.map(Moments::of_cone).sum(), has_cracks }
    });
    (repaired, enclosure)
}

fn assemble(
    vertices: Vec<VectorF64>,
    solid: &[Body],
    loose: &[Face],
    replaced: Vec<[u32; 3]>,
    guesses: Guesses,
) -> Repaired {
    let (mut given, mut invented) = (Vec::new(), Vec::new());
    for Body { faces, lids, .. } in solid {
        for face in faces {
            if face.is_moved { &mut invented } else { &mut given }.extend(face.wound());
        }
        invented.extend(lids);
    }
    // Where a sheet was moved, its given triangles are among those that were replaced.
    let sheets = loose.iter().filter(|face| !face.is_moved).map(Face::outward).collect();
    let mut groups = [given, invented, sheets, replaced];
    for triangles in &mut groups {
        for triangle @ &mut [a, b, c] in triangles.iter_mut() {
            *triangle = [a, b, c].min([b, c, a]).min([c, a, b]);
        }
        triangles.sort_unstable();
    }
    let [first, second, third] = [1, 2, 3].map(|end| groups[..end].iter().map(Vec::len).sum());
    let (invented, sheets) = (first..second, second..third);
    Repaired { vertices, triangles: groups.concat(), invented, sheets, guesses }
}
