//! Characters and their states.

use bolt::prelude::*;
use bolt::world::{
    BodyKind, Character, CharacterSettings, CharacterState, Collider, Filter, Handle, World,
};
use bolt_trials::random::Random;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::damage::refusal;
use crate::reloaded;

/// Players on tiles that tie, around a carriage of two colliders.
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    pub world: World,
    carriage: Vec<Handle>,
    pub players: Vec<(Character, Handle)>,
    tick: u32,
}

impl Game {
    pub fn new(tiles: i32, players: usize) -> Self {
        let block = |[x, y, z]: [f32; 3], size: [f32; 3]| {
            Collider::new(&Pose::translation(x, y, z), Cuboid::new(size.into()).unwrap())
        };
        let mut world = World::new();
        for index in 0..tiles * tiles {
            let [x, z] = [index / tiles, index % tiles].map(|place| (2 * place - tiles + 1) as f32);
            let top = if index % 5 == 0 { 0.25 } else { 0.0 };
            world.insert(block([x, top - 1.0, z], [2.0; 3]).with_static(true)).unwrap();
        }
        let carriage =
            [block([0.0, 0.2, 0.0], [5.0, 0.2, 5.0]), block([-2.0, 1.0, 0.0], [0.1, 2.0, 5.0])];
        let carriage = world.insert_all(carriage).unwrap();
        let join = |index: usize| {
            let kind = [BodyKind::Capsule, BodyKind::Cuboid, BodyKind::Cylinder][index % 3];
            let settings = CharacterSettings::default().with_body_kind(kind);
            let mut hero = Character::new(Point::new(0.0, 0.3, 0.0), &settings).unwrap();
            hero.set_shape((index == 1).then(|| Sphere::new(0.5).unwrap().into())).unwrap();
            let own = world.insert(hero.collider()).unwrap();
            (hero, own)
        };
        let players = (0..players).map(join).collect();
        Self { world, carriage, players, tick: 0 }
    }

    pub fn step(&mut self) {
        self.tick += 1;
        let shift = Pose::translation(
            if (self.tick / 20).is_multiple_of(2) { 0.25 } else { -0.25 },
            0.0,
            0.0,
        );
        for &part in &self.carriage {
            let pose = shift * self.world.get(part).unwrap().pose();
            self.world.set_pose(part, &pose).unwrap();
        }
        let random = &mut Random::new((self.tick / 10).into());
        for (hero, own) in &mut self.players {
            let velocity = random.in_cube(4.0).component_mul(&Vector::new(1.0, 0.0, 1.0));
            match (self.tick % 10, random.below(8), random.in_cube(1.0)) {
                (0, 0 | 1, _) if hero.is_supported() => hero.jump(4.0).unwrap(),
                (0, 2, blow) => hero.knock(blow * 3.0).unwrap(),
                (0, 3, turn) => hero
                    .set_rotation(&Rotation::new_normalize([0.0, turn.y, 0.0, 1.0].into()))
                    .unwrap(),
                _ => {}
            }
            hero.update(&self.world, velocity, 1.0 / 30.0, Filter::new().excluding(*own)).unwrap();
            self.world.set_pose(*own, &hero.pose()).unwrap();
        }
    }

    fn as_text(&self) -> String {
        format!("{:?}", self.players)
    }
}

#[test]
fn a_game_that_is_saved_at_any_tick_goes_on_bit_for_bit() {
    let mut game = Game::new(12, 12);
    let mut copies: Vec<Game> = Vec::new();
    for tick in 0..120 {
        if tick % 17 == 0 {
            copies.extend(reloaded(&game));
        }
        game.step();
        copies.iter_mut().for_each(Game::step);
        let expected = game.as_text();
        assert!(copies.iter().all(|copy| copy.as_text() == expected), "at tick {tick}");
    }
}

#[test]
fn a_state_is_small_and_rolls_a_character_back() {
    let (mut game, mut sizes) = (Game::new(12, 6), Vec::new());
    let mut client = game.clone();
    for _ in 0..120 {
        for ((hero, _), (copy, _)) in game.players.iter().zip(&mut client.players) {
            let [from_text, from_bytes] = reloaded::<CharacterState>(&hero.state());
            assert_eq!([from_text, from_bytes], [hero.state(); 2]);
            copy.teleport(Point::new(9.0, 9.0, 9.0)).unwrap();
            copy.set_rotation(&Cone::UPRIGHT).unwrap();
            copy.set_state(&from_bytes);
            sizes.push(postcard::to_allocvec(&hero.state()).unwrap().len());
        }
        game.step();
        client.step();
        assert_eq!(client.as_text(), game.as_text());
    }
    sizes.sort_unstable();
    assert!(sizes[sizes.len() / 2] <= 144 && sizes[sizes.len() - 1] <= 200, "{sizes:?}");
}

#[test]
fn a_damaged_character_is_refused_with_its_cause() {
    let mut game = Game::new(1, 1);
    game.step();
    let cases = [
        ("/0", json!(7), "the state is saved in version 7"),
        ("/1/settings/radius", json!(-1), "radius is -1.0"),
        ("/1/shape", json!({ "sphere": { "radius": 0, "margin": 0 } }), "least width is 0.0"),
        ("/1/state/position/1", json!(1e200), "the position is ["),
        ("/1/state/rotation", json!([0, 0, 0, 0]), "the rotation's length is 0.0"),
        ("/1/state/ground/0/normal", json!([0, 2, 0]), "must be a unit vector"),
        ("/1/state/ground/0/kind", json!("wall"), "the ground is a Wall"),
        ("/1/state/ground/0/collider/0", json!(0), "nonzero"),
        ("/1/state/carrier/pose/rotation", json!([0, 0, 0, 0]), "a unit quaternion"),
    ];
    for (pointer, value, expected) in cases {
        let mut saved = json!(game.players[0].0);
        *saved.pointer_mut(pointer).expect(pointer) = value;
        let message = refusal::<Character>(saved);
        assert!(message.contains(expected), "{pointer}: {message}");
    }
}

#[test]
fn a_state_with_any_bit_changed_is_refused_or_works() {
    let mut game = Game::new(4, 3);
    (0..12).for_each(|_| game.step());
    for (hero, own) in &mut game.players {
        let bytes = postcard::to_allocvec(&hero.state()).unwrap();
        for bit in 0..8 * bytes.len() {
            let mut damaged = bytes.clone();
            damaged[bit / 8] ^= 1 << (bit % 8);
            if let Ok(state) = postcard::from_bytes(&damaged) {
                hero.set_state(&state);
                hero.update(&game.world, Vector::x(), 0.1, Filter::new().excluding(*own)).unwrap();
                assert!(hero.position().iter().all(|part| part.is_finite()), "{state:?}");
            }
        }
    }
}
