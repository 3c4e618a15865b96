//! `bolt collide`: the distance or the contacts between two shapes.

mod body;
mod report;

use std::path::PathBuf;

use body::Piece;
use bolt::cook::Axis;
use bolt::query::{self, Options};
use bolt::{Pose, Separation};
use report::{Answer, ContactReport};

use crate::arguments::{self, Reading};
use crate::output::Output;

#[derive(clap::Args)]
pub struct Collide {
    /// A model, a Roblox or hull file, `sphere:RADIUS`, `box:X,Y,Z` or `capsule:RADIUS,HEIGHT`
    a: PathBuf,
    /// Another
    b: PathBuf,
    /// Where A stands: X,Y,Z, or with a quaternion X,Y,Z,QX,QY,QZ,QW
    #[arg(long, value_name = "POSE", default_value = "0,0,0", value_parser = arguments::pose, allow_hyphen_values = true)]
    pose_a: Pose,
    /// Where B stands
    #[arg(long, value_name = "POSE", default_value = "0,0,0", value_parser = arguments::pose, allow_hyphen_values = true)]
    pose_b: Pose,
    /// Leave out the Roblox parts whose CanCollide is off
    #[arg(long)]
    #[allow(clippy::doc_markdown, reason = "this is help text")]
    solid_only: bool,
    #[command(flatten)]
    reading: Reading,
}

impl Collide {
    pub fn run(&self, output: &mut Output) -> anyhow::Result<()> {
        let options = self.reading.options(Axis::Y).with_solid_only(self.solid_only);
        let a = body::load(&self.a, &self.pose_a, &options, output)?;
        let b = body::load(&self.b, &self.pose_b, &options, output)?;
        let pairs = || a.iter().flat_map(|a| b.iter().map(move |b| [a, b]));
        let (mut contacts, mut found) = (Vec::new(), Vec::new());
        for pair @ [a, b] in pairs() {
            query::contacts(&a.pose, &a.shape, &b.pose, &b.shape, &Options::default(), &mut found);
            contacts.extend(found.iter().map(|contact| ContactReport::of_contact(pair, contact)));
        }
        if !contacts.is_empty() {
            return output.report(&Answer::touching(contacts));
        }
        // A shape that is buried in terrain may be nearer to some part than to the terrain's surface.
        let with_terrain = pairs().filter(|pair| pair.iter().any(|piece| piece.is_terrain()));
        let buried = with_terrain
            .filter_map(|pair| nearest([pair].into_iter()))
            .find(|(pair, separation)| enclosed(*pair, separation).is_some());
        let (pair, separation) = (buried.or_else(|| nearest(pairs())))
            .ok_or_else(|| anyhow::anyhow!("a shape has no surface"))?;
        output.report(&Answer::apart(
            ContactReport::of_separation(pair, &separation),
            separation.distance,
            enclosed(pair, &separation),
        ))
    }
}

/// Of equally near pairs, the first.
fn nearest<'a>(
    pairs: impl Iterator<Item = [&'a Piece; 2]>,
) -> Option<([&'a Piece; 2], Separation)> {
    let (mut best, mut limit) = (None, f32::INFINITY);
    for pair @ [a, b] in pairs {
        let options = Options::default().with_max_distance(limit);
        let separation = query::distance(&a.pose, &a.shape, &b.pose, &b.shape, &options);
        if separation.distance < limit {
            (best, limit) = (Some((pair, separation)), separation.distance);
        }
    }
    best
}

/// Which of the two lies inside the other. A closed model can hold a shape and not touch it.
fn enclosed([a, b]: [&Piece; 2], separation: &Separation) -> Option<&'static str> {
    let holds = |piece: &Piece, point: Option<_>| {
        point.is_some_and(|point| {
            query::contains_point(point, &piece.pose, &piece.shape, &Options::default())
        })
    };
    holds(b, separation.point_a)
        .then_some("A")
        .or_else(|| holds(a, separation.point_b).then_some("B"))
}
