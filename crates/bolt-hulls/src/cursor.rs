//! Little-endian reads that check the length first, so that no count allocates more than is there.

use bolt_core::{Point, Vector};
use bytemuck::Pod;

use crate::{ErrorKind, Result};

/// A little-endian `u32` or `f32`, as it is stored.
pub(crate) type Word = [u8; 4];

/// The unread rest of some bytes. Each read names what it is for, for its error.
pub(crate) struct Cursor<'a>(&'a [u8]);

impl<'a> Cursor<'a> {
    #[cfg(feature = "wrapper")]
    pub fn new(bytes: &'a [u8]) -> Self {
        Self(bytes)
    }

    /// Starts after `magic`, without which the bytes are not the `expected` format.
    pub fn after_magic(bytes: &'a [u8], magic: &[u8], expected: &'static str) -> Result<Self> {
        let rest = bytes.strip_prefix(magic);
        Ok(Self(rest.ok_or_else(|| ErrorKind::unknown_format(expected, bytes))?))
    }

    /// The bytes of `count` items of `width` bytes each.
    pub fn take(&mut self, count: usize, width: usize, what: &'static str) -> Result<&'a [u8]> {
        let needed = (count as u64).saturating_mul(width as u64);
        let available = self.0.len();
        let taken = usize::try_from(needed).ok().and_then(|end| self.0.split_off(..end));
        Ok(taken.ok_or(ErrorKind::Truncated { what, needed, available })?)
    }

    /// `count` items in place. `T` is made of bytes, so that neither the address nor the
    /// machine's byte order matters.
    pub fn items<T: Pod>(&mut self, count: usize, what: &'static str) -> Result<&'a [T]> {
        const { assert!(align_of::<T>() == 1) };
        Ok(bytemuck::cast_slice(self.take(count, size_of::<T>(), what)?))
    }

    pub fn array<const N: usize>(&mut self, what: &'static str) -> Result<[u8; N]> {
        Ok(self.take(1, N, what)?.as_chunks().0[0])
    }

    pub fn u32(&mut self, what: &'static str) -> Result<u32> {
        self.array(what).map(u32::from_le_bytes)
    }

    pub fn count(&mut self, what: &'static str) -> Result<usize> {
        Ok(self.u32(what)? as usize)
    }

    pub fn vector(&mut self, what: &'static str) -> Result<Vector> {
        Ok(point(&self.items(1, what)?[0]).coords)
    }

    pub fn points(&mut self, count: usize, what: &'static str) -> Result<Vec<Point>> {
        Ok(self.items(count, what)?.iter().map(point).collect())
    }

    /// Bytes after their length.
    #[cfg(feature = "roblox")]
    pub fn string(&mut self, what: &'static str) -> Result<&'a [u8]> {
        let length = self.count(what)?;
        self.take(length, 1, what)
    }

    #[cfg(feature = "roblox")]
    pub fn rest(&self) -> &'a [u8] {
        self.0
    }

    /// Fails if anything follows `what`.
    pub fn finish(self, what: &'static str) -> Result<()> {
        match self.0.len() {
            0 => Ok(()),
            count => Err(ErrorKind::TrailingBytes { what, count }.into()),
        }
    }
}

fn point(xyz: &[Word; 3]) -> Point {
    xyz.map(f32::from_le_bytes).into()
}
