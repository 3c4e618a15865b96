//! The generalized winding number: 1 inside a surface and 0 outside, and smooth across its holes.
//!
//! Far triangles count together as one dipole, as in Barill et al., "Fast Winding Numbers for Soups
//! and Clouds" (2018).

use std::f64::consts::PI;

use bolt_contact::internal::offset_from_triangle;
use bolt_core::internal::{DVec, larger};

use super::area_normal;

/// A cluster is far beyond this many times its radius.
const FAR: f64 = 2.0;

/// A cluster of the triangles, or one of them.
pub(super) enum Winding {
    Triangle([DVec; 3]),
    Cluster { center: DVec, radius: f64, dipole: DVec, halves: Box<[Winding; 2]> },
}

impl Winding {
    /// There is at least one triangle.
    pub fn new(triangles: &mut [[DVec; 3]]) -> Self {
        if let [triangle] = triangles {
            return Self::Triangle(*triangle);
        }
        let (mut moment, mut area, mut dipole) = (DVec::ZERO, f64::MIN_POSITIVE, DVec::ZERO);
        for &[a, b, c] in triangles.iter() {
            let normal = area_normal([a, b, c]) * 0.5;
            moment = moment + (a + b + c) * (normal.length() / 3.0);
            area += normal.length();
            dipole = dipole + normal;
        }
        let center = moment * area.recip();
        let offsets = || triangles.iter().flatten().map(|&corner| corner - center);
        let radius = offsets().map(DVec::length_squared).fold(0.0, larger).sqrt();
        let spread = offsets().fold(DVec::ZERO, |sum, offset| sum + offset.abs()).to_array();
        let axis =
            (0..3).fold(0, |best, axis| if spread[axis] > spread[best] { axis } else { best });
        let key = |&[a, b, c]: &[DVec; 3]| (a + b + c).to_array()[axis];
        triangles.sort_by(|a, b| key(a).total_cmp(&key(b)));
        let (low, high) = triangles.split_at_mut(triangles.len() / 2);
        Self::Cluster {
            center,
            radius,
            dipole,
            halves: Box::new([Self::new(low), Self::new(high)]),
        }
    }

    pub fn is_inside(&self, point: DVec) -> bool {
        self.solid_angle(point) > 2.0 * PI
    }

    /// The way to a point from the nearest triangle, if that is shorter than `known`.
    pub fn offset(&self, point: DVec, known: DVec) -> DVec {
        match self {
            Self::Triangle(corners) => {
                let offset = offset_from_triangle(point, *corners);
                if offset.length_squared() < known.length_squared() { offset } else { known }
            }
            Self::Cluster { center, radius, .. }
                if (point - *center).length() > radius + known.length() =>
            {
                known
            }
            Self::Cluster { halves, .. } => halves[1].offset(point, halves[0].offset(point, known)),
        }
    }

    fn solid_angle(&self, point: DVec) -> f64 {
        match self {
            // Van Oosterom and Strackee, "The Solid Angle of a Plane Triangle" (1983).
            Self::Triangle(corners) => {
                let [a, b, c] = corners.map(|corner| corner - point);
                let [la, lb, lc] = [a, b, c].map(DVec::length);
                let below = la * lb * lc + a.dot(b) * lc + b.dot(c) * la + c.dot(a) * lb;
                2.0 * libm::atan2(a.dot(b.cross(c)), below)
            }
            Self::Cluster { center, radius, dipole, halves } => {
                let offset = *center - point;
                let square = offset.length_squared();
                if square > FAR * FAR * radius * radius {
                    return offset.dot(*dipole) / (square * square.sqrt());
                }
                halves[0].solid_angle(point) + halves[1].solid_angle(point)
            }
        }
    }
}
