//! Contact point reduction: the four points that best stand for a contact area, as in Gregorius,
//! "Robust Contact Creation for Physics Simulations" (GDC 2015).

use bolt_core::internal::lanes::Vectors;
use bolt_core::internal::{DVec, dispatch};
use fearless_simd::f64x8;
use fearless_simd::prelude::*;

use super::clip::{Candidate, Candidates, DEEPEST};
use super::parts::is_corner_of;

/// The first point that scores this share of the best wins. Symmetric shapes then choose the same
/// points in every frame, where rounding would otherwise decide.
const NEARLY_BEST: f64 = 0.98;

/// Two quadrilaterals overlap in at most eight corners.
const LANES: usize = 8;

/// Candidates in lanes: their places as seen along the normal, and as Z their separations.
type Block<S> = Vectors<f64x8<S>>;

/// Keeps the outermost of the deepest points, the one furthest from it, and the two that add the
/// most area. `least` is the least separation. Lengths within `close` of each other count as equal.
#[inline(always)]
pub(super) fn reduce(candidates: &mut Candidates, least: f64, close: f64) {
    let is_distinct = |(index, one): (usize, &Candidate)| {
        candidates[..index]
            .iter()
            .all(|other| (one.on_b - other.on_b).xy().length_squared() > close * close)
    };
    // Three or four may lie in a line, which does no harm.
    if candidates.len() > 4 || !candidates.iter().enumerate().all(is_distinct) {
        let count = choose(candidates, least, close);
        candidates.truncate(count);
    }
}

/// As [`reduce`], and offers the corners of A that it leaves out.
#[inline(always)]
pub(super) fn reduce_with_spares(
    candidates: &mut Candidates,
    least: f64,
    close: f64,
    mut spare: impl FnMut(&Candidate),
) {
    if candidates.len() <= 4 {
        return reduce(candidates, least, close);
    }
    let is_corner = |point: &Candidate| point.id != DEEPEST && is_corner_of(point.id, 0);
    let corners: Candidates = candidates.iter().copied().filter(is_corner).collect();
    reduce(candidates, least, close);
    corners
        .iter()
        .filter(|corner| candidates.iter().all(|point| point.id != corner.id))
        .for_each(&mut spare);
}

/// Copies the chosen points to the front of a list that is not empty, and says how many they are.
#[inline(never)]
pub fn choose(candidates: &mut [Candidate], least: f64, close: f64) -> usize {
    dispatch!(simd => {
        let choice = Choice { candidates, head: block(simd, candidates) };
        let ([a, b, c, d], count) = choice.make(least, close);
        let chosen = [candidates[a], candidates[b], candidates[c], candidates[d]];
        for (place, point) in candidates.iter_mut().zip(chosen) {
            *place = point;
        }
        count
    })
}

struct Choice<'c, S: Simd> {
    candidates: &'c [Candidate],
    /// The first block, which is mostly all there is.
    head: Block<S>,
}

impl<S: Simd> Choice<'_, S> {
    /// The places of the chosen points, and how many of the four count.
    #[inline(always)]
    fn make(&self, least: f64, close: f64) -> ([usize; 4], usize) {
        let point = |index: usize| self.candidates[index].on_b.xy();
        let sum = self.candidates.iter().fold(DVec::ZERO, |sum, it| sum + it.on_b.xy());
        let outlying = self.best(
            sum * (1.0 / self.candidates.len() as f64),
            -1.0,
            #[inline(always)]
            |Block { x, y, z }| {
                z.simd_le(least + close).select(x * x + y * y, f64x8::splat(x.simd, -1.0))
            },
        );
        let Some(first) = outlying else { return ([0; 4], 0) };

        let furthest = self.best(
            point(first),
            close * close,
            #[inline(always)]
            |Block { x, y, .. }| x * x + y * y,
        );
        let Some(second) = furthest else { return ([first; 4], 1) };

        let base = point(second) - point(first);
        let least_area = close * base.length();
        let widest = self.best(
            point(first),
            least_area,
            #[inline(always)]
            |Block { x, y, .. }| (y * base.x - x * base.y).abs(),
        );
        let Some(third) = widest else { return ([first, second, first, first], 2) };

        let apex = point(third) - point(first);
        let (outward, side) = (-(1f64.copysign(base.perp_dot(apex))), apex - base);
        let added = self.best(
            point(first),
            least_area,
            #[inline(always)]
            |Block { x, y, .. }| {
                let beyond_base = (y * base.x - x * base.y) * outward;
                let beyond_apex = (x * apex.y - y * apex.x) * outward;
                let beyond_side = ((y - base.y) * side.x - (x - base.x) * side.y) * outward;
                beyond_base.max(beyond_apex).max(beyond_side)
            },
        );
        ([first, second, third, added.unwrap_or(first)], 3 + usize::from(added.is_some()))
    }

    /// The first of the nearly best candidates that scores over `to_beat`. `score` gets their
    /// places as measured from `origin`.
    #[inline(always)]
    fn best(
        &self,
        origin: DVec,
        to_beat: f64,
        score: impl Fn(Block<S>) -> f64x8<S>,
    ) -> Option<usize> {
        let simd = self.head.x.simd;
        let rest = self.candidates.get(LANES..).unwrap_or_default();
        let mut scores = score(measured(self.head, origin));
        let mut top = scores;
        for chunk in rest.chunks(LANES) {
            top = top.max(score(measured(block(simd, chunk), origin)));
        }
        let (enough, mut start) = (top.reduce_max() * NEARLY_BEST, 0);
        loop {
            let winners = (scores.simd_ge(enough) & scores.simd_gt(to_beat)).to_bitmask();
            if winners != 0 {
                return Some(start + winners.trailing_zeros() as usize);
            }
            start += LANES;
            let chunk = self.candidates.get(start..).filter(|chunk| !chunk.is_empty())?;
            scores = score(measured(block(simd, chunk), origin));
        }
    }
}

/// The first few candidates. Spare lanes repeat the last, and so lose every tie to it.
#[inline(always)]
fn block<S: Simd>(simd: S, candidates: &[Candidate]) -> Block<S> {
    let (mut x, mut y, mut z) = ([0.0; LANES], [0.0; LANES], [0.0; LANES]);
    for lane in 0..LANES {
        let Candidate { on_b, separation, .. } = &candidates[lane.min(candidates.len() - 1)];
        (x[lane], y[lane], z[lane]) = (on_b.x, on_b.y, *separation);
    }
    Block {
        x: f64x8::load_array(simd, x),
        y: f64x8::load_array(simd, y),
        z: f64x8::load_array(simd, z),
    }
}

#[inline(always)]
fn measured<S: Simd>(block: Block<S>, origin: DVec) -> Block<S> {
    Block { x: block.x - origin.x, y: block.y - origin.y, z: block.z }
}
