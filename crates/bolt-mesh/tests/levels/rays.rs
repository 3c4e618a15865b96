use bolt_core::{Point, Pose, Ray, Side, Vector};
use bolt_mesh::{HeightField, TriMesh, query};
use fastrand::Rng;

use crate::scenes::{self, OPTIONS, Soup, assert_along, assert_near, in_cube, pose};

#[test]
fn no_ray_slips_through_a_vertex_or_an_edge_of_a_closed_mesh() {
    let (rng, exact) = (&mut Rng::with_seed(1), OPTIONS.with_tolerance(0.0));
    let mut mesh = Soup::lump(6).mesh();
    for (size, offset) in [(1.0, 0.0), (1e-3, 0.0), (1e3, 1e3), (1.0, 1e3)] {
        mesh.set_scale(scenes::scale(rng) * size).unwrap();
        let pose = pose(rng, offset);
        let center = pose * Point::origin();
        for (_, [a, b, c]) in mesh.triangles() {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                for target in [0.0, 0.5, rng.f32()].map(|share| pose * from.lerp(&to, share)) {
                    let out = target - center;
                    for (ray, side) in [
                        (Ray::new(center, out * 2.0), Side::Back),
                        (Ray::new(center + out * 2.0, out * -2.0), Side::Front),
                    ] {
                        let hit = query::raycast(&ray, &pose, &mesh, &exact).expect("a hit");
                        assert_near(hit.fraction, 0.5, 1e-3);
                        assert_eq!(hit.triangle.unwrap().side, side);
                    }
                }
            }
        }
    }
}

#[test]
fn a_hit_names_the_callers_triangle_its_side_and_its_weights() {
    let (rng, mut soup) = (&mut Rng::with_seed(2), Soup::lump(4));
    soup.triangles.insert(5, [0, 0, 0]);
    let attributes: Vec<u32> = (1000..).take(soup.triangles.len()).collect();
    let mesh = TriMesh::new(&soup.vertices, &soup.triangles).unwrap();
    let mut mesh = mesh.with_attributes(&attributes).unwrap();
    for _ in 0..500 {
        let (scale, pose) = (scenes::scale(rng), pose(rng, 3.0));
        mesh.set_scale(scale).unwrap();
        let start = pose * Point::from(in_cube(rng, 1.0).normalize() * 5.0);
        let ray = Ray::new(start, pose * Point::origin() - start);
        let hit = query::raycast(&ray, &pose, &mesh, OPTIONS).unwrap();
        let (index, on) = (hit.child.unwrap().index(), hit.triangle.unwrap());
        let corners = soup.triangles[index].map(|corner| soup.vertices[corner as usize].coords);
        let blend: Vector =
            corners.iter().zip(on.barycentric).map(|(at, weight)| at * weight).sum();
        assert_near(
            (pose * Point::from(blend.component_mul(&scale)) - hit.point).norm(),
            0.0,
            2e-4,
        );
        assert_eq!((on.side, mesh.attribute(index)), (Side::Front, Some(1000 + index as u32)));
        assert_along(hit.normal, pose * mesh.face_normal(index).unwrap());
    }
}

#[test]
fn a_small_triangle_far_from_the_origin_keeps_its_own_precision() {
    let mut soup = Soup::default();
    soup.add([[0.0, 0.0], [0.0, 1.0], [1.0, 0.0]].map(|[x, z]| Point::new(x + 1e5, 0.0, z)));
    let drop_at = |z| Ray::new(Point::new(1e5 + 0.25, 1.0, z), Vector::y() * -2.0);
    let hits = |z| query::raycast(&drop_at(z), &Pose::identity(), &soup.mesh(), OPTIONS).is_some();
    assert!(hits(0.0) && !hits(-1e-3));
}

#[test]
fn a_height_field_numbers_its_triangles_by_cell_and_lets_rays_through_holes() {
    let heights: Vec<f32> = (0..20).map(|at| (at % 4 + 10 * (at / 4)) as f32).collect();
    let whole = HeightField::new(4, 5, &heights).unwrap();
    let mut holed = whole.clone();
    holed.set_hole(2, 1, true).unwrap();
    assert!(holed.is_hole(2, 1) && !whole.is_hole(2, 1));
    for triangle in 0..24 {
        let inset = [0.25, 0.75][triangle % 2];
        let (x, z) = ((triangle / 2 % 3) as f32 + inset, (triangle / 6) as f32 + inset);
        let ray = Ray::new(Point::new(x, 50.0, z), Vector::y() * -60.0);
        let hit = query::raycast(&ray, &Pose::identity(), &whole, OPTIONS).unwrap();
        assert_eq!(
            (hit.child.unwrap().index(), hit.triangle.unwrap().side),
            (triangle, Side::Front)
        );
        assert_near(hit.point.y, x + 10.0 * z, 1e-5);
        let expected = (triangle / 2 != 5).then_some(hit);
        assert_eq!(query::raycast(&ray, &Pose::identity(), &holed, OPTIONS), expected);
    }
}
