//! The triangles that scaled copies of a mesh share.

use std::hint::select_unpredictable;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};

use bolt_bvh::StaticTree;
use bolt_bvh::internal::{Group, Grouping, build_grouped, join, map, union};
use bolt_core::internal::{DVec, is_in_range, larger, smaller};
use bolt_core::{Aabb, Point};

use super::Enclosure;
use crate::error::{MAX_TRIANGLES, MeshError};
use crate::flaw::{SkippedTriangle, TriangleFlaw};
use crate::triangles::{Leaf, VACANT, WIDTH, padded};

#[derive(Clone, Debug)]
pub(crate) struct Geometry {
    pub tree: StaticTree,
    pub bounds: Aabb,
    /// The only copy of the positions, unless the mesh is `indexed`, and has no leaves or slots.
    pub leaves: Vec<Leaf>,
    indexed: Option<Indexed>,
    /// For each of the caller's triangles, its leaf times `WIDTH` plus its lane, or `VACANT`.
    slots: Vec<u32>,
    pub indices: Vec<[u32; 3]>,
    pub vertex_count: usize,
    /// Empty if the mesh is `indexed`.
    skipped: Vec<SkippedTriangle>,
    pub grouping: Grouping,
    enclosure: OnceLock<Enclosure>,
}

/// What a mesh keeps that gathers a leaf each time it is needed, which takes far less memory.
#[derive(Clone, Debug)]
struct Indexed {
    vertices: Vec<Point>,
    /// The triangles of each leaf.
    runs: Vec<Range<u32>>,
    /// Found on request, since the list can be larger than the mesh.
    skipped: OnceLock<Vec<SkippedTriangle>>,
}

impl Geometry {
    pub fn new(
        vertices: &[Point],
        indices: &[[u32; 3]],
        grouping: Grouping,
    ) -> Result<Self, MeshError> {
        if indices.len() > MAX_TRIANGLES {
            return Err(MeshError::TooManyTriangles { count: indices.len() });
        }
        let (mut boxes, skipped) = survey(vertices, indices);
        // With nothing skipped, a box's place is its triangle's.
        let mut kept = Vec::new();
        if !skipped.is_empty() {
            kept.extend((0..).zip(&boxes).filter(|(_, one)| !one.is_empty()).map(|(at, _)| at));
            boxes.retain(|one| !one.is_empty());
        }
        let ids_of = |group: &Group| {
            let (items, len) = (group.lanes(), group.items().len());
            let id = |lane: usize| kept.get(items[lane] as usize).copied().unwrap_or(items[lane]);
            std::array::from_fn(|lane| select_unpredictable(lane < len, id(lane), VACANT))
        };
        let (tree, groups) = build_grouped(&boxes, grouping, padded);
        let (leaves, (slots, bounds, indices)) = join(
            indices.len(),
            || map(&groups, |group| fill(ids_of(group), vertices, indices)),
            || {
                (
                    slots_of(groups.iter().map(ids_of), indices.len()),
                    union(&boxes, &|one| *one),
                    indices.to_vec(),
                )
            },
        );
        let (vertex_count, enclosure) = (vertices.len(), OnceLock::new());
        Ok(Self {
            tree,
            bounds,
            leaves,
            indexed: None,
            slots,
            indices,
            vertex_count,
            skipped,
            grouping,
            enclosure,
        })
    }

    /// A mesh that keeps its vertices, and no leaves. A leaf is a run of triangles that touch, so
    /// those that follow each other should lie together. Every index is that of a vertex.
    pub fn indexed(vertices: Vec<Point>, indices: Vec<[u32; 3]>) -> Result<Self, MeshError> {
        let (mut runs, mut boxes) = (Vec::<Range<u32>>::new(), Vec::<(u32, Aabb)>::new());
        let mut bounds = Aabb::EMPTY;
        for (id, corners) in (0..).zip(&indices) {
            let Ok(own) = checked_corners(&vertices, corners).map(bounds_of) else { continue };
            bounds = bounds.union(&own);
            match runs.last_mut().zip(boxes.last_mut()) {
                Some((run, (_, all)))
                    if run.end == id && run.len() < WIDTH && all.intersects(&own) =>
                {
                    (run.end, *all) = (id + 1, all.union(&own));
                }
                _ => {
                    boxes.push((runs.len() as u32, own));
                    runs.push(id..id + 1);
                }
            }
        }
        runs.shrink_to_fit();
        boxes.shrink_to_fit();
        let tree = StaticTree::new(boxes.into_iter().map(|(leaf, all)| (leaf, padded(&all))))?;
        let (leaves, slots, skipped, enclosure) = Default::default();
        let (vertex_count, indexed) =
            (vertices.len(), Some(Indexed { vertices, runs, skipped: OnceLock::new() }));
        Ok(Self {
            tree,
            bounds,
            leaves,
            indexed,
            slots,
            indices,
            vertex_count,
            skipped,
            grouping: Grouping::Morton,
            enclosure,
        })
    }

