//! The fields of each kind of answer. `bolt3d/answers.py` has their classes.

use bolt::query::{Depenetration, Manifold, Patch, SurfacePoint, SweepHit};
use bolt::world::{PairDistance, PathHit, Touch, TouchKind};
use bolt::{ChildId, Contact, Point, RayHit, Separation, ShapeHit, Side, Vector};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

use super::{Answer, Field, Length, Visitor};

/// An answer that is one value, and needs no class.
#[derive(Clone)]
pub struct Bare<F>(pub F);

impl<F: Field + Send + Copy> Answer for Bare<F> {
    fn class(_: Python<'_>) -> PyResult<Option<&Bound<'_, PyType>>> {
        Ok(None)
    }

    fn fields(visitor: &mut impl Visitor<Self>) {
        visitor.field("", |it| it.0);
    }
}

/// An answer that only says which collider it is about.
pub struct Overlap;

/// A point of a manifold or a patch.
pub struct ContactPoint {
    /// The place of its manifold or patch among those of its query.
    group: usize,
    normal: Vector,
    points: [Point; 2],
    depth: f32,
    id: u64,
    children: [Option<ChildId>; 2],
}

impl ContactPoint {
    pub fn of_manifold((group, manifold): (usize, &Manifold)) -> impl Iterator<Item = Self> {
        manifold.points().iter().map(move |point| Self {
            group,
            normal: manifold.normal,
            points: [point.point_a, point.point_b],
            depth: point.depth,
            id: point.id.to_bits(),
            children: [manifold.child_a, manifold.child_b],
        })
    }

    pub fn of_patch((group, patch): (usize, &Patch)) -> impl Iterator<Item = Self> {
        patch.points().iter().map(move |point| Self {
            group,
            normal: patch.normal,
            points: [point.point_a, point.point_b],
            depth: point.depth,
            id: point.id.to_bits(),
            children: [point.child_a, point.child_b],
        })
    }
}

macro_rules! answers {
    ($it:ident => $($class:ident { $($name:ident: $value:expr,)* } $([partial if $partial:expr])?)*) => {$(
        impl Answer for $class {
            fn class(py: Python<'_>) -> PyResult<Option<&Bound<'_, PyType>>> {
                static CLASS: PyOnceLock<Py<PyType>> = PyOnceLock::new();
                CLASS.import(py, "bolt3d.answers", stringify!($class)).map(Some)
            }

            #[inline(always)]
            fn fields(_visitor: &mut impl Visitor<Self>) {
                $(_visitor.field(stringify!($name), |$it| $value);)*
            }

            $(fn is_partial(&self) -> bool {
                let $it = self;
                $partial
            })?
        }
    )*};
}

answers! { it =>
    Overlap {}
    Separation {
        distance: Length(it.distance),
        point_a: it.point_a,
        point_b: it.point_b,
        normal: it.normal,
        child_a: it.child_a,
        child_b: it.child_b,
    } [partial if it.normal.is_none()]
    Contact {
        depth: it.depth,
        point_a: it.point_a,
        point_b: it.point_b,
        normal: it.normal,
        child_a: it.child_a,
        child_b: it.child_b,
    }
    ContactPoint {
        group: it.group,
        depth: it.depth,
        point_a: it.points[0],
        point_b: it.points[1],
        normal: it.normal,
        id: it.id as i64,
        child_a: it.children[0],
        child_b: it.children[1],
    }
    Depenetration {
        hit: *it != Depenetration::Free,
        is_stuck: *it == Depenetration::Stuck,
        move: match *it {
            Depenetration::Move(vector) => Some(vector),
            Depenetration::Free => Some(Vector::zeros()),
            _ => None,
        },
    }
    RayHit {
        distance: Length(it.distance),
        fraction: Length(it.fraction),
        point: it.point,
        normal: it.normal,
        child: it.child,
        barycentric: it.triangle.map(|on| Vector::from(on.barycentric)),
        is_back_face: it.triangle.map(|on| on.side == Side::Back),
    }
    ShapeHit {
        distance: Length(it.distance),
        fraction: Length(it.fraction),
        point: it.point,
        normal: it.normal,
        child_a: it.child_a,
        child_b: it.child_b,
        barycentric: it.triangle.map(|on| Vector::from(on.barycentric)),
        is_back_face: it.triangle.map(|on| on.side == Side::Back),
    }
    SweepHit {
        fraction: Length(it.fraction),
        point: it.point,
        normal: it.normal,
        child_a: it.child_a,
        child_b: it.child_b,
    }
    SurfacePoint {
        distance: Length(it.distance),
        point: it.point,
        normal: it.normal,
        child: it.child,
    }
    PairDistance {
        pair: it.pair,
        distance: Length(it.distance),
        point_a: it.point_a,
        point_b: it.point_b,
        normal: it.normal,
        child_a: it.child_a,
        child_b: it.child_b,
    }
    PathHit {
        segment: it.segment,
        fraction: Length(it.fraction),
        pair: it.pair,
        point: it.point,
        normal: it.normal,
        child_a: it.child_a,
        child_b: it.child_b,
    }
    Touch {
        is_ground: it.kind == TouchKind::Ground,
        is_ceiling: it.kind == TouchKind::Ceiling,
        point: it.point,
        normal: it.normal,
        child: it.child,
    }
}
