//! Internal edges: the seams between triangles, whose normals would make ghost contacts.

mod cast;
mod contacts;
mod neighbors;

pub(crate) use cast::{Cast, cast_on_triangle};
pub(crate) use contacts::{InternalEdges, each_answer};
