//! A character's settings, each with the trail of a character that meets it.

use anyhow::Result;
use bolt::prelude::*;
use bolt::world::{Character, CharacterSettings, Collider, Filter, World};

use super::panel::{Panel, xy};

const FLOOR: f32 = -1.5;

pub fn settings() -> Result<Vec<Panel>> {
    let settings = CharacterSettings::default();
    let (radius, height) = (settings.radius(), settings.height());
    let (step, snap) = (settings.step_height(), settings.snap_distance());

    let mut body = walk("Radius and height", &[xy(-2.2, FLOOR), xy(2.2, FLOOR)], 0.0, 0.0)?;
    body.measure([xy(-0.7, FLOOR), xy(-0.7, FLOOR + height)], [-22, 0], "height");
    body.measure([xy(0.0, FLOOR + 0.9), xy(radius, FLOOR + 0.9)], [34, 0], "radius");
    body.mark(xy(0.0, FLOOR), [44, 9], "position");

    let (low, high) = (FLOOR + step * 0.9, FLOOR + step * 2.6);
    let stairs = [(-2.2, FLOOR), (-0.6, FLOOR), (-0.6, low), (1.2, low), (1.2, high), (2.2, high)];
    let mut steps = walk("Step height", &stairs.map(|(x, y)| xy(x, y)), -1.8, 3.0)?;
    for (x, y) in [(-0.4, FLOOR), (1.4, low)] {
        steps.line(&[xy(x, y), xy(x, y + step)], "measure");
    }

    let (foot, limit) = (xy(1.0, FLOOR + 0.8), settings.slope_limit());
    let uphill = |angle: f32, length: f32| {
        foot + Vector::new(libm::cosf(angle), libm::sinf(angle), 0.0) * length
    };
    let crest = uphill(limit + 0.2, 1.9);
    let hill = [xy(-2.2, FLOOR), xy(-0.8, FLOOR), foot, crest, xy(2.2, crest.y)];
    let mut slope = walk("Slope limit", &hill, -1.8, 3.0)?;
    slope.line(&[uphill(0.0, 1.0), foot, uphill(limit, 1.7)], "faint");
    slope.label(foot, [24, 10], &format!("{:.0}°", limit.to_degrees()));

    let (top, next) = (FLOOR + 1.2, FLOOR + 1.2 - snap * 0.9);
    let ledges =
        [(-2.2, top), (-1.3, top), (-1.3, next), (-0.1, next), (-0.1, FLOOR), (2.2, FLOOR)];
    let mut drops = walk("Snap distance", &ledges.map(|(x, y)| xy(x, y)), -1.9, 1.2)?;
    for (x, y) in [(-1.5, top), (-0.3, next)] {
        drops.line(&[xy(x, y), xy(x, y - snap)], "measure");
    }

    Ok(vec![
        body.caption("The height is from tip to tip, and\nthe position is at the feet."),
        steps.caption("It climbs a lower step,\nand stops at a higher one."),
        slope.caption("It walks up a gentler slope,\nand stops at a steeper one."),
        drops.caption("It stays grounded down a smaller\ndrop, and falls from a larger one."),
    ])
}

/// Walks a character to the right for some seconds, on ground whose top passes through `profile`.
fn walk(title: &str, profile: &[Point], start: f32, seconds: f32) -> Result<Panel> {
    const BASE: f32 = FLOOR - 0.2;
    const FRAME: f32 = 1.0 / 60.0;
    let (mut panel, mut world) = (Panel::new(title, 48.0), World::new());
    for span in profile.windows(2).filter(|span| span[0].x < span[1].x) {
        let side = [span[0], span[1], xy(span[0].x, BASE), xy(span[1].x, BASE)];
        let corners = [-2.0, 2.0].map(|z| side.map(|corner| corner + Vector::z() * z));
        world.insert(Collider::new(&Pose::identity(), Hull::new(corners.as_flattened())?))?;
    }
    let ends = [profile[profile.len() - 1].x, profile[0].x].map(|x| xy(x, BASE));
    panel.line(&[profile, &ends, &profile[..1]].concat(), "b");

    let mut hero = Character::new(xy(start, profile[0].y), &CharacterSettings::default())?;
    let mut trail = vec![hero.position()];
    for _ in 0..(seconds / FRAME) as u32 {
        hero.update(&world, Vector::x() * 3.0, FRAME, Filter::new())?;
        trail.push(hero.position());
    }
    panel.silhouette(&hero.pose(), hero.shape(), "a");
    trail.dedup();
    panel.line(&trail, "trail");
    Ok(panel)
}
