//! Characters that meet each other.

use std::cell::Cell;

use bolt_core::{Point, Pose, Rotation, Vector};
use bolt_mesh::query::Options;
use bolt_world::{BodyKind, Character, CharacterSettings, Filter, Handle, Response, Touch, World};

use crate::level::Level;
use crate::run::*;

struct Crowd {
    world: World,
    members: Vec<(Character, Handle)>,
    seconds: f32,
    /// How many contacts the last frame has measured.
    work: Cell<usize>,
}

impl Crowd {
    fn new(level: &Level, settings: CharacterSettings, hertz: f32, spots: &[[f32; 3]]) -> Self {
        let mut world = level.world(&Rotation::identity(), true);
        let join = |&spot: &[f32; 3]| {
            let hero = Character::new(spot.into(), &settings).unwrap();
            // A plain capsule needs no mark.
            let body = hero.collider().with_character(settings.body_kind() != BodyKind::Capsule);
            (hero, world.insert(body).unwrap())
        };
        let members = spots.iter().map(join).collect();
        Self { world, members, seconds: 1.0 / hertz, work: Cell::new(0) }
    }

    /// `wish` gives each member's speed along X, and its response to the others.
    fn run(&mut self, seconds: f32, wish: impl Fn(usize) -> (f32, Response)) {
        let first = self.members[0].1;
        for _ in 0..(seconds / self.seconds).round() as usize {
            self.work.set(0);
            for (index, (hero, own)) in self.members.iter_mut().enumerate() {
                let ((speed, response), filter) = (wish(index), Filter::new().excluding(*own));
                let hook = |touch: &Touch| {
                    self.work.set(self.work.get() + 1);
                    let is_player = touch.collider >= first;
                    if is_player { response } else { Response::Block }
                };
                hero.update_with(&self.world, Vector::x() * speed, self.seconds, filter, hook)
                    .unwrap();
                assert!(!hero.is_stuck());
                self.world.set_pose(*own, &hero.pose()).unwrap();
            }
        }
    }

    fn stand(&mut self, seconds: f32) {
        self.run(seconds, |_| (0.0, Response::Block));
    }

    fn overlapping(&self) -> usize {
        let overlaps = |(hero, own): &&(Character, Handle)| {
            let filter = Filter::new().excluding(*own);
            let found = self.world.contact(&hero.pose(), hero.shape(), filter, &Options::default());
            found.is_some_and(|contact| contact.depth > MILLIMETER)
        };
        self.members.iter().filter(overlaps).count()
    }

    fn positions(&self) -> impl Iterator<Item = Point> {
        self.members.iter().map(|(hero, _)| hero.position())
    }

    fn x(&self, index: usize) -> f32 {
        self.members[index].0.position().x
    }
}

fn each_build(mut test: impl FnMut(CharacterSettings, f32)) {
    for (shift, kind) in KINDS.into_iter().enumerate() {
        for (index, settings) in sizes().into_iter().enumerate() {
            let hertz = RATES[(index + shift) % 3];
            println!("{kind:?} of radius {}, {hertz} Hz", settings.radius());
            test(settings.with_body_kind(kind), hertz);
        }
    }
}

#[test]
fn players_who_spawn_together_part_at_once_and_then_cost_little() {
    let roofed = Level::floor().block([-20.0, 2.2, -20.0], [20.0, 3.0, 20.0]);
    let mut rng = fastrand::Rng::with_seed(1);
    each_build(|settings, hertz| {
        for (level, count, pad) in
            [(&roofed, 2, 0.0), (&roofed, 50, 0.0), (&Level::floor(), 50, 3.0), (&roofed, 150, 0.0)]
        {
            let spots: Vec<_> =
                (0..count).map(|_| [pad * rng.f32(), 0.01, pad * rng.f32()]).collect();
            let mut crowd = Crowd::new(level, settings, hertz, &spots);
            crowd.stand(0.1);
            assert_eq!(crowd.overlapping(), 0, "of {count}");
            let room = pad + 2.5 * settings.radius() * (count as f32).sqrt();
            assert!(crowd.positions().all(|at| at.y < MILLIMETER && at.coords.norm() < room));
            assert!(crowd.work.get() < 10 * count, "{}", crowd.work.get());
        }
    });
}

#[test]
fn making_room_at_a_spawn_point_is_no_velocity() {
    each_build(|settings, hertz| {
        let mut crowd = Crowd::new(&Level::floor(), settings, hertz, &[[0.0; 3]; 20]);
        for _ in 0..3 {
            crowd.stand(crowd.seconds);
            assert!(crowd.members.iter().all(|(hero, _)| hero.velocity().norm() < 0.1));
            // The first to move is now one who stood there already.
            let spot = crowd.members[0].0.position();
            let (newcomer, own) = &mut crowd.members[19];
            newcomer.teleport(spot).unwrap();
            crowd.world.set_pose(*own, &newcomer.pose()).unwrap();
        }
    });
}

