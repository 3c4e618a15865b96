//! Rays and casts at a past time, against copies of the world that were taken then.

use bolt_core::{ChildId, Point, Pose, Ray, Sphere, Vector};
use bolt_mesh::{DynamicComposite, Shape};
use bolt_world::{Collider, Filter, Handle, World};
use fastrand::Rng;

use crate::scenes::{self, EXTENT, OPTIONS, at, cube, in_cube, in_order};

/// What a shot along Z through this point of the XY plane hits at `time`.
fn shoot(world: &World, time: f64, x: f32, y: f32) -> Option<(Handle, Option<ChildId>)> {
    let shot = Ray::new(Point::new(x, y, -9.0), Vector::z() * 20.0);
    let hit = world.rewind(time).unwrap().raycast(&shot, Filter::new(), OPTIONS)?;
    Some((hit.collider, hit.child))
}

/// A cube that is at x = 10 t, recorded at each whole time up to 5.
fn runner(window: f64) -> (World, Handle) {
    let mut world = World::new();
    let runner = world.insert(Collider::new(&Pose::identity(), cube())).unwrap();
    world.keep_history(runner, window).unwrap();
    for time in 0..=5 {
        world.set_pose(runner, &at(10.0 * time as f32, 0.0, 0.0)).unwrap();
        world.record(time.into()).unwrap();
    }
    (world, runner)
}

fn x_at(world: &World, handle: Handle, time: f64) -> f32 {
    world.rewind(time).unwrap().pose(handle).unwrap().translation.x
}

#[test]
fn at_the_time_of_a_record_the_past_answers_as_the_world_did() {
    let rng = &mut Rng::with_seed(3);
    let mut world = scenes::crowd(rng, World::new());
    let recorded: Vec<Handle> = in_order(&world).iter().rev().step_by(2).map(|it| it.0).collect();
    recorded.iter().for_each(|&handle| world.keep_history(handle, 9.0).unwrap());
    let mut copies = Vec::new();
    for time in 0..8 {
        for &handle in &recorded[1..] {
            world.set_pose(handle, &scenes::pose(rng)).unwrap();
            if rng.u8(..4) == 0 {
                world.edit_shape(handle, |shape| *shape = scenes::shape(rng)).unwrap();
            }
        }
        world.record(time.into()).unwrap();
        copies.push(world.clone());
    }

    let mut rewound = 0;
    for (time, then) in (0..).zip(&copies).cycle().take(800) {
        let (past, filter) =
            (world.rewind(time.into()).unwrap(), Filter::new().with_mask(rng.u32(1..8)));
        let (pose, motion, shape) =
            (scenes::pose(rng), in_cube(rng, 2.0 * EXTENT), scenes::shape(rng));
        let ray = Ray::new(pose.translation.vector.into(), motion);
        let hit = past.raycast(&ray, filter, OPTIONS);
        assert_eq!(hit, then.raycast(&ray, filter, OPTIONS));
        let cast = past.shapecast(&pose, motion, &shape, filter, OPTIONS);
        assert_eq!(cast, then.shapecast(&pose, motion, &shape, filter, OPTIONS));
        rewound += usize::from(hit != world.raycast(&ray, filter, OPTIONS));
    }
    assert!(rewound > 100, "{rewound}");
}

#[test]
fn a_collider_moves_steadily_between_records_and_waits_outside_its_window() {
    let (world, runner) = runner(2.5);
    assert_eq!(
        [0.0, 2.0, 2.25, 4.5, 9.0].map(|time| x_at(&world, runner, time)),
        [20.0, 20.0, 22.5, 45.0, 50.0]
    );
    assert_eq!(
        [44.0, 45.0, 50.0].map(|x| shoot(&world, 4.5, x, 0.0)),
        [None, Some((runner, None)), None]
    );
}

#[test]
fn limbs_are_rewound_as_their_rig_turns() {
    let ball = Sphere::new(0.25).unwrap();
    let rig =
        DynamicComposite::new([(at(0.0, 0.0, 0.0), ball), (at(2.0, 0.0, 0.0), ball)]).unwrap();
    let mut world = World::new();
    let player = world.insert(Collider::new(&Pose::identity(), rig)).unwrap();
    world.keep_history(player, 1.0).unwrap();
    world.record(0.0).unwrap();
    world.set_pose(player, &Pose::rotation(Vector::z() * 2.0)).unwrap();
    let stretch = |shape: &mut Shape| match shape {
        Shape::DynamicComposite(rig) => rig.set_child_pose(1, &at(6.0, 0.0, 0.0)).unwrap(),
        _ => unreachable!(),
    };
    world.edit_shape(player, stretch).unwrap();
    world.record(1.0).unwrap();

    for time in [0.0f32, 0.3, 0.785, 1.0] {
        let hand =
            Pose::rotation(Vector::z() * 2.0 * time) * Point::new(2.0 + 4.0 * time, 0.0, 0.0);
        assert_eq!(
            shoot(&world, time.into(), hand.x, hand.y),
            Some((player, Some(ChildId::new(1))))
        );
        assert_eq!(shoot(&world, time.into(), 0.8 * hand.x, 0.8 * hand.y), None);
    }
}

#[test]
fn ticks_that_are_run_again_replace_their_records() {
    let (mut world, runner) = runner(9.0);
    world.set_pose(runner, &at(0.0, 0.0, 0.0)).unwrap();
    world.record(3.0).unwrap();
    assert_eq!([2.0, 2.5, 5.0].map(|time| x_at(&world, runner, time)), [20.0, 10.0, 0.0]);
}

#[test]
fn a_history_ends_with_a_restart_a_drop_or_its_collider() {
    let ends: [fn(&mut World, Handle) -> Handle; 3] = [
        |world, runner| world.keep_history(runner, 9.0).map(|()| runner).unwrap(),
        |world, runner| {
            world.drop_history(runner);
            runner
        },
        |world, runner| {
            let collider = world.remove(runner).unwrap();
            world.insert(collider).unwrap()
        },
    ];
    for end in ends {
        let (mut world, runner) = runner(9.0);
        let runner = end(&mut world, runner);
        assert_eq!([10.0, 50.0].map(|x| shoot(&world, 1.0, x, 0.0)), [None, Some((runner, None))]);
    }
}

#[test]
fn bad_times_and_windows_are_named() {
    let (mut world, runner) = runner(1.0);
    assert_eq!(
        world.record(f64::NAN).unwrap_err().to_string(),
        "the time is NaN, but must be finite"
    );
    assert!(world.rewind(f64::INFINITY).is_err());
    let error = world.keep_history(runner, -1.0).unwrap_err();
    assert!(error.to_string().starts_with("the history's window is -1.0"));
    assert_eq!(x_at(&world, runner, 4.5), 45.0);
    world.remove(runner);
    assert!(world.keep_history(runner, 1.0).is_err());
    assert_eq!(world.rewind(0.0).unwrap().pose(runner), None);
}
