//! Why a shape of many parts could not be built.

use bolt_bvh::TreeError;
use bolt_core::ShapeError;

use crate::flaw::SkippedTriangle;

/// So many that a slot, which counts vacant lanes too, still fits in a `u32`.
pub(crate) const MAX_TRIANGLES: usize = 1 << 30;

/// Beyond this, `f32` cannot tell one sample's place from the next.
pub(crate) const MAX_SIDE: usize = 1 << 24;

/// Probes are divided by the scale, and must stay within the range of `f32`.
pub(crate) const MIN_SCALE: f32 = 1e-12;

/// The most memory that a stage of baking a distance field may take.
pub(crate) const MAX_FIELD_BYTES: u64 = 1 << 31;

/// Why a composite, a mesh or a field could not be built or changed. A refused change leaves it as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum MeshError {
    /// A size, a scale or a vertex is invalid.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The tree refused a part's bounds.
    #[error(transparent)]
    Tree(#[from] TreeError),
    /// One child is invalid, or cannot take the scale.
    #[error("child {index}: {cause}")]
    #[non_exhaustive]
    InvalidChild {
        /// Its place in the caller's list.
        index: usize,
        /// What is wrong with it.
        cause: ShapeError,
    },
    /// There is no child at that index.
    #[error("there is no child {index} among {count} children")]
    #[non_exhaustive]
    UnknownChild {
        /// What was given.
        index: usize,
        /// How many children there are.
        count: usize,
    },
    /// A part has a kind of geometry that no shape stands for.
    #[error("part {path} has a kind of geometry that no shape stands for")]
    #[non_exhaustive]
    UnknownGeometry {
        /// The part's path.
        path: String,
    },
    /// A child's pose is not finite.
    #[error(
        "child {index} has position {translation:?} and rotation {rotation:?}, but must have a finite pose"
    )]
    #[non_exhaustive]
    InvalidPose {
        /// Its place in the caller's list.
        index: usize,
        /// The translation that was given.
        translation: [f32; 3],
        /// The quaternion that was given, with its real part last.
        rotation: [f32; 4],
    },
    /// An uneven scale does not line up with a child's axes.
    #[error("a scale of {scale:?} would shear child {index}, which is turned against its axes")]
    #[non_exhaustive]
    ShearedChild {
        /// Its place in the caller's list.
        index: usize,
        /// What was given.
        scale: [f32; 3],
    },
    /// A strict mesh was given a triangle that it cannot hold.
    #[error(transparent)]
    Triangle(#[from] SkippedTriangle),
    /// A mesh or a height field is too large.
    #[error("there are {count} triangles, but a shape can hold {MAX_TRIANGLES}")]
    #[non_exhaustive]
    TooManyTriangles {
        /// How many there would be.
        count: usize,
    },
    /// A list is too long or too short.
    #[error("{given} {name} were given, but there must be {expected}")]
    #[non_exhaustive]
    WrongCount {
        /// What the list holds.
        name: &'static str,
        /// Its length.
        given: usize,
        /// The length that it needs.
        expected: usize,
    },
    /// A scale would flatten a mesh, a height field or a half-space.
    #[error("scale is {scale:?}, but no factor may be nearer to 0 than {MIN_SCALE:e}")]
    #[non_exhaustive]
    FlatScale {
        /// What was given.
        scale: [f32; 3],
    },
    /// A height field has too few or too many columns or rows.
    #[error("there are {columns} columns and {rows} rows, but each must be from 2 to {MAX_SIDE}")]
    #[non_exhaustive]
    InvalidGrid {
        /// How many samples there are along X.
        columns: usize,
        /// How many samples there are along Z.
        rows: usize,
    },
    /// A height is too large or not a number.
    #[error(
        "the height at column {column}, row {row} is {value:?}, but must be finite and within ±1e12"
    )]
    #[non_exhaustive]
    InvalidHeight {
        /// Its place along X.
        column: usize,
        /// Its place along Z.
        row: usize,
        /// What was given.
        value: f32,
    },
    /// A hole lies outside its height field.
    #[error("no cell starts at column {column}, row {row}: there are {} by {}", cells[0], cells[1])]
    #[non_exhaustive]
    UnknownCell {
        /// Its place along X.
        column: usize,
        /// Its place along Z.
        row: usize,
        /// How many cells there are along X and along Z.
        cells: [usize; 2],
    },
    /// New heights reach beyond their height field.
    #[error("there is no sample at column {column}, row {row}: there are {} by {}", samples[0], samples[1])]
    #[non_exhaustive]
    UnknownSample {
        /// Its place along X.
        column: usize,
        /// Its place along Z.
        row: usize,
        /// How many samples there are along X and along Z.
        samples: [usize; 2],
    },
    /// A half-space's normal has no direction.
    #[error("normal is {value:?}, but must be finite and not zero")]
    #[non_exhaustive]
    InvalidNormal {
        /// What was given.
        value: [f32; 3],
    },
    /// A distance field would hold no solid.
    #[error("the field is empty: it has no usable triangle, or no node of its grid is inside")]
    EmptyField,
    /// A distance field's mesh lies in a plane.
    #[error("the mesh is flat, with the normal {normal:?}, so it surrounds nothing")]
    #[non_exhaustive]
    FlatMesh {
        /// The plane's normal.
        normal: [f32; 3],
    },
    /// A distance field's bounds have no volume.
    #[error("bounds are {min:?} to {max:?}, but must have a volume and be within ±1e12")]
    #[non_exhaustive]
    InvalidBounds {
        /// The least corner that was given.
        min: [f32; 3],
        /// The greatest.
        max: [f32; 3],
    },
    /// A distance field has no cells.
    #[error("resolution is 0, but must be positive")]
    ZeroResolution,
    /// A distance field's cells have no size.
    #[error("cell size is {value:?}, but must be positive and finite")]
    #[non_exhaustive]
    InvalidCellSize {
        /// What was given.
        value: f32,
    },
    /// A distance field is too far from its origin for its cells.
    #[error(
        "cell size is {cell_size:?}, which f32 cannot resolve at {coordinate:?} from the origin"
    )]
    #[non_exhaustive]
    CellTooSmall {
        /// The width of a cell.
        cell_size: f32,
        /// The largest coordinate of the bounds.
        coordinate: f32,
    },
    /// A distance field is too fine.
    #[error("a cell size of {cell_size:?} needs {bytes} bytes, but the limit is {MAX_FIELD_BYTES}")]
    #[non_exhaustive]
    FieldTooLarge {
        /// The width of a cell.
        cell_size: f32,
        /// About what it would take.
        bytes: u64,
    },
    /// A distance function gave no number.
    #[error("the distance function is NaN at {point:?}")]
    #[non_exhaustive]
    NanDistance {
        /// The first such node of the grid.
        point: [f32; 3],
    },
    /// A scale would stretch a distance field.
    #[error("scale is {scale:?}, but a distance field takes only factors of one size")]
    #[non_exhaustive]
    UnevenScale {
        /// What was given.
        scale: [f32; 3],
    },
}

impl MeshError {
    pub(crate) fn check_count(
        name: &'static str,
        given: usize,
        expected: usize,
    ) -> Result<(), Self> {
        if given == expected { Ok(()) } else { Err(Self::WrongCount { name, given, expected }) }
    }
}
