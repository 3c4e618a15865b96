use bolt::prelude::*;
use bolt::world::{Filter, World};

const RANGE: f32 = 100.0;

/// Shoots from `eye` toward `aim`, and removes what it hits if that is on one of the `breakable` layers.
pub fn shoot(world: &mut World, eye: Point, aim: Point, breakable: u32) {
    let ray = Ray::along(eye, aim - eye, RANGE);
    let Some(hit) = world.raycast(&ray, Filter::new(), &Options::default()) else {
        return println!("The shot misses.");
    };
    match world.get(hit.collider).filter(|collider| collider.layers() & breakable != 0) {
        Some(target) => {
            println!("The shot breaks target {} after {:.1} m.", target.user_data(), hit.distance);
            world.remove(hit.collider);
        }
        None => println!("The level stops the shot after {:.1} m.", hit.distance),
    }
}
