//! Lines lie where shapes collide, and where queries say.

use bolt_core::*;
use bolt_debug::{Color, Lines};
use bolt_mesh::query::{self, Options, Sweep};
use bolt_mesh::{Composite, HalfSpace, HeightField, Shape, TriMesh};

const OPTIONS: &Options = &Options::new();
const SIZE: Vector = Vector::new(2.0, 1.0, 3.0);

/// A bar with round edges, which Bolt knows only by its support points.
struct Bar;

impl Support for Bar {
    fn support(&self, direction: Vector) -> Point {
        SIZE.zip_map(&direction, f32::copysign).into()
    }

    fn interior_point(&self) -> Point {
        Point::origin()
    }

    fn rounding_radius(&self) -> f32 {
        0.2
    }
}

fn tilted() -> Pose {
    Pose::new(Vector::new(3.0, -2.0, 1.0), Vector::new(0.4, 0.9, -0.3))
}

fn cube() -> Cuboid {
    Cuboid::new(Vector::repeat(1.0)).unwrap()
}

fn bounded_shapes() -> Vec<Shape> {
    let points =
        [[0.0, 0.0, 0.0], [2.0, 0.0, 1.0], [0.0, 1.0, 0.0], [1.0, 1.0, -2.0]].map(Point::from);
    let mirror = Vector::new(-2.0, 1.0, 0.5);
    let mut shapes: Vec<Shape> = vec![
        Sphere::new(1.0).unwrap().into(),
        Capsule::new(0.5, 2.0).unwrap().into(),
        Cylinder::new(0.5, 2.0).unwrap().into(),
        Cone::new(0.5, 2.0).unwrap().into(),
        Ellipsoid::new(SIZE).unwrap().into(),
        Cuboid::new(SIZE).unwrap().into(),
        Cuboid::new(Vector::new(1.0, 0.0, 1.0)).unwrap().into(),
        Wedge::new(SIZE).unwrap().into(),
        CornerWedge::new(SIZE).unwrap().into(),
        Triangle::new(points[0], points[1], points[2]).unwrap().into(),
        CustomShape::new(Bar).unwrap().into(),
        Composite::new([Pose::identity(), tilted()].map(|pose| (pose, cube()))).unwrap().into(),
        Shape::from(TriMesh::new(&points, &[[1, 2, 3]]).unwrap()).scaled(mirror).unwrap(),
    ];
    let hull = |count| Shape::from(Hull::new(&points[..count]).unwrap()).scaled(mirror).unwrap();
    shapes.extend((2..=4).map(hull));
    shapes
}

fn drawn(draw: impl FnOnce(&mut Lines)) -> Lines {
    let mut lines = Lines::new();
    draw(&mut lines);
    lines
}

fn ends(lines: &Lines, color: Color) -> impl Iterator<Item = Point> {
    lines.iter().filter(move |line| line.color == color).flat_map(|line| [line.start, line.end])
}

#[track_caller]
fn assert_spans(lines: &Lines, color: Color, expected: &Aabb, within: f32) {
    let found = Aabb::from_points(ends(lines, color));
    let error = (found.min() - expected.min()).amax().max((found.max() - expected.max()).amax());
    assert!(error <= within, "{found:?} is not {expected:?}");
}

#[test]
fn the_lines_of_every_shape_end_on_its_surface_and_span_its_bounds() {
    for (shape, margin) in bounded_shapes().iter().flat_map(|shape| [(shape, 0.0), (shape, 0.3)]) {
        let shape = shape.clone().with_margin(margin);
        let lines = drawn(|lines| lines.shape(&tilted(), &shape, Color::RED));
        for point in ends(&lines, Color::RED) {
            let height = query::signed_distance(point, &tilted(), &shape, OPTIONS);
            assert!(height.abs() < 2e-3, "{point} is {height} from {shape:?}");
        }
        let upright = drawn(|lines| lines.shape(&Pose::identity(), &shape, Color::RED));
        let bounds = shape.bounds(&Pose::identity());
        assert_spans(&upright, Color::RED, &bounds, 0.02 * bounds.size().norm());
    }
}

