//! What the user is told about a decomposition.

use bolt_core::internal::VectorF64;
use bolt_import::internal::{Guesses, UnitFrame};

use super::grow::Outcome;
use super::job::Decomposition;
use crate::deviation::Gap;

/// The lids, cracks and sheets of a repaired model.
pub(super) fn guesses(guesses: &Guesses, frame: &UnitFrame) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(widest) = guesses.holes.iter().max_by(|a, b| a.width.total_cmp(&b.width)) {
        let (width, center) = (length(widest.width, frame), place(widest.center, frame));
        let lids = match guesses.holes.len() {
            1 => format!("a hole {width} wide at {center} was closed with a lid"),
            count => format!("{count} holes were closed with lids, the widest {width} at {center}"),
        };
        notes.push(format!(
            "{lids}, and the inside was filled as a solid; `--inside sheet` keeps it hollow"
        ));
    }
    if guesses.crack > 0.0 {
        notes.push(format!("cracks up to {} wide were stitched", length(guesses.crack, frame)));
    }
    if guesses.sheets > 0 {
        let bodies = match guesses.sheets {
            1 => "an open body was taken as a sheet".into(),
            count => format!("{count} open bodies were taken as sheets"),
        };
        notes.push(format!("{bodies} with no inside; `--inside solid` fills what lids can close"));
    }
    notes
}

/// Why the error is over the tolerance that was `asked` for, if it is. `gap` is that of the model as
/// it was given.
pub(super) fn miss(
    job: &Decomposition,
    outcome: &Outcome,
    gap: &Gap,
    asked: f64,
    max_hulls: usize,
) -> Option<String> {
    if asked == 0.0 || gap.distance <= asked {
        return None;
    }
    let frame = &job.solid.frame;
    let mut causes = Vec::new();
    if outcome.is_limited {
        causes.push(format!("`--max-hulls {max_hulls}` allows too few hulls"));
        if outcome.pieces.iter().any(|rated| rated.is_budget_bound && rated.error() > asked) {
            causes.push("`--max-vertices` or `--preset` allows each too little".into());
        }
    } else if outcome.gap.distance > job.tolerance {
        causes.push("no cut fits it closer".into());
    } else if outcome.gap.distance > asked {
        causes.push(format!("no fit under {} is sought", length(job.tolerance, frame)));
    }
    if causes.is_empty() || gap.distance > LID_MARGIN * outcome.gap.distance {
        causes.push("a lid spans an opening there".into());
    }
    Some(format!(
        "the tolerance of {} is missed, with an error of {} at {}: {}",
        length(asked, frame),
        length(gap.distance, frame),
        place(gap.point, frame),
        causes.join(", and ")
    ))
}

/// The error is a lid's if it is this many times that of the repaired model.
const LID_MARGIN: f64 = 1.05;

/// In the model's units, to three digits.
fn length(value: f64, frame: &UnitFrame) -> f64 {
    format!("{:.2e}", value * frame.unit).parse().unwrap_or(value)
}

/// In the model's coordinates, to about a thousandth of its diagonal.
fn place(point: VectorF64, frame: &UnitFrame) -> String {
    let steps = std::iter::successors(Some(frame.unit), |size| Some(size * 10.0));
    let decimals = steps.take_while(|&size| size < 1000.0).count();
    let round = |value: f64| format!("{value:.decimals$}").parse().unwrap_or(value) + 0.0;
    let point = (point * frame.unit + frame.origin).map(round);
    format!("{},{},{}", point.x, point.y, point.z)
}
