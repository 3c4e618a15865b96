use bolt_core::{Cuboid, Point, Pose, Sphere, Vector};
use bolt_mesh::query::{Patch, PatchPoint};
use bolt_mesh::{Composite, HeightField, Shape};
use bolt_world::{Collider, Impulses, World};

use crate::scenes::{OPTIONS, at, cube, ground};

fn write(world: &mut World, label: impl Fn(&Patch, &PatchPoint) -> Vector) {
    for (patch, impulses) in world.contact_pairs_mut().flat_map(|pair| pair.impulses_mut()) {
        for (point, impulses) in patch.points().iter().zip(impulses) {
            *impulses = label(patch, point).push(1.0).into();
        }
    }
}

fn read(world: &World) -> Vec<(Vector, Point, Impulses)> {
    let patches = world.contact_pairs().iter().flat_map(|pair| pair.impulses());
    let points = patches.flat_map(|(patch, impulses)| {
        patch
            .points()
            .iter()
            .zip(impulses)
            .map(|(point, held)| (patch.normal, point.point_a, *held))
    });
    points.collect()
}

fn label_of([x, y, z, _]: Impulses) -> Vector {
    Vector::new(x, y, z)
}

#[test]
fn impulses_stay_with_the_corners_of_a_box_that_slides_and_spins() {
    let slab = Cuboid::new(Vector::new(40.0, 1.0, 40.0)).unwrap();
    let floors: [(Pose, Shape); 3] = [
        (Pose::identity(), ground().into()),
        (at(0.0, -0.5, 0.0), slab.into()),
        (at(-4.0, 0.0, -4.0), HeightField::new(12, 12, &[0.0; 144]).unwrap().into()),
    ];
    for (place, floor) in floors {
        let mut world = World::new();
        world.insert(Collider::new(&place, floor).with_static(true)).unwrap();
        let block = world.insert(Collider::new(&Pose::identity(), cube())).unwrap();
        for frame in 0..60 {
            let time = frame as f32 * 0.05;
            let pose = Pose::new(Vector::new(0.13 + time, 0.495, 0.21), Vector::y() * (0.1 + time));
            world.set_pose(block, &pose).unwrap();
            world.update_contacts(OPTIONS);
            let points = read(&world);
            assert_eq!(points.len(), 4);
            for (_, point, held) in points {
                let corner =
                    if frame == 0 { Vector::zeros() } else { (pose.inverse() * point).coords };
                assert!((label_of(held) - corner).norm() < 1e-3, "frame {frame}: {held:?}");
            }
            write(&mut world, |_, point| (pose.inverse() * point.point_a).coords);
        }
    }
}

#[test]
fn a_ball_that_rolls_into_a_wall_keeps_its_weight_on_the_floor() {
    let corner =
        Composite::new([at(1.0, 1.0, 0.0), Pose::identity()].map(|it| (it, cube()))).unwrap();
    let mut world = World::new();
    world.insert(Collider::new(&Pose::identity(), corner).with_static(true)).unwrap();
    let ball = world.insert(Collider::new(&Pose::identity(), Sphere::new(0.3).unwrap())).unwrap();
    // The wall's point is new once, and again after the ball has left it.
    for (x, points, carried) in [(0.0, 1, 0), (0.21, 2, 1), (0.22, 2, 2), (0.1, 1, 1), (0.21, 2, 1)]
    {
        world.set_pose(ball, &at(x, 0.79, 0.0)).unwrap();
        world.update_contacts(OPTIONS);
        let found = read(&world);
        let old: Vec<_> = found.iter().filter(|(_, _, held)| *held != [0.0; 4]).collect();
        assert_eq!((found.len(), old.len()), (points, carried), "at {x}");
        assert!(old.iter().all(|(normal, _, held)| (label_of(*held) - normal).norm() < 1e-3));
        write(&mut world, |patch, _| patch.normal);
    }
}

#[test]
fn impulses_last_through_rest_and_new_options_but_not_a_parting() {
    let mut world = World::new();
    world.insert(Collider::new(&Pose::identity(), ground())).unwrap();
    let block = world.insert(Collider::new(&at(0.0, 0.49, 0.0), cube())).unwrap();
    world.update_contacts(OPTIONS);
    write(&mut world, |patch, _| patch.normal);
    let written = read(&world);
    let predicting = OPTIONS.with_prediction(0.01);
    for options in [OPTIONS, &predicting] {
        world.update_contacts(options);
        assert_eq!(read(&world), written);
    }
    for height in [0.52, 0.49] {
        world.set_pose(block, &at(0.0, height, 0.0)).unwrap();
        world.update_contacts(&predicting);
    }
    assert_eq!(Vec::from_iter(read(&world).iter().map(|point| point.2)), [[0.0; 4]; 4]);
}
