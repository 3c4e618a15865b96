//! What a caller can adjust in a query.

use bolt_core::internal::usable_tolerance;

/// The settings of a query. Each query reads those that concern it.
///
/// ```
/// use bolt::prelude::*;
///
/// const COARSE: Options = Options::new().with_tolerance(0.01).with_max_distance(50.0);
/// assert_eq!(COARSE.tolerance(), 0.01);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Options {
    tolerance: f32,
    prediction: f32,
    max_distance: f32,
}

impl Options {
    /// The default options, for use in constants.
    pub const fn new() -> Self {
        Self { tolerance: 1e-4, prediction: 0.0, max_distance: f32::INFINITY }
    }

    /// Shapes within this distance count as in contact. The default is 1e-4. A negative or NaN
    /// one counts as zero.
    #[must_use]
    pub const fn with_tolerance(self, tolerance: f32) -> Self {
        Self { tolerance: usable_tolerance(tolerance), ..self }
    }

    /// Speculative contacts: contacts and manifolds are also reported across gaps up to this wide,
    /// with a negative depth, for a solver that stops shapes before they meet. The default is 0.
    #[must_use]
    #[doc(alias = "speculative contacts")]
    pub const fn with_prediction(self, prediction: f32) -> Self {
        Self { prediction: usable_tolerance(prediction), ..self }
    }

    /// A distance query gives up on gaps wider than this, and calls them infinite. By default it
    /// never does. Rays and casts ignore it: they go as far as they are long.
    #[must_use]
    pub const fn with_max_distance(self, max_distance: f32) -> Self {
        Self { max_distance: if max_distance > 0.0 { max_distance } else { 0.0 }, ..self }
    }

    /// See [`Options::with_tolerance`].
    #[inline]
    pub const fn tolerance(&self) -> f32 {
        self.tolerance
    }

    /// See [`Options::with_prediction`].
    #[inline]
    pub const fn prediction(&self) -> f32 {
        self.prediction
    }

    /// See [`Options::with_max_distance`].
    #[inline]
    pub const fn max_distance(&self) -> f32 {
        self.max_distance
    }
}

impl Default for Options {
    #[inline]
    fn default() -> Self {
        Self::new()
    }
}
