//! The best of the answers that a shape's parts give.

use bolt_core::internal::results::Children;

/// The answer with the least value. Of equals, that of the lowest children.
pub(crate) struct Best<T> {
    value: f64,
    pub best: Option<(T, Children)>,
}

impl<T> Best<T> {
    #[inline(always)]
    pub fn new() -> Self {
        Self { value: f64::INFINITY, best: None }
    }

    /// Whether an answer with this value would be the best so far.
    #[inline(always)]
    pub fn would_take(&self, value: f64, children: Children) -> bool {
        self.best.as_ref().is_none_or(|&(_, best)| (value, children) < (self.value, best))
    }

    /// Returns the least value so far.
    #[inline(always)]
    pub fn offer(&mut self, value: f64, answer: T, children: Children) -> f64 {
        if self.would_take(value, children) {
            *self = Self { value, best: Some((answer, children)) };
        }
        self.value
    }
}
