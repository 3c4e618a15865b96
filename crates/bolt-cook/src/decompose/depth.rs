//! How deep a piece's surface lies in its hull.
//!
//! The error says how far a hull stands out, which is little for a narrow groove however deep and
//! long it is. CoACD's concavity also counts the depth, and the volume that is filled. Both are
//! estimated here from points on the surface.

use bolt_core::Point;
use bolt_core::internal::VectorF64;
use bolt_import::internal::{area_vector, narrow};

use super::fragment::Fragment;
use super::sketch::Sketch;
use super::tolerance::SNAP;
use crate::solid::Solid;

/// The points that are spread over a piece's surface.
const SPREAD_PROBES: usize = 96;

/// The most that are put on its notches, where it is deepest.
const NOTCH_PROBES: usize = 48;

/// A filled volume counts as 0.3 of the radius of a ball that large. This is that length's cube
/// for each unit of volume.
const CUBE_PER_VOLUME: f64 = 0.3 * 0.3 * 0.3 * 3.0 / (4.0 * std::f64::consts::PI);

/// The steps of an evenly spread sequence in a square: the inverse powers of the plastic number.
const SPREAD: [f64; 2] = [0.754_877_666_2, 0.569_840_291];

/// A point of the solid's surface that no other body covers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Probe {
    pub(super) point: VectorF64,
    normal: VectorF64,
    /// The area that it stands for.
    area: f64,
}

pub(super) fn probes<'a>(
    fragments: impl Iterator<Item = &'a Fragment> + Clone,
    solid: &Solid,
) -> Vec<Probe> {
    let fans = fragments.clone().flat_map(|fragment| {
        let stride = fragment.stride() as f64;
        let triangles = fragment.polygons(solid).flat_map(|polygon| {
            polygon.windows(2).skip(1).map(|pair| [polygon[0], pair[0], pair[1]])
        });
        triangles.map(move |corners| (corners, stride * area_vector(corners).norm() / 2.0))
    });
    let fans: Vec<_> = fans.collect();
    let share = fans.iter().map(|(_, area)| area).sum::<f64>() / SPREAD_PROBES as f64;
    let (mut probes, mut sum) = (Vec::new(), 0.0);
    for (corners @ [a, b, c], area) in fans {
        sum += area;
        while sum > (probes.len() as f64 + 0.5) * share && probes.len() < SPREAD_PROBES {
            let [u, v] = SPREAD.map(|step| (step * (probes.len() + 1) as f64).fract());
            let [u, v] = if u + v > 1.0 { [1.0 - u, 1.0 - v] } else { [u, v] };
            let point = a + (b - a) * u + (c - a) * v;
            probes.push(Probe { point, normal: area_vector(corners), area: share });
        }
    }
    let notches: Vec<_> = fragments.flat_map(|fragment| &fragment.notches).collect();
    let chosen = notches.iter().step_by(notches.len().div_ceil(NOTCH_PROBES).max(1));
    probes.extend(chosen.map(|it| Probe {
        point: it.middle(),
        normal: it.normals[0] + it.normals[1],
        area: 0.0,
    }));
    probes.retain_mut(|probe| {
        probe.normal.try_normalize_mut(0.0).is_some()
            && !solid.contains(probe.point + probe.normal * SNAP)
    });
    probes
}

/// The cube of the greater of the deepest probe's depth and the length for the filled volume.
pub(super) fn cubed_depth<'a>(hull: &Sketch, probes: impl Iterator<Item = &'a Probe>) -> f64 {
    let planes: Vec<(Point, f32)> =
        hull.planes().map(|plane| (narrow(plane.normal), plane.offset as f32)).collect();
    let (mut deepest, mut volume) = (0.0_f64, 0.0);
    for probe in probes {
        let (point, normal) = (narrow(probe.point).coords, narrow(probe.normal).coords);
        // The depth under the nearest face, and that under the face which the normal leaves by.
        let (mut depth, mut exit) = (f32::INFINITY, (1.0, 0.0));
        for (face, offset) in &planes {
            let (under, cosine) = (offset - face.coords.dot(&point), face.coords.dot(&normal));
            depth = depth.min(under);
            if under * exit.1 < exit.0 * cosine {
                exit = (under, cosine);
            }
            if f64::from(under) < SNAP && cosine > 0.0 {
                break;
            }
        }
        if depth.is_finite() && f64::from(depth) > SNAP {
            deepest = deepest.max(depth.into());
            volume += probe.area * f64::from(exit.0 * exit.1);
        }
    }
    (deepest * deepest * deepest).max(CUBE_PER_VOLUME * volume)
}
