//! The workloads that time Bolt beside its peers, shared by criterion, `cargo xtask compare` and `peers/`.

mod cliffs;
pub mod clock;
mod contacts;
mod everyday;
pub mod growth;
mod hull_building;
mod job;
mod levels;
pub mod matrix;
mod pairs;
pub mod peer;
mod row;
mod scene;
mod soup;
pub mod subjects;
mod trees;
mod workload;

use bolt_trials::random;
pub use everyday::PARRY_REUSE;
pub use job::{Case, Job, Query, TRACKS};
pub use row::{Row, Timing};
pub use soup::Soup;
pub use workload::{PARRY, Pass, Workload};

/// The seed of the published figures.
pub const SEED: u64 = 1;

/// How many inputs a pass goes through: too many for the branch predictor to learn.
pub const INPUTS: usize = 4096;

/// Every row of the speed table. Those on real files are there only if `BOLT_SHARED` is set.
pub fn rows() -> Vec<Row> {
    let has_files = std::env::var_os("BOLT_SHARED").is_some();
    let real = |rows| if has_files { rows } else { &[][..] };
    let kernels = [hull_building::ROWS, pairs::ROWS, contacts::ROWS, trees::ROWS, levels::ROWS];
    [
        &kernels.concat(),
        everyday::contacts::ROWS,
        real(everyday::contacts::REAL_ROWS),
        everyday::queries::ROWS,
        real(everyday::queries::REAL_ROWS),
        cliffs::ROWS,
        real(cliffs::REAL_ROWS),
    ]
    .concat()
}
