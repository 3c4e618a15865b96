use bolt::world::{Character, CharacterSettings, Collider, Filter, World};

use super::*;

#[test]
fn a_world_finds_what_is_buried_among_static_colliders() {
    let (mut world, ball, inside) = (World::new(), Sphere::new(0.25).unwrap(), at(0.0, 1.0, 0.0));
    let rocks = [0.0, 4.0].map(|x| {
        world.insert(Collider::new(&at(x, 0.0, 0.0), cube(4.0)).with_static(true)).unwrap()
    });
    assert_eq!(world.contains_point(Point::origin(), Filter::new(), OPTIONS), Some(rocks[0]));
    assert_eq!(world.overlap_any(&inside, &ball, Filter::new(), OPTIONS), Some(rocks[0]));
    // The seam between the two is nearer than the top, but is no way out.
    let in_seam = world.insert(Collider::new(&at(1.9, 1.0, 0.0), ball)).unwrap();
    let patches: Vec<_> =
        world.update_contacts(OPTIONS).of(in_seam).flat_map(|pair| pair.patches()).collect();
    assert!(!patches.is_empty());
    assert!(
        patches.iter().all(|it| it.normal.y > 0.99 && (it.depth() - 1.25).abs() < 0.01),
        "{patches:?}"
    );
}

#[test]
fn a_character_climbs_out_of_a_field_and_walks_on_it() {
    let (mut world, top) = (World::new(), 4.0);
    world.insert(Collider::new(&HERE, cube(2.0 * top))).unwrap();
    let buried = Point::new(-1.0, top - 2.2, 0.3);
    let mut hero = Character::new(buried, &CharacterSettings::default()).unwrap();
    for _ in 0..120 {
        hero.update(&world, Vector::x() * 2.0, 1.0 / 60.0, Filter::new()).unwrap();
    }
    assert!(hero.is_supported());
    assert!((hero.position() - Point::new(3.0, top, 0.3)).norm() < 0.05, "{}", hero.position());
}

#[test]
fn a_character_that_is_buried_too_deep_is_stuck_and_does_not_sink() {
    let (mut world, start) = (World::new(), Point::new(0.0, 10.0, 0.0));
    world.insert(Collider::new(&HERE, cube(40.0))).unwrap();
    let mut hero = Character::new(start, &CharacterSettings::default()).unwrap();
    for _ in 0..60 {
        hero.update(&world, Vector::zeros(), 1.0 / 60.0, Filter::new()).unwrap();
    }
    assert!(hero.is_stuck() && (hero.position() - start).norm() < 0.1, "{}", hero.position());
}
