//! What two shapes with parts remember from one frame to the next.
//!
//! While they barely move, their last answer is carried along. While they move slowly, the pairs of
//! parts that are near are kept with some room to spare, which saves the midphase.

use bolt_contact::Manifold;
use bolt_contact::internal::points_mut;
use bolt_core::internal::{DVec, Frame, ProxyKey};
use bolt_core::{ChildId, Point, Vector};

use super::request::Request;
use crate::internal_edges::near_pairs;
use crate::midphase::{Obstacles, PairId, PosedShape, Scene};
use crate::options::Options;
use crate::patch::Patch;
use crate::shapes::{HalfSpace, Kind, Revision};

/// The room around the kept pairs, as a share of the smaller shape's bounding radius.
const ROOM: f64 = 0.01;

/// The pairs are kept only if that room should last this many frames.
const MIN_FRAMES: f64 = 4.0;

/// Empty until it is needed, since most caches serve convex pairs.
#[derive(Clone, Debug, Default)]
pub(crate) struct PartsCache(Option<Box<Memory>>);

#[derive(Clone, Debug)]
pub(super) struct Memory {
    key: Key,
    /// Where the body and the obstacle stood for the last answer that was found afresh.
    frames: [Frame; 2],
    /// The smaller shape in the other's frame, for that answer.
    anchor: Frame,
    /// One of the two is that answer, unless the shapes were moving too fast for it to be of use.
    manifolds: Vec<Manifold>,
    patches: Vec<Patch>,
    has_answer: bool,
    /// Of the parts in that answer. A kept point trails a rolling part, and a solver's push there would
    /// drive it on.
    rolling_radius: f32,
    /// The near pairs, and the anchor around which they hold.
    ids: Vec<PairId>,
    ids_anchor: Option<Frame>,
    /// False where the overlap is too deep for them to serve.
    has_ids: bool,
}

/// All that an answer depends on, but for the poses.
#[derive(Clone, Debug, PartialEq)]
struct Key {
    shapes: [ShapeKey; 2],
    options: Options,
    is_swapped: bool,
    is_patches: bool,
}

/// Enough of a shape to tell it from any other.
#[derive(Clone, Copy, Debug, PartialEq)]
enum ShapeKey {
    Convex(ProxyKey),
    Parts(Revision),
    Surface(Revision, Vector, f32),
    HalfSpace(HalfSpace),
}

impl ShapeKey {
    /// There is none for a user's shape, which can change unseen.
    #[inline(always)]
    fn of(shape: &PosedShape) -> Option<Self> {
        Some(match &shape.kind {
            Kind::Convex(proxy) => Self::Convex(ProxyKey::of(proxy)?),
            Kind::Parts(parts) => Self::Parts(parts.revision),
            Kind::Surface(surface) => {
                Self::Surface(surface.revision, surface.mesh_scale.scale, surface.mesh_scale.margin)
            }
            Kind::HalfSpace(solid) => Self::HalfSpace(**solid),
        })
    }
}

/// A manifold or a patch.
pub(super) trait Answer: Clone {
    const IS_PATCH: bool;

    fn kept(memory: &mut Memory) -> &mut Vec<Self>;

    /// The children of A and B that touch.
    fn children(&self) -> impl Iterator<Item = [Option<ChildId>; 2]>;

    /// Carries it along with the shapes, and says whether any point is left.
    fn carry(&mut self, carrier: &Carrier) -> bool;
}

macro_rules! answer {
    ($kind:ty, $list:ident, $is_patch:literal, $points:expr, $with_children:expr) => {
        impl Answer for $kind {
            const IS_PATCH: bool = $is_patch;

            fn kept(memory: &mut Memory) -> &mut Vec<Self> {
                &mut memory.$list
            }

            fn children(&self) -> impl Iterator<Item = [Option<ChildId>; 2]> {
                $with_children(self).iter().map(|it| [it.child_a, it.child_b])
            }

            #[inline(always)]
            fn carry(&mut self, carrier: &Carrier) -> bool {
                let normals = carrier.turn(&mut self.normal);
                let points = $points(self);
                points.retain(|it| {
                    carrier.carry(normals, [&mut it.point_a, &mut it.point_b], &mut it.depth)
                });
                !points.is_empty()
            }
        }
    };
}

answer!(Manifold, manifolds, false, points_mut, std::slice::from_ref);
answer!(Patch, patches, true, Patch::points_mut, Patch::points);

/// How the caller's A and B have moved since an answer was found.
pub(super) struct Carrier {
    moves: [Frame; 2],
    /// The side whose surface the normal belongs to: the larger shape's.
    ground: usize,
    min_depth: f32,
}

impl Carrier {
    /// Turns a normal, and gives it as it was and as it is.
    #[inline(always)]
    fn turn(&self, normal: &mut Vector) -> [DVec; 2] {
        let before = DVec::from(*normal);
        let now = self.moves[self.ground].rotate(before);
        *normal = now.to_vector();
        [before, now]
    }

    /// Moves each point with its shape and renews the depth. Says whether it is still near.
    #[inline(always)]
    fn carry(
        &self,
        [before, now]: [DVec; 2],
        [on_a, on_b]: [&mut Point; 2],
        depth: &mut f32,
    ) -> bool {
        let (old_a, old_b) = (DVec::from(*on_a), DVec::from(*on_b));
        let (new_a, new_b) =
            (self.moves[0].transform_point(old_a), self.moves[1].transform_point(old_b));
        *depth += ((new_b - new_a).dot(now) - (old_b - old_a).dot(before)) as f32;
        (*on_a, *on_b) = (new_a.to_point(), new_b.to_point());
        *depth >= self.min_depth
    }
}

