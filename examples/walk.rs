//! A character crosses a level: up stairs, over a gap, down a ramp and along a wall into a corner.
//!
//! `cargo run --release --example walk`

use std::error::Error;
use std::time::{Duration, Instant};

use bolt::prelude::*;
use bolt::world::{Character, CharacterSettings, Collider, Filter, World};

const NAMES: [&str; 6] =
    ["the floor", "the stairs", "the landing", "the far side", "the ramp", "a wall"];
const FRAMES: u32 = 360;
const FRAME: f32 = 1.0 / 60.0;

fn block(min: [f32; 3], max: [f32; 3]) -> Result<Collider, Box<dyn Error>> {
    let bounds = Aabb::new(min.into(), max.into());
    Ok(Collider::new(&bounds.center().into(), Cuboid::new(bounds.size())?))
}

/// Each collider's user data is the index of its name.
fn level() -> Result<World, Box<dyn Error>> {
    let mut world = World::new();
    world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y())?))?;
    for step in (0..5).map(|step| step as f32) {
        let (x, top) = (2.0 + 0.3 * step, 0.18 * (step + 1.0));
        world.insert(block([x, 0.0, -2.0], [x + 0.3, top, 2.0])?.with_user_data(1))?;
    }
    world.insert(block([3.5, 0.0, -2.0], [6.0, 1.08, 2.0])?.with_user_data(2))?;
    world.insert(block([7.5, 0.0, -2.0], [10.0, 1.08, 2.0])?.with_user_data(3))?;

    let corners = [[10.0, 1.08, -2.0], [10.0, 1.08, 2.0], [12.0, 0.0, -2.0], [12.0, 0.0, 2.0]];
    let ramp = TriMesh::new(&corners.map(Point::from), &[[0, 1, 2], [2, 1, 3]])?;
    world.insert(Collider::new(&Pose::identity(), ramp).with_user_data(4))?;
    world.insert(block([0.0, 0.0, 2.0], [16.0, 4.0, 2.5])?.with_user_data(5))?;
    world.insert(block([16.0, 0.0, -2.0], [16.5, 4.0, 2.5])?.with_user_data(5))?;
    Ok(world)
}

fn main() -> Result<(), Box<dyn Error>> {
    let world = level()?;
    let mut hero = Character::new(Point::origin(), &CharacterSettings::default())?;
    let (mut last_place, mut spent) = ("", Duration::ZERO);

    for frame in 1..=FRAMES {
        if hero.is_supported() && (5.7..6.0).contains(&hero.position().x) {
            hero.jump(4.0)?;
        }
        let start = Instant::now();
        hero.update(&world, Vector::new(3.0, 0.0, 0.4), FRAME, Filter::new())?;
        spent += start.elapsed();

        let ground = hero.ground().and_then(|ground| world.get(ground.collider));
        let place = ground.map_or("the air", |collider| NAMES[collider.user_data() as usize]);
        if place != last_place {
            println!(
                "{:4.2} s  {:5.2?}  {place}",
                frame as f32 * FRAME,
                hero.position().coords.as_slice()
            );
            last_place = place;
        }
        if let Some(speed) = hero.landing_speed().filter(|&speed| speed > 1.0) {
            println!("        landing at {speed:.1} m/s");
        }
    }

    println!("It rests at {:.2?}, touching:", hero.position().coords.as_slice());
    for touch in hero.touches() {
        println!("  {:?} with normal {:.0?}", touch.kind, touch.normal.as_slice());
    }
    println!("An update took {:.1?} on average.", spent / FRAMES);
    Ok(())
}
