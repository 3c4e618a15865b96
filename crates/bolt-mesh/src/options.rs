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
    reuse: [f32; 2],
    keeps_materials_apart: bool,
    ignores_leaving: bool,
    culls_back_faces: bool,
}

impl Options {
    /// The default options, for use in constants.
    pub const fn new() -> Self {
        Self {
            tolerance: 1e-4,
            prediction: 0.0,
            max_distance: f32::INFINITY,
            reuse: [0.0; 2],
            keeps_materials_apart: false,
            ignores_leaving: false,
            culls_back_faces: false,
        }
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

    /// Lets a cached pair keep its contact points, with their depths renewed, until one shape has
    /// moved by `distance` or turned by `angle` against the other since they were found. That is
    /// faster, and approximate: the points can be off by about as much as the shapes moved. A round
    /// shape that rolls gets new points all the same, since stale ones would push it along. By
    /// default both are 0, and a cache changes no answer by more than the tolerance.
    #[must_use]
    pub const fn with_reuse(self, distance: f32, angle: f32) -> Self {
        Self { reuse: [usable_tolerance(distance), usable_tolerance(angle)], ..self }
    }

    /// Whether triangles with different [attributes](crate::TriMesh::with_attributes) get different
    /// patches, so that each can have its own friction. By default they do not.
    #[must_use]
    pub const fn with_materials_apart(self, keeps_materials_apart: bool) -> Self {
        Self { keeps_materials_apart, ..self }
    }

    /// Whether a ray or a shape cast ignores a contact that it starts in, if it moves away from it or
    /// along it. A resting box can then slide, and a shot can ricochet. All that lies behind the plane
    /// of such a contact is ignored with it, such as the next tile of a floor. By default a cast that
    /// starts in contact hits at once.
    #[must_use]
    #[doc(alias("stop_at_penetration", "initial overlap", "ricochet", "slide"))]
    pub const fn with_leaving_ignored(self, ignores_leaving: bool) -> Self {
        Self { ignores_leaving, ..self }
    }

    /// Whether a ray or a shape cast passes through the triangles of a mesh or a height field that it
    /// comes at from behind. By default both sides stop it.
    #[must_use]
    #[doc(alias("backface culling", "one-sided"))]
    pub const fn with_back_faces_culled(self, culls_back_faces: bool) -> Self {
        Self { culls_back_faces, ..self }
    }

    /// See [`Options::with_leaving_ignored`].
    #[inline]
    pub const fn ignores_leaving(&self) -> bool {
        self.ignores_leaving
    }

    /// See [`Options::with_back_faces_culled`].
    #[inline]
    pub const fn culls_back_faces(&self) -> bool {
        self.culls_back_faces
    }

    /// Whether a cast may have to pass some parts by.
    #[inline]
    pub(crate) const fn is_selective(&self) -> bool {
        self.ignores_leaving | self.culls_back_faces
    }

    /// See [`Options::with_reuse`].
    #[inline]
    pub const fn reuse_distance(&self) -> f32 {
        self.reuse[0]
    }

    /// See [`Options::with_reuse`].
    #[inline]
    pub const fn reuse_angle(&self) -> f32 {
        self.reuse[1]
    }

    /// See [`Options::with_materials_apart`].
    #[inline]
    pub const fn keeps_materials_apart(&self) -> bool {
        self.keeps_materials_apart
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
