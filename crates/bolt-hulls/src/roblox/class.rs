//! Which classes and properties matter to collision.

use bolt_core::PartKind;

/// What an instance's class means to us.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    /// A part that follows its `Shape`, and without one is of this kind.
    Primitive(PartKind),
    /// A part with collision data of its own.
    Mesh,
    Terrain,
    /// May be an export.
    Folder,
    /// May be a chunk of an export.
    Chunk,
    /// May hold the blob that a key names.
    Blob,
    Workspace,
    /// Another of the roots that only a place has.
    Service,
    /// Shows parts that are not in the world.
    Viewport,
    Other,
}

/// A property that is read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Property {
    Name,
    CFrame,
    Size,
    InitialSize,
    Shape,
    Anchored,
    CanCollide,
    CanQuery,
    CanTouch,
    Material,
    SmoothGrid,
    /// The voxels of terrain from before it was smooth, in three versions.
    ClusterGrid,
    ClusterGridV2,
    ClusterGridV3,
    PhysicalConfigData,
    /// Where old files keep a part's blob or key.
    PhysicsData,
    Attributes,
    Value,
}

impl Role {
    pub fn of(class: &str) -> Self {
        match class {
            "Part" | "Seat" | "VehicleSeat" | "SpawnLocation" | "TrussPart" | "FlagStand"
            | "Platform" | "SkateboardPlatform" => Self::Primitive(PartKind::Block),
            "WedgePart" => Self::Primitive(PartKind::Wedge),
            "CornerWedgePart" => Self::Primitive(PartKind::CornerWedge),
            "MeshPart" | "UnionOperation" | "IntersectOperation" | "NegateOperation"
            | "PartOperation" => Self::Mesh,
            "Terrain" => Self::Terrain,
            "Folder" => Self::Folder,
            "StringValue" => Self::Chunk,
            "BinaryStringValue" => Self::Blob,
            "Workspace" => Self::Workspace,
            // A place that a build tool wrote may have these services and no Workspace.
            "Lighting"
            | "ReplicatedFirst"
            | "ReplicatedStorage"
            | "ServerScriptService"
            | "ServerStorage"
            | "StarterGui"
            | "StarterPack"
            | "StarterPlayer" => Self::Service,
            "ViewportFrame" => Self::Viewport,
            _ => Self::Other,
        }
    }

    /// The property that a file calls `name`, if this role has a use for it.
    pub fn property(self, name: &[u8]) -> Option<Property> {
        let is_part = matches!(self, Self::Primitive(_) | Self::Mesh);
        Some(match (self, name) {
            (_, b"Name") => Property::Name,
            // Only parts have it, so it gives away a class of part that is new to us.
            (_, b"CanCollide") => Property::CanCollide,
            (_, b"Anchored") => Property::Anchored,
            (_, b"CanQuery") => Property::CanQuery,
            (_, b"CanTouch") => Property::CanTouch,
            (_, b"Material") => Property::Material,
            (Self::Terrain, b"SmoothGrid") => Property::SmoothGrid,
            (Self::Terrain, b"ClusterGrid") => Property::ClusterGrid,
            (Self::Terrain, b"ClusterGridV2") => Property::ClusterGridV2,
            (Self::Terrain, b"ClusterGridV3") => Property::ClusterGridV3,
            (_, b"CFrame" | b"CoordinateFrame") if is_part => Property::CFrame,
            (_, b"size" | b"Size") if is_part => Property::Size,
            (Self::Primitive(PartKind::Block), b"shape" | b"Shape") => Property::Shape,
            (Self::Mesh, b"InitialSize") => Property::InitialSize,
            (Self::Mesh, b"PhysicsData") => Property::PhysicsData,
            (Self::Mesh, b"PhysicalConfigData") => Property::PhysicalConfigData,
            (Self::Folder, b"AttributesSerialize") => Property::Attributes,
            (Self::Chunk | Self::Blob, b"Value") => Property::Value,
            _ => return None,
        })
    }
}

impl Property {
    /// Its name in errors.
    pub fn label(self) -> &'static str {
        match self {
            Self::Name => "Name",
            Self::CFrame => "CFrame",
            Self::Size => "Size",
            Self::InitialSize => "InitialSize",
            Self::Shape => "Shape",
            Self::Anchored => "Anchored",
            Self::CanCollide => "CanCollide",
            Self::CanQuery => "CanQuery",
            Self::CanTouch => "CanTouch",
            Self::Material => "Material",
            Self::SmoothGrid => "SmoothGrid",
            Self::ClusterGrid => "ClusterGrid",
            Self::ClusterGridV2 => "ClusterGridV2",
            Self::ClusterGridV3 => "ClusterGridV3",
            Self::PhysicalConfigData => "PhysicalConfigData",
            Self::PhysicsData => "PhysicsData",
            Self::Attributes => "AttributesSerialize",
            Self::Value => "Value",
        }
    }

    /// Whether it may be copied as text.
    pub fn is_text(self) -> bool {
        matches!(self, Self::Name | Self::Attributes | Self::Value)
    }

    /// Whether it may be a shared string. Others are worked on once for each instance, so
    /// sharing them would let a small file cost any amount of time.
    pub fn may_be_shared(self) -> bool {
        matches!(self, Self::PhysicalConfigData | Self::PhysicsData)
    }
}

/// The kind for a value of Roblox's `Enum.PartType`.
pub(super) fn part_kind(shape: u32) -> Option<PartKind> {
    use PartKind::{Ball, Block, CornerWedge, Cylinder, Wedge};
    [Ball, Block, Cylinder, Wedge, CornerWedge].get(shape as usize).copied()
}