#[test]
fn a_crowd_parts_when_its_colliders_move_only_after_every_update() {
    each_build(|settings, hertz| {
        let mut crowd = Crowd::new(&Level::floor(), settings, hertz, &[[0.0; 3]; 50]);
        for _ in 0..hertz as usize {
            for (hero, own) in &mut crowd.members {
                let filter = Filter::new().excluding(*own);
                hero.update(&crowd.world, Vector::zeros(), crowd.seconds, filter).unwrap();
            }
            for (hero, own) in &crowd.members {
                crowd.world.set_pose(*own, &hero.pose()).unwrap();
            }
        }
        assert_eq!(crowd.overlapping(), 0);
    });
}

#[test]
fn a_crowd_parts_on_a_slope_and_along_a_corridor() {
    let corridor = Level::default().block([-20.0, 0.0, -2.0], [20.0, 9.0, 2.0]).triangles();
    each_build(|settings, hertz| {
        for (level, spot) in [
            (Level::of(corridor.clone()), [0.0; 3]),
            (Level::default().slope(25.0, 30.0, 8), [14.0, 7.0, 0.0]),
        ] {
            let mut crowd = Crowd::new(&level, settings, hertz, &[spot; 30]);
            crowd.stand(1.0);
            assert_eq!(crowd.overlapping(), 0, "at {spot:?}");
            assert!(crowd.members.iter().all(|(hero, _)| hero.ground().is_some()));
        }
    });
}

#[test]
fn a_crowd_with_no_room_is_forced_through_no_wall_and_over_no_ledge() {
    let cell = Level::default().block([-1.5, 0.0, -1.5], [1.5, 2.5, 1.5]).triangles();
    let pad = Level::default().block([-1.5, -1.0, -1.5], [1.5, 0.0, 1.5]);
    each_build(|settings, hertz| {
        for (level, reach) in
            [(Level::of(cell.clone()), 1.5), (pad.clone(), 1.5 + settings.radius())]
        {
            let mut crowd = Crowd::new(&level, settings, hertz, &[[0.0; 3]; 50]);
            crowd.stand(0.5);
            for at in crowd.positions() {
                assert!(at.xz().coords.amax() < reach && at.y.abs() < settings.radius(), "{at}");
            }
        }
    });
}

#[test]
fn characters_block_each_other_or_pass() {
    each_build(|settings, hertz| {
        for (response, end) in [(Response::Block, -2.0 * settings.radius()), (Response::Pass, 2.0)]
        {
            let mut crowd =
                Crowd::new(&Level::floor(), settings, hertz, &[[-2.0, 0.0, 0.0], [0.0; 3]]);
            crowd.run(1.0, |index| ([4.0, 0.0][index], response));
            assert_near(crowd.x(0), end, MILLIMETER);
            assert_near(crowd.x(1), 0.0, MILLIMETER);
        }
    });
}

#[test]
fn a_pusher_moves_another_ahead_of_it_as_far_as_a_wall() {
    let level = Level::floor().block([4.0, 0.0, -9.0], [4.01, 3.0, 9.0]);
    each_build(|settings, hertz| {
        let radius = settings.radius();
        let mut crowd = Crowd::new(&level, settings, hertz, &[[-2.0, 0.0, 0.0], [0.0; 3]]);
        let push = |index: usize| ([3.0, 0.0][index], Response::Push);
        crowd.run(1.0, push);
        assert_near(crowd.x(0), 1.0, MILLIMETER);
        assert_near(crowd.x(1), 1.0 + 2.0 * radius, MILLIMETER);
        crowd.run(0.9, push);
        assert!(
            (0.0..3.0 * hertz.recip()).contains(&(4.0 - radius - crowd.x(1))),
            "{}",
            crowd.x(1)
        );
        assert!(
            (crowd.members[1].0.position() - crowd.members[0].0.position()).norm() > 1.49 * radius
        );
        crowd.stand(0.1);
        assert_eq!(crowd.overlapping(), 0);
    });
}

#[test]
fn two_who_push_each_other_hold_each_other() {
    each_build(|settings, hertz| {
        let mut crowd =
            Crowd::new(&Level::floor(), settings, hertz, &[[-1.0, 0.0, 0.0], [1.0, 0.0, 0.0]]);
        crowd.run(0.6, |index| ([3.0, -3.0][index], Response::Push));
        assert_near(crowd.x(1) - crowd.x(0), 1.5 * settings.radius(), MILLIMETER);
        assert_near(crowd.x(1) + crowd.x(0), 0.0, 0.2);
    });
}

#[test]
fn fellow_riders_of_a_fast_deck_keep_their_places() {
    each_build(|settings, hertz| {
        let spots = [-1.0, 0.0, 1.0].map(|place| [place * 2.2 * settings.radius(), 0.0, 0.0]);
        for speed in [30.0, -30.0] {
            let mut crowd = Crowd::new(&Level::floor(), settings, hertz, &spots);
            let deck = crowd.world.iter().next().unwrap().0;
            crowd.stand(0.1);
            for index in 1..=hertz as usize {
                let x = 0.5 * speed * (index as f32 / hertz).powi(2);
                crowd.world.set_pose(deck, &Pose::translation(x, 0.0, 0.0)).unwrap();
                crowd.stand(1.0 / hertz);
                (0..3).for_each(|member| {
                    assert_near(crowd.x(member), x + spots[member][0], MILLIMETER)
                });
            }
        }
    });
}
