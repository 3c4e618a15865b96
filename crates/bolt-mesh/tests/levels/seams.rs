use bolt_core::{Capsule, Cuboid, Cylinder, Point, Pose, Sphere, Vector};
use bolt_mesh::{HeightField, Shape, query};
use fastrand::Rng;

use crate::scenes::{OPTIONS, Soup, assert_along, assert_near, pose};

/// Flat over `0..=8` in X and Z, with seams all over.
fn floors() -> [Shape; 4] {
    let mut tiled = Soup::default();
    tiled.add_sheet(8, |x, z| Point::new(4.0 + 4.0 * x, 0.0, 4.0 + 4.0 * z));
    // Halves that meet in T-junctions, and face opposite ways.
    let mut patched = Soup::default();
    patched.add_sheet(4, |x, z| Point::new(2.0 + 2.0 * x, 0.0, 4.0 + 4.0 * z));
    patched.add_sheet(3, |x, z| Point::new(6.0 - 2.0 * x, 0.0, 4.0 + 4.0 * z));
    let mut slivers = Soup::default();
    slivers.add_sheet(8, |x, z| Point::new(4.0 + 4.0 * x.powi(5), 0.0, 4.0 + 4.0 * z));
    [
        tiled.mesh().into(),
        slivers.mesh().into(),
        patched.mesh().into(),
        HeightField::new(9, 9, &[0.0; 81]).unwrap().into(),
    ]
}

/// Each reaches 0.5 below its origin.
fn sliders() -> [Shape; 4] {
    [
        Cuboid::new(Vector::repeat(1.0)).unwrap().into(),
        Capsule::new(0.5, 1.0).unwrap().into(),
        Sphere::new(0.5).unwrap().into(),
        Cylinder::new(0.5, 1.0).unwrap().into(),
    ]
}

/// Places where a slider's middle or rim is on a seam, or just beside one.
fn near_seams(rng: &mut Rng, height: f32) -> Pose {
    let mut along =
        || rng.u8(6..=10) as f32 / 2.0 + [0.0, 5e-5, -5e-5, 2e-3, -2e-3, 0.05][rng.usize(..6)];
    Pose::translation(along(), 0.5 + height, along())
}

#[test]
fn a_cast_onto_a_flat_seam_gets_the_faces_normal() {
    let rng = &mut Rng::with_seed(1);
    for (floor, slider) in floors().iter().flat_map(|floor| sliders().map(|slider| (floor, slider)))
    {
        for round in 0..300 {
            let (place, height) = (pose(rng, 2.0), [1.0, 0.01, 5e-4][round % 3]);
            let fall = Vector::new(rng.u8(..3) as f32 / 2.0, -height, rng.u8(..2) as f32);
            let (start, fall) = (place * near_seams(rng, height), place * fall * 2.0);
            let hit = query::shapecast(&start, fall, &slider, &place, floor, OPTIONS).unwrap();
            assert_along(hit.normal, place * Vector::y());
            assert_near((hit.fraction * 2.0 - 1.0) * height, 0.0, 2e-4);
            let hit = query::shapecast(&place, -fall, floor, &start, &slider, OPTIONS).unwrap();
            assert_along(hit.normal, place * -Vector::y());
        }
    }
}

#[test]
fn a_shape_that_hovers_slides_over_every_seam() {
    let rng = &mut Rng::with_seed(2);
    for (floor, slider) in floors().iter().flat_map(|floor| sliders().map(|slider| (floor, slider)))
    {
        let place = pose(rng, 2.0);
        let (start, slide) = (place * near_seams(rng, 2e-4), place * Vector::new(3.0, 0.0, 2.0));
        assert_eq!(query::shapecast(&start, slide, &slider, &place, floor, OPTIONS), None);
    }
}

#[test]
fn a_cast_at_a_real_edge_or_corner_keeps_its_normal() {
    let (cube, ball) = (Soup::cube(2, |point| point).mesh(), Sphere::new(0.5).unwrap());
    for toward in [Vector::new(1.0, 1.0, 0.0), Vector::new(-1.0, 1.0, 1.0)] {
        let start = Pose::from(toward * 3.0);
        let hit = query::shapecast(&start, toward * -3.0, &ball, &Pose::identity(), &cube, OPTIONS);
        assert_along(hit.unwrap().normal, toward.normalize());
    }
    for floor in &floors() {
        let (start, block) = (Pose::translation(-2.0, 0.2, 4.0), &sliders()[0]);
        let hit =
            query::shapecast(&start, Vector::x() * 3.0, block, &Pose::identity(), floor, OPTIONS);
        assert_along(hit.unwrap().normal, -Vector::x());
    }
}