    #[cfg(feature = "serde")]
    pub fn is_indexed(&self) -> bool {
        self.indexed.is_some()
    }

    /// A leaf that is not kept is made in `storage`.
    #[inline(always)]
    pub fn leaf<'a>(&'a self, index: usize, storage: &'a mut Option<Leaf>) -> &'a Leaf {
        match &self.indexed {
            None => &self.leaves[index],
            Some(indexed) => storage.insert(self.gather(indexed, index)),
        }
    }

    #[inline(never)]
    fn gather(&self, Indexed { vertices, runs, .. }: &Indexed, leaf: usize) -> Leaf {
        let Range { start, end } = runs[leaf];
        let id = |lane| Some(start + lane as u32).filter(|&id| id < end).unwrap_or(VACANT);
        fill(std::array::from_fn(id), vertices, &self.indices)
    }

    /// The same triangles over other positions. The tree keeps its structure, unless a triangle
    /// gains or loses a flaw.
    pub fn moved(&self, vertices: &[Point]) -> Result<Self, MeshError> {
        if self.indexed.is_some() {
            return Self::indexed(vertices.into(), self.indices.clone());
        }
        let (boxes, skipped) = survey(vertices, &self.indices);
        if !skipped.iter().map(|it| it.triangle).eq(self.skipped.iter().map(|it| it.triangle)) {
            return Self::new(vertices, &self.indices, self.grouping);
        }
        let leaves = map(&self.leaves, |leaf| fill(leaf.ids, vertices, &self.indices));
        let mut tree = self.tree.clone();
        tree.refit(|leaf| padded(&leaves[leaf as usize].bounds()))?;
        let bounds = union(&boxes, &|one| *one);
        let (slots, indices) = (self.slots.clone(), self.indices.clone());
        let (vertex_count, enclosure) = (vertices.len(), OnceLock::new());
        Ok(Self {
            tree,
            bounds,
            leaves,
            indexed: None,
            slots,
            indices,
            vertex_count,
            skipped,
            grouping: self.grouping,
            enclosure,
        })
    }

    /// There is no list of vertices, but the triangles hold every one that bears on an answer.
    pub fn vertices(&self) -> Vec<Point> {
        if let Some(indexed) = &self.indexed {
            return indexed.vertices.clone();
        }
        let mut vertices = vec![Point::origin(); self.vertex_count];
        let mut place = |triangle: usize, corners: [Point; 3]| {
            for (index, corner) in self.indices[triangle].into_iter().zip(corners) {
                vertices[index as usize] = corner;
            }
        };
        for triangle in 0..self.indices.len() {
            if let Some(corners) = self.triangle(triangle) {
                place(triangle, corners);
            }
        }
        for skipped in &self.skipped {
            if let TriangleFlaw::NoArea { corners } = skipped.flaw {
                place(skipped.triangle, corners.map(Point::from));
            }
        }
        for skipped in &self.skipped {
            if let TriangleFlaw::InvalidVertex { index, value } = skipped.flaw {
                vertices[index as usize] = value.into();
            }
        }
        vertices
    }

    pub fn skipped(&self) -> &[SkippedTriangle] {
        match &self.indexed {
            Some(it) => it.skipped.get_or_init(|| flaws(&it.vertices, &self.indices)),
            None => &self.skipped,
        }
    }

    pub fn enclosure(&self) -> Enclosure {
        *self.enclosure.get_or_init(|| {
            if let Some(Indexed { vertices, .. }) = &self.indexed {
                let corners = |triangle: &[u32; 3]| triangle.map(|index| vertices[index as usize]);
                return Enclosure::of(self.indices.iter().map(corners));
            }
            // A triangle with no area still joins the edges on either side of it.
            let slivers = self.skipped.iter().filter_map(|skipped| match skipped.flaw {
                TriangleFlaw::NoArea { corners } => Some(corners.map(Point::from)),
                _ => None,
            });
            Enclosure::of(self.leaves.iter().flat_map(Leaf::triangles).chain(slivers))
        })
    }

