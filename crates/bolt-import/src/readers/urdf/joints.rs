//! The tree of a robot's joints.

use std::collections::HashMap;

use bolt_core::nalgebra::Isometry3;
use bolt_hulls::internal::excerpt;

use super::origin;
use crate::file_error::{InFile, Result, malformed};
use crate::parse::soup::Soup;
use crate::parse::xml::Element;
use crate::robot::Link;

/// Gives each link its parent and its zero pose, and returns the first that has no parent.
pub fn place_links(robot: Element, links: &mut [Link], soup: &mut Soup) -> Result<usize> {
    let mut numbers = HashMap::new();
    for (number, (link, element)) in links.iter().zip(robot.all("link")).enumerate() {
        if numbers.insert(link.name.as_str(), number).is_some() {
            return Err(element.fault(format!("two links are named {}", excerpt(&link.name))));
        }
    }
    let (mut children, mut parents) = (vec![Vec::new(); links.len()], vec![None; links.len()]);
    for joint in robot.all("joint") {
        let end = |name| numbers.get(&*joint.child(name)?.attribute("link")?).copied();
        let why = match (end("parent"), end("child")) {
            (Some(parent), Some(child)) if parents[child].is_none() => {
                children[parent].push((child, origin(joint)?));
                parents[child] = Some(parent);
                continue;
            }
            (Some(_), Some(_)) => "closes a loop",
            _ => "joins a link that is not there",
        };
        let name = excerpt(&joint.attribute("name").unwrap_or_default());
        soup.note(&format!("the joint {name} {why}, and places nothing"));
    }

    let roots = Vec::from_iter((0..links.len()).filter(|&link| parents[link].is_none()));
    if let [first, second, ..] = roots[..] {
        let [first, second] = [first, second].map(|link| excerpt(&links[link].name));
        soup.note(&format!(
            "no joint joins the links {first} and {second}, so both stand at the origin"
        ));
    }
    let mut stack = Vec::from_iter(roots.iter().map(|&link| (link, Isometry3::<f64>::identity())));
    let mut is_placed = vec![false; links.len()];
    while let Some((link, pose)) = stack.pop() {
        (links[link].parent, links[link].zero_pose) = (parents[link], pose.cast());
        is_placed[link] = true;
        stack.extend(children[link].iter().map(|(child, origin)| (*child, pose * origin)));
    }
    match is_placed.iter().position(|is_placed| !is_placed) {
        Some(link) => {
            Err(malformed("the joints above it form a circle").in_link(&links[link].name))
        }
        None => Ok(roots[0]),
    }
}
