//! The part of glTF 2.0's JSON that says where triangles are.

use serde::{Deserialize, Deserializer};

use crate::file_error::{Result, malformed};
use crate::parse::scalar::index_below;

/// An index, or a count or an offset. JSON has one kind of number, so that `3.0` is as good as `3`.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Index(pub u32);

impl Index {
    pub fn get(self) -> usize {
        self.0 as usize
    }

    /// The item that this index stands for.
    pub fn of<'a, T>(self, items: &'a [T], noun: &str) -> Result<&'a T> {
        let (index, count) = (self.0, items.len());
        let missing = || malformed(format!("it uses {noun} {index}, but has only {count}"));
        items.get(self.get()).ok_or_else(missing)
    }
}

impl<'de> Deserialize<'de> for Index {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = f64::deserialize(deserializer)?;
        let wrong = || serde::de::Error::custom(format!("{value} is not a count or an index"));
        index_below(value, usize::MAX).map(Self).ok_or_else(wrong)
    }
}

/// What is read first, since it tells whether the rest can be.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preamble {
    pub asset: Asset,
    #[serde(default)]
    pub extensions_required: Vec<String>,
}

#[derive(Deserialize)]
pub struct Asset {
    pub version: Version,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "the version is neither text nor a number")]
pub enum Version {
    Text(String),
    Number(serde_json::Number),
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub struct Document {
    pub scene: Option<Index>,
    pub scenes: Vec<Scene>,
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub accessors: Vec<Accessor>,
    pub buffer_views: Vec<BufferView>,
    pub buffers: Vec<Buffer>,
}

#[derive(Deserialize)]
pub struct Scene {
    #[serde(default)]
    pub nodes: Vec<Index>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub children: Vec<Index>,
    pub mesh: Option<Index>,
    pub skin: Option<Index>,
    pub matrix: Option<Box<[f64; 16]>>,
    pub translation: Option<Box<[f64; 3]>>,
    pub rotation: Option<Box<[f64; 4]>>,
    pub scale: Option<Box<[f64; 3]>>,
    pub weights: Option<Box<[f64]>>,
    pub extensions: Option<Box<NodeExtensions>>,
}

#[derive(Deserialize)]
pub struct NodeExtensions {
    #[serde(rename = "EXT_mesh_gpu_instancing")]
    pub instancing: Option<Instancing>,
}

#[derive(Deserialize)]
pub struct Instancing {
    pub attributes: InstanceAttributes,
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct InstanceAttributes {
    pub translation: Option<Index>,
    pub rotation: Option<Index>,
    pub scale: Option<Index>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Skin {
    pub joints: Vec<Index>,
    pub inverse_bind_matrices: Option<Index>,
}

#[derive(Deserialize)]
pub struct Mesh {
    pub primitives: Vec<Primitive>,
    #[serde(default)]
    pub weights: Vec<f64>,
}

#[derive(Deserialize)]
pub struct Primitive {
    pub attributes: Attributes,
    pub indices: Option<Index>,
    pub mode: Option<Index>,
    #[serde(default)]
    pub targets: Vec<Attributes>,
    /// Some exporters write -1 for none.
    pub material: Option<f64>,
    extensions: Option<Box<PrimitiveExtensions>>,
}

#[derive(Deserialize)]
struct PrimitiveExtensions {
    #[serde(rename = "KHR_draco_mesh_compression")]
    draco: Option<Draco>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Draco {
    pub buffer_view: Index,
    /// Ids in the stream, in place of accessors.
    pub attributes: Attributes,
}

impl Primitive {
    pub fn draco(&self) -> Option<&Draco> {
        self.extensions.as_ref()?.draco.as_ref()
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub struct Attributes {
    pub position: Option<Index>,
    texcoord_0: Option<Index>,
    texcoord_1: Option<Index>,
    texcoord_2: Option<Index>,
    joints_0: Option<Index>,
    joints_1: Option<Index>,
    joints_2: Option<Index>,
    weights_0: Option<Index>,
    weights_1: Option<Index>,
    weights_2: Option<Index>,
}

#[derive(Clone, Copy)]
pub enum Semantic {
    Position,
    TexCoord(usize),
    Joints(usize),
    Weights(usize),
}

impl Attributes {
    pub fn get(&self, semantic: Semantic) -> Option<Index> {
        let (sets, set) = match semantic {
            Semantic::Position => return self.position,
            Semantic::TexCoord(set) => ([self.texcoord_0, self.texcoord_1, self.texcoord_2], set),
            Semantic::Joints(set) => ([self.joints_0, self.joints_1, self.joints_2], set),
            Semantic::Weights(set) => ([self.weights_0, self.weights_1, self.weights_2], set),
        };
        *sets.get(set)?
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Accessor {
    pub buffer_view: Option<Index>,
    #[serde(default)]
    pub byte_offset: Index,
    pub component_type: Index,
    #[serde(default)]
    pub normalized: bool,
    pub count: Index,
    #[serde(rename = "type")]
    pub kind: String,
    pub sparse: Option<Box<Sparse>>,
}

#[derive(Deserialize)]
pub struct Sparse {
    pub count: Index,
    pub indices: SparseRun,
    pub values: SparseRun,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct SparseRun {
    pub buffer_view: Index,
    #[serde(default)]
    pub byte_offset: Index,
    pub component_type: Option<Index>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BufferView {
    pub buffer: Index,
    #[serde(default)]
    pub byte_offset: Index,
    pub byte_length: Index,
    pub byte_stride: Option<Index>,
    extensions: Option<Box<ViewExtensions>>,
}

#[derive(Deserialize)]
struct ViewExtensions {
    #[serde(rename = "KHR_meshopt_compression", alias = "EXT_meshopt_compression")]
    meshopt: Option<Meshopt>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Meshopt {
    pub buffer: Index,
    #[serde(default)]
    pub byte_offset: Index,
    pub byte_length: Index,
    pub byte_stride: Index,
    pub count: Index,
    pub mode: String,
    pub filter: Option<String>,
}

impl BufferView {
    pub fn meshopt(&self) -> Option<&Meshopt> {
        self.extensions.as_ref()?.meshopt.as_ref()
    }
}

impl Meshopt {
    /// The bytes that it expands to.
    pub fn length(&self) -> usize {
        self.count.get().saturating_mul(self.byte_stride.get())
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Buffer {
    pub uri: Option<String>,
    pub byte_length: Index,
}
