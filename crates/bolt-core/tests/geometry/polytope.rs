use std::collections::BTreeMap;

use bolt_core::nalgebra::Vector3;
use bolt_core::{Aabb, Point, Polytope, ShapeError, Vector};
use fastrand::Rng;

use crate::clouds::{awkward, circle, grid, prism, rotated, scaled, sphere};

fn hull(points: &[Point]) -> Polytope {
    Polytope::new(points).unwrap()
}

fn awkward_hulls(count: u64) -> impl Iterator<Item = (u64, Vec<Point>, Polytope)> {
    (0..count).map(|seed| {
        let points = awkward(&mut Rng::with_seed(seed));
        let hull = hull(&points);
        (seed, points, hull)
    })
}

fn wide(point: Point) -> Vector3<f64> {
    point.coords.cast()
}

/// Positive below the triangle, exactly.
fn depth(hull: &Polytope, triangle: [u32; 3], point: Point) -> f64 {
    let coord = |p: Point| robust::Coord3D { x: p.x, y: p.y, z: p.z };
    let [a, b, c] = triangle.map(|index| coord(hull.vertices()[index as usize]));
    robust::orient3d(a, b, c, coord(point))
}

#[test]
fn any_cloud_gets_a_closed_surface_with_no_point_outside() {
    for (seed, points, hull) in awkward_hulls(1500) {
        assert!(hull.vertices().iter().all(|vertex| points.contains(vertex)), "{seed}");
        assert_eq!(hull.triangles().len(), 2 * hull.vertices().len().saturating_sub(2), "{seed}");
        let mut edges = BTreeMap::new();
        for &[a, b, c] in hull.triangles() {
            assert!(points.iter().all(|&point| depth(&hull, [a, b, c], point) >= 0.0), "{seed}");
            for (from, to) in [(a, b), (b, c), (c, a)] {
                *edges.entry((from.min(to), from.max(to))).or_insert(0) += from.cmp(&to) as i32;
            }
        }
        assert!(edges.values().all(|&balance| balance == 0), "{seed}");
    }
}

#[test]
fn the_vertices_are_just_those_that_no_other_points_enclose() {
    for (seed, points, whole) in awkward_hulls(300) {
        let vertices = whole.vertices();
        // Put first, a point that is not extreme has every chance to be kept.
        for &point in points.iter().take(12) {
            let again = hull(&[&[point], vertices].concat());
            assert_eq!(again.vertices().len(), vertices.len(), "{seed}");
            assert!(again.vertices().iter().all(|vertex| vertices.contains(vertex)), "{seed}");
        }
        let is_solid = |hull: &Polytope| {
            hull.triangles().first().is_some_and(|&triangle| {
                hull.vertices().iter().any(|&vertex| depth(hull, triangle, vertex) != 0.0)
            })
        };
        for left_out in (0..vertices.len().min(8)).filter(|_| is_solid(&whole)) {
            let rest = hull(&[&vertices[..left_out], &vertices[left_out + 1..]].concat());
            let sees = |&triangle: &[u32; 3]| depth(&rest, triangle, vertices[left_out]) < 0.0;
            assert!(rest.triangles().iter().any(sees), "{seed}");
        }
    }
}

#[test]
fn the_vertices_alone_reproduce_the_hull() {
    for (seed, _, whole) in awkward_hulls(1000) {
        assert_eq!(format!("{whole:?}"), format!("{:?}", hull(whole.vertices())), "{seed}");
    }
}

