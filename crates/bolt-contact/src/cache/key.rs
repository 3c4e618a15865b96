//! What a proof holds for: two shapes, a tolerance and a prediction.

use bolt_core::internal::ProxyKey;

use crate::input::ConvexQuery;

/// All of a query but its poses.
#[derive(Clone, Copy, Debug)]
pub(super) struct QueryKey {
    shapes: [ProxyKey; 2],
    options: [u32; 2],
}

impl QueryKey {
    /// `None` for a custom shape, which can change unseen.
    #[inline(always)]
    pub fn of(query: &ConvexQuery) -> Option<Self> {
        let shapes = [ProxyKey::of(query.shapes[0])?, ProxyKey::of(query.shapes[1])?];
        Some(Self { shapes, options: options_of(query) })
    }

    #[inline(always)]
    pub fn fits(&self, query: &ConvexQuery) -> bool {
        self.options == options_of(query)
            && ProxyKey::of(query.shapes[0]) == Some(self.shapes[0])
            && ProxyKey::of(query.shapes[1]) == Some(self.shapes[1])
    }
}

#[inline(always)]
fn options_of(query: &ConvexQuery) -> [u32; 2] {
    [query.tolerance.to_bits(), query.prediction.to_bits()]
}
