//! Internal edge removal: contacts with many parts that have no ghost normals.
//!
//! A shape that slides over a floor of triangles or tiles meets the edges between them. Taken alone,
//! each part would push it back from its own edge, though a neighbor covers that edge. One rule
//! prevents that, for triangles, children and separate colliders, on either side of a query:
//!
//! 1. Pairs of parts are taken from the deepest. One keeps its own normal, unless a neighbor passes
//!    through its contact point and rises along that normal: the edge is then *internal*.
//! 2. A pair that keeps its normal sets a *contact plane*. Every pair that lies wholly behind that
//!    plane is *covered*, and takes its normal.
//! 3. A pair on an internal edge that no plane covers takes its face's normal, or a plane's.
//! 4. If no short move obeys the result, a search finds one that frees the shape, and the rule is
//!    applied there instead, where every normal is a true direction of separation.
//!
//! Steps 1 and 2 are the voided features of Terdiman, "Contact Generation for Meshes" (2015), with
//! planes in place of shared vertices. So they need no adjacency, and hold across T-junctions and
//! cracks. Step 1 is the test that marks an active edge in other engines, made when it is needed.

mod candidate;
mod cast;
mod deep;
mod line;
mod manifolds;
mod measure;
mod near;
mod neighbors;
mod rule;
mod shallower;
mod storage;
mod way_out;

pub(crate) use cast::{Cast, cast_on_triangle};
pub(crate) use manifolds::{Coverage, Found, each_manifold};

pub(crate) use near::near_pairs;
