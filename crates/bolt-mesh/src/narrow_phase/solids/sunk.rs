//! Contacts by a field's triangles, and by a way out where the other shape has sunk past them.

use bolt_contact::internal::{DepenetrationSearch, points_mut, single_point};
use bolt_contact::{Manifold, ManifoldPoint};
use bolt_core::internal::{DVec, Frame, Pair, Thresholds, Witness, larger, smaller};

use crate::internal_edges::{self, Coverage, Found};
use crate::midphase::{Buried, PairId, PosedShape, Scene, any_buried, pair_of};
use crate::scratch::scratch;

/// A corner or a child that is buried by up to this many cells is in an ordinary contact.
const SHALLOW: f64 = 2.0;

/// A shape of many parts may be interlocked, as a nut is. It takes no way out that is longer than
/// this many times its depth.
const MAX_DETOUR: f64 = 4.0;

/// A normal leads into a triangle's back below this cosine to its front.
const BACKWARD: f64 = -0.5;

/// A way out may overshoot by this share of its length.
const OVERSHOOT: f64 = 0.02;

/// A manifold that is held back, and what came with it.
struct Held {
    manifold: Manifold,
    id: PairId,
    thresholds: Thresholds,
    own: Option<Witness>,
    /// Where its spare corners end in the list of all.
    spares_end: usize,
}

/// The deepest of the buried parts.
struct Sunk {
    id: PairId,
    /// Against the plane of the nearest surface.
    witness: Witness,
    /// No way out is shorter.
    depth: f64,
    is_shallow: bool,
}

pub(super) fn each_manifold(
    scene: &Scene,
    kept: Option<&[PairId]>,
    coverage: Coverage,
    visit: &mut dyn FnMut(Manifold, Found),
) {
    let (mut held, mut spares) = (scratch!(Held, 8), scratch!(ManifoldPoint, 16));
    internal_edges::each_manifold(scene, kept, coverage, &mut |manifold, found| {
        found.spares.iter().for_each(|&point| spares.push(point));
        let Found { id, thresholds: &thresholds, own, .. } = found;
        held.push(Held { manifold, id, thresholds, own: own.copied(), spares_end: spares.len() });
    });
    let deepest = held.iter().max_by(|a, b| a.manifold.depth().total_cmp(&b.manifold.depth()));
    let depth = deepest.map_or(f64::NEG_INFINITY, |it| it.manifold.depth().into());
    let (sunk, is_convex) = (Sunk::of(scene), !scene.body.kind.has_children());
    let is_touching = depth >= -f64::from(scene.tolerance);

    let hint = match &sunk {
        Some(sunk) if is_convex || !sunk.is_shallow || !is_touching => Some(sunk.witness.normal),
        _ => deepest.filter(|it| leads_in(scene, it)).map(|it| -DVec::from(it.manifold.normal)),
    };
    if let Some(hint) = hint {
        let least = sunk.as_ref().map_or(0.0, |sunk| sunk.depth);
        let longest = if is_convex || !is_touching {
            f64::INFINITY
        } else {
            MAX_DETOUR * larger(least, depth)
        };
        if way_out(scene, hint, [least, longest])
            .is_some_and(|shift| manifolds_from(scene, shift, coverage, visit))
        {
            return;
        }
    }
    if let Some(Sunk { id, witness, .. }) = sunk.filter(|_| !is_touching) {
        let thresholds = &thresholds(scene);
        return visit(
            single_point(&witness),
            Found { id, thresholds, own: Some(&witness), spares: &[] },
        );
    }
    let mut start = 0;
    for Held { manifold, id, thresholds, own, spares_end } in held.iter() {
        let spares = &spares[std::mem::replace(&mut start, *spares_end)..*spares_end];
        visit(manifold.clone(), Found { id: *id, thresholds, own: own.as_ref(), spares });
    }
}

impl Sunk {
    fn of(scene: &Scene) -> Option<Self> {
        let mut deepest: Option<Self> = None;
        for obstacle in 0..scene.obstacle_count() {
            scene.with_obstacle(obstacle, |other| {
                any_buried([scene.body, other], &mut |buried| {
                    let next = Self::new(buried, [scene.body, other], obstacle);
                    if deepest.as_ref().is_none_or(|it| (-next.depth, next.id) < (-it.depth, it.id))
                    {
                        deepest = Some(next);
                    }
                    false
                })
            });
        }
        deepest
    }

