//! Shapes, bounds and trees.

use bolt_bvh::Tree;
use bolt_core::internal::{DVec, Frame};
use bolt_core::{Aabb, Point, Pose, Vector};
use bolt_mesh::ShapeRef;
use bolt_mesh::internal::{Piece, each_piece, tree_of};

use crate::outline::{box_edges, outline};
use crate::{Color, Lines};

/// A half-space's grid reaches this many cells each way, and a cell is this many markers wide.
const GRID: i32 = 10;

impl Lines {
    /// Draws any shape where it collides, so with its margin.
    ///
    /// Flat faces show their edges, and curved shapes their outlines along each axis. A half-space
    /// shows its normal, and a grid around its origin. [`Lines`] has an example.
    pub fn shape<'a>(&mut self, pose: &Pose, shape: impl Into<ShapeRef<'a>>, color: Color) {
        self.children(pose, shape, |_| Some(color));
    }

    /// Draws each child or triangle of a shape for whose index `color` gives one. A shape that has
    /// no children counts as child 0.
    ///
    /// ```
    /// use bolt::debug::{Color, Lines};
    /// use bolt::prelude::*;
    ///
    /// let cube = Cuboid::new(Vector::repeat(1.0))?;
    /// let row = Composite::new([0.0, 1.0, 2.0].map(|x| (Pose::translation(x, 0.0, 0.0), cube)))?;
    /// let mut lines = Lines::new();
    /// lines.children(&Pose::identity(), &row, |index| (index != 1).then(|| Color::distinct(index)));
    /// assert_eq!((lines.len(), lines[12].color), (24, Color::distinct(2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn children<'a>(
        &mut self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        mut color: impl FnMut(usize) -> Option<Color>,
    ) {
        each_piece(pose, shape.into(), &mut |index, piece| {
            if let Some(color) = color(index) {
                self.piece(piece, color);
            }
        });
    }

    /// Draws a box, unless it is empty.
    pub fn bounds(&mut self, bounds: &Aabb, color: Color) {
        self.posed_box(&Pose::identity(), Vector::repeat(1.0), bounds, color);
    }

    /// Draws the boxes of one [level](Tree::for_each_in_level) of a tree, such as a world's.
    ///
    /// ```
    /// use bolt::bvh::StaticTree;
    /// use bolt::debug::{Color, Lines};
    /// use bolt::prelude::*;
    ///
    /// let cube = |x| Aabb::from_center_size(Point::new(x, 0.0, 0.0), Vector::repeat(1.0));
    /// let (tree, mut lines) = (StaticTree::new([(0, cube(0.0)), (1, cube(5.0))])?, Lines::new());
    /// for level in 0..tree.depth() {
    ///     lines.tree_level(&tree, level, Color::distinct(level));
    /// }
    /// assert_eq!(lines.len(), 3 * 12);
    /// # Ok::<(), bolt::bvh::TreeError>(())
    /// ```
    pub fn tree_level(&mut self, tree: &Tree, level: usize, color: Color) {
        tree.for_each_in_level(level, |bounds| self.bounds(bounds, color));
    }

    /// Draws one level of the tree inside a composite, a mesh or a height field. Other shapes, and
    /// levels below the last, draw nothing.
    pub fn shape_tree_level<'a>(
        &mut self,
        pose: &Pose,
        shape: impl Into<ShapeRef<'a>>,
        level: usize,
        color: Color,
    ) {
        if let Some((tree, scale)) = tree_of(shape.into()) {
            tree.for_each_in_level(level, |bounds| self.posed_box(pose, scale, bounds, color));
        }
    }

    fn piece(&mut self, piece: Piece, color: Color) {
        match piece {
            Piece::Plane { origin, normal } => self.grid(origin, normal, color),
            Piece::Convex(posed) => {
                let (place, before) =
                    (|local| posed.frame.transform_point(local).to_point(), self.len());
                outline(&posed.proxy, &mut |start, end| self.line(place(start), place(end), color));
                if self.len() == before {
                    self.point(place(posed.proxy.core.interior_point()), color);
                }
            }
        }
    }

    fn grid(&mut self, origin: DVec, normal: DVec, color: Color) {
        let cell = f64::from(GRID) * f64::from(self.marker_size);
        let [first, second] = normal.basis().map(|axis| axis * cell);
        for (along, across) in [(first, second), (second, first)] {
            for step in -GRID..=GRID {
                let (middle, half) = (origin + across * f64::from(step), along * f64::from(GRID));
                self.line((middle - half).to_point(), (middle + half).to_point(), color);
            }
        }
        self.direction(origin.to_point(), normal.to_vector(), color);
    }

    fn posed_box(&mut self, pose: &Pose, scale: Vector, bounds: &Aabb, color: Color) {
        if bounds.is_empty() {
            return;
        }
        let (frame, ends) = (Frame::new(pose), [bounds.min(), bounds.max()]);
        let corners: [Point; 8] = std::array::from_fn(|bits| {
            let local = Vector::from_fn(|axis, _| ends[bits >> axis & 1][axis] * scale[axis]);
            frame.transform_point(local.into()).to_point()
        });
        box_edges().for_each(|[a, b]| self.line(corners[a], corners[b], color));
    }
}
