use bolt::query::FeatureId;
use bolt::world::{Collider, Filter, Handle, World};
use bolt::{ChildId, ShapeRef};

use super::*;

fn sheet(side: u32) -> (Vec<Point>, Vec<[u32; 3]>) {
    let point = |at: u32| Point::new((at % side) as f32, (at % 3) as f32, (at / side) as f32);
    let cells = (0..side * (side - 1)).filter(|at| at % side < side - 1);
    let halves = |at| [[at, at + side, at + 1], [at + 1, at + side, at + side + 1]];
    ((0..side * side).map(point).collect(), cells.flat_map(halves).collect())
}

fn every_kind() -> Vec<Shape> {
    let (vertices, triangles) = sheet(33);
    let children = [(at(2.0, 0.0, 0.0), ball(1.0)), (at(0.0, 3.0, 1.0), ball(0.5))];
    vec![
        cuboid(1.0, 2.0, 3.0).into(),
        Hull::new(&vertices).unwrap().into(),
        Composite::new(children).unwrap().into(),
        DynamicComposite::new(children).unwrap().into(),
        TriMesh::new(&vertices, &triangles).unwrap().into(),
        HeightField::new(40, 40, &[0.5; 1600]).unwrap().into(),
        HalfSpace::new(Vector::y()).unwrap().into(),
    ]
}

#[test]
fn an_unbounded_ray_hits_every_kind_where_a_finite_one_does() {
    let (origin, down) = (Point::new(0.1, 50.0, 0.9), Vector::new(0.0, -0.25, 0.0));
    for shape in every_kind() {
        let mut world = World::new();
        world.insert(Collider::new(HERE, shape.clone())).unwrap();
        let finite = query::raycast(&Ray::along(origin, down, 100.0), HERE, &shape, OPTIONS);
        let ray = Ray::along(origin, down, f32::INFINITY);
        let hit = world.raycast(&ray, Filter::new(), OPTIONS).unwrap();
        assert_near(hit.distance, finite.unwrap().distance, 1e-4);
    }
    assert_eq!(Ray::along(origin, down, 2.0), Ray::between(origin, origin - Vector::y() * 2.0));
    for (direction, length) in [(Vector::zeros(), f32::INFINITY), (down, -1.0), (down, f32::NAN)] {
        assert_eq!(Ray::along(origin, direction, length).direction(), Vector::zeros());
    }
}

#[test]
fn shapes_equal_their_rebuilds_and_nothing_else() {
    for (row, shape) in every_kind().into_iter().enumerate() {
        for (column, other) in every_kind().into_iter().enumerate() {
            assert_eq!(shape == other, row == column);
            assert_ne!(shape, other.with_margin(0.5));
        }
    }
    let custom = CustomShape::new(ball(1.0)).unwrap();
    assert!(custom == custom.clone() && custom != CustomShape::new(ball(1.0)).unwrap());
    assert!(query::overlap(HERE, custom.shape(), HERE, &custom, OPTIONS));
}

#[test]
fn a_borrowed_shape_has_the_same_bounds_and_every_shape_prints_briefly() {
    let pose = Pose::new(Vector::x(), Vector::new(0.3, 0.2, 0.1));
    for shape in every_kind() {
        assert_eq!(ShapeRef::from(&shape).bounds(&pose), shape.bounds(&pose));
        assert!(format!("{shape:?} {:?}", ShapeRef::from(&shape)).len() < 600);
    }
}

#[test]
fn a_mesh_and_a_field_give_back_what_they_were_built_from() {
    let (vertices, triangles) = sheet(5);
    let mesh = TriMesh::new(&vertices, &triangles).unwrap();
    assert_eq!((mesh.vertices(), mesh.indices()), (vertices, &triangles[..]));
    assert_eq!(
        HeightField::new(2, 2, &[1.0, 2.0, 3.0, 4.0]).unwrap().heights(),
        [1.0, 2.0, 3.0, 4.0]
    );
}

#[test]
fn ids_survive_the_trip_through_integers() {
    let mut world = World::new();
    let handles = world.insert_all([0.0; 3].map(|x| Collider::new(&at(x, 0.0, 0.0), ball(1.0))));
    let handles = handles.unwrap();
    assert_eq!(Handle::from_bits(handles[2].to_bits()), Some(handles[2]));
    assert_eq!((Handle::from_bits(7), Handle::from_bits(u128::MAX)), (None, None));
    assert_eq!(FeatureId::from_bits(0x1234_5678_9abc).to_bits(), 0x1234_5678_9abc);
    assert_eq!(ChildId::new(9).index(), 9);

    let filter = Filter::new().excluding_all(&handles[..2]);
    assert_eq!(world.overlap_any(HERE, &ball(1.0), filter, OPTIONS), Some(handles[2]));
    assert_eq!(world.overlap_any(HERE, &ball(1.0), filter.excluding(handles[2]), OPTIONS), None);
}

#[test]
fn a_capsule_between_two_points_ends_at_them() {
    let (start, end) = (Point::new(1.0, 2.0, 3.0), Point::new(-2.0, 6.0, 3.0));
    let (pose, capsule) = Capsule::between(start, end, 0.5).unwrap();
    assert_close(pose * Point::new(0.5 * capsule.height(), 0.0, 0.0), end, 1e-5);
    assert!(Cylinder::between(start, Point::new(f32::NAN, 0.0, 0.0), 1.0).is_err());
    assert_close(Cone::UPRIGHT * Vector::x(), Vector::y(), 1e-6);
}
