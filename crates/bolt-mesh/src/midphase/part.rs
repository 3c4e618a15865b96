//! One convex part of any shape, as the midphase hands it to the narrow phase.

use bolt_core::ChildId;
use bolt_core::internal::{Frame, PosedRef};

use crate::shapes::Parts;

/// A convex shape in the world: a whole shape, or one part of a larger one.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Part<'a> {
    pub posed: PosedRef<'a>,
    pub id: Option<ChildId>,
    /// The traversal's measure is at least this for the part.
    pub clear: f64,
}

impl<'a> Parts<'a> {
    /// Offers a child, placed by `frame`.
    #[inline(always)]
    pub fn with_part<T>(&self, index: u32, frame: &Frame, visit: impl FnOnce(&Part) -> T) -> T {
        let posed = self.children[index as usize].posed(frame);
        visit(&Part { posed: (&posed).into(), id: Some(ChildId::new(index)), clear: 0.0 })
    }
}

impl<'a> Part<'a> {
    /// A shape that is convex as a whole.
    #[inline(always)]
    pub fn whole(posed: impl Into<PosedRef<'a>>) -> Self {
        Self { posed: posed.into(), id: None, clear: 0.0 }
    }
}
