//! Reading and writing files, sound and damaged.

/// Asserts that a result is an error whose kind matches a pattern, and yields its message.
macro_rules! assert_fails {
    ($result:expr, $kind:pat) => {{
        let error = $result.unwrap_err();
        assert!(matches!(error.kind(), $kind), "{error:?}");
        error.to_string()
    }};
}

#[cfg(feature = "roblox")]
mod blobs;
#[cfg(feature = "roblox")]
mod containers;
#[cfg(feature = "roblox")]
mod damage;
#[cfg(feature = "roblox")]
mod models;
mod payload;
#[cfg(feature = "roblox")]
mod real;
#[cfg(feature = "roblox")]
mod samples;
#[cfg(feature = "roblox")]
mod terrain;
#[cfg(feature = "roblox")]
mod world;
#[cfg(feature = "wrapper")]
mod wrapper;

use bolt_core::{HullData, HullPiece, Point, Vector};

const TETRAHEDRON: [[u32; 3]; 4] = [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]];

/// Random tetrahedra, which hardly compress.
fn rubble(count: usize) -> HullData {
    let mut rng = fastrand::Rng::with_seed(count as u64);
    let mut piece = |_| {
        let corners = (0..4).map(|_| Point::new(rng.f32(), rng.f32(), rng.f32())).collect();
        HullPiece::centered(corners, TETRAHEDRON.into()).unwrap()
    };
    HullData::new(Vector::new(1.0, 2.0, 3.0), (0..count).map(&mut piece).collect()).unwrap()
}

fn patched(bytes: &[u8], at: usize, patch: &[u8]) -> Vec<u8> {
    [&bytes[..at], patch, &bytes[at + patch.len()..]].concat()
}
