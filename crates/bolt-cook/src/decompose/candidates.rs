//! The cutting planes that are worth trying on a piece.
//!
//! A notch, or reflex edge, is resolved by a plane through it that lies between its two faces. See
//! Chazelle, "Convex Partitions of Polyhedra" (1984). Each notch offers its bisector, the planes of
//! its faces, and two planes across the piece's longer principal axes.

use bolt_core::internal::VectorF64;
use bolt_import::internal::area_vector;

use super::piece::Piece;
use super::tolerance::SNAP;
use crate::deviation::Gap;
use crate::geometry::{ClipPlane, principal_frame, vertices_of};
use crate::solid::{Notch, Solid};

/// How many of the largest notches, and of the largest polygons, have their depth measured.
const MEASURED: usize = 256;

/// A chosen notch lowers the weight of others within this share of the piece's diagonal.
const NOTCH_SPACING: f64 = 0.15;

/// An axis within 18° of a face's normal would cut beside that face, and leave a sliver.
const NEARLY_PARALLEL: f64 = 0.95;

/// How many notches offer their faces as a plane that holds many others,
const TRIED_NOTCHES: usize = 32;

/// and the number of them, and share of their size, that it must hold.
const MIN_HELD_NOTCHES: usize = 3;
const MIN_HELD_SHARE: f64 = 0.25;

/// Planes along and across the piece's `count` worst notches, in half as many of its sunken faces,
/// and across its middle.
pub(super) fn candidates(piece: &Piece, solid: &Solid, count: usize) -> Vec<ClipPlane> {
    let (center, axes) = principal_frame(piece.hull.shell());
    let depths = Depths::of(piece);
    let mut planes = DistinctPlanes::default();
    for notch in worst_notches(piece, &depths, count) {
        let [a, b] = notch.normals;
        let is_apart =
            |axis: &&VectorF64| [a, b].iter().all(|it| it.dot(axis).abs() < NEARLY_PARALLEL);
        for normal in
            [a - b, a, b].into_iter().chain(axes[1..].iter().rev().filter(is_apart).copied())
        {
            planes.add(notch.middle(), normal);
        }
    }
    // Parts that merely rest on each other have no notch between them.
    let enough = planes.0.len() + count.div_ceil(2);
    for (point, normal) in sunken_faces(piece, solid, &depths) {
        if planes.0.len() < enough {
            planes.add(point, normal);
        }
    }
    axes.into_iter().for_each(|normal| planes.add(center, normal));
    planes.0
}

/// The planes through the piece's middle, across each principal axis, the thinnest first.
pub(super) fn through_middle(piece: &Piece) -> Vec<ClipPlane> {
    let (center, axes) = principal_frame(piece.hull.shell());
    axes.into_iter().filter_map(|normal| ClipPlane::through(center, normal)).collect()
}

/// Planes halfway across the piece: parallel to an earlier cut, and across the principal axes that
/// are not nearly that. Those of a piece that is as long as it is wide may lean any way.
pub(super) fn halving(piece: &Piece) -> Vec<ClipPlane> {
    let mut normals: Vec<VectorF64> = piece.last_cut().iter().map(|cut| cut.normal).collect();
    for axis in principal_frame(piece.hull.shell()).1 {
        if normals.iter().all(|normal| normal.dot(&axis).abs() < NEARLY_PARALLEL) {
            normals.push(axis);
        }
    }
    let height = |normal| ClipPlane::supporting(vertices_of(piece.hull.shell()), normal).offset;
    let halfway = |normal| ClipPlane { normal, offset: (height(normal) - height(-normal)) / 2.0 };
    normals.into_iter().map(halfway).collect()
}

/// The plane of a face that holds a large share of the piece's notches, as the floor of a cup does.
/// It resolves them all at once, though it may let out no volume until later cuts.
pub(super) fn along_most_notches(piece: &Piece) -> Option<ClipPlane> {
    let all: Vec<&Notch> = piece.fragments.iter().flat_map(|it| &it.notches).collect();
    let spread = |count: usize| all.iter().step_by(all.len().div_ceil(count).max(1));
    let notches: Vec<_> = spread(MEASURED).map(|notch| (notch.ends, notch.size())).collect();
    let held = |plane: ClipPlane| {
        let within = notches.iter().filter(|it| plane.occupied_sides(it.0, SNAP) == [false; 2]);
        let (count, size) = within.fold((0, 0.0), |sum, it| (sum.0 + 1, sum.1 + it.1));
        (count >= MIN_HELD_NOTCHES).then_some((plane, size))
    };
    let faces = spread(TRIED_NOTCHES)
        .flat_map(|notch| notch.normals.map(|normal| ClipPlane::through(notch.middle(), normal)));
    let (plane, size) = faces.flatten().filter_map(held).max_by(|a, b| a.1.total_cmp(&b.1))?;
    (size >= MIN_HELD_SHARE * notches.iter().map(|it| it.1).sum::<f64>()).then_some(plane)
}

