//! What a model works out about itself once, since several of its figures need it.

use std::fmt;
use std::sync::OnceLock;

use bolt_core::Point;

use super::{Model, Topology, weld};
use crate::error::CookError;
use crate::repair::{Enclosure, Inside, repair_and_enclose};

/// It follows from the positions and triangles, so it sets no two models apart.
#[derive(Clone, Default)]
pub(super) struct Derived {
    welded: OnceLock<Box<Welded>>,
    enclosure: OnceLock<Box<Result<Enclosure, CookError>>>,
}

/// A model with one vertex for equal positions.
#[derive(Clone)]
pub(crate) struct Welded {
    pub positions: Vec<Point>,
    pub triangles: Vec<[u32; 3]>,
    pub topology: Topology,
}

impl PartialEq for Derived {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Derived {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("..")
    }
}

impl Model {
    pub(crate) fn exactly_welded(&self) -> &Welded {
        self.derived.welded.get_or_init(|| {
            let (positions, triangles) = weld::weld(&self.positions, &self.triangles, None);
            let topology = Topology::of(positions.len(), &triangles);
            Box::new(Welded { positions, triangles, topology })
        })
    }

    /// The model's inside, if it is closed once stitched.
    pub(crate) fn enclosure(&self) -> Result<Enclosure, CookError> {
        let repair = || Box::new(repair_and_enclose(self, Inside::Auto).1);
        (**self.derived.enclosure.get_or_init(repair)).clone()
    }

    /// Keeps what a repair has found on its way.
    pub(crate) fn remember(&self, enclosure: Result<Enclosure, CookError>) {
        self.derived.enclosure.get_or_init(|| Box::new(enclosure));
    }
}
