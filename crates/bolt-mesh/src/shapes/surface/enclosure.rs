//! Whether triangles close up, found without sorting or storing their edges.
//!
//! Each edge adds a 64-bit hash of its ends' positions to a sum, in which the edges of a closed
//! surface cancel. Those of an open one do so by a chance of one in 2⁶⁴.

use bolt_core::Point;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Enclosure {
    Open,
    /// Every edge is run as often one way as the other. Solids that overlap then count as one.
    Oriented,
    /// Every edge is run an even number of times.
    Unoriented,
}

impl Enclosure {
    pub fn of(triangles: impl Iterator<Item = [Point; 3]>) -> Self {
        let (mut directed, mut undirected) = (0u64, 0u64);
        for [a, b, c] in triangles.map(|corners| corners.map(hash)) {
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let (forth, back) = (mix(mix(from) ^ to), mix(mix(to) ^ from));
                directed = directed.wrapping_add(forth).wrapping_sub(back);
                undirected ^= forth ^ back;
            }
        }
        match (directed, undirected) {
            (0, _) => Self::Oriented,
            (_, 0) => Self::Unoriented,
            _ => Self::Open,
        }
    }
}

/// Adding zero makes the two zeros one.
fn hash(point: Point) -> u64 {
    point.iter().fold(1, |hash, value| mix(hash ^ u64::from((value + 0.0).to_bits())))
}

/// The finalizer of Steele, Lea and Flood, "Fast Splittable Pseudorandom Number Generators" (2014).
fn mix(bits: u64) -> u64 {
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}
