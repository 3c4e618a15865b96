//! Redraws `docs/images/growth.svg`, and prints its figures and the memory table.
//!
//! It is a program of its own because counting allocations would slow parry in the other timings.

mod chart;

use bolt_benches::growth;

fn main() -> std::io::Result<()> {
    println!("| bytes for | Bolt | parry |\n| --- | --- | --- |");
    for (name, count, builders) in growth::footprints() {
        let [ours, theirs] = builders.map(|build| {
            let mut kept = None;
            allocation_counter::measure(|| kept = Some(build())).bytes_current as f64 / count as f64
        });
        println!("| {name} | {ours:.0} | {theirs:.0} |");
    }
    let panels = growth::curves();
    for panel in &panels {
        println!("\n{}, in ns at {:?} {}", panel.title, panel.sizes, panel.unit);
        panel.series.iter().for_each(|(name, times)| println!("  {name}: {times:.0?}"));
    }
    std::fs::write(
        concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/images/growth.svg"),
        chart::svg(&panels),
    )
}
