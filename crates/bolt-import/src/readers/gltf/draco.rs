//! Draco streams, each decoded once and within the limits.

use std::collections::HashMap;
use std::collections::hash_map::Entry;

use draco_core::{DecodeLimits, DecoderBuffer, ErrorKind, Mesh, MeshDecoder};

use super::buffers::Buffers;
use super::schema::Index;
use crate::file_error::{Result, check_limit, malformed};
use crate::parse::soup::Soup;

/// What the decoder takes for each triangle: its corner tables, and the maps of its attributes.
const DECODING_BYTES: usize = 256;

/// A decoded attribute has this many forms at a time: symbols, integers, and the result.
const ATTRIBUTE_COPIES: usize = 4;

#[derive(Default)]
pub struct Streams {
    /// By buffer view.
    meshes: HashMap<u32, Mesh>,
    decompressed_bytes: usize,
}

impl Streams {
    pub fn get(&mut self, view: Index, buffers: &Buffers, soup: &mut Soup) -> Result<&Mesh> {
        let slot = match self.meshes.entry(view.0) {
            Entry::Occupied(known) => return Ok(known.into_mut()),
            Entry::Vacant(slot) => slot,
        };
        let spent = buffers.decompressed_bytes + self.decompressed_bytes;
        let mesh = decode(buffers.view(view)?, view, spent, soup)?;
        let attributes = (0..mesh.num_attributes()).map(|at| mesh.attribute(at));
        let bytes =
            attributes.map(|it| it.buffer().data().len() + size_of::<u32>() * mesh.num_points());
        let bytes = bytes.sum::<usize>() + size_of_val(mesh.faces());
        self.decompressed_bytes += bytes;
        check_limit("decompressed_bytes", soup.limits.decompressed_bytes(), spent + bytes)?;
        soup.hold(bytes)?;
        Ok(slot.insert(mesh))
    }
}

fn decode(stream: &[u8], view: Index, spent: usize, soup: &Soup) -> Result<Mesh> {
    let limits = soup.limits;
    // Half of the memory that is left is for the triangles, and half for the attributes.
    let room = limits.memory_bytes().saturating_sub(soup.memory()) / 2;
    let memory = |each: usize| (room / each, "memory_bytes", limits.memory_bytes());
    let faces = memory(DECODING_BYTES).min((limits.triangles(), "triangles", limits.triangles()));
    let left = limits.decompressed_bytes().saturating_sub(spent);
    let bytes =
        memory(ATTRIBUTE_COPIES).min((left, "decompressed_bytes", limits.decompressed_bytes()));
    let ceilings = DecodeLimits::default()
        .with_max_faces(faces.0 as u64)
        .with_max_decoded_bytes(bytes.0 as u64);
    let mut mesh = Mesh::new();
    let decoded =
        MeshDecoder::new().decode(&mut DecoderBuffer::new(stream).with_limits(ceilings), &mut mesh);
    let Err(error) = decoded else { return Ok(mesh) };
    if error.kind() == ErrorKind::LimitExceeded {
        let (_, name, limit) = if error.message().contains("faces") { faces } else { bytes };
        check_limit(name, limit, limit.saturating_add(1))?;
    }
    Err(malformed(format!("the Draco stream in buffer view {} is damaged: {error}", view.0)))
}
