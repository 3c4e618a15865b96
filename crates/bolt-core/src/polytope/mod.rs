//! The convex hull of any finite point set.

mod affine_hull;
mod conflicts;
mod exact;
mod faces;
mod gauss_map;
mod outline;
mod quickhull;

use affine_hull::AffineHull;
use exact::area_vector;
pub use exact::{VectorF64, to_f64};
pub use faces::Face;
use faces::Faces;
pub(crate) use gauss_map::GaussArc;
use quickhull::Quickhull;

use crate::error::check_points;
use crate::internal::math::DVec;
use crate::internal::math::larger;
use crate::{Aabb, Point, ShapeError};

/// The convex hull of a set of points: its vertices, triangles and polygon faces.
///
/// The vertices and triangles are exact, whatever the points: repeated, interior, coplanar or
/// collinear. Only the merging of triangles into faces has a tolerance.
///
/// ```
/// use bolt::Polytope;
/// use bolt::prelude::*;
///
/// let grid = (0..27).map(|i| Point::new((i % 3) as f32, (i / 3 % 3) as f32, (i / 9) as f32));
/// let cube = Polytope::new(&grid.collect::<Vec<_>>())?;
/// assert_eq!((cube.vertices().len(), cube.triangles().len(), cube.faces().len()), (8, 12, 6));
/// assert_eq!(cube.volume(), 8.0);
/// # Ok::<(), bolt::ShapeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Polytope {
    vertices: Vec<Point>,
    triangles: Vec<[u32; 3]>,
    faces: Faces,
}

impl Polytope {
    /// The hull of `points`. The hull of its own vertices is the same, bit for bit.
    ///
    /// # Errors
    /// If there is no point, or one is not finite.
    pub fn new(points: &[Point]) -> Result<Self, ShapeError> {
        check_points(points)?;
        Ok(Self::build(points, true))
    }

    /// The strictly extreme points, unchanged and in the order in which they were given.
    pub fn vertices(&self) -> &[Point] {
        &self.vertices
    }

    /// The surface, anticlockwise as seen from outside.
    ///
    /// A flat hull has both of its sides. A segment or a point has no triangles.
    pub fn triangles(&self) -> &[[u32; 3]] {
        &self.triangles
    }

    /// The polygon faces: triangles that are coplanar within a millionth of the hull's size.
    ///
    /// A hull that is no thicker than that has two opposite faces. A segment or a point has none.
    pub fn faces(&self) -> impl ExactSizeIterator<Item = Face<'_>> + Clone {
        (0..self.faces.len()).map(|index| self.face(index))
    }

    /// One of the [`faces`](Self::faces).
    ///
    /// # Panics
    /// If there is no such face.
    #[inline]
    pub fn face(&self, index: usize) -> Face<'_> {
        self.faces.get(index)
    }

    #[inline(always)]
    pub(crate) fn face_normal(&self, index: usize) -> DVec {
        self.faces.normal(index).into()
    }

    /// The enclosed volume.
    pub fn volume(&self) -> f32 {
        volume_and_area(&self.vertices, self.triangles.iter().copied()).0 as f32
    }

    /// Points that are left out still sway how a flat face is cut up. If `is_canonical`, the
    /// hull is built again without them, so that its vertices are enough to reproduce it.
    fn build(points: &[Point], is_canonical: bool) -> Self {
        let extent = extent_of(points);
        match AffineHull::of(points, &extent) {
            AffineHull::Point => Self::without_area(vec![points[0]]),
            AffineHull::Line([a, b]) => {
                Self::without_area(gather(points, [a.min(b), a.max(b)]).into())
            }
            AffineHull::Flat(triangle) => match Self::flat(points, triangle) {
                flat if is_canonical && flat.vertices.len() < points.len() => {
                    Self::build(&flat.vertices, false)
                }
                flat => flat,
            },
            AffineHull::Space(tetrahedron) => {
                let hull = Quickhull::build(points, extent, tetrahedron);
                // Strictly extreme points stay so among themselves: this recurses only once.
                match hull.corners_if_fewer(is_canonical) {
                    Some(corners) => Self::build(&corners, false),
                    None => Self::solid(points, &hull),
                }
            }
        }
    }

    fn without_area(vertices: Vec<Point>) -> Self {
        Self { vertices, triangles: Vec::new(), faces: Faces::default() }
    }

    fn flat(points: &[Point], spanning: [u32; 3]) -> Self {
        let normal = area_vector(gather(points, spanning));
        let mut triangles = flat_surface(points, &normal);
        let vertices = keep_used(points, triangles.as_flattened_mut());
        Self { faces: Faces::two_sided(&vertices, &normal), vertices, triangles }
    }

    fn solid(points: &[Point], hull: &Quickhull<'_>) -> Self {
        let (mut triangles, neighbors) = hull.surface();
        let vertices = keep_used(points, triangles.as_flattened_mut());
        Self { faces: Faces::merge(&vertices, &triangles, &neighbors), vertices, triangles }
    }
}

