//! What `bolt cook` prints.

use std::collections::BTreeMap;

use bolt::cook::{Batch, BatchEntry, CookReport};
use serde::Serialize;

use super::settings::INERTIAS;
use crate::mass::Mass;
use crate::output::Report;
use crate::table::Align::{Left, Right};
use crate::table::{counted, exact, fields, number, table, triple};

#[derive(Serialize)]
pub struct Cooking<'a> {
    output: String,
    files: Vec<String>,
    hulls: usize,
    vertices: usize,
    max_hull_vertices: usize,
    triangles: usize,
    volume: Option<f32>,
    model_volume: Option<f32>,
    volume_ratio: Option<f32>,
    error: f32,
    relative_error: f32,
    error_at: Option<[f32; 3]>,
    inertia_mode: &'static str,
    #[serde(flatten)]
    mass: Mass,
    offset: [f64; 3],
    seconds: f64,
    notes: &'a [String],
}

#[derive(Serialize)]
pub struct Summary<'a> {
    cooked: usize,
    skipped: usize,
    failed: usize,
    models: Vec<Entry<'a>>,
    passed_over: Vec<PassedOver<'a>>,
}

#[derive(Serialize)]
struct PassedOver<'a> {
    input: String,
    format: &'a str,
}

#[derive(Serialize)]
struct Entry<'a> {
    input: String,
    #[serde(flatten)]
    status: Status<'a>,
}

#[derive(Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
enum Status<'a> {
    Cooked(Box<Cooking<'a>>),
    Skipped,
    Failed { reason: String },
}

impl<'a> Cooking<'a> {
    pub fn of(report: &'a CookReport) -> Self {
        let files: Vec<_> = report.files.iter().map(|path| path.display().to_string()).collect();
        Self {
            output: files.first().cloned().unwrap_or_default(),
            files,
            hulls: report.hulls,
            vertices: report.vertices,
            max_hull_vertices: report.max_hull_vertices,
            triangles: report.triangles,
            volume: report.volume,
            model_volume: report.model_volume,
            volume_ratio: report.volume_ratio(),
            error: report.error,
            relative_error: report.error / report.diagonal,
            error_at: report.error_at.map(Into::into),
            inertia_mode: INERTIAS
                .iter()
                .find(|it| it.1 == report.inertia)
                .map_or("other", |it| it.0),
            mass: report.mass.into(),
            offset: report.offset,
            seconds: report.time.as_secs_f64(),
            notes: &report.notes,
        }
    }

    fn error_share(&self) -> String {
        format!("{:.2}%", 100.0 * self.relative_error)
    }

    fn error(&self) -> String {
        let place = self.error_at.map_or(String::new(), |at| format!(", at {}", triple(at, ",")));
        format!("{}, {} of the diagonal{place}", number(self.error.into()), self.error_share())
    }

    fn volume(&self) -> String {
        let volume = self.volume.map_or("none".into(), |volume| number(volume.into()));
        match (self.volume_ratio, self.model_volume) {
            (Some(ratio), _) => format!("{volume}, {ratio:.3} times the model's"),
            (None, Some(_)) => format!("{volume}; the model has none"),
            (None, None) => format!("{volume}; the model is not watertight"),
        }
    }
}

impl Report for Cooking<'_> {
    fn lines(&self) -> Vec<String> {
        let wrote = match self.files.len() {
            ..=1 => self.output.clone(),
            count => format!("{} and {}", self.output, counted(count - 1, "other file")),
        };
        let (count, vertices) = match self.hulls {
            0 => (("triangles", self.triangles.to_string()), self.vertices.to_string()),
            hulls => (
                ("hulls", hulls.to_string()),
                format!("{}, at most {} in a hull", self.vertices, self.max_hull_vertices),
            ),
        };
        let offset = (self.offset != [0.0; 3]).then(|| ("offset", exact(self.offset)));
        let rows = [
            ("wrote", wrote),
            count,
            ("vertices", vertices),
            ("volume", self.volume()),
            ("error", self.error()),
            ("mass", format!("{} ({})", self.mass.summary(), self.inertia_mode)),
            ("time", format!("{:.2} s", self.seconds)),
        ];
        fields(rows.into_iter().chain(offset))
    }
}

impl<'a> Summary<'a> {
    pub fn of(entries: &'a [BatchEntry], batch: &'a Batch) -> Self {
        let others = batch.passed_over();
        let passed_over = others
            .map(|(path, format)| PassedOver { input: path.display().to_string(), format })
            .collect();
        let mut summary =
            Self { cooked: 0, skipped: 0, failed: 0, models: Vec::new(), passed_over };
        for entry in entries {
            let (count, status) = match &entry.result {
                Ok(Some(report)) => {
                    (&mut summary.cooked, Status::Cooked(Cooking::of(report).into()))
                }
                Ok(None) => (&mut summary.skipped, Status::Skipped),
                Err(error) => (&mut summary.failed, Status::Failed { reason: error.to_string() }),
            };
            *count += 1;
            summary.models.push(Entry { input: entry.input.display().to_string(), status });
        }
        summary
    }

    /// A sentence that counts them by format, if there are any.
    fn passed_over(&self) -> String {
        let mut counts = BTreeMap::<_, usize>::new();
        self.passed_over.iter().for_each(|it| *counts.entry(it.format).or_default() += 1);
        let formats =
            Vec::from_iter(counts.iter().map(|(format, count)| format!("{count} {format}")));
        let advice = if counts.contains_key("URDF") { " A robot is cooked by itself." } else { "" };
        match self.passed_over.len() {
            0 => String::new(),
            count => format!(" {count} passed over: {}.{advice}", formats.join(", ")),
        }
    }
}

impl Entry<'_> {
    fn row(&self) -> Option<Vec<String>> {
        let figures = match &self.status {
            Status::Skipped => return None,
            Status::Failed { .. } => vec!["failed".into()],
            Status::Cooked(it) => vec![
                it.hulls.to_string(),
                it.vertices.to_string(),
                it.volume_ratio.map_or("-".into(), |ratio| format!("{ratio:.3}")),
                it.error_share(),
                format!("{:.2}", it.seconds),
            ],
        };
        Some([self.input.clone()].into_iter().chain(figures).collect())
    }
}

impl Report for Summary<'_> {
    fn lines(&self) -> Vec<String> {
        let Self { cooked, skipped, failed, .. } = self;
        let total = format!(
            "{cooked} cooked, {skipped} up to date, {failed} failed.{}",
            self.passed_over()
        );
        if cooked + failed == 0 {
            return vec![total];
        }
        let figures =
            ["hulls", "vertices", "volume ratio", "error", "seconds"].map(|it| (it, Right));
        let columns = [&[("model", Left)], &figures[..]].concat();
        let mut lines = table(&columns, self.models.iter().filter_map(Entry::row));
        lines.extend([String::new(), total]);
        lines
    }
}
