//! The best candidate of a query that goes from near to far.

/// The first hit along a ray or a sweep.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Closest<Id = u32> {
    /// The proxy, or the pair of them. Of several that tie, it is the lowest.
    pub id: Id,
    /// What the callback returned for it.
    pub fraction: f32,
}

/// The nearest proxy, or pair of proxies.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Nearest<Id = u32> {
    /// The proxy, or the pair of them. Of several that tie, it is the lowest.
    pub id: Id,
    /// What the callback returned for it.
    pub distance: f32,
}

/// The lowest value so far, and whose it is.
pub(super) struct Best<Id> {
    id: Option<Id>,
    value: f32,
}

impl<Id: Copy + Ord> Best<Id> {
    pub fn up_to(cap: f32) -> Self {
        Self { id: None, value: cap }
    }

    /// Lets `test` rate a candidate, and returns the lowest value after that. Once nothing can be
    /// lower it returns NaN, which ends a traversal.
    #[inline]
    pub fn offer(&mut self, id: Id, test: impl FnOnce(f32) -> Option<f32>) -> f32 {
        if let Some(value) = test(self.value)
            && (value < self.value || value == self.value && self.id.is_none_or(|best| id < best))
        {
            *self = Self { id: Some(id), value };
        }
        if self.value == f32::NEG_INFINITY { f32::NAN } else { self.value }
    }

    pub fn closest(self) -> Option<Closest<Id>> {
        Some(Closest { id: self.id?, fraction: self.value })
    }

    pub fn nearest(self) -> Option<Nearest<Id>> {
        Some(Nearest { id: self.id?, distance: self.value })
    }
}
