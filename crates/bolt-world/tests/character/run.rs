//! Drives a character through a level, and checks every frame.

use bolt_core::{Point, Pose, Rotation, Vector};
use bolt_world::{BodyKind, Character, CharacterSettings, Filter, Handle, TouchKind, World};

use crate::brute_force::{penetration, prism_penetration};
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
    pub turn: Rotation,
    triangles: Vec<[Point; 3]>,
    /// Where each collider was built, and how the whole level has moved since.
    homes: Vec<(Handle, Pose)>,
    level_pose: Pose,
}

pub const KINDS: [BodyKind; 3] = [BodyKind::Capsule, BodyKind::Cuboid, BodyKind::Cylinder];
pub const RATES: [f32; 3] = [30.0, 60.0, 240.0];

/// A slim person, an ordinary one and a stout one.
pub fn sizes() -> [CharacterSettings; 3] {
    [0.25, RADIUS, 0.5].map(|radius| CharacterSettings::new(radius, 1.8))
}

/// Runs `test` for every body, at every rate, with every up and for both builds of the level's blocks.
pub fn each_run(level: &Level, test: impl FnMut(&mut Run)) {
    each_run_with(level, CharacterSettings::default(), test);
}

pub fn each_run_with(level: &Level, settings: CharacterSettings, test: impl FnMut(&mut Run)) {
    each_run_of(&KINDS, level, settings, test);
}

/// For what only a round foot or head does.
pub fn each_capsule_run(level: &Level, test: impl FnMut(&mut Run)) {
    each_run_of(&[BodyKind::Capsule], level, CharacterSettings::default(), test);
}

pub fn each_run_of(
    kinds: &[BodyKind],
    level: &Level,
    settings: CharacterSettings,
    mut test: impl FnMut(&mut Run),
) {
    for (shift, &kind) in kinds.iter().enumerate() {
        for has_boxes in [false, true].into_iter().filter(|&boxes| !boxes || level.has_blocks()) {
            for (index, turn) in turns().into_iter().enumerate() {
                let run = Run::new(level, settings.with_body_kind(kind), turn, has_boxes);
                // To save time, the other bodies take one rate with each up.
                let own_rate = RATES[(index + shift + usize::from(has_boxes)) % 3];
                for hertz in RATES.into_iter().filter(|&rate| shift == 0 || rate == own_rate) {
                    println!(
                        "{kind:?}, {hertz} Hz, up {:?}, boxes {has_boxes}",
                        turn * Vector::y()
                    );
                    test(&mut Run { seconds: 1.0 / hertz, ..run.clone() });
                }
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
        let stand = |up| Character::new(Point::origin(), &settings.with_up(up)).unwrap();
        let mut character = stand(turn * Vector::y());
        if settings.body_kind() == BodyKind::Cuboid {
            // A box's sides face along the level's X and Z.
            let wanted = turn * stand(Vector::y()).pose().rotation;
            character.set_rotation(&(wanted * character.pose().rotation.inverse())).unwrap();
        }
        Self {
            character,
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
        let prism = |sides, reach: f32| {
            let corner = |index| {
                let angle = std::f32::consts::TAU * (index as f32 + 0.5) / sides as f32;
                self.level_pose.inverse() * Vector::new(angle.cos(), 0.0, angle.sin()) * reach
            };
            let corners: Vec<_> = (0..sides).map(corner).collect();
            prism_penetration([at(0.0), at(height)], &corners, &self.triangles)
        };
        match self.kind() {
            BodyKind::Capsule => {
                penetration([at(radius), at(height - radius)], radius, &self.triangles)
            }
            BodyKind::Cuboid => prism(4, radius * std::f32::consts::SQRT_2),
            _ => prism(16, radius),
        }
    }

    pub fn kind(&self) -> BodyKind {
        self.character.settings().body_kind()
    }

    /// How far the body reaches from its feet along a unit vector.
    pub fn reach(&self, [x, y, z]: [f32; 3]) -> f32 {
        let (radius, height) =
            (self.character.settings().radius(), self.character.settings().height());
        match self.kind() {
            BodyKind::Capsule => radius + (y * radius).max(y * (height - radius)),
            BodyKind::Cuboid => radius * (x.abs() + z.abs()) + y.max(0.0) * height,
            _ => radius * x.hypot(z) + y.max(0.0) * height,
        }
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
