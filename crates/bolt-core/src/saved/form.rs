//! Version 1 of the saved form, as plain data.
//!
//! Files outlive releases. Binary formats go by position, so the order of variants and fields is
//! as fixed as their names. A new kind goes last, and any other change needs a new version.

use serde::{Deserialize, Serialize};

/// Gives every part of the form the same treatment.
macro_rules! form {
    ($($item:item)*) => {
        $(
            #[allow(missing_docs, reason = "the manual's page on saving describes the format")]
            #[derive(Debug, Serialize, Deserialize)]
            #[serde(rename_all = "snake_case", deny_unknown_fields)]
            $item
        )*
    };
}

type Triple = [f32; 3];

form! {
    pub enum Form {
        Convex(ConvexForm),
        Composite(CompositeForm),
        DynamicComposite(DynamicCompositeForm),
        TriMesh(TriMeshForm),
        HeightField(HeightFieldForm),
        HalfSpace(HalfSpaceForm),
        HullData { size: Triple, hulls: Vec<PieceForm> },
        DistanceField(DistanceFieldForm),
    }

    pub enum ConvexForm {
        Sphere { radius: f32, margin: f32 },
        Cuboid { size: Triple, margin: f32 },
        Ellipsoid { size: Triple, margin: f32 },
        Capsule { radius: f32, height: f32, margin: f32 },
        Cylinder { radius: f32, height: f32, margin: f32 },
        Cone { radius: f32, height: f32, margin: f32 },
        Wedge { size: Triple, margin: f32 },
        CornerWedge { size: Triple, margin: f32 },
        Triangle { corners: [Triple; 3], margin: f32 },
        Hull { vertices: Vec<Triple>, reference_size: Triple, scale: Triple, margin: f32 },
    }

    pub struct PieceForm {
        pub offset: Triple,
        pub vertices: Vec<Triple>,
        pub triangles: Vec<[u32; 3]>,
    }

    pub struct ChildForm {
        pub position: Triple,
        pub rotation: [f32; 4],
        pub shape: ConvexForm,
    }

    pub struct CompositeForm {
        pub children: Vec<ChildForm>,
        pub reference_size: Triple,
        pub scale: Triple,
        pub margin: f32,
    }

    pub struct DynamicCompositeForm {
        pub children: Vec<ChildForm>,
        pub margin: f32,
    }

    pub struct TriMeshForm {
        /// `None` stands for a broken one, since JSON has no NaN.
        pub vertices: Vec<Option<Triple>>,
        pub triangles: Vec<[u32; 3]>,
        pub attributes: Option<Vec<u32>>,
        pub scale: Triple,
        pub margin: f32,
    }

    pub struct HeightFieldForm {
        pub columns: u32,
        pub rows: u32,
        pub heights: Vec<f32>,
        /// The column and the row of each.
        pub holes: Vec<[u32; 2]>,
        pub scale: Triple,
        pub margin: f32,
    }

    pub struct DistanceFieldForm {
        pub vertices: Vec<Triple>,
        pub triangles: Vec<[u32; 3]>,
        pub cell_size: f32,
        pub scale: Triple,
        pub margin: f32,
    }

    pub struct PatchForm {
        pub normal: Triple,
        pub points: Vec<PatchPointForm>,
    }

    pub struct PatchPointForm {
        pub point_a: Triple,
        pub point_b: Triple,
        pub depth: f32,
        pub id: u64,
        pub children: [Option<u32>; 2],
    }

    pub struct HalfSpaceForm {
        pub normal: [f64; 3],
        pub margin: f32,
    }
}

impl Form {
    /// The name of the type that was saved.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Convex(ConvexForm::Sphere { .. }) => "Sphere",
            Self::Convex(ConvexForm::Cuboid { .. }) => "Cuboid",
            Self::Convex(ConvexForm::Ellipsoid { .. }) => "Ellipsoid",
            Self::Convex(ConvexForm::Capsule { .. }) => "Capsule",
            Self::Convex(ConvexForm::Cylinder { .. }) => "Cylinder",
            Self::Convex(ConvexForm::Cone { .. }) => "Cone",
            Self::Convex(ConvexForm::Wedge { .. }) => "Wedge",
            Self::Convex(ConvexForm::CornerWedge { .. }) => "CornerWedge",
            Self::Convex(ConvexForm::Triangle { .. }) => "Triangle",
            Self::Convex(ConvexForm::Hull { .. }) => "Hull",
            Self::Composite(_) => "Composite",
            Self::DynamicComposite(_) => "DynamicComposite",
            Self::TriMesh(_) => "TriMesh",
            Self::HeightField(_) => "HeightField",
            Self::HalfSpace(_) => "HalfSpace",
            Self::HullData { .. } => "HullData",
            Self::DistanceField(_) => "DistanceField",
        }
    }
}