/// How far a frame has moved from another, and by what angle it has turned.
#[inline(always)]
fn motion(from: &Frame, to: &Frame) -> [f64; 2] {
    let turn = |axis: usize| (to.axes[axis] - from.axes[axis]).length_squared();
    [(to.origin - from.origin).length(), (0.5 * (turn(0) + turn(1) + turn(2))).sqrt()]
}

/// The rigid motion that takes one frame to another.
#[inline(always)]
fn between(from: &Frame, to: &Frame) -> Frame {
    to.transform_frame(&from.inverse_transform_frame(&Frame::at(DVec::ZERO)))
}

impl PartsCache {
    /// Fills an empty list, by `find` unless the last answer still serves.
    #[inline(always)]
    pub(super) fn answer<T: Answer>(
        &mut self,
        request: Request,
        options: &Options,
        answers: &mut Vec<T>,
        find: &impl Fn(&Request, &mut Vec<T>),
    ) {
        let Request { scene, is_swapped, .. } = request;
        let (body, Obstacles::One(obstacle)) = (scene.body, scene.obstacles) else {
            return find(&request, answers);
        };
        let (Some(a), Some(b)) = (ShapeKey::of(body), ShapeKey::of(obstacle)) else {
            return find(&request, answers);
        };
        let key = Key { shapes: [a, b], options: *options, is_swapped, is_patches: T::IS_PATCH };
        let is_body_smaller =
            !obstacle.is_bounded() || body.bounding_radius() <= obstacle.bounding_radius();
        let (small, large) = if is_body_smaller { (body, obstacle) } else { (obstacle, body) };
        let (now, radius) =
            (large.frame.inverse_transform_frame(&small.frame), small.bounding_radius());
        let frames = [body.frame, obstacle.frame];
        let Some(memory) = self.0.as_deref_mut().filter(|memory| memory.key == key) else {
            self.restart(key, frames, now);
            return find(&request, answers);
        };

        let [shift, angle] = motion(&memory.anchor, &now);
        let (travel, unseen) = (shift + angle * radius, 0.5 * options.tolerance() as f64);
        let roll = angle * memory.rolling_radius as f64;
        let is_reusable = |frames: f64| {
            travel * frames <= unseen
                || shift * frames < options.reuse_distance() as f64
                    && angle * frames < options.reuse_angle() as f64
                    && roll * frames <= unseen
        };
        if memory.has_answer && is_reusable(1.0) {
            let mut moves =
                [between(&memory.frames[0], &frames[0]), between(&memory.frames[1], &frames[1])];
            moves.rotate_left(usize::from(is_swapped));
            let min_depth = -(options.prediction() + options.tolerance());
            let carrier =
                Carrier { moves, ground: usize::from(is_body_smaller != is_swapped), min_depth };
            answers.extend_from_slice(T::kept(memory));
            return answers.retain_mut(|answer| answer.carry(&carrier));
        }

        let room = ROOM * radius;
        let has_room = |anchor: &Frame| {
            let [shift, angle] = motion(anchor, &now);
            shift + angle * radius <= room
        };
        memory.ids_anchor = memory.ids_anchor.filter(has_room);
        if memory.ids_anchor.is_none() && travel * MIN_FRAMES <= room && !scene.is_pair_of_fields()
        {
            memory.has_ids = near_pairs(
                &Scene { prediction: scene.prediction + room as f32, ..scene },
                radius,
                &mut memory.ids,
            );
            memory.ids_anchor = Some(now);
        }
        find(
            &Request {
                ids: (memory.has_ids && memory.ids_anchor.is_some()).then_some(&memory.ids),
                ..request
            },
            answers,
        );
        // Keep the answer only if it is likely to be reused. After reuse, the motion spans several
        // frames, so it may be twice the limit.
        memory.has_answer = is_reusable(if memory.has_answer { 0.5 } else { 1.0 });
        (memory.frames, memory.anchor) = (frames, now);
        if memory.has_answer {
            T::kept(memory).clone_from(answers);
            let [a, b] = if is_swapped { [obstacle, body] } else { [body, obstacle] };
            let radius = |[of_a, of_b]: [_; 2]| a.rolling_radius(of_a) + b.rolling_radius(of_b);
            memory.rolling_radius =
                answers.iter().flat_map(T::children).map(radius).fold(0.0, f32::max);
        }
    }

    #[inline(never)]
    fn restart(&mut self, key: Key, frames: [Frame; 2], anchor: Frame) {
        match self.0.as_deref_mut() {
            Some(memory) => {
                (memory.key, memory.frames, memory.anchor) = (key, frames, anchor);
                (memory.has_answer, memory.ids_anchor) = (false, None);
            }
            None => {
                let (manifolds, patches, ids) = Default::default();
                self.0 = Some(Box::new(Memory {
                    key,
                    frames,
                    anchor,
                    manifolds,
                    patches,
                    has_answer: false,
                    rolling_radius: 0.0,
                    ids,
                    ids_anchor: None,
                    has_ids: false,
                }));
            }
        }
    }
}
