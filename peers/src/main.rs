//! Times Bolt beside parry, Box3D, Jolt, Embree and coal, and prints a table in Markdown.

mod job;
mod route;

use bolt_benches::{Job, SEED, Timing, Workload};
use route::Route;

/// A peer is timed unless more of its answers than this differ from Bolt's. Box3D's casts stop 5 mm
/// from the surface, and it and Jolt round a field's heights, so they get more room than parry does.
const MAX_DISAGREEMENT: f32 = 0.25;

fn main() {
    let filter = std::env::args().nth(1).unwrap_or_default();
    println!("| row | Bolt, ns | median | slowest | fastest peer | its ns | ratio | others |");
    println!("| --- | --: | --: | --: | --- | --: | --: | --- |");
    for row in bolt_benches::rows().iter().filter(|row| row.name.contains(&filter)) {
        let workload = row.workload_with(SEED, |job, workload| with_peers(row.name, job, workload));
        let Timing { bolt, spread, mut others } = Timing::of(workload);
        let mut seen = std::collections::HashSet::new();
        others.retain(|side| seen.insert(side.0));
        let [median, slowest] =
            spread.map_or_else(Default::default, |it| it.map(|ns| format!("{ns:.0}")));
        let ((peer, time), slower) = others.split_first().expect("every row has another side");
        let slower =
            Vec::from_iter(slower.iter().map(|(peer, ns)| format!("{peer} {:.2}", ns / bolt)));
        let (name, ratio, slower) = (row.name, time / bolt, slower.join(", "));
        println!(
            "| `{name}` | {bolt:.0} | {median} | {slowest} | {peer} | {time:.0} | {ratio:.2} | {slower} |"
        );
    }
}

fn with_peers(row: &str, job: &Job, mut workload: Workload) -> Workload {
    let ours = job.answers();
    for mut route in Route::all(job) {
        let share = job.disagreement(&ours, route.run(0..ours.len()));
        let is_timed = share <= MAX_DISAGREEMENT;
        if share > job.max_disagreement {
            let verdict = if is_timed { "" } else { ", and is left out" };
            eprintln!(
                "{row}: {} differs on {:.0}% of the inputs{verdict}",
                route.peer,
                100.0 * share
            );
        }
        if is_timed {
            workload = workload.with(route.peer, Box::new(move |range| _ = route.run(range)));
        }
    }
    workload
}
