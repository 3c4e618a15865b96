//! Bolt's patches as rapier's manifolds.

use std::cell::RefCell;

use bolt::Shape;
use bolt::query::{self, Cache, FeatureId, Patch};
use bolt_benches::subjects::Subject;
use bolt_benches::{PARRY_REUSE, peer};
use rapier3d::geometry::ContactManifold;
use rapier3d::math::{Pose, Vector};
use rapier3d::parry::query::{
    ContactManifoldsWorkspace, TrackedContact, TypedWorkspaceData, WorkspaceData,
};
use rapier3d::parry::shape::PackedFeatureId;

thread_local! {
    /// One buffer for all pairs stays in the processor's cache.
    static PATCHES: RefCell<Vec<Patch>> = const { RefCell::new(Vec::new()) };
}

/// Updates the manifolds in place, so that each point keeps what the solver has left in it.
pub fn collide(
    [a, b]: [&Subject; 2],
    b_in_a: &Pose,
    prediction: f32,
    manifolds: &mut Vec<ContactManifold>,
    workspace: &mut Option<ContactManifoldsWorkspace>,
) {
    let (at_a, at_b) = (a.our_pose(&Pose::IDENTITY), b.our_pose(b_in_a));
    let (a, b, options) = (&a.ours, &b.ours, PARRY_REUSE.with_prediction(prediction));
    PATCHES.with_borrow_mut(|patches| {
        // rapier keeps the contacts of a pair that is nearly still, and asks only about those that
        // have moved. Two convex shapes are then answered sooner than a cache is read from memory.
        if let (Shape::Convex(_), Shape::Convex(_)) = (a, b) {
            query::patches(&at_a, a, &at_b, b, &options, patches);
        } else {
            query::patches_cached(&at_a, a, &at_b, b, &options, cache_in(workspace), patches);
        }
        for (index, patch) in patches.iter().enumerate() {
            // parry's normal points out of A.
            let normal = -peer::vector(patch.normal);
            bring_nearest_to(index, manifolds, normal);
            update(&mut manifolds[index], patch, normal, b_in_a);
        }
        // rapier holds on to a convex pair's manifold, so the last one is only emptied.
        manifolds.truncate(patches.len().max(1));
        manifolds[patches.len()..].iter_mut().for_each(|unused| unused.points.clear());
    });
}

#[derive(Clone, Default)]
struct Workspace(Cache);

fn cache_in(workspace: &mut Option<ContactManifoldsWorkspace>) -> &mut Cache {
    let new = || ContactManifoldsWorkspace(Box::new(Workspace::default()));
    let workspace = workspace.get_or_insert_with(new).0.downcast_mut::<Workspace>();
    &mut workspace.expect("no other dispatcher meets the pair").0
}

impl WorkspaceData for Workspace {
    fn as_typed_workspace_data(&self) -> TypedWorkspaceData<'_> {
        TypedWorkspaceData::Custom
    }

    fn clone_dyn(&self) -> Box<dyn WorkspaceData> {
        Box::new(self.clone())
    }
}

/// Of the manifolds from `index` on, puts the one with the nearest normal first, or else a new one.
fn bring_nearest_to(index: usize, manifolds: &mut Vec<ContactManifold>, normal: Vector) {
    let alignment = |at: &usize| manifolds[*at].local_n1.dot(normal);
    match (index..manifolds.len()).max_by(|a, b| alignment(a).total_cmp(&alignment(b))) {
        Some(nearest) if nearest == index => {}
        Some(nearest) => manifolds.swap(index, nearest),
        None => manifolds.push(ContactManifold::new()),
    }
}

fn update(manifold: &mut ContactManifold, patch: &Patch, normal: Vector, b_in_a: &Pose) {
    let a_in_b = b_in_a.inverse();
    manifold.local_n1 = normal;
    manifold.local_n2 = a_in_b.rotation * -normal;
    let contacts = &mut manifold.points;
    for (index, point) in patch.points().iter().enumerate() {
        let [first, second] = packed(point.id);
        let is_same = |&at: &usize| (contacts[at].fid1, contacts[at].fid2) == (first, second);
        let place = (index..contacts.len()).find(is_same).unwrap_or_else(|| {
            contacts.push(TrackedContact::new(Vector::ZERO, Vector::ZERO, first, second, 0.0));
            contacts.len() - 1
        });
        if place != index {
            contacts.swap(index, place);
        }
        let contact = &mut contacts[index];
        contact.local_p1 = peer::point(point.point_a);
        contact.local_p2 = a_in_b * peer::point(point.point_b);
        contact.dist = -point.depth;
    }
    contacts.truncate(patch.points().len());
}

/// parry's two ids hold 30 bits each, so all 64 are first mixed into those.
fn packed(id: FeatureId) -> [PackedFeatureId; 2] {
    const GOLDEN_RATIO: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = id.to_bits().wrapping_mul(GOLDEN_RATIO);
    [(mixed >> 32) as u32, mixed as u32].map(|half| PackedFeatureId::vertex(half >> 2))
}
