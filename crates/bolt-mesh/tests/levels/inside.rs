use bolt_core::{Point, Pose, Vector};
use bolt_mesh::{HalfSpace, HeightField, TriMesh, query};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, Soup, assert_along, assert_near, in_cube, pose};

fn distance_to_box(point: Vector, half_size: Vector) -> f32 {
    let beyond = point.abs() - half_size;
    beyond.sup(&Vector::zeros()).norm() + beyond.max().min(0.0)
}

#[test]
fn a_closed_mesh_has_the_signed_distance_of_its_solid_in_any_winding_and_at_any_scale() {
    let (rng, mut soup) = (&mut Rng::with_seed(1), Soup::cube(3, |point| point));
    for round in 0..60 {
        if round >= 30 {
            soup.triangles[round].swap(0, 1);
        }
        let (scale, pose, margin) = (scenes::scale(rng), pose(rng, 3.0), [0.0, 0.1][round % 2]);
        let mut mesh = soup.mesh().with_margin(margin);
        mesh.set_scale(scale).unwrap();
        assert!(mesh.is_closed());
        for local in [(); 40].map(|()| in_cube(rng, 1.2)) {
            let (point, expected) =
                (pose * Point::from(local), distance_to_box(local, scale.abs()) - margin);
            let found = query::closest_point(point, &pose, &mesh, OPTIONS).unwrap();
            assert_near(found.distance, expected, 1e-5);
            assert_near((found.point + found.normal * found.distance - point).norm(), 0.0, 1e-5);
            assert_eq!(query::contains_point(point, &pose, &mesh, OPTIONS), expected <= 1e-4);
        }
    }
}

#[test]
fn points_in_line_with_vertices_and_edges_are_on_the_right_side() {
    let (cube, lump) = (Soup::cube(4, |point| point).mesh(), Soup::lump(6));
    let contains =
        |mesh: &TriMesh, point| query::contains_point(point, &Pose::identity(), mesh, OPTIONS);
    for index in 0..13 * 13 * 13 {
        let point = Point::from(
            [index % 13, index / 13 % 13, index / 169].map(|step| step as f32 / 4.0 - 1.5),
        );
        assert_eq!(contains(&cube, point), point.coords.amax() <= 1.0, "{point}");
    }
    let mesh = lump.mesh();
    for vertex in &lump.vertices {
        assert!(!contains(&mesh, Point::new(vertex.x, -3.0, vertex.z)));
        assert!(
            vertex.xz().coords.norm() > 0.9 || contains(&mesh, Point::new(vertex.x, 0.0, vertex.z))
        );
    }
}

#[test]
fn the_normal_is_outward_on_the_surface_and_a_greatest_distance_only_binds_outside() {
    let (cube, here) = (Soup::cube(2, |point| point).mesh(), Pose::identity());
    for normal in [Vector::x(), -Vector::x(), Vector::y(), -Vector::y(), Vector::z(), -Vector::z()]
    {
        let on_face =
            Vector::repeat(0.25).component_mul(&normal.abs().map(|part| 1.0 - part)) + normal;
        assert_along(
            query::closest_point(on_face.into(), &here, &cube, OPTIONS).map(|it| it.normal),
            normal,
        );
    }
    let near = OPTIONS.with_max_distance(0.1);
    assert_eq!(query::signed_distance(Point::origin(), &here, &cube, &near), -1.0);
    assert_eq!(
        query::signed_distance(Point::new(2.0, 0.0, 0.0), &here, &cube, &near),
        f32::INFINITY
    );
}

#[test]
fn an_open_mesh_has_no_inside_and_solids_that_overlap_have_one() {
    let (mut open, mut both) = (Soup::cube(1, |point| point), Soup::cube(1, |point| point));
    open.triangles.pop();
    let other = Soup::cube(1, |point| point.add_scalar(0.5));
    other.vertices.as_chunks().0.iter().for_each(|&corners| both.add(corners));
    let distance = |soup: &Soup| {
        query::signed_distance(Point::origin(), &Pose::identity(), &soup.mesh(), OPTIONS)
    };
    assert!(!open.mesh().is_closed() && distance(&open) == 1.0);
    assert!(both.mesh().is_closed() && distance(&both) < 0.0);
}

#[test]
fn repeated_triangles_neither_make_an_inside_nor_take_one_away() {
    // The triangles of a cube that are kept, those that come again, and those that come reversed.
    for (kept, again, reversed, is_closed) in [
        (0..12, 0..0, 0..12, true),
        (0..12, 0..12, 0..0, true),
        (0..12, 4..6, 4..6, true),
        (0..11, 0..0, 0..11, false),
        (0..2, 0..0, 0..2, false),
    ] {
        let mut soup = Soup::cube(1, |point| point);
        let all = soup.triangles.clone();
        let backs = all[reversed].iter().map(|&[a, b, c]| [b, a, c]);
        soup.triangles = all[kept].iter().chain(&all[again]).copied().chain(backs).collect();
        let mesh = soup.mesh();
        let contains = |point| query::contains_point(point, &Pose::identity(), &mesh, OPTIONS);
        assert_eq!((mesh.is_closed(), contains(Point::new(0.1, 0.2, 0.3))), (is_closed, is_closed));
        assert!(!contains(Point::new(0.1, -3.0, 0.3)) && !contains(Point::new(0.1, 3.0, 0.3)));
    }
}

#[test]
fn a_point_is_inside_under_a_height_field_or_behind_a_plane() {
    let (mut field, here) = (HeightField::new(4, 3, &[1.0; 12]).unwrap(), Pose::identity());
    field.set_hole(2, 0, true).unwrap();
    let distance = |x, y| query::signed_distance(Point::new(x, y, 0.5), &here, &field, OPTIONS);
    assert_eq!([distance(1.0, 3.0), distance(1.0, -9.0)], [2.0, -10.0]);
    assert!(distance(2.5, -9.0) > 0.0 && distance(-0.5, -9.0) > 0.0);

    let ground = HalfSpace::new(Vector::y()).unwrap();
    for height in [-1e4, -0.25, 0.0, 7.0] {
        let found =
            query::closest_point(Point::new(3.0, height, 4.0), &here, &ground, OPTIONS).unwrap();
        assert_near(found.distance, height, 1e-6);
        assert_along(Some(found.normal), Vector::y());
    }
}