    fn new(
        Buried { parts: [a, b], side, nearest }: &Buried,
        shapes: [&PosedShape; 2],
        obstacle: u32,
    ) -> Self {
        let pair = pair_of(a, b, 0.0);
        let normal = if *side == 1 { nearest.normal } else { -nearest.normal };
        let witness = pair.witness(pair.support(-normal), normal);
        let witness = match side {
            1 => Witness { point_b: witness.point_a - normal * witness.separation, ..witness },
            _ => Witness { point_a: witness.point_b + normal * witness.separation, ..witness },
        };
        let children = [a, b].map(|part| part.id.map_or(0, |id| id.index() as u32));
        let mut id = PairId { obstacle, children };
        id.children[*side] = nearest.triangle;
        let is_shallow =
            shapes[*side].solid().is_some_and(|it| -nearest.distance <= SHALLOW * it.cell());
        Self { id, witness, depth: pair.radius, is_shallow }
    }
}

/// Whether a contact with a field's triangle pushes the other shape into that field.
fn leads_in(scene: &Scene, Held { manifold, id, .. }: &Held) -> bool {
    let point = &manifold.points()[0];
    let test = |shape: &PosedShape, side: usize, on_field: DVec, outward: DVec| {
        let solid = shape.solid()?;
        let front = solid
            .surface
            .local_triangle(id.children[side] as usize)?
            .normal(solid.surface.mesh_scale)?;
        // Past a sharp edge, a normal can oppose one face and still lead out.
        let ahead = on_field + outward * (solid.cell() / 16.0 - solid.margin());
        Some(solid.frame.rotate(front).dot(outward) < BACKWARD && solid.contains(ahead))
    };
    let normal = DVec::from(manifold.normal);
    test(scene.body, 0, point.point_a.into(), -normal) == Some(true)
        || scene.with_obstacle(id.obstacle, |it| test(it, 1, point.point_b.into(), normal))
            == Some(true)
}

pub(super) fn thresholds(scene: &Scene) -> Thresholds {
    let radius_of = |index| scene.with_obstacle(index, PosedShape::bounding_radius);
    let largest = (0..scene.obstacle_count()).map(radius_of).fold(0.0, larger);
    Thresholds::new(scene.body.bounding_radius() + largest, 0.0, scene.tolerance)
}

/// A move that frees the body. None can be shorter than `least`.
fn way_out(scene: &Scene, hint: DVec, [least, longest]: [f64; 2]) -> Option<DVec> {
    let neighbors = |shift, query_margin, visit: &mut dyn FnMut(&Pair) -> bool| {
        scene.any_near_moved(shift, query_margin, visit)
    };
    let slack = 2.0 * thresholds(scene).contact;
    let enough = smaller(least * (1.0 + OVERSHOOT), longest) + slack;
    let search = DepenetrationSearch { neighbors: &neighbors, rounding: 0.0 };
    search
        .search([hint].into_iter(), enough, longest + slack)
        .filter(|it| it.length() <= longest + slack)
}

/// Offers the contacts that the body has once `shift` has freed it, each as deep as it is now. Says
/// whether there were any.
fn manifolds_from(
    scene: &Scene,
    shift: DVec,
    coverage: Coverage,
    visit: &mut dyn FnMut(Manifold, Found),
) -> bool {
    let frame = Frame { origin: scene.body.frame.origin + shift, ..scene.body.frame };
    let prediction = (OVERSHOOT * shift.length() + 4.0 * thresholds(scene).contact) as f32;
    let moved = Scene { body: &PosedShape { frame, ..*scene.body }, prediction, ..*scene };
    let mut is_answered = false;
    internal_edges::each_manifold(&moved, None, coverage, &mut |mut manifold, found| {
        let (normal, shift) = (manifold.normal, shift.to_vector());
        points_mut(&mut manifold).retain(|point| {
            point.depth += normal.dot(&shift);
            point.point_a -= shift;
            point.point_b = point.point_a + normal * point.depth;
            point.depth >= -(scene.prediction + scene.tolerance)
        });
        if !manifold.points().is_empty() {
            is_answered = true;
            visit(manifold, Found { own: None, spares: &[], ..found });
        }
    });
    is_answered
}