/// Planes through the point at which the hull stands out most. They serve where there is no notch,
/// as in a flat ring.
pub(super) fn across_gap(piece: &Piece, gap: &Gap) -> Vec<ClipPlane> {
    let (center, axes) = principal_frame(piece.hull.shell());
    let mut planes = DistinctPlanes::default();
    for normal in [axes[2], axes[1], axes[0].cross(&(center - gap.point))] {
        planes.add(gap.point, normal);
    }
    planes.add(gap.nearest, gap.point - gap.nearest);
    planes.0
}

/// Distinct planes.
#[derive(Default)]
struct DistinctPlanes(Vec<ClipPlane>);

impl DistinctPlanes {
    fn add(&mut self, point: VectorF64, normal: VectorF64) {
        let Some(plane) = ClipPlane::through(point, normal) else { return };
        let is_same = |other: &ClipPlane| {
            other.normal.cross(&plane.normal).norm() + other.signed_distance(point).abs() < SNAP
        };
        if !self.0.iter().any(is_same) {
            self.0.push(plane);
        }
    }
}

/// Tells how deep in a piece's hull its surface lies.
struct Depths {
    faces: Vec<ClipPlane>,
    diagonal: f64,
}

impl Depths {
    fn of(Piece { hull, bounds, .. }: &Piece) -> Self {
        Self { faces: hull.planes().collect(), diagonal: bounds.size().norm().into() }
    }

    /// The distance from `point` to the hull's surface along `direction`. The distance to the
    /// nearest face would not do, since that face may be an earlier cut beside the point.
    fn along(&self, point: VectorF64, direction: VectorF64) -> f64 {
        let direction = direction.try_normalize(0.0).unwrap_or_default();
        let ahead = self.faces.iter().filter(|face| face.normal.dot(&direction) > 0.0);
        ahead
            .map(|face| -face.signed_distance(point) / face.normal.dot(&direction))
            .fold(self.diagonal, f64::min)
    }
}

/// The heaviest [`MEASURED`] items, the heaviest first.
fn heaviest<T>(items: impl Iterator<Item = (f64, T)>) -> Vec<(f64, T)> {
    let mut items: Vec<_> = items.collect();
    if items.len() > MEASURED {
        let mut weights: Vec<f64> = items.iter().map(|item| item.0).collect();
        let least = *weights.select_nth_unstable_by(MEASURED, |a, b| b.total_cmp(a)).1;
        items.retain(|item| item.0 >= least);
    }
    items.sort_by(|a, b| b.0.total_cmp(&a.0));
    items.truncate(MEASURED);
    items
}

/// Notches that are long, sharp, deep in the hull, and apart.
fn worst_notches(piece: &Piece, depths: &Depths, count: usize) -> Vec<Notch> {
    let notches = piece.fragments.iter().flat_map(|fragment| &fragment.notches);
    let mut notches = heaviest(notches.map(|notch| (notch.size(), notch)));
    for (weight, notch) in &mut notches {
        *weight *= depths.along(notch.middle(), notch.normals[0] + notch.normals[1]).max(SNAP);
    }
    let next = || {
        let &(_, &worst) = notches.iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        for (weight, notch) in &mut notches {
            let apart = (notch.middle() - worst.middle()).norm();
            *weight *= (apart / (NOTCH_SPACING * depths.diagonal)).min(1.0);
        }
        Some(worst)
    };
    std::iter::from_fn(next).take(count).collect()
}

/// The middles and normals of the polygons with the most of the hull in front of them.
fn sunken_faces(
    piece: &Piece,
    solid: &Solid,
    depths: &Depths,
) -> impl Iterator<Item = (VectorF64, VectorF64)> {
    let measure = |polygon: &[VectorF64]| {
        let fan = polygon.windows(2).map(|pair| area_vector([polygon[0], pair[0], pair[1]]));
        let normal: VectorF64 = fan.sum();
        (normal.norm(), (polygon.iter().sum::<VectorF64>() / polygon.len() as f64, normal))
    };
    let polygons = piece.fragments.iter().flat_map(|fragment| fragment.polygons(solid));
    let sunken = heaviest(polygons.map(measure)).into_iter().filter_map(|(area, face)| {
        let depth = depths.along(face.0, face.1);
        (depth > SNAP).then_some((area * depth, face))
    });
    heaviest(sunken).into_iter().map(|(_, face)| face)
}
