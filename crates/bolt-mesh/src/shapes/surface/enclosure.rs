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
    /// Every triangle is there both ways, and one of each pair would make a closed surface.
    TwoSided,
}

impl Enclosure {
    pub fn of(triangles: impl Iterator<Item = [Point; 3]>) -> Self {
        let (mut directed, mut undirected) = (0u64, 0u64);
        // A triangle and its reverse cancel in `faces`. Just one of them has its corners' hashes in
        // rising order, from some corner on, and only that one's edges count in `one_side`.
        let (mut faces, mut one_side) = (0u64, 0u64);
        for [a, b, c] in triangles.map(|corners| corners.map(hash)) {
            let mut edges = 0;
            for (from, to) in [(a, b), (b, c), (c, a)] {
                let (forth, back) = (mix(mix(from) ^ to), mix(mix(to) ^ from));
                directed = directed.wrapping_add(forth).wrapping_sub(back);
                edges ^= forth ^ back;
            }
            let order = a.cmp(&b) as i64 + b.cmp(&c) as i64 + c.cmp(&a) as i64;
            let face = mix(a.wrapping_add(b).wrapping_add(c));
            faces = faces.wrapping_add(face.wrapping_mul(order as u64));
            one_side ^= if order < 0 { edges } else { 0 };
            undirected ^= edges;
        }
        match (faces, directed, undirected) {
            (0, ..) if one_side == 0 => Self::TwoSided,
            (0, ..) => Self::Open,
            (_, 0, _) => Self::Oriented,
            (.., 0) => Self::Unoriented,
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
