use bolt_core::{Point, Pose, Ray, Vector};
use bolt_world::{Character, CharacterSettings, Collider, Filter, World};

use crate::scenes::{OPTIONS, at, cube, ground};

#[test]
fn a_sensor_reports_overlap_without_patches_or_prediction() {
    let (mut world, options) = (World::new(), OPTIONS.with_prediction(0.5));
    let zone = world.insert(Collider::new(&Pose::identity(), cube()).with_sensor(true)).unwrap();
    let guest = world.insert(Collider::new(&at(1.1, 0.0, 0.0), cube())).unwrap();
    assert!(world.update_contacts(&options).is_empty());

    world.set_pose(guest, &at(0.9, 0.0, 0.0)).unwrap();
    assert_eq!(world.update_pairs().began(), [[zone, guest]]);
    let contacts = world.update_contacts(&options);
    assert_eq!(contacts.began(), [[zone, guest]]);
    assert!(contacts.get([zone, guest]).unwrap().patches().is_empty());

    world.set_sensor(zone, false).unwrap();
    let contacts = world.update_contacts(&options);
    assert!(contacts.began().is_empty() && contacts.ended().is_empty());
    assert_eq!(contacts.get([zone, guest]).unwrap().patches().len(), 1);
}

#[test]
fn queries_and_characters_pass_through_a_sensor_unless_asked() {
    let mut world = World::new();
    let floor = world.insert(Collider::new(&Pose::identity(), ground())).unwrap();
    let zone = world.insert(Collider::new(&at(0.0, 0.5, 0.0), cube()).with_sensor(true)).unwrap();
    let down = Ray::new(Point::new(0.0, 5.0, 0.0), Vector::y() * -9.0);
    let first = |filter| world.raycast(&down, filter, OPTIONS).unwrap().collider;
    assert_eq!((first(Filter::new()), first(Filter::new().with_sensors(true))), (floor, zone));

    let start = Point::new(-2.0, 0.05, 0.0);
    let mut walker = Character::new(start, &CharacterSettings::default()).unwrap();
    for _ in 0..60 {
        walker.update(&world, Vector::x() * 4.0, 1.0 / 60.0, Filter::new()).unwrap();
    }
    assert!(walker.position().x > 1.9);
}
