use bolt_core::{Point, Pose, Ray, Vector};
use bolt_mesh::{HalfSpace, HeightField, MeshError, Shape, TriMesh, query};

use crate::scenes::{OPTIONS, Soup};

fn message<T: std::fmt::Debug>(result: Result<T, MeshError>) -> String {
    result.unwrap_err().to_string()
}

fn square() -> [Point; 4] {
    [[0.0, 0.0], [0.0, 1.0], [1.0, 0.0], [1.0, 1.0]].map(|[x, z]| Point::new(x, 0.0, z))
}

#[test]
fn flawed_triangles_are_reported_and_a_strict_mesh_refuses_them() {
    let mut vertices = square();
    vertices[3].y = f32::NAN;
    let triangles = [[0, 1, 9], [0, 1, 2], [0, 1, 1], [2, 1, 3]];
    let mesh = TriMesh::new(&vertices, &triangles).unwrap();
    let reports: Vec<String> = mesh.skipped().iter().map(ToString::to_string).collect();
    let expected = [
        "triangle 0 uses vertex 9, but there are 4 vertices",
        "triangle 2 has no area: its corners are [[0.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 0.0, 1.0]]",
        "triangle 3 uses vertex 3, which is [1.0, NaN, 1.0] but must be finite and within ±1e12",
    ];
    assert_eq!(reports, expected);
    assert_eq!(mesh.triangles().map(|(index, _)| index).collect::<Vec<_>>(), [1]);
    assert_eq!(
        (mesh.face_normal(0), mesh.face_normal(1), mesh.face_normal(4)),
        (None, Some(Vector::y()), None)
    );
    assert_eq!(message(TriMesh::strict(&vertices, &triangles)), expected[0]);
}

#[test]
fn moving_vertices_decides_anew_what_is_skipped_and_leaves_clones_alone() {
    let folded =
        TriMesh::new(&[0, 1, 2, 2].map(|at| square()[at]), &[[0, 1, 2], [2, 1, 3]]).unwrap();
    let mut opened = folded.clone();
    opened.set_vertices(&square()).unwrap();
    let ray = Ray::new(Point::new(0.9, 1.0, 0.9), Vector::y() * -2.0);
    let hits = |mesh| query::raycast(&ray, &Pose::identity(), mesh, OPTIONS).is_some();
    assert!(hits(&opened) && opened.skipped().is_empty() && !hits(&folded));
}

#[test]
fn each_refusal_names_the_value() {
    let mut mesh = TriMesh::new(&square(), &[[0, 1, 2]]).unwrap();
    let mut field = HeightField::new(2, 2, &[0.0; 4]).unwrap();
    for (found, expected) in [
        (message(mesh.set_vertices(&square()[1..])), "3 vertices were given, but there must be 4"),
        (
            message(mesh.clone().with_attributes(&[1, 2])),
            "2 attributes were given, but there must be 1",
        ),
        (message(mesh.set_scale(Vector::new(1.0, 0.0, 1.0))), "scale is [1.0, 0.0, 1.0]"),
        (message(field.set_scale(Vector::new(1.0, f32::NAN, 1.0))), "scale is [1.0, NaN, 1.0]"),
        (
            message(field.set_hole(1, 0, true)),
            "no cell starts at column 1, row 0: there are 1 by 1",
        ),
        (message(HeightField::new(1, usize::MAX, &[])), "there are 1 columns"),
        (message(HeightField::new(2, 3, &[0.0; 4])), "4 heights were given, but there must be 6"),
        (
            message(HeightField::new(2, 2, &[0.0, 0.0, f32::INFINITY, 0.0])),
            "the height at column 0, row 1 is inf",
        ),
        (message(HalfSpace::new(Vector::zeros())), "normal is [0.0, 0.0, 0.0]"),
    ] {
        assert!(found.starts_with(expected), "{found}");
    }
    assert_eq!((mesh.scale(), field.scale()), (Vector::repeat(1.0), Vector::repeat(1.0)));
}

fn level_shapes() -> [Shape; 3] {
    let mut floor = Soup::default();
    floor.add_sheet(4, |x, z| Point::new(x, 0.0, z));
    let field = HeightField::new(2, 2, &[0.0; 4]).unwrap();
    [floor.mesh().into(), field.into(), HalfSpace::new(Vector::y()).unwrap().into()]
}

#[test]
fn an_empty_mesh_and_a_pose_that_is_not_finite_touch_nothing() {
    let (empty, here) =
        (Shape::from(TriMesh::new(&[], &[]).unwrap().with_margin(1.0)), Pose::identity());
    assert!(empty.bounds(&here).is_empty() && empty.circumradius() == 0.0);
    for shape in &level_shapes() {
        for (pose, other) in [(here, &empty), (Pose::translation(f32::NAN, 0.0, 0.0), shape)] {
            assert!(!query::overlap(&pose, other, &here, shape, OPTIONS));
            assert_eq!(
                query::distance(&here, shape, &pose, other, OPTIONS).distance,
                f32::INFINITY
            );
            assert_eq!(query::shapecast(&pose, Vector::x(), other, &here, shape, OPTIONS), None);
        }
    }
}

#[test]
fn a_ray_of_no_length_hits_only_what_it_touches() {
    for shape in &level_shapes() {
        let cast = |height| {
            let ray = Ray::new(Point::new(0.5, height, 0.5), Vector::zeros());
            query::raycast(&ray, &Pose::identity(), shape, OPTIONS).map(|hit| hit.distance)
        };
        assert_eq!((cast(0.0), cast(0.01)), (Some(0.0), None));
    }
}

#[test]
fn a_shape_at_the_end_of_the_range_still_has_a_distance() {
    for shape in &level_shapes() {
        let small = shape.scaled(Vector::repeat(1e-6)).unwrap();
        let far = Pose::translation(0.0, 1e36, 0.0);
        let gap = query::distance(&far, &level_shapes()[0], &Pose::identity(), &small, OPTIONS);
        assert_eq!(gap.distance, 1e36);
    }
}
