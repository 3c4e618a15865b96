//! Answers query cases, one JSON object a line, through the public API alone.

mod case;

use std::fs::File;
use std::io::{BufRead, BufReader, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Context;
use bolt::dispatch::gjk;
use bolt::prelude::*;
use case::{Case, Query, ShapeCase, convex, to_pose};
use serde::Deserialize;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// The cases, or `-` for standard input.
    file: PathBuf,
    /// Ask `bolt::dispatch::gjk` in place of `bolt::query`.
    #[arg(long)]
    dispatch: bool,
}

pub fn run(Arguments { file, dispatch }: &Arguments) -> anyhow::Result<()> {
    let input: Box<dyn BufRead> = if file.as_os_str() == "-" {
        Box::new(std::io::stdin().lock())
    } else {
        Box::new(BufReader::new(
            File::open(file).with_context(|| format!("cannot open {}", file.display()))?,
        ))
    };
    let mut out = BufWriter::new(std::io::stdout().lock());
    for line in input.lines() {
        let line = line?;
        if !line.trim().is_empty() {
            writeln!(out, "{}", answer_line(&line, *dispatch))?;
        }
    }
    Ok(out.flush()?)
}

/// The answer to one case, or the reason why there is none.
pub fn answer_line(line: &str, dispatch: bool) -> Value {
    let id = serde_json::from_str::<Value>(line)
        .map_or(Value::Null, |mut case| case.get_mut("id").map_or(Value::Null, Value::take));
    let answer =
        serde_json::from_str(line).map_err(Into::into).and_then(|case| answer(&case, dispatch));
    let mut answer = answer.unwrap_or_else(|error| json!({ "error": format!("{error:#}") }));
    answer["id"] = id;
    answer
}

/// A pose and a shape, as a case writes them.
pub fn read_shape(pose: &Value, shape: &Value) -> anyhow::Result<(Pose, Shape)> {
    Ok((to_pose(Deserialize::deserialize(pose)?), ShapeCase::deserialize(shape)?.build()?))
}

fn answer(case: &Case, dispatch: bool) -> anyhow::Result<Value> {
    let (tolerance, options) = (case.tolerance, Options::default().with_tolerance(case.tolerance));
    let (pose_b, b) = (to_pose(case.pose_b), case.b.build()?);
    if case.query == Query::Raycast {
        let (origin, direction) =
            (case.origin.context("the case has no `origin`")?.into(), case.motion()?);
        let hit = match dispatch {
            true => gjk::raycast(origin, direction, &pose_b, &b, tolerance),
            false => query::raycast(&Ray::new(origin, direction), &pose_b, &b, &options),
        };
        return Ok(cast(hit.map(|hit| (hit.distance, hit.point, hit.normal))));
    }
    let (pose_a, a) = case.side_a()?;
    Ok(match (case.query, dispatch) {
        (Query::Intersects, true) => {
            json!({ "hit": gjk::intersects(&pose_a, &a, &pose_b, &b, tolerance) })
        }
        (Query::Intersects, false) => {
            json!({ "hit": query::overlap(&pose_a, &a, &pose_b, &b, &options) })
        }
        (Query::Distance, true) => distance(gjk::distance(&pose_a, &a, &pose_b, &b, tolerance)),
        (Query::Distance, false) => distance(query::distance(&pose_a, &a, &pose_b, &b, &options)),
        (Query::Mpr, _) => {
            mpr(bolt::mpr::intersects(&pose_a, &convex(a)?, &pose_b, &convex(b)?, tolerance))
        }
        (Query::Penetration, _) => {
            let contact = match dispatch {
                true => {
                    bolt::gjk::penetration(&pose_a, &convex(a)?, &pose_b, &convex(b)?, tolerance)
                }
                false => query::contact(&pose_a, &a, &pose_b, &b, &options),
            };
            contact.map_or(json!({ "hit": false }), |hit| {
                overlap(Some(hit.normal), hit.depth, [hit.point_a, hit.point_b])
            })
        }
        (Query::Shapecast | Query::Raycast, _) => {
            let hit = match dispatch {
                true => gjk::shapecast(&pose_a, case.motion()?, &a, &pose_b, &b, tolerance),
                false => query::shapecast(&pose_a, case.motion()?, &a, &pose_b, &b, &options),
            };
            cast(hit.map(|hit| (hit.distance, hit.point, hit.normal)))
        }
    })
}

fn distance(gap: bolt::Separation) -> Value {
    json!({ "distance": gap.distance, "point_a": gap.point_a.map(array), "point_b": gap.point_b.map(array) })
}

fn mpr(outcome: bolt::mpr::Outcome) -> Value {
    match outcome.hit() {
        Some(hit) => overlap(hit.normal, hit.depth, [hit.point_a, hit.point_b]),
        None => json!({ "hit": false, "normal": outcome.separating_axis().map(array) }),
    }
}

fn overlap(normal: Option<Vector>, depth: f32, [point_a, point_b]: [Point; 2]) -> Value {
    json!({ "hit": true, "normal": normal.map(array), "depth": depth, "point_a": array(point_a), "point_b": array(point_b) })
}

fn cast(hit: Option<(f32, Point, Option<Vector>)>) -> Value {
    match hit {
        Some((distance, point, normal)) => {
            json!({ "hit": true, "distance": distance, "point": array(point), "normal": normal.map(array) })
        }
        None => json!({ "hit": false }),
    }
}

fn array(value: impl Into<[f32; 3]>) -> [f32; 3] {
    value.into()
}