/// The hull of points that are known to be finite, of which there is at least one.
pub fn hull_of(points: &[Point]) -> Polytope {
    Polytope::build(points, false)
}

/// The volume and the area of [`hull_of`], without the cost of its faces.
pub fn hull_volume_and_area(points: &[Point]) -> (f64, f64) {
    let extent = extent_of(points);
    if let AffineHull::Space(tetrahedron) = AffineHull::of(points, &extent) {
        return volume_and_area(points, Quickhull::build(points, extent, tetrahedron).triangles());
    }
    let flat = hull_of(points);
    volume_and_area(&flat.vertices, flat.triangles.iter().copied())
}

/// Triangles of `points` that cover [`hull_of`], without the cost of its faces. A segment or a point
/// has one that has collapsed.
pub fn hull_triangles(points: &[Point]) -> Vec<[u32; 3]> {
    let extent = extent_of(points);
    match AffineHull::of(points, &extent) {
        AffineHull::Point => vec![[0; 3]],
        AffineHull::Line([a, b]) => vec![[a, b, b]],
        AffineHull::Flat(spanning) => flat_surface(points, &area_vector(gather(points, spanning))),
        AffineHull::Space(start) => Quickhull::build(points, extent, start).triangles().collect(),
    }
}

/// Both sides of the hull of points that lie in one plane.
fn flat_surface(points: &[Point], normal: &VectorF64) -> Vec<[u32; 3]> {
    let (mut outline, mut triangles) = (Vec::new(), Vec::new());
    let mut members = (0..points.len() as u32).collect();
    outline::push_outline(points, &mut members, normal, &mut outline);
    outline::triangulate(&outline, &mut triangles);
    triangles.iter().flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]]).collect()
}

fn volume_and_area(points: &[Point], triangles: impl Iterator<Item = [u32; 3]>) -> (f64, f64) {
    let apex = to_f64(points[0]);
    let (volume, area) = triangles.fold((0.0, 0.0), |(volume, area), triangle| {
        let [a, b, c] = gather(points, triangle).map(to_f64);
        let normal = (b - a).cross(&(c - a));
        (volume + normal.dot(&(a - apex)), area + normal.norm())
    });
    (larger(volume / 6.0, 0.0), area / 2.0)
}

fn extent_of(points: &[Point]) -> VectorF64 {
    let bounds = Aabb::from_points(points.iter().copied());
    to_f64(bounds.max()) - to_f64(bounds.min())
}

/// The items at `indices`.
#[inline(always)]
pub fn gather<T: Copy, const N: usize>(items: &[T], indices: [u32; N]) -> [T; N] {
    std::array::from_fn(|slot| items[indices[slot] as usize])
}

/// The points that `indices` name, in their order. The indices are renumbered to match.
fn keep_used(points: &[Point], indices: &mut [u32]) -> Vec<Point> {
    let mut numbers = vec![None; points.len()];
    for &index in &*indices {
        numbers[index as usize] = Some(0);
    }
    let mut kept = Vec::with_capacity(numbers.iter().flatten().count());
    for (number, &point) in numbers.iter_mut().zip(points) {
        if let Some(number) = number {
            *number = kept.len() as u32;
            kept.push(point);
        }
    }
    for index in indices {
        *index = numbers[*index as usize].unwrap_or_default();
    }
    kept
}
