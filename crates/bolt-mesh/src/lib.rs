//! Shapes made of many convex parts, and queries over any pair of shapes.

// Each module imports only from those after it: query and dispatch, narrow_phase, internal_edges,
// midphase, shapes, triangles, and the rest.
mod bounds;
pub mod dispatch;
mod error;
mod flaw;
mod internal_edges;
mod midphase;
mod narrow_phase;
mod options;
mod patch;
pub mod query;
mod scratch;
mod shapes;
mod triangles;

/// What sibling crates share. Nothing here is stable.
#[cfg_attr(not(clippy), doc(hidden))] // Lints skip what is hidden.
pub mod internal {
    pub use crate::midphase::{
        Piece, Placement, contact_bounds, each_neighbor, each_part, each_piece, tree_of,
    };
    pub use crate::narrow_phase::{
        Departure, group_contacts, group_manifolds, group_patches, is_same_crossing,
    };
    pub use crate::query::depenetration::free;

    /// Saving through serde.
    #[cfg(feature = "serde")]
    pub mod saved {
        pub use crate::shapes::sharing::{ShapeLoader, ShapeSaver, SharedForm};
    }
}

pub use error::MeshError;
pub use flaw::{SkippedTriangle, TriangleFlaw};
pub use shapes::{
    Child, Composite, DistanceField, DynamicComposite, FieldGrid, HalfSpace, HeightField,
    PartShapes, Shape, ShapeRef, TriMesh,
};
