//! Warm starting: carries a solver's impulses from each contact point to its successor.

use arrayvec::ArrayVec;
use bolt_core::Vector;
use bolt_mesh::query::{FeatureId, Patch};

/// Four numbers of the caller's that follow a contact point from update to update, such as its
/// impulses along the normal, along two tangents and about the normal. A new point's are zero.
///
/// A point follows the one of its pair that had the same id. If several did, the nearest normals go
/// together.
///
/// ```
/// use bolt::prelude::*;
/// use bolt::world::{Collider, World};
///
/// let (mut world, options) = (World::new(), Options::default());
/// world.insert(Collider::new(&Pose::identity(), HalfSpace::new(Vector::y())?).with_static(true))?;
/// let ball = world.insert(Collider::new(&Pose::translation(0.0, 0.99, 0.0), Sphere::new(1.0)?))?;
/// world.update_contacts(&options);
/// for (_patch, impulses) in world.contact_pairs_mut().flat_map(|pair| pair.impulses_mut()) {
///     impulses.fill([9.8, 0.0, 0.0, 0.0]);
/// }
///
/// world.set_pose(ball, &Pose::translation(0.1, 0.99, 0.0))?;
/// let pair = world.update_contacts(&options).of(ball).next().unwrap();
/// assert!(pair.impulses().all(|(_, impulses)| impulses == [[9.8, 0.0, 0.0, 0.0]]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "warm starting")]
pub type Impulses = [f32; 4];

/// A pair's impulses, patch by patch.
#[derive(Clone, Debug, Default)]
pub(super) struct WarmStart {
    records: Vec<Record>,
}

/// A patch's impulses, and enough of it to know its points again.
#[derive(Clone, Debug)]
struct Record {
    normal: Vector,
    ids: ArrayVec<FeatureId, 4>,
    impulses: [Impulses; 4],
}

impl WarmStart {
    #[inline]
    pub fn impulses(&self) -> impl ExactSizeIterator<Item = &[Impulses]> {
        self.records.iter().map(|record| &record.impulses[..record.ids.len()])
    }

    #[inline]
    pub fn impulses_mut(&mut self) -> impl ExactSizeIterator<Item = &mut [Impulses]> {
        self.records.iter_mut().map(|record| &mut record.impulses[..record.ids.len()])
    }

    /// Lays the impulses out as the points of `patches` are.
    #[inline]
    pub fn follow(&mut self, patches: &[Patch]) {
        match (&mut self.records[..], patches) {
            (_, []) => self.records.clear(),
            ([record], [patch]) if record.has_ids_of(patch) => record.normal = patch.normal,
            _ => self.rearrange(patches),
        }
    }

    fn rearrange(&mut self, patches: &[Patch]) {
        let old = self.records.len();
        for (index, patch) in patches.iter().enumerate() {
            let ids = patch.points().iter().map(|point| point.id).collect();
            let mut record = Record { normal: patch.normal, ids, impulses: [[0.0; 4]; 4] };
            for (&id, impulses) in record.ids.iter().zip(&mut record.impulses) {
                *impulses = inherit(&self.records[..old], patches, index, id).unwrap_or_default();
            }
            self.records.push(record);
        }
        self.records.drain(..old);
    }
}

impl Record {
    #[inline]
    fn has_ids_of(&self, patch: &Patch) -> bool {
        let points = patch.points();
        self.ids.len() == points.len() && self.ids.iter().zip(points).all(|(id, at)| *id == at.id)
    }
}

/// The impulses that pass to the point `id` of one patch. Each must be the other's nearest, or a
/// ball that rolls into a wall would push on it with its whole weight.
fn inherit(old: &[Record], patches: &[Patch], heir: usize, id: FeatureId) -> Option<Impulses> {
    let holders = old.iter().filter_map(|record| {
        let point = record.ids.iter().position(|&other| other == id)?;
        Some((record.normal, (record.normal, record.impulses[point])))
    });
    let (normal, impulses) = nearest(holders, patches[heir].normal)?;
    let claimants = patches.iter().enumerate().filter_map(|(index, patch)| {
        patch.points().iter().any(|point| point.id == id).then_some((patch.normal, index))
    });
    (nearest(claimants, normal)? == heir).then_some(impulses)
}

/// The first of the items whose normal is nearest to `normal`.
fn nearest<T>(items: impl Iterator<Item = (Vector, T)>, normal: Vector) -> Option<T> {
    let distances = items.map(|(other, item)| ((other - normal).norm_squared(), item));
    distances.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, item)| item)
}
