//! Hull blobs, in and out.

mod blth;
mod cursor;
mod error;
mod limits;

pub use blth::{decode, decode_with, encode};
pub use error::{Error, ErrorKind, Result};
pub use limits::Limits;
