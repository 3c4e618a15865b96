//! Warm starts for any two shapes.

use bolt_contact::ManifoldCache;
use bolt_core::internal::results::Children;
use bolt_core::internal::{DVec, Pair, Posed};
use bolt_core::{ChildId, Pose};
use bolt_gjk::internal::separating_axis;

use super::Options;
use crate::midphase::{PosedShape, QueryPair};
use crate::narrow_phase::PartsCache;
use crate::shapes::{Kind, Parts, ShapeRef};

/// What the `_cached` queries remember of two shapes, child by child. Keep one for each pair.
///
/// One from another pair, or from a shape since changed, costs time and never correctness.
#[derive(Clone, Debug, Default)]
pub struct Cache {
    /// The children that last overlapped.
    overlapping: Option<Children>,
    axes: Memory<Option<DVec>>,
    pub(super) convex: ManifoldCache,
    pub(super) parts: PartsCache,
}

/// A value for each pair of children that the last query met.
#[derive(Clone, Debug, Default)]
pub(super) struct Memory<T> {
    /// That of two whole shapes, which needs no heap.
    whole: T,
    /// Sorted by children.
    last: Vec<(Children, T)>,
    next: Vec<(Children, T)>,
}

impl<T: Clone + Default> Memory<T> {
    #[inline(always)]
    pub fn entry(&mut self, children: Children) -> &mut T {
        if children == [None; 2] {
            return &mut self.whole;
        }
        let known = self.last.binary_search_by_key(&children, |entry| entry.0);
        let place = self.next.len();
        self.next.push((
            children,
            known.map_or_else(|_| T::default(), |index| self.last[index].1.clone()),
        ));
        &mut self.next[place].1
    }

    /// Forgets the pairs that this query did not meet.
    #[inline(always)]
    pub fn finish(&mut self) {
        if !(self.last.is_empty() && self.next.is_empty()) {
            self.next.sort_unstable_by_key(|entry| entry.0);
            std::mem::swap(&mut self.last, &mut self.next);
            self.next.clear();
        }
    }
}

/// As [`overlap`](super::overlap), with a warm start.
///
/// The children of composites that last overlapped are tried before any tree, and every other pair
/// starts from the axis that last separated it.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::query::Cache;
///
/// let ball = Sphere::new(1.0)?;
/// let beads = Composite::new((0..100).map(|x| (Pose::translation(x as f32, 0.0, 0.0), ball)))?;
/// let mut cache = Cache::default();
/// for frame in 0..60 {
///     let pose = Pose::translation(frame as f32 * 0.1, 1.0, 0.0);
///     assert!(query::overlap_cached(&pose, &ball, &Pose::identity(), &beads, &Options::default(), &mut cache));
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[inline]
pub fn overlap_cached<'a, 'b>(
    pose_a: &Pose,
    a: impl Into<ShapeRef<'a>>,
    pose_b: &Pose,
    b: impl Into<ShapeRef<'b>>,
    options: &Options,
    cache: &mut Cache,
) -> bool {
    cache.overlap(&QueryPair::new(pose_a, &a.into(), pose_b, &b.into(), options.tolerance()))
}

impl Cache {
    fn overlap(&mut self, query: &QueryPair) -> bool {
        if self.overlapping.is_some_and(|children| still_overlap(query, children) == Some(true)) {
            return true;
        }
        self.overlapping = None;
        query.any_near(query.tolerance, |pair, children| {
            let axis = self.axes.entry(children);
            *axis = separating_axis(pair, *axis);
            self.overlapping = axis.is_none().then_some(children);
            axis.is_none()
        });
        self.axes.finish();
        self.overlapping.is_some()
    }
}

/// `None` if the shapes have no such children.
fn still_overlap(query: &QueryPair, [child_a, child_b]: Children) -> Option<bool> {
    // Two whole shapes have nothing to skip.
    child_a.or(child_b)?;
    let [a, b] = query.shapes();
    let (a, b) = (part(&a, child_a)?, part(&b, child_b)?);
    Some(bolt_contact::internal::overlap(&Pair::checked(&a, &b, query.tolerance)?))
}

fn part<'a>(body: &PosedShape<'a>, child: Option<ChildId>) -> Option<Posed<'a>> {
    match body.kind {
        Kind::Convex(proxy) => Some(Posed { proxy, frame: body.frame }),
        Kind::Parts(Parts { children, .. }) => {
            Some(children.get(child?.index())?.posed(&body.frame))
        }
        _ => None,
    }
}
