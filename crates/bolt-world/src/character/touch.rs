//! What a character reports of the things that it meets.

use bolt_core::internal::DVec;
use bolt_core::{ChildId, Point, Vector};

use super::scene::{Contact, attribute};
use super::settings::Rules;
use crate::{Handle, World};

/// A normal that is aligned with up by no more than this is a ceiling's.
const CEILING: f64 = -0.5;

/// What a surface is to a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "snake_case")
)]
#[non_exhaustive]
pub enum TouchKind {
    /// It is within the slope limit, or is the edge of a step.
    Ground,
    /// It is too steep to be either of the others.
    Wall,
    /// It faces down, within 60°.
    Ceiling,
}

/// A place where a character touched a collider.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// What the surface is to the character.
    pub kind: TouchKind,
    /// The point on the collider.
    pub point: Point,
    /// The unit normal toward the character. For ground it is always within the slope limit: on a
    /// steep edge, it is that of the step's top.
    pub normal: Vector,
    /// The collider.
    pub collider: Handle,
    /// Its child or triangle, if it has such.
    pub child: Option<ChildId>,
    /// That triangle's attribute, if it is of a mesh that has them.
    pub attribute: Option<u32>,
}

impl Rules {
    pub fn touch(&self, world: &World, contact: &Contact) -> Touch {
        Touch {
            kind: self.kind(contact.normal),
            point: contact.point.to_point(),
            normal: contact.normal.to_vector(),
            collider: contact.part.0,
            child: contact.part.1,
            attribute: attribute(world, contact.part),
        }
    }

    pub fn kind(&self, normal: DVec) -> TouchKind {
        match normal.dot(self.body.up) {
            alignment if alignment >= self.least_alignment => TouchKind::Ground,
            alignment if alignment > CEILING => TouchKind::Wall,
            _ => TouchKind::Ceiling,
        }
    }
}