#[test]
fn faces_are_convex_loops_in_supporting_planes() {
    for (seed, points, hull) in awkward_hulls(3000) {
        let bounds = Aabb::from_points(points);
        let size = (wide(bounds.max()) - wide(bounds.min())).norm();
        let slack = 3e-6 * wide(bounds.center()).norm().clamp(size, 8.0 * size.max(1e-60));
        assert_eq!(hull.faces().len() >= 2, !hull.triangles().is_empty(), "{seed}");
        for face in hull.faces() {
            let normal = face.normal().cast::<f64>();
            assert!((normal.norm() - 1.0).abs() < 1e-6, "{seed}");
            let corners: Vec<_> =
                face.vertices().iter().map(|&i| wide(hull.vertices()[i as usize])).collect();
            assert!(corners.len() >= 3, "{seed}");
            for (index, corner) in corners.iter().enumerate() {
                let rise = |&vertex: &Point| normal.dot(&(wide(vertex) - corner));
                let highest = hull.vertices().iter().map(rise).fold(0.0, f64::max);
                assert!(highest <= slack, "{seed}: {highest} over {slack}");
                let edge = corners[(index + 1) % corners.len()] - corner;
                let inside = |other| normal.cross(&edge).dot(&(other - corner)) >= -slack * size;
                assert!(corners.iter().all(inside), "{seed}");
            }
        }
    }
}

#[test]
fn rotated_solids_keep_their_polygon_faces() {
    let rng = &mut Rng::with_seed(1);
    let slab = scaled(&grid(4), Vector::new(1e3, 0.1, 300.0));
    let cone = [circle(48, 0.0), vec![Point::new(0.0, 1.0, 0.0)]].concat();
    let solids = [(grid(2), 6), (grid(6), 6), (slab, 6), (prism(64), 66), (prism(500), 502)];
    for (points, faces) in solids.into_iter().chain([(cone, 49)]) {
        for _ in 0..100 {
            assert_eq!(hull(&rotated(&points, rng)).faces().len(), faces);
        }
    }
}

#[test]
fn a_flat_hull_has_two_opposite_faces_even_when_rotated() {
    let rng = &mut Rng::with_seed(2);
    let disc = circle(40, 0.25);
    for points in std::iter::once(disc.clone()).chain((0..100).map(|_| rotated(&disc, rng))) {
        let hull = hull(&points);
        assert_eq!(hull.faces().map(|face| face.vertices().len()).collect::<Vec<_>>(), [40, 40]);
        assert_eq!(hull.face(0).normal(), -hull.face(1).normal());
        assert!(hull.volume() < 1e-5);
    }
}

#[test]
fn merging_does_not_drift_over_a_gentle_curve() {
    let lens = scaled(&sphere(5000, &mut Rng::with_seed(3)), Vector::new(1.0, 1e-4, 1.0));
    let hull = hull(&lens);
    for face in hull.faces() {
        let heights =
            face.vertices().iter().map(|&i| face.normal().dot(&hull.vertices()[i as usize].coords));
        let spread = heights.clone().fold(f32::MIN, f32::max) - heights.fold(f32::MAX, f32::min);
        assert!(spread < 6e-6, "{spread}");
    }
}

#[test]
fn a_line_keeps_its_ends_and_a_point_itself() {
    let line = [2.0, -3.0, 5.0, 0.0, 5.0].map(|t| Point::new(t, 2.0 * t, -t));
    assert_eq!(hull(&line).vertices(), [line[1], line[2]]);
    let point = hull(&[line[0]; 3]);
    assert_eq!((point.vertices(), point.faces().len(), point.volume()), (&line[..1], 0, 0.0));
}

#[test]
fn bad_points_are_refused() {
    assert_eq!(Polytope::new(&[]).unwrap_err(), ShapeError::NoPoints);
    let error = Polytope::new(&[Point::origin(), Point::new(0.0, f32::NAN, 0.0)]).unwrap_err();
    assert!(matches!(error, ShapeError::InvalidVertex { index: 1, .. }));
}

#[test]
#[ignore = "slow without optimisation"]
fn a_million_points_are_no_obstacle() {
    use std::f32::consts::PI;
    let rng = &mut Rng::with_seed(4);
    let cone = [circle(1_000_000, 0.0), vec![Point::new(0.0, 1.0, 0.0)]].concat();
    let clouds = [
        (sphere(1_000_000, rng), 4.0 / 3.0 * PI),
        (grid(100), 8.0),
        (circle(1_000_000, 0.0), 0.0),
        (prism(500_000), PI),
        (cone, PI / 3.0),
    ];
    for (points, volume) in clouds {
        for points in [rotated(&points, rng), points] {
            assert!((hull(&points).volume() - volume).abs() < 1e-3);
        }
    }
}
