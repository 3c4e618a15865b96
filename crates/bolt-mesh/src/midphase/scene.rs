//! One shape among the obstacles that it may touch, and the pairs of their parts by number.

use std::cmp::Ordering;

use bolt_core::internal::{DVec, Pair, PosedRef};
use bolt_core::{ChildId, Pose};

use super::{PosedShape, Traversal, each_near_moved};
use crate::shapes::{Kind, ShapeRef};

/// A shape and where it stands.
pub type Placement<'a> = (&'a Pose, ShapeRef<'a>);

/// The A of a contact query, and the shapes that together are its B.
#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    /// It is no half-space.
    pub body: &'a PosedShape<'a>,
    pub obstacles: Obstacles<'a>,
    pub tolerance: f32,
    pub prediction: f32,
}

#[derive(Clone, Copy)]
pub(crate) enum Obstacles<'a> {
    One(&'a PosedShape<'a>),
    Group(&'a [Placement<'a>]),
}

/// A convex part of the body, and one of an obstacle. They sort by obstacle, and then by child.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct PairId {
    pub obstacle: u32,
    /// The body's and the obstacle's. A shape that has no children counts as child 0.
    pub children: [u32; 2],
}

impl Ord for PairId {
    /// As one number, which takes no branch.
    #[inline(always)]
    fn cmp(&self, other: &Self) -> Ordering {
        let key = |id: &Self| {
            (id.obstacle as u128) << 64 | (id.children[0] as u128) << 32 | id.children[1] as u128
        };
        key(self).cmp(&key(other))
    }
}

impl PartialOrd for PairId {
    #[inline(always)]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<'a> Scene<'a> {
    pub fn obstacle_count(&self) -> u32 {
        match self.obstacles {
            Obstacles::One(_) => 1,
            Obstacles::Group(group) => group.len() as u32,
        }
    }

    #[inline(always)]
    pub fn with_obstacle<T>(&self, index: u32, visit: impl FnOnce(&PosedShape<'a>) -> T) -> T {
        let posed;
        visit(match self.obstacles {
            Obstacles::One(shape) => shape,
            Obstacles::Group(group) => {
                let (pose, shape) = group[index as usize];
                posed = PosedShape::new(pose, shape);
                &posed
            }
        })
    }

    /// Offers the pairs that may be within `distance` of contact, in no particular order.
    #[inline(always)]
    pub fn each_near(&self, distance: f32, mut visit: impl FnMut(PairId)) {
        let (body, tolerance) = (self.body, self.tolerance + distance);
        let number = |child: Option<ChildId>| child.map_or(0, |child| child.index() as u32);
        for obstacle in 0..self.obstacle_count() {
            self.with_obstacle(obstacle, |other| match (&body.kind, &other.kind) {
                _ if !(body.frame.is_finite() & other.frame.is_finite()) => {}
                (Kind::Convex(proxy), Kind::Surface(surface)) => {
                    let shape = proxy.in_frame(&body.frame);
                    surface.each_near(&other.frame, shape, tolerance, |triangle| {
                        visit(PairId { obstacle, children: [0, triangle] })
                    });
                }
                _ => {
                    Traversal::touching(tolerance).run_hollow(body, other, &mut |a, b, _| {
                        visit(PairId { obstacle, children: [number(a.id), number(b.id)] });
                        false
                    });
                }
            });
        }
    }

    /// Offers the pairs that a depenetration search asks for, until `visit` returns true.
    pub fn any_near_moved(
        &self,
        shift: DVec,
        query_margin: f64,
        visit: &mut dyn FnMut(&Pair) -> bool,
    ) {
        _ = (0..self.obstacle_count()).any(|index| {
            self.with_obstacle(index, |other| {
                each_near_moved([self.body, other], shift, query_margin, self.tolerance, visit)
            })
        });
    }

    /// The public names of a pair's parts.
    #[inline(always)]
    pub fn children(&self, id: PairId) -> [Option<ChildId>; 2] {
        let other = match self.obstacles {
            Obstacles::One(shape) => &shape.kind,
            Obstacles::Group(group) => &group[id.obstacle as usize].1.0,
        };
        let name = |kind: &Kind, child| kind.has_children().then_some(ChildId::new(child));
        [name(&self.body.kind, id.children[0]), name(other, id.children[1])]
    }

    /// Offers a part of the body.
    #[inline(always)]
    pub fn with_body_part<T>(&self, child: u32, visit: impl FnOnce(PosedRef) -> T) -> T {
        with_part(self.body, child, || unreachable!("the body is no half-space"), visit)
    }

    /// Offers one of a pair's parts: the body's for side 0, and else the obstacle's.
    #[inline(always)]
    pub fn with_side<T>(&self, id: PairId, side: usize, visit: impl FnOnce(PosedRef) -> T) -> T {
        match side {
            0 => self.with_body_part(id.children[0], visit),
            _ => self.with_pair(id, |pair| visit(pair.b)),
        }
    }

    /// Offers a pair of parts.
    #[inline(never)]
    pub fn with_pair<T>(&self, id: PairId, visit: impl FnOnce(&Pair) -> T) -> T {
        self.with_body_part(id.children[0], |a| {
            self.with_obstacle(id.obstacle, |other| {
                with_part(
                    other,
                    id.children[1],
                    || (a, self.tolerance + self.prediction),
                    |b| visit(&Pair::new(a, b, self.tolerance)),
                )
            })
        })
    }
}

/// `beside` gives the shape, and the distance around it, for which a box must pass as a half-space.
#[inline(always)]
pub(crate) fn with_part<'b, T>(
    shape: &PosedShape,
    child: u32,
    beside: impl FnOnce() -> (PosedRef<'b>, f32),
    visit: impl FnOnce(PosedRef) -> T,
) -> T {
    let (frame, triangle) = (&shape.frame, &mut None);
    let posed = match &shape.kind {
        Kind::Convex(proxy) => return visit(proxy.in_frame(frame)),
        Kind::Parts(parts) => parts.children[child as usize].posed(frame),
        Kind::Surface(surface) => {
            let found = surface.local_triangle(child as usize).expect("the midphase found it");
            triangle.insert(found).posed(frame, surface.mesh_scale.margin)
        }
        Kind::HalfSpace(solid) => {
            let (other, distance) = beside();
            solid.plane(frame).box_for(other, distance, None)
        }
    };
    visit((&posed).into())
}
