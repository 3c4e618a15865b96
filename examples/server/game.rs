//! What a server keeps, and its tick.

use std::error::Error;

use bolt::PartRecord;
use bolt::prelude::*;
use bolt::world::{Character, CharacterSettings, CharacterState, Filter, Handle, World};

pub const PLAYERS: usize = 50;
pub const TICK: f32 = 1.0 / 60.0;
/// How many ticks the server can look back.
const MEMORY: usize = 30;

/// The layers of what stops bodies, and of what stops shots.
const BODIES: u32 = 1;
pub const RAYS: u32 = 2;

/// Roblox's defaults, in studs and seconds.
const GRAVITY: f32 = 196.2;
const WALK_SPEED: f32 = 16.0;
const JUMP_SPEED: f32 = 53.0;

/// What a player asks for in one tick.
#[derive(Clone, Copy, Default)]
pub struct Input {
    pub heading: Vector,
    pub jumps: bool,
}

/// A clone is a snapshot to roll back to. It shares the level's geometry.
#[derive(Clone)]
pub struct Game {
    pub world: World,
    pub players: Vec<(Handle, Character)>,
    pub tick: usize,
    spawn: Point,
    lowest: f32,
}

impl Game {
    pub fn new(parts: &[PartRecord]) -> Result<Self, Box<dyn Error>> {
        let mut world = World::new();
        world.insert_place(parts, BODIES, RAYS)?;
        let spawn = spawn_point(&world, parts).ok_or("the place has nothing to stand on")?;
        let lowest = world.tree().bounds().min().y;

        // They all start on one point, and part by themselves.
        let settings = CharacterSettings::new(1.0, 5.0).with_step_height(2.0).with_gravity(GRAVITY);
        let mut players = Vec::new();
        for _ in 0..PLAYERS {
            let character = Character::new(spawn, &settings)?;
            let handle = world.insert(character.collider().with_layers(BODIES | RAYS))?;
            world.keep_history(handle, seconds(MEMORY))?;
            players.push((handle, character));
        }
        Ok(Self { world, players, tick: 0, spawn, lowest })
    }

    pub fn step(&mut self, input_of: impl Fn(usize, usize) -> Input) -> Result<(), Box<dyn Error>> {
        for (player, (handle, character)) in self.players.iter_mut().enumerate() {
            let input = input_of(player, self.tick);
            if input.jumps && character.is_supported() {
                character.jump(JUMP_SPEED)?;
            }
            let others = Filter::new().with_mask(BODIES).excluding(*handle);
            character.update(&self.world, input.heading * WALK_SPEED, TICK, others)?;
            if character.position().y < self.lowest - 50.0 {
                character.teleport(self.spawn)?;
            }
            self.world.set_pose(*handle, &character.pose())?;
        }
        self.tick += 1;
        Ok(self.world.record(seconds(self.tick))?)
    }

    pub fn states(&self) -> Vec<CharacterState> {
        self.players.iter().map(|(_, character)| character.state()).collect()
    }
}

pub fn seconds(ticks: usize) -> f64 {
    ticks as f64 * f64::from(TICK)
}

/// The top of the first `SpawnLocation`, or else the first ground on a spiral from the level's middle.
fn spawn_point(world: &World, parts: &[PartRecord]) -> Option<Point> {
    let is_pad =
        |part: &PartRecord| &*part.properties().class == "SpawnLocation" && part.can_collide();
    let pad = world.iter().find(|(_, it)| is_pad(&parts[it.user_data() as usize]));
    let bounds = pad.map_or(world.tree().bounds(), |(_, it)| it.shape().bounds(it.pose()));
    let above = Point::new(bounds.center().x, bounds.max().y + 1.0, bounds.center().z);
    (0..1000).find_map(|turn| {
        let aside = Pose::rotation(Vector::y() * turn as f32) * Vector::x() * turn as f32 / 2000.0;
        let down =
            Ray::along(above + aside.component_mul(&bounds.size()), -Vector::y(), f32::INFINITY);
        let hit = world.raycast(&down, Filter::new().with_mask(BODIES), &Options::default())?;
        hit.normal.filter(|normal| normal.y > 0.9).map(|_| hit.point)
    })
}
