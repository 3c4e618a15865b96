//! Hooks: one-way platforms, and contacts that are passed through.

use bolt_core::{Cuboid, Pose, Vector};
use bolt_world::{Collider, Filter, Response, Touch};

use crate::level::Level;
use crate::run::*;

/// Says in how many frames it had ground.
fn walk(run: &mut Run, velocity: Vector, seconds: f32, hook: impl Fn(&Touch) -> Response) -> usize {
    let frames = run.frames_in(seconds);
    let step = |_: &usize| {
        let velocity = run.turn * velocity;
        run.character.update_with(&run.world, velocity, run.seconds, Filter::new(), &hook).unwrap();
        assert!(!run.character.is_stuck());
        run.character.ground().is_some()
    };
    (0..frames).filter(step).count()
}

#[test]
fn a_one_way_platform_is_passed_from_below_and_from_the_side_and_stood_on() {
    each_run(&Level::floor(), |run| {
        let (pose, slab) = (Pose::translation(0.0, 0.95, 0.0), Vector::new(2.0, 0.1, 2.0));
        let shelf = Collider::new(&(run.turn * pose), Cuboid::new(slab).unwrap());
        let shelf = run.world.insert(shelf).unwrap();
        let hook =
            |at: &Touch| if at.collider == shelf { Response::OneWay } else { Response::Block };

        run.stand_at([-2.0, 0.0, 0.0]);
        walk(run, Vector::x() * 2.0, 1.0, hook);
        assert_near(run.position().coords.norm(), 0.0, MILLIMETER);
        // The first jump comes within 0.1 of the top, which is not enough.
        for (speed, height) in [(4.2, 0.0), (5.0, 1.0)] {
            run.character.jump(speed).unwrap();
            walk(run, Vector::zeros(), 1.0, hook);
            assert_near(run.position().y, height, MILLIMETER);
        }
        assert_eq!(walk(run, Vector::x(), 0.5, hook), run.frames_in(0.5));

        // Passing for a moment drops it through.
        let drop = |at: &Touch| if at.collider == shelf { Response::Pass } else { Response::Block };
        walk(run, Vector::zeros(), 0.1, drop);
        walk(run, Vector::zeros(), 1.0, hook);
        assert_near(run.position().y, 0.0, MILLIMETER);
    });
}

#[test]
fn a_hook_tells_the_triangles_of_one_mesh_apart() {
    let level = Level::floor().slope(90.0, 3.0, 1).block([1.0, 0.0, -4.0], [9.0, 0.3, 4.0]);
    each_run(&level, |run| {
        let is_curtain = |touch: &Touch| matches!(touch.attribute, Some(2 | 3));
        let hook = |touch: &Touch| if is_curtain(touch) { Response::Pass } else { Response::Block };
        run.stand_at([-1.0, 0.0, 0.0]);
        walk(run, Vector::x() * 3.0, 1.0, |_| Response::Block);
        assert!(run.character.touches().iter().any(is_curtain));
        assert_eq!(walk(run, Vector::x() * 3.0, 1.0, hook), run.frames_in(1.0));
        assert_near((run.position().coords - Vector::new(2.6, 0.3, 0.0)).norm(), 0.0, 0.01);
    });
}

#[test]
fn a_spawn_is_freed_from_all_but_what_it_passes() {
    each_run(&Level::floor(), |run| {
        let mist = Collider::new(&Pose::identity(), Cuboid::new(Vector::repeat(30.0)).unwrap());
        let mist = run.world.insert(mist).unwrap();
        run.place([0.0, -0.6, 0.0]);
        walk(run, Vector::zeros(), 0.1, |at| {
            if at.collider == mist { Response::Pass } else { Response::Block }
        });
        assert_near(run.position().coords.norm(), 0.0, MILLIMETER);
    });
}
