//! Edgebreaker decoding: triangles from their CLERS symbols.
//!
//! After Rossignac, "Edgebreaker: Connectivity compression for triangle meshes" (1999). The decoded
//! region has an active boundary, whose last and first vertices are the gate. Each symbol adds the
//! triangle beyond the gate. A split does not say where its tip lies, so a first pass computes
//! that.

use std::collections::VecDeque;
use std::mem::replace;

use super::stored::fault;
use crate::{Error, Result};

type Triangles = Vec<[u32; 3]>;

/// Where the tip of the next triangle lies, seen from the gate.
#[derive(Clone, Copy)]
enum Symbol {
    /// At a new vertex.
    Create,
    /// At the boundary's neighbor on one side.
    Left,
    Right,
    /// Elsewhere on the boundary, which it cuts in two. The part to do first has this length.
    Split(u32),
    /// At the only other vertex of the boundary.
    End,
}

/// The triangles of each hull. Each has two for every vertex, less four.
pub(super) fn decode(
    bits: impl Iterator<Item = bool>,
    hull_count: usize,
    triangle_count: usize,
) -> Result<Vec<Triangles>> {
    // A hull's first triangle has no symbol.
    let mut symbols = read_symbols(bits, triangle_count.saturating_sub(hull_count))?;
    let lengths = measure_branches(&mut symbols).ok_or_else(broken_boundary)?;
    if lengths.len() != hull_count || lengths.iter().any(|&length| length != 3) {
        return Err(fault(format!("the symbols do not make {hull_count} closed hulls")));
    }
    let mut symbols = symbols.into_iter();
    (0..hull_count).map(|_| decode_hull(&mut symbols).ok_or_else(broken_boundary)).collect()
}

fn broken_boundary() -> Error {
    fault("the symbols do not describe a closed surface")
}

fn read_symbols(mut bits: impl Iterator<Item = bool>, count: usize) -> Result<Vec<Symbol>> {
    let mut next = || {
        if !bits.next()? {
            return Some(Symbol::Create);
        }
        Some(match (bits.next()?, bits.next()?) {
            (false, false) => Symbol::Split(0),
            (false, true) => Symbol::Left,
            (true, false) => Symbol::Right,
            (true, true) => Symbol::End,
        })
    };
    let symbols: Option<Vec<_>> = (0..count).map(|_| next()).collect();
    symbols
        .filter(|_| bits.next().is_none())
        .ok_or_else(|| fault(format!("the stream does not hold exactly {count} symbols")))
}

/// Undoes the symbols from the last, to learn how long the boundary is after each split.
/// Returns the lengths of the boundaries that the stream starts from, one a hull.
fn measure_branches(symbols: &mut [Symbol]) -> Option<Vec<u32>> {
    let mut lengths: Vec<u32> = Vec::new();
    for symbol in symbols.iter_mut().rev() {
        let before = match symbol {
            Symbol::End => 3,
            Symbol::Create => lengths.pop()? - 1,
            Symbol::Left | Symbol::Right => lengths.pop()?.checked_add(1)?,
            Symbol::Split(first) => {
                *first = lengths.pop()?;
                first.checked_add(lengths.pop()?)? - 1
            }
        };
        lengths.push((before >= 3).then_some(before)?);
    }
    Some(lengths)
}

/// The symbols must have passed [`measure_branches`], which keeps every boundary at 3 or more.
fn decode_hull(symbols: &mut impl Iterator<Item = Symbol>) -> Option<Triangles> {
    let mut triangles = vec![[0, 1, 2]];
    let mut boundary = VecDeque::from([0, 1, 2]);
    let mut stack = Vec::new();
    let mut unused = 3..;
    loop {
        let (first, last) = (*boundary.front()?, *boundary.back()?);
        debug_assert!(boundary.len() >= 3);
        let symbol = symbols.next()?;
        let tip = match symbol {
            Symbol::Create => unused.next()?,
            Symbol::Right | Symbol::End => boundary[1],
            Symbol::Left => boundary[boundary.len() - 2],
            Symbol::Split(length) => boundary[boundary.len() - length as usize],
        };
        triangles.push([tip, first, last]);
        match symbol {
            Symbol::Create => boundary.push_front(tip),
            Symbol::Right => _ = boundary.pop_front(),
            Symbol::Left => _ = boundary.pop_back(),
            Symbol::Split(length) => {
                let mut head = split_head(&mut boundary, length as usize);
                head.push_back(tip);
                stack.push(head);
            }
            Symbol::End => match stack.pop() {
                Some(next) => boundary = next,
                None => return Some(triangles),
            },
        }
    }
}

/// Removes all but the last `keep` entries. Copying the shorter side avoids quadratic time.
fn split_head(boundary: &mut VecDeque<u32>, keep: usize) -> VecDeque<u32> {
    let at = boundary.len() - keep;
    if at < keep {
        boundary.drain(..at).collect()
    } else {
        let tail = boundary.split_off(at);
        replace(boundary, tail)
    }
}