    #[inline(always)]
    pub fn triangle(&self, index: usize) -> Option<[Point; 3]> {
        if let Some(Indexed { vertices, .. }) = &self.indexed {
            return checked_corners(vertices, self.indices.get(index)?).ok();
        }
        let slot = *self.slots.get(index).filter(|&&slot| slot != VACANT)? as usize;
        Some(self.leaves[slot / WIDTH].triangle(slot % WIDTH))
    }
}

/// Each triangle's bounds, which are empty if it has a flaw, and those flaws.
fn survey(vertices: &[Point], indices: &[[u32; 3]]) -> (Vec<Aabb>, Vec<SkippedTriangle>) {
    let are_in_range = vertices.iter().fold(true, |all, vertex| all & is_in_range(&vertex.coords));
    let has_flaws = AtomicBool::new(false);
    let boxes =
        map(indices, |&[a, b, c]| match [a, b, c].map(|index| vertices.get(index as usize)) {
            [Some(&a), Some(&b), Some(&c)] if are_in_range && has_area([a, b, c]) => {
                bounds_of([a, b, c])
            }
            _ => checked_corners(vertices, &[a, b, c]).map(bounds_of).unwrap_or_else(|_| {
                has_flaws.store(true, Ordering::Relaxed);
                Aabb::EMPTY
            }),
        });
    let suspects = if has_flaws.into_inner() { indices } else { &[] };
    (boxes, flaws(vertices, suspects))
}

fn flaws(vertices: &[Point], indices: &[[u32; 3]]) -> Vec<SkippedTriangle> {
    let flaw = |(triangle, corners)| {
        Some(SkippedTriangle { triangle, flaw: checked_corners(vertices, corners).err()? })
    };
    indices.iter().enumerate().filter_map(flaw).collect()
}

fn slots_of(leaves: impl Iterator<Item = [u32; WIDTH]>, count: usize) -> Vec<u32> {
    // Vacant lanes write to one more at the end, which spares a branch.
    let mut slots = vec![VACANT; count + 1];
    for (leaf, ids) in leaves.enumerate() {
        for (lane, id) in ids.into_iter().enumerate() {
            slots[(id as usize).min(count)] = (leaf * WIDTH + lane) as u32;
        }
    }
    slots.truncate(count);
    slots
}

/// Vacant lanes repeat the first triangle.
#[inline(always)]
fn fill(ids: [u32; WIDTH], vertices: &[Point], indices: &[[u32; 3]]) -> Leaf {
    Leaf::new(ids, |lane| {
        let [a, b, c] =
            indices[select_unpredictable(ids[lane] == VACANT, ids[0], ids[lane]) as usize];
        [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
    })
}

#[inline(never)]
fn checked_corners(vertices: &[Point], &[a, b, c]: &[u32; 3]) -> Result<[Point; 3], TriangleFlaw> {
    let corner = |index: u32| match vertices.get(index as usize) {
        Some(point) if is_in_range(&point.coords) => Ok(*point),
        Some(point) => Err(TriangleFlaw::InvalidVertex { index, value: (*point).into() }),
        None => Err(TriangleFlaw::IndexOutOfRange { index, vertex_count: vertices.len() }),
    };
    let corners = [corner(a)?, corner(b)?, corner(c)?];
    if !has_area(corners) {
        return Err(TriangleFlaw::NoArea { corners: corners.map(Into::into) });
    }
    Ok(corners)
}

#[inline(always)]
fn has_area([a, b, c]: [Point; 3]) -> bool {
    (DVec::from(b) - a.into()).cross(DVec::from(c) - a.into()).abs().sum() > 0.0
}

#[inline(always)]
fn bounds_of([a, b, c]: [Point; 3]) -> Aabb {
    let fold = |pick: fn(f32, f32) -> f32| {
        Point::new(pick(pick(a.x, b.x), c.x), pick(pick(a.y, b.y), c.y), pick(pick(a.z, b.z), c.z))
    };
    Aabb::new(fold(smaller), fold(larger))
}
