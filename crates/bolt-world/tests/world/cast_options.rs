//! Casts that leave what they start on, or go on past their first hit.

use bolt_core::{Cuboid, Point, Pose, Ray, Vector, tessellate};
use bolt_mesh::TriMesh;
use bolt_mesh::query::Options;
use bolt_world::{Collider, Filter, World};

const LEAVING: &Options = &Options::new().with_leaving_ignored(true);

fn cube(side: f32) -> Cuboid {
    Cuboid::new(Vector::repeat(side)).unwrap()
}

#[test]
fn a_box_and_a_ray_slide_over_separate_tiles_up_to_a_wall() {
    let mut world = World::new();
    let tile = |x: f32, y| Collider::new(&Pose::translation(x, y, 0.0), cube(2.0));
    world.insert_all((0..8).map(|x| tile(2.0 * x as f32, -1.0))).unwrap();
    let wall = world.insert(tile(12.0, 1.0)).unwrap();
    let (ahead, all) = (Vector::x() * 20.0, Filter::new());
    for (x, sunk) in [(0.0, 0.0), (0.5, 0.0), (0.0, 0.01), (0.5001, 0.01), (1.0, -5e-5)] {
        let start = Pose::translation(x, 0.5 - sunk, 0.0);
        let hit = world.shapecast(&start, ahead, &cube(1.0), all, LEAVING).unwrap();
        assert!(hit.collider == wall && (hit.distance + x - 10.5).abs() < 1e-4, "{hit:?}");
        assert!(world.shapecast_any(&start, -ahead, &cube(1.0), all, LEAVING).is_none());
        let down = world.shapecast(&start, ahead - Vector::y(), &cube(1.0), all, LEAVING);
        assert_eq!(down.unwrap().distance, 0.0);
    }
    let ray = Ray::new(Point::origin(), ahead);
    assert_eq!(world.raycast(&ray, all, LEAVING).unwrap().collider, wall);
    assert_eq!(world.raycast_any(&ray, all, LEAVING).unwrap().collider, wall);
}

#[test]
fn a_ray_gives_every_crossing_and_its_way_out() {
    let solid = tessellate(&cube(2.0), 0.01).unwrap();
    let mesh = TriMesh::new(solid.vertices(), solid.triangles()).unwrap();
    let mut world = World::new();
    let far = world.insert(Collider::new(&Pose::translation(5.0, 0.0, 0.0), mesh.clone())).unwrap();
    let near = world.insert(Collider::new(&Pose::translation(4.0, 0.0, 0.0), mesh)).unwrap();

    let (ray, mut hits) = (Ray::new(Point::origin(), Vector::x() * 8.0), Vec::new());
    let mut crossings = |options: Options| {
        world.raycast_all_parts(&ray, Filter::new(), &options, &mut hits);
        hits.iter().map(|hit| (hit.collider, hit.distance)).collect::<Vec<_>>()
    };
    assert_eq!(crossings(Options::new()), [(near, 3.0), (far, 4.0), (near, 5.0), (far, 6.0)]);
    assert_eq!(crossings(Options::new().with_back_faces_culled(true)), [(near, 3.0), (far, 4.0)]);
    let exit = world.ray_exit(&ray, Filter::new(), &Options::new()).unwrap();
    assert_eq!((exit.collider, exit.distance, exit.normal), (near, 5.0, Some(Vector::x())));
}
