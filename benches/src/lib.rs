//! The workloads that time Bolt beside parry3d, shared by criterion and `cargo xtask compare`.

pub mod clock;
mod contacts;
mod everyday;
pub mod growth;
mod hull_building;
mod levels;
mod pairs;
pub mod peer;
mod scene;
pub mod subjects;
mod trees;
mod workload;

use bolt_trials::random;
pub use everyday::PARRY_REUSE;
pub use workload::{Row, Side, Workload};

/// The seed of the published figures.
pub const SEED: u64 = 1;

/// How many inputs a pass goes through: too many for the branch predictor to learn.
pub const INPUTS: usize = 4096;

/// Every row of the speed table. Those on real files are there only if `BOLT_SHARED` is set.
pub fn rows() -> Vec<Row> {
    let real = if std::env::var_os("BOLT_SHARED").is_some() { everyday::REAL_ROWS } else { &[] };
    let kernels = [hull_building::ROWS, pairs::ROWS, contacts::ROWS, trees::ROWS, levels::ROWS];
    [&kernels.concat(), everyday::ROWS, real].concat()
}
