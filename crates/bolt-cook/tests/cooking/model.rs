use bolt_cook::{CookError, Model};
use bolt_core::{Point, Vector};
use fastrand::Rng;

use crate::models::*;

#[test]
fn bad_input_is_named() {
    let message = |positions, triangles| Model::new(positions, triangles).unwrap_err().to_string();
    assert_eq!(Model::new(vec![Point::origin()], Vec::new()), Err(CookError::NoTriangles));
    assert!(message(vec![Point::origin()], vec![[0, 0, 7]]).contains("uses vertex 7"));
    assert!(message(vec![Point::new(0.0, f32::NAN, 0.0)], vec![[0; 3]]).contains("NaN"));
}

#[test]
fn figures_ignore_repeated_and_unused_positions() {
    let cubes = joined(&[block([0.0; 3], [1.0; 3]), block([2.0, 0.0, 0.0], [3.0, 1.0, 1.0])]);
    let positions = [cubes.positions(), &[Point::new(9.0, 9.0, 9.0)]].concat();
    let model = Model::new(positions, cubes.triangles().into()).unwrap();
    let topology = model.topology();
    assert_eq!((topology.vertices, topology.bodies, topology.is_watertight()), (16, 2, true));
    assert_eq!(
        (model.area(), model.volume(), model.convex_hull().volume()),
        (12.0, Some(2.0), 3.0)
    );
    assert_eq!(model.bounds().max(), Point::new(3.0, 1.0, 1.0));
}

#[test]
fn a_shared_edge_is_overused() {
    let model = joined(&[block([0.0; 3], [1.0; 3]), block([1.0, 1.0, 0.0], [2.0, 2.0, 1.0])]);
    let topology = model.topology();
    assert_eq!((topology.open_edges, topology.overused_edges, topology.bodies), (0, 1, 1));
    assert!(topology.is_winding_consistent() && model.volume().is_none());
}

#[test]
fn loose_welding_closes_what_rounding_opened() {
    let rng = &mut Rng::with_seed(1);
    let shake = |corner: Point| corner + in_cube(rng).component_mul(&Vector::repeat(5e-7));
    let shaken: Vec<Point> = corners(&torus(16)).flatten().map(shake).collect();
    let model = soup(shaken.as_chunks().0.iter().copied());
    assert!(model.topology().open_edges > 0);
    assert!(model.loosely_welded().topology().is_watertight());
    assert!((model.volume().unwrap() - torus(16).volume().unwrap()).abs() < 1e-5);
}
