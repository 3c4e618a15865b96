//! A character walks a level and shoots.

mod gun;
mod level;

use bolt::prelude::*;
use bolt::world::{Character, CharacterSettings, Filter};

use level::{SCENERY, TARGETS};

const FRAME: f32 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut world = level::build()?;
    let mut hero = Character::new(Point::origin(), &CharacterSettings::default())?;

    for frame in 1..=240 {
        // A game reads these from the player's keys.
        let (velocity, jumps, fires) = (Vector::x() * 3.0, frame == 20, frame % 80 == 0);

        if jumps && hero.is_supported() {
            hero.jump(4.0)?;
        }
        hero.update(&world, velocity, FRAME, Filter::new().with_mask(SCENERY))?;

        if fires {
            let feet = hero.position();
            print!("At x = {:.1}, y = {:.1}: ", feet.x, feet.y);
            gun::shoot(&mut world, feet + Vector::y() * 1.6, Point::new(20.0, 2.0, 0.0), TARGETS);
        }
    }
    Ok(())
}
