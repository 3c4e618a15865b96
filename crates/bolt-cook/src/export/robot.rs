//! A robot's URDF, written again with new meshes. All other text stays as it was.

use std::ops::Range;

use bolt_import::internal::{Element, colliders_of, shape_of};
use quick_xml::escape::escape;

use super::urdf::anchor;

/// An attribute's name, and its new value or none.
type Change<'a> = (&'a str, Option<&'a str>);

/// A robot's text, and the changes to it so far.
pub struct Rewrite<'a> {
    text: &'a str,
    robot: Element<'a>,
    edits: Vec<(Range<usize>, String)>,
}

/// The meshes and textures that do not collide, each with the link or material that it is in.
pub fn named_files(robot: Element) -> impl Iterator<Item = (Element, Element)> {
    let owners = robot.children().filter(|it| matches!(it.name(), "link" | "material"));
    owners.flat_map(|owner| {
        let shown =
            owner.children().filter(|it| it.name() != "collision").flat_map(Element::descendants);
        let has_file =
            |it: &Element| it.attribute("filename").is_some_and(|it| !it.trim().is_empty());
        shown
            .filter(|it| matches!(it.name(), "mesh" | "texture"))
            .filter(has_file)
            .map(move |it| (owner, it))
    })
}

impl<'a> Rewrite<'a> {
    pub fn new(text: &'a str, robot: Element<'a>) -> Self {
        let mut rewrite = Self { text, robot, edits: Vec::new() };
        // Whatever the file was, it is written as UTF-8.
        let prolog = text[..robot.range().start].trim_start();
        let declared =
            prolog.find("?>").map(|end| &prolog[..end]).filter(|it| it.starts_with("<?xml"));
        if let Some(declared) = declared.map(str::to_ascii_lowercase)
            && declared.contains("encoding")
            && !declared.contains("utf-8")
        {
            let end = robot.range().start - prolog.len() + declared.len();
            rewrite.edits.push((0..end, r#"<?xml version="1.0" encoding="utf-8""#.into()));
        }
        // These would send MuJoCo to where the old meshes were.
        for compiler in robot.all("mujoco").flat_map(|it| it.all("compiler")) {
            let stale = ["meshdir", "assetdir", "texturedir", "strippath"];
            if stale.iter().any(|name| compiler.attribute(name).is_some()) {
                let mut changes = stale.map(|name| (name, None));
                changes[3].1 = Some("false");
                rewrite.change(compiler, &changes);
            }
        }
        rewrite
    }

    /// Changes an element's attributes.
    pub fn change(&mut self, element: Element, changes: &[Change]) {
        self.edits
            .push((element.range().start..element.content().start, start_tag(element, changes)));
    }

    /// Holds the root link still.
    pub fn anchor(&mut self, root: Element) {
        let lines = anchor(&root.attribute("name").unwrap_or_default());
        self.append(root, lines);
    }

    /// Replaces each mesh that collides with those that `cooked` gives for its place in the text. A
    /// link that has only visuals gets collision elements after them.
    pub fn cook_links<'c>(&mut self, is_convex: bool, cooked: impl Fn(usize) -> &'c [String]) {
        for element in self.robot.all("link").flat_map(colliders_of) {
            let Some(shape) = shape_of(element) else { continue };
            let is_visual = element.name() == "visual";
            if shape.name() != "mesh" {
                let primitive = &self.text[shape.range()];
                self.append(
                    element,
                    is_visual.then(|| self.collision_from(element, primitive, None)),
                );
                continue;
            }
            let uris = cooked(shape.range().start);
            // Bullet takes a mesh's hull unless it is called concave.
            let concave = (!is_convex).then_some("yes");
            let name = element.attribute("name");
            let copies = Vec::from_iter(uris.iter().enumerate().map(|(at, uri)| {
                // The scale is in the new meshes.
                let mesh = start_tag(shape, &[("filename", Some(uri)), ("scale", None)])
                    + &self.text[shape.content().start..shape.range().end];
                if is_visual {
                    return self.collision_from(element, &mesh, concave);
                }
                let numbered =
                    name.as_ref().filter(|_| uris.len() > 1).map(|it| format!("{it}_hull_{at}"));
                let changes =
                    [("name", numbered.as_deref().or(name.as_deref())), ("concave", concave)];
                let before = &self.text[element.content().start..shape.range().start];
                start_tag(element, &changes)
                    + before
                    + &mesh
                    + &self.text[shape.range().end..element.range().end]
            }));
            if is_visual {
                self.append(element, copies);
            } else {
                self.edits.push((element.range(), copies.join(self.gap_before(element))));
            }
        }
    }

    pub fn finish(mut self) -> String {
        self.edits.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut text, mut copied) = (String::new(), 0);
        for (range, replacement) in &self.edits {
            text.extend([&self.text[copied..range.start], replacement]);
            copied = range.end;
        }
        text + &self.text[copied..]
    }

    fn collision_from(&self, visual: Element, shape: &str, concave: Option<&str>) -> String {
        let origin = visual.child("origin").map_or("", |origin| &self.text[origin.range()]);
        let concave = concave.map_or_else(String::new, |it| format!(" concave=\"{it}\""));
        format!("<collision{concave}>{origin}<geometry>{shape}</geometry></collision>")
    }

    /// Adds elements after one, each set off as that is.
    fn append(&mut self, element: Element, others: impl IntoIterator<Item = String>) {
        let (end, gap) = (element.range().end, self.gap_before(element));
        self.edits.extend(others.into_iter().map(|other| (end..end, format!("{gap}{other}"))));
    }

    /// The line ending and the indentation before an element.
    fn gap_before(&self, element: Element) -> &'a str {
        let before = &self.text[..element.range().start];
        let line = before.trim_end_matches([' ', '\t']);
        let previous = line.strip_suffix("\r\n").or(line.strip_suffix(['\n', '\r']));
        &before[previous.unwrap_or(line).len()..]
    }
}

/// An element's start tag. Its attributes keep their order, and new ones come last.
fn start_tag(element: Element, changes: &[Change]) -> String {
    let mut attributes = Vec::from_iter(element.attributes());
    for &(name, value) in changes {
        match (attributes.iter_mut().find(|it| it.0 == name), value) {
            (Some(known), Some(value)) => known.1 = value.into(),
            (None, Some(value)) => attributes.push((name, value.into())),
            (_, None) => attributes.retain(|it| it.0 != name),
        }
    }
    let spelled =
        attributes.iter().map(|(name, value)| format!(" {name}=\"{}\"", escape(&**value)));
    let end = if element.content().start == element.range().end { "/>" } else { ">" };
    format!("<{}{}{end}", element.full_name(), String::from_iter(spelled))
}
