//! Drives a character through a level, and checks every frame.

use bolt_core::{Point, Pose, Rotation, Vector};
use bolt_world::{Character, CharacterSettings, Filter, Handle, TouchKind, World};

use crate::brute_force::penetration;
use crate::level::{Level, turns};

pub const RADIUS: f32 = 0.4;
pub const MILLIMETER: f32 = 1e-3;

/// The end of a frame, with up along Y.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub position: Point,
    pub moved: Vector,
    pub is_grounded: bool,
}

#[derive(Clone)]
pub struct Run {
    pub character: Character,
    pub seconds: f32,
    pub world: World,
    turn: Rotation,
    triangles: Vec<[Point; 3]>,
    /// Where each collider was built, and how the whole level has moved since.
    homes: Vec<(Handle, Pose)>,
    level_pose: Pose,
}

/// Runs `test` at every rate, with every up and for both builds of the level's blocks.
pub fn each_run(level: &Level, test: impl FnMut(&mut Run)) {
    each_run_with(level, CharacterSettings::default(), test);
}

pub fn each_run_with(level: &Level, settings: CharacterSettings, mut test: impl FnMut(&mut Run)) {
    for has_boxes in [false, true].into_iter().filter(|&boxes| !boxes || level.has_blocks()) {
        for turn in turns() {
            let run = Run::new(level, settings, turn, has_boxes);
            for hertz in [30.0, 60.0, 240.0] {
                println!("{hertz} Hz, up {:?}, boxes {has_boxes}", turn * Vector::y());
                test(&mut Run { seconds: 1.0 / hertz, ..run.clone() });
            }
        }
    }
}

impl Run {
    pub fn new(
        level: &Level,
        settings: CharacterSettings,
        turn: Rotation,
        has_boxes: bool,
    ) -> Self {
        let world = level.world(&turn, has_boxes);
        Self {
            character: Character::new(Point::origin(), &settings.with_up(turn * Vector::y()))
                .unwrap(),
            seconds: 1.0 / 60.0,
            homes: world.iter().map(|(handle, collider)| (handle, *collider.pose())).collect(),
            world,
            turn,
            triangles: level.triangles(),
            level_pose: Pose::identity(),
        }
    }

    pub fn place(&mut self, position: [f32; 3]) {
        self.character.teleport(self.turn * Point::from(position)).unwrap();
    }

    /// Places the character, and lets it fall to the ground.
    pub fn stand_at(&mut self, position: [f32; 3]) -> Point {
        self.place(position);
        assert!((0..1000).any(|_| self.step([0.0; 3]).is_grounded), "no ground under {position:?}");
        self.position()
    }

    pub fn move_level(&mut self, pose: Pose) {
        self.level_pose = pose;
        for (handle, home) in &self.homes {
            self.world.set_pose(*handle, &(self.turn * pose * self.turn.inverse() * home)).unwrap();
        }
    }

    pub fn unchecked_step(&mut self, velocity: [f32; 3]) -> Frame {
        let (start, velocity) = (self.position(), self.turn * Vector::from(velocity));
        self.character.update(&self.world, velocity, self.seconds, Filter::new()).unwrap();
        let position = self.position();
        assert!(position.iter().all(|part| part.is_finite()));
        Frame { position, moved: position - start, is_grounded: self.character.ground().is_some() }
    }

    pub fn step(&mut self, velocity: [f32; 3]) -> Frame {
        let frame = self.unchecked_step(velocity);
        assert!(self.depth() <= MILLIMETER, "{} deep at {frame:?}", self.depth());
        assert!(!self.character.is_stuck(), "stuck at {frame:?}");
        frame
    }

    pub fn walk(&mut self, velocity: [f32; 3], seconds: f32) -> Vec<Frame> {
        (0..self.frames_in(seconds)).map(|_| self.step(velocity)).collect()
    }

    pub fn frames_in(&self, seconds: f32) -> usize {
        (seconds / self.seconds).round() as usize
    }

    pub fn position(&self) -> Point {
        self.turn.inverse() * self.character.position()
    }

    pub fn depth(&self) -> f32 {
        let (radius, height) =
            (self.character.settings().radius(), self.character.settings().height());
        let at = |height| self.level_pose.inverse() * (self.position() + Vector::y() * height);
        penetration([at(radius), at(height - radius)], radius, &self.triangles)
    }

    pub fn touched(&self, kind: TouchKind) -> bool {
        self.character.touches().iter().any(|touch| touch.kind == kind)
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_each(frames: &[Frame], holds: impl Fn(&Frame) -> bool) {
    assert!(!frames.is_empty());
    assert_eq!(frames.iter().enumerate().find(|(_, frame)| !holds(frame)), None);
}

/// No frame moves by a tenth of a millimeter.
#[track_caller]
pub fn assert_still(frames: &[Frame]) {
    assert_each(frames, |frame| frame.moved.norm() < 0.1 * MILLIMETER);
}