#[test]
fn a_polytope_draws_each_edge_once_and_a_point_draws_a_cross() {
    let count = |shape: Shape| drawn(|lines| lines.shape(&tilted(), &shape, Color::RED)).len();
    assert_eq!(count(Wedge::new(SIZE).unwrap().into()), 9);
    assert_eq!(count(CornerWedge::new(SIZE).unwrap().into()), 8);
    assert_eq!(count(Sphere::new(0.0).unwrap().into()), 3);
}

#[test]
fn a_half_space_is_a_grid_on_its_boundary_and_a_hole_is_left_open() {
    let ground = HalfSpace::new(Vector::y()).unwrap().with_margin(0.5);
    let lines = drawn(|lines| lines.shape(&Pose::identity(), &ground, Color::GRAY));
    let with_normal = Aabb::new(Point::new(-10.0, 0.5, -10.0), Point::new(10.0, 1.0, 10.0));
    assert_spans(&lines, Color::GRAY, &with_normal, 1e-5);

    let mut field = HeightField::new(3, 2, &[0.0; 6]).unwrap();
    field.set_hole(0, 0, true).unwrap();
    let lines = drawn(|lines| lines.shape(&Pose::identity(), &field, Color::GRAY));
    assert_spans(&lines, Color::GRAY, &Aabb::from_points(field.triangle(2).unwrap()), 0.0);
}

#[test]
fn the_levels_of_a_scaled_fields_tree_close_in_on_it() {
    let heights: Vec<f32> = (0..900).map(|index| (index % 7) as f32).collect();
    let field = Shape::from(HeightField::new(30, 30, &heights).unwrap()).scaled(-SIZE).unwrap();
    let level =
        |level| drawn(|lines| lines.shape_tree_level(&Pose::identity(), &field, level, Color::RED));
    for lines in [0, 1, 2].map(level) {
        assert_spans(&lines, Color::RED, &field.bounds(&Pose::identity()), 1e-3);
    }
    assert!(level(0).len() == 12 && level(2).len() > level(1).len() && level(9).is_empty());
}

#[test]
fn a_manifold_shows_overlap_in_red_and_a_gap_in_green() {
    for (height, color) in [(0.75, Color::RED), (1.25, Color::GREEN)] {
        let (above, mut manifolds) = (Pose::translation(0.0, height, 0.0), Vec::new());
        let options = OPTIONS.with_prediction(0.5);
        query::manifolds(&above, &cube(), &Pose::identity(), &cube(), &options, &mut manifolds);
        let between = [Point::new(-0.5, 0.5, -0.5), Point::new(0.5, height - 0.5, 0.5)];
        assert_spans(
            &drawn(|lines| lines.manifold(&manifolds[0])),
            color,
            &Aabb::from_points(between),
            1e-5,
        );
    }
}

#[test]
fn a_cast_shape_is_drawn_where_it_stops() {
    let (start, fall, floor) =
        (Pose::translation(0.0, 4.0, 0.0), Vector::y() * -8.0, Pose::identity());
    let sweep = Sweep::new(&start, &(Pose::from(fall) * start));
    let cast = query::shapecast(&start, fall, &cube(), &floor, &cube(), OPTIONS);
    let swept =
        query::time_of_impact(&sweep, &cube(), &Sweep::stationary(&floor), &cube(), OPTIONS);
    let stop_to_start = Aabb::new(Point::new(-0.5, 0.5, -0.5), Point::new(0.5, 4.0, 0.5));
    let straight = drawn(|lines| lines.shapecast(&start, fall, &cube(), cast.as_ref()));
    for lines in [straight, drawn(|lines| lines.sweep(&sweep, &cube(), swept.as_ref()))] {
        assert_spans(&lines, Color::GREEN, &stop_to_start, 1e-3);
    }
}

#[test]
fn what_is_empty_or_not_finite_draws_nothing() {
    let mut lines = Lines::new();
    for bad in [f32::NAN, f32::INFINITY].map(|x| Pose::translation(x, 0.0, 0.0)) {
        bounded_shapes().iter().for_each(|shape| lines.shape(&bad, shape, Color::RED));
        lines.raycast(&Ray::new(Point::origin(), bad.translation.vector), None);
        lines.axes(&bad);
        lines.separation(&query::distance(&bad, &cube(), &tilted(), &cube(), OPTIONS));
    }
    lines.bounds(&Aabb::EMPTY, Color::RED);
    assert_eq!(lines[..], []);
}
