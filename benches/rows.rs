//! Criterion benchmarks of every row that `cargo xtask compare` times.

use criterion::Criterion;

fn main() {
    let mut criterion = Criterion::default().configure_from_args();
    for row in bolt_benches::rows() {
        // Built on first use, so that a filter skips the other rows' inputs.
        let mut workload = None;
        let mut group = criterion.benchmark_group(row.name);
        for (side, name) in ["bolt", "other"].into_iter().enumerate() {
            group.bench_function(name, |bencher| {
                let workload = workload.get_or_insert_with(|| row.workload(bolt_benches::SEED));
                if workload.names().count() <= side {
                    return bencher.iter(|| {});
                }
                bencher.iter_custom(|passes| {
                    (0..passes).map(|_| workload.time(side)).sum::<std::time::Duration>()
                        / workload.operations()
                });
            });
        }
        group.finish();
    }
    criterion.final_summary();
}