#[test]
fn contacts_and_manifolds_over_flat_seams_have_the_faces_normal() {
    let (rng, options) = (&mut Rng::with_seed(3), &OPTIONS.with_prediction(0.02));
    let (mut contacts, mut manifolds) = (Vec::new(), Vec::new());
    for (floor, slider) in floors().iter().flat_map(|floor| sliders().map(|slider| (floor, slider)))
    {
        let mut cache = query::Cache::default();
        for round in 0..300 {
            let (place, depth) = (pose(rng, 2.0), [0.1, 0.01, 0.0, -0.01][round % 4]);
            let (at, up) = (place * near_seams(rng, -depth), place * Vector::y());
            query::contacts(&at, &slider, &place, floor, options, &mut contacts);
            for contact in &contacts {
                assert_along(Some(contact.normal), up);
                assert_near(
                    (contact.point_a + up * contact.depth - contact.point_b).norm(),
                    0.0,
                    2e-4,
                );
            }
            let deepest = query::contact(&place, floor, &at, &slider, options).unwrap();
            assert_along(Some(deepest.normal), -up);
            assert_near(deepest.depth, depth, 3e-4);

            query::manifolds_cached(
                &at,
                &slider,
                &place,
                floor,
                options,
                &mut cache,
                &mut manifolds,
            );
            manifolds.iter().for_each(|manifold| assert_along(Some(manifold.normal), up));
            assert_near(
                manifolds.iter().map(|it| it.depth()).fold(f32::MIN, f32::max),
                depth,
                3e-4,
            );
            query::manifolds(&place, floor, &at, &slider, options, &mut manifolds);
            manifolds.iter().for_each(|manifold| assert_along(Some(manifold.normal), -up));
        }
    }
}

#[test]
fn a_ball_near_a_convex_edge_meets_the_face_and_over_it_the_edge() {
    let (cube, ball) = (Soup::cube(2, |point| point).mesh(), Sphere::new(0.5).unwrap());
    let mut contacts = Vec::new();
    for (center, normal) in [
        ([0.9, 1.4, 0.3], Vector::y()),
        ([1.3, 1.3, 0.1], Vector::new(1.0, 1.0, 0.0).normalize()),
        ([1.2, 1.2, 1.2], Vector::repeat(1.0).normalize()),
    ] {
        let at = Pose::from(Vector::from(center));
        let deepest = query::contact(&at, &ball, &Pose::identity(), &cube, OPTIONS).unwrap();
        assert_along(Some(deepest.normal), normal);
        query::contacts(&at, &ball, &Pose::identity(), &cube, OPTIONS, &mut contacts);
        // Nothing pushes along the edge, or back into the cube.
        assert!(contacts.iter().all(|it| it.normal.dot(&normal) > 0.7), "{contacts:?}");
    }
}

#[test]
fn whatever_overlaps_a_bumpy_surface_has_a_contact_and_a_manifold() {
    let (rng, here, mut manifolds) = (&mut Rng::with_seed(4), Pose::identity(), Vec::new());
    let (lump, mut overlaps) = (Soup::lump(5).mesh(), 0);
    for _ in 0..1500 {
        let (shape, at) = (crate::scenes::visitor(rng), pose(rng, 1.8));
        let is_overlapping = query::overlap(&at, &shape, &here, &lump, OPTIONS);
        assert_eq!(query::contact(&at, &shape, &here, &lump, OPTIONS).is_some(), is_overlapping);
        query::manifolds(&at, &shape, &here, &lump, OPTIONS, &mut manifolds);
        assert_eq!(!manifolds.is_empty(), is_overlapping);
        overlaps += usize::from(is_overlapping);
    }
    assert!(overlaps > 500, "only {overlaps} overlap");
}

#[test]
fn a_shape_that_hangs_over_a_corner_is_about_as_deep_as_in_the_solid() {
    let (rng, here) = (&mut Rng::with_seed(8), &Pose::identity());
    let corners = [[-0.2, -0.3, -0.3], [-0.4, 0.6, -0.2], [0.5, 0.5, 0.1], [0.3, -0.6, 0.7]];
    let solid = bolt_core::Hull::new(&corners.map(Point::from)).unwrap();
    let mesh =
        bolt_mesh::TriMesh::new(solid.polytope().vertices(), solid.polytope().triangles()).unwrap();
    let plank = Cuboid::new(Vector::new(2.0, 0.05, 0.6)).unwrap();
    let mut manifolds = Vec::new();
    for _ in 0..3000 {
        let mut at = pose(rng, 1.5);
        let least =
            query::contact(&at, &plank, here, &solid, &OPTIONS.with_prediction(9.0)).unwrap();
        at.translation.vector += least.normal * (least.depth - 0.001);
        assert!(query::contact(&at, &plank, here, &mesh, OPTIONS).unwrap().depth < 0.0025);
        query::manifolds(here, &mesh, &at, &plank, OPTIONS, &mut manifolds);
        assert!(manifolds.iter().all(|manifold| manifold.depth() < 0.0025));
    }
}

#[test]
fn triangles_narrower_than_the_tolerance_do_not_all_hide_each_other() {
    let (rng, here, ball) = (&mut Rng::with_seed(9), &Pose::identity(), Sphere::new(0.3).unwrap());
    for _ in 0..300 {
        let points = [(); 20].map(|()| Point::from(pose(rng, 1.0).translation.vector));
        let solid = bolt_core::Polytope::new(&points).unwrap();
        let mut hair = bolt_mesh::TriMesh::new(solid.vertices(), solid.triangles()).unwrap();
        hair.set_scale(Vector::new(1e-6, 1.0, 1e-6)).unwrap();
        let at = pose(rng, 0.15);
        assert!(query::contact(&at, &ball, here, &hair, OPTIONS).unwrap().depth > 0.08);
    }
}
