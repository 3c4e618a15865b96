//! From a part's collision blob to its hulls, decoding each distinct blob once.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use bolt_core::{Aabb, HullData, HullPiece, Vector};
use md5::{Digest, Md5};

use super::class::{Property, Role};
use super::tree::{Instance, Tree};
use crate::csgphs::{self, Collision};
use crate::error::invalid_property;
use crate::quota::Quota;
use crate::{ErrorKind, Result};

/// Hulls thinner than this share of their diagonal are flat, and need no size along that axis.
const FLAT: f32 = 1e-6;

/// Identifies a blob's content: the address of the first copy of it that was met.
type BlobId = *const [u8];

pub(super) struct Blobs<'a> {
    tree: &'a Tree,
    /// The blobs that keys can name, by MD5.
    dictionary: OnceCell<HashMap<u128, &'a [u8]>>,
    /// Spares hashing a shared string again for every part that uses it.
    by_address: HashMap<*const [u8], BlobId>,
    by_content: HashMap<&'a [u8], BlobId>,
    /// Each blob at the first reference size that it was met with; `None` for a block.
    decoded: HashMap<BlobId, Result<Option<Decoded>>>,
    sized: HashMap<(BlobId, [u32; 3]), Arc<HullData>>,
}

struct Decoded {
    data: Arc<HullData>,
    extent: Vector,
    vertex_count: usize,
    triangle_count: usize,
}

impl<'a> Blobs<'a> {
    pub fn new(tree: &'a Tree) -> Self {
        let (by_address, by_content, decoded, sized) = Default::default();
        Self { tree, dictionary: OnceCell::new(), by_address, by_content, decoded, sized }
    }

    pub fn hulls_of(&mut self, part: &'a Instance, quota: &mut Quota) -> Result<Arc<HullData>> {
        let blob = self.blob_of(part)?;
        let id = *(self.by_address.entry(blob))
            .or_insert_with(|| *self.by_content.entry(blob).or_insert(blob));
        let initial_size = part.size(Property::InitialSize);
        let first_size = initial_size.clone().unwrap_or_default();
        let decoded = self.decoded.entry(id).or_insert_with(|| decode(blob, first_size, quota));
        let decoded = decoded.as_ref().map_err(Clone::clone)?.as_ref();
        let size = part.size(Property::Size)?;
        let size = match (decoded, initial_size) {
            (Some(decoded), initial) => reference_size(initial?, size, decoded.extent)?,
            (None, Ok(initial)) if part.has(Property::InitialSize) && initial.min() > 0.0 => {
                initial
            }
            (None, _) => size,
        };
        match self.sized.entry((id, size.map(f32::to_bits).into())) {
            Entry::Occupied(known) => Ok(known.get().clone()),
            Entry::Vacant(slot) => Ok(slot.insert(at_size(decoded, size, quota)?).clone()),
        }
    }

    fn blob_of(&self, part: &'a Instance) -> Result<&'a [u8]> {
        let stored = match part.bytes(Property::PhysicalConfigData)? {
            None | Some([]) => part.bytes(Property::PhysicsData)?.unwrap_or_default(),
            Some(stored) => stored,
        };
        if stored.is_empty() {
            return Err(ErrorKind::NoCollisionData.into());
        }
        let Some(key) = csgphs::read_key(stored).transpose()? else { return Ok(stored) };
        let dictionary = self.dictionary.get_or_init(|| {
            (self.tree.instances.iter().filter(|instance| instance.role == Role::Blob))
                .filter_map(|instance| instance.bytes(Property::Value).ok().flatten())
                .map(|blob| (u128::from_be_bytes(Md5::digest(blob).into()), blob))
                .collect()
        });
        Ok(dictionary.get(&key).ok_or(ErrorKind::UnresolvedKey { key })?)
    }
}

/// A blob that is a file of its own states no size: hulls get their extent, a block a unit cube.
pub(super) fn read_bare(blob: &[u8], quota: &mut Quota) -> Result<Arc<HullData>> {
    match csgphs::read(blob, quota)? {
        Collision::Block => at_size(None, Vector::repeat(1.0), quota),
        Collision::Hulls(hulls) => Ok(HullData::new(extent(&hulls), hulls)?.into()),
    }
}

fn decode(blob: &[u8], size: Vector, quota: &mut Quota) -> Result<Option<Decoded>> {
    let Collision::Hulls(hulls) = csgphs::read(blob, quota)? else { return Ok(None) };
    let vertex_count = hulls.iter().map(|hull| hull.vertices().len()).sum();
    Ok(Some(Decoded {
        extent: extent(&hulls),
        vertex_count,
        triangle_count: hulls.iter().map(|hull| hull.triangles().len()).sum(),
        data: HullData::new(size, hulls)?.into(),
    }))
}

fn at_size(decoded: Option<&Decoded>, size: Vector, quota: &mut Quota) -> Result<Arc<HullData>> {
    let hulls = match decoded {
        Some(Decoded { data, .. }) if data.size() == size => return Ok(data.clone()),
        Some(Decoded { data, vertex_count, triangle_count, .. }) => {
            quota.spend_on_hulls(data.hulls().len(), *vertex_count, *triangle_count)?;
            data.hulls().to_vec()
        }
        None => {
            quota.spend_on_hulls(1, 8, 12)?;
            vec![csgphs::block(size)?]
        }
    };
    Ok(HullData::new(size, hulls)?.into())
}

fn extent(hulls: &[HullPiece]) -> Vector {
    Aabb::from_points(hulls.iter().flat_map(HullPiece::placed_vertices)).size()
}

/// `InitialSize`, but for an axis on which that is zero: flat hulls stay as they are there.
fn reference_size(initial: Vector, size: Vector, extent: Vector) -> Result<Vector> {
    if (0..3).any(|axis| initial[axis] == 0.0 && extent[axis] > FLAT * extent.norm()) {
        let detail = format!("is {:?}, so the hulls' scale is unknown", initial.as_slice());
        return Err(invalid_property("InitialSize", detail));
    }
    Ok(initial.zip_map(&size, |initial, size| if initial == 0.0 { size } else { initial }))
}
