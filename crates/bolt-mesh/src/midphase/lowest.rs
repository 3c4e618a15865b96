//! The parts of a shape that lie low over a plane, the lowest first.

use bolt_bvh::internal::lowest_first;
use bolt_core::internal::{DVec, SLOP, smaller};

use super::part::Part;
use super::posed::PosedShape;
use crate::shapes::{Boundary, Kind};
use crate::triangles::{VACANT, WIDTH};

impl PosedShape<'_> {
    /// Offers each part that may come within `query_margin` of the height `limit`, which `visit`
    /// may lower, until that returns true. A half-space has no parts.
    pub fn any_below(
        &self,
        plane: &Boundary,
        query_margin: f32,
        mut limit: f64,
        visit: &mut dyn FnMut(&Part, &mut f64) -> bool,
    ) -> bool {
        let (frame, mut is_stopped) = (&self.frame, false);
        let (up, height) = (frame.inverse_rotate(plane.normal), plane.height_of(frame.origin));
        // Turns a height over the plane into one along `up`, with room for any pair's threshold.
        let shift = query_margin as f64
            + 4.0 * SLOP * (self.bounding_radius() + 1.0 + 1e-6 * height.abs())
            - height;
        match &self.kind {
            Kind::Convex(proxy) => {
                is_stopped = visit(&Part::whole(proxy.in_frame(frame)), &mut limit)
            }
            Kind::Parts(parts) => lowest_first(parts.tree, up, limit + shift, &mut |index| {
                is_stopped = parts.with_part(index, frame, |part| visit(part, &mut limit));
                if is_stopped { f64::NAN } else { limit + shift }
            }),
            Kind::Surface(surface) => {
                let (store, shift) = (surface.store, shift + surface.mesh_scale.margin as f64);
                let up = up.scaled(surface.mesh_scale.scale.into());
                lowest_first(store.tree(), up, limit + shift, &mut |id| {
                    for place in 0..store.leaves_per_id() {
                        let storage = &mut None;
                        let Some(leaf) = store.leaf([id as usize, place], storage, |_| true) else {
                            continue;
                        };
                        let height = |corner, lane| up.dot(DVec::from(leaf.corner(corner, lane)));
                        let lows: [f64; WIDTH] = std::array::from_fn(|lane| {
                            smaller(smaller(height(0, lane), height(1, lane)), height(2, lane))
                        });
                        for lane in (0..WIDTH).filter(|&lane| leaf.ids[lane] != VACANT) {
                            is_stopped = lows[lane] <= limit + shift
                                && surface.with_part(frame, leaf, lane, 0.0, |part| {
                                    visit(part, &mut limit)
                                });
                            if is_stopped {
                                return f64::NAN;
                            }
                        }
                    }
                    limit + shift
                });
            }
            Kind::HalfSpace(_) => {}
        }
        is_stopped
    }
}
