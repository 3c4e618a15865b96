//! Triangles from their CLERS symbols. After Rossignac, "Edgebreaker: Connectivity compression
//! for triangle meshes" (1999).

use std::collections::VecDeque;
use std::mem::replace;

use super::fault;
use crate::{Error, Result};

type Triangles = Vec<[u32; 3]>;

/// Where the tip of the next triangle lies, seen from the edge that closes the border.
#[derive(Clone, Copy)]
enum Symbol {
    /// At a new vertex.
    Create,
    /// At the border's neighbor on one side.
    Left,
    Right,
    /// Elsewhere on the border, which it cuts in two. The part to do first has this length.
    Split(u32),
    /// At the only other vertex of the border.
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
    let lengths = measure_branches(&mut symbols).ok_or_else(broken_border)?;
    if lengths.len() != hull_count || lengths.iter().any(|&length| length != 3) {
        return Err(fault(format!("the symbols do not make {hull_count} closed hulls")));
    }
    let mut symbols = symbols.into_iter();
    (0..hull_count).map(|_| decode_hull(&mut symbols).ok_or_else(broken_border)).collect()
}

fn broken_border() -> Error {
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

/// Undoes the symbols from the last, to learn how long the border is after each split.
/// Returns the lengths of the borders that the stream starts from, one a hull.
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

/// The symbols must have passed [`measure_branches`], which keeps every border at 3 or more.
fn decode_hull(symbols: &mut impl Iterator<Item = Symbol>) -> Option<Triangles> {
    let mut triangles = vec![[0, 1, 2]];
    let mut border = VecDeque::from([0, 1, 2]);
    let mut waiting = Vec::new();
    let mut unused = 3..;
    loop {
        let (first, last) = (*border.front()?, *border.back()?);
        let symbol = symbols.next()?;
        let tip = match symbol {
            Symbol::Create => unused.next()?,
            Symbol::Right | Symbol::End => border[1],
            Symbol::Left => border[border.len() - 2],
            Symbol::Split(length) => border[border.len() - length as usize],
        };
        triangles.push([tip, first, last]);
        match symbol {
            Symbol::Create => border.push_front(tip),
            Symbol::Right => _ = border.pop_front(),
            Symbol::Left => _ = border.pop_back(),
            Symbol::Split(length) => {
                let mut head = split_head(&mut border, length as usize);
                head.push_back(tip);
                waiting.push(head);
            }
            Symbol::End => match waiting.pop() {
                Some(next) => border = next,
                None => return Some(triangles),
            },
        }
    }
}

/// Removes all but the last `keep` entries. Copying the shorter side avoids quadratic time.
fn split_head(border: &mut VecDeque<u32>, keep: usize) -> VecDeque<u32> {
    let at = border.len() - keep;
    if at < keep {
        border.drain(..at).collect()
    } else {
        let tail = border.split_off(at);
        replace(border, tail)
    }
}
