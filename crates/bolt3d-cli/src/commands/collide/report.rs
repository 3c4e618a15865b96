//! What `bolt collide` prints.

use bolt::{ChildId, Contact, PartPath, Separation};
use serde::Serialize;

use super::body::Piece;
use crate::output::Report;
use crate::table::Align::{Left, Right};
use crate::table::{counted, fields, number, table, triple};

/// Two models can meet in thousands of pairs of triangles. JSON has them all.
const LISTED_CONTACTS: usize = 20;

#[derive(Serialize)]
pub struct Answer<'a> {
    hit: bool,
    distance: f32,
    inside: Option<&'static str>,
    closest: Option<ContactReport<'a>>,
    contacts: Vec<ContactReport<'a>>,
}

/// A point on each shape.
#[derive(Serialize)]
pub struct ContactReport<'a> {
    depth: f32,
    normal: Option<[f32; 3]>,
    point_a: Option<[f32; 3]>,
    point_b: Option<[f32; 3]>,
    part_a: Option<Vec<&'a str>>,
    part_b: Option<Vec<&'a str>>,
    child_a: Option<usize>,
    child_b: Option<usize>,
    /// What each child is.
    #[serde(skip)]
    child_nouns: [&'static str; 2],
}

impl<'a> ContactReport<'a> {
    pub fn of_contact(pair: [&'a Piece; 2], contact: &Contact) -> Self {
        Self {
            depth: contact.depth,
            normal: Some(contact.normal.into()),
            point_a: Some(contact.point_a.into()),
            point_b: Some(contact.point_b.into()),
            ..Self::between(pair, [contact.child_a, contact.child_b])
        }
    }

    pub fn of_separation(pair: [&'a Piece; 2], separation: &Separation) -> Self {
        Self {
            depth: -separation.distance,
            normal: separation.normal.map(Into::into),
            point_a: separation.point_a.map(Into::into),
            point_b: separation.point_b.map(Into::into),
            ..Self::between(pair, [separation.child_a, separation.child_b])
        }
    }

    fn between(pair: [&'a Piece; 2], children: [Option<ChildId>; 2]) -> Self {
        let [part_a, part_b] = pair.map(|piece| piece.path.as_ref().map(PartPath::names));
        let [child_a, child_b] = children.map(|child| child.map(ChildId::index));
        Self {
            depth: 0.0,
            normal: None,
            point_a: None,
            point_b: None,
            part_a,
            part_b,
            child_a,
            child_b,
            child_nouns: pair.map(|piece| if piece.is_terrain() { "triangle" } else { "hull" }),
        }
    }

    /// The point on A and the one on B, each with the hull or triangle that it is on.
    fn places(&self) -> [String; 2] {
        let sides = [
            (self.point_a, &self.part_a, self.child_a, self.child_nouns[0]),
            (self.point_b, &self.part_b, self.child_b, self.child_nouns[1]),
        ];
        sides.map(|(point, part, child, noun)| match (vector(point), part, child) {
            (point, Some(path), Some(child)) => {
                format!("{point} ({}, {noun} {child})", path.join("."))
            }
            (point, Some(path), None) => format!("{point} ({})", path.join(".")),
            (point, None, Some(triangle)) => format!("{point} (triangle {triangle})"),
            (point, None, None) => point,
        })
    }
}

fn vector(value: Option<[f32; 3]>) -> String {
    value.map_or("-".into(), |value| triple(value, ","))
}

impl<'a> Answer<'a> {
    pub fn touching(mut contacts: Vec<ContactReport<'a>>) -> Self {
        contacts.sort_by(|a, b| b.depth.total_cmp(&a.depth));
        Self { hit: true, distance: 0.0, inside: None, closest: None, contacts }
    }

    pub fn apart(
        closest: ContactReport<'a>,
        signed_distance: f32,
        inside: Option<&'static str>,
    ) -> Self {
        let distance = if inside.is_some() { 0.0 } else { signed_distance };
        Self {
            hit: distance == 0.0,
            distance,
            inside,
            closest: Some(closest),
            contacts: Vec::new(),
        }
    }

    fn contact_lines(&self) -> Vec<String> {
        let row = |contact: &ContactReport| {
            [[number(contact.depth.into()), vector(contact.normal)], contact.places()].concat()
        };
        let columns = [("depth", Right), ("normal", Left), ("on A", Left), ("on B", Left)];
        let mut lines = table(&columns, self.contacts.iter().take(LISTED_CONTACTS).map(row));
        let rest =
            if self.contacts.len() > LISTED_CONTACTS { "; --json lists them all" } else { "" };
        lines
            .extend([String::new(), format!("{}{rest}.", counted(self.contacts.len(), "contact"))]);
        lines
    }
}

impl Report for Answer<'_> {
    fn lines(&self) -> Vec<String> {
        let Some(closest) = &self.closest else { return self.contact_lines() };
        let (distance, [a, b]) = (number((-closest.depth).into()), closest.places());
        let distance = match self.inside {
            Some(inner) => format!("0: {inner} is inside the other, {distance} from its surface"),
            None => distance,
        };
        fields([
            ("distance", distance),
            ("normal", vector(closest.normal)),
            ("on A", a),
            ("on B", b),
        ])
    }
}
