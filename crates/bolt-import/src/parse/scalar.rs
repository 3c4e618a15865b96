//! The kinds of number in binary files.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    I8,
    U8,
    I16,
    U16,
    I32,
    U32,
    I64,
    U64,
    F32,
    F64,
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::I8 | Self::U8 => 1,
            Self::I16 | Self::U16 => 2,
            Self::I32 | Self::U32 | Self::F32 => 4,
            Self::I64 | Self::U64 | Self::F64 => 8,
        }
    }

    /// The value that `bytes` begin with, if there are enough of them.
    #[inline]
    pub fn read(self, bytes: &[u8], is_big_endian: bool) -> Option<f64> {
        let (bytes, append) =
            (bytes.get(..self.size())?, |bits, &byte| bits << 8 | u64::from(byte));
        let bits: u64 = if is_big_endian {
            bytes.iter().fold(0, append)
        } else {
            bytes.iter().rfold(0, append)
        };
        Some(match self {
            Self::I8 => (bits as i8).into(),
            Self::I16 => (bits as i16).into(),
            Self::I32 => (bits as i32).into(),
            Self::I64 => bits as i64 as f64,
            Self::U8 | Self::U16 | Self::U32 | Self::U64 => bits as f64,
            Self::F32 => f32::from_bits(bits as u32).into(),
            Self::F64 => f64::from_bits(bits),
        })
    }
}

/// A number as an index below `count`.
#[inline]
pub fn index_below(value: f64, count: usize) -> Option<u32> {
    Some(value as u32).filter(|&index| f64::from(index) == value && (index as usize) < count)
}
