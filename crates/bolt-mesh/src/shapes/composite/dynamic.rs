//! A composite whose children move.

use std::fmt;
use std::sync::Arc;

use bolt_bvh::{DynamicTree, Tree};
use bolt_core::internal::{check_scale, usable_margin};
use bolt_core::{Aabb, Convex, MassProperties, Pose, Vector};

use super::{Child, Parts};
use crate::MeshError;
use crate::shapes::Revision;

/// Convex children that move, come and go one at a time, as a character's limbs do. The tree and the
/// bounds follow.
///
/// Clones share everything until one of them changes.
///
/// ```
/// use bolt::prelude::*;
///
/// let limb = Capsule::new(0.25, 1.0)?;
/// let mut rig = DynamicComposite::new([(Pose::identity(), limb), (Pose::identity(), limb)])?;
/// rig.set_child_pose(1, &Pose::translation(0.0, 3.0, 0.0))?;
/// assert_eq!(rig.bounds(&Pose::identity()).max().y, 3.25);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct DynamicComposite {
    state: Arc<State>,
    margin: f32,
}

#[derive(Clone, Debug)]
struct State {
    children: Vec<Child>,
    /// Each child's margin without the composite's.
    own_margins: Vec<f32>,
    tree: DynamicTree,
    revision: Revision,
}

impl State {
    fn note_change(&mut self) {
        self.revision = Revision::new();
        if self.tree.needs_rebuild() {
            self.tree.rebuild();
        }
    }
}

impl DynamicComposite {
    /// A composite of these children, which may be none.
    ///
    /// # Errors
    /// If a pose is not finite.
    pub fn new(
        children: impl IntoIterator<Item = (Pose, impl Into<Convex>)>,
    ) -> Result<Self, MeshError> {
        let mut state = State {
            children: Vec::new(),
            own_margins: Vec::new(),
            tree: DynamicTree::new(),
            revision: Revision::new(),
        };
        for (index, (pose, shape)) in children.into_iter().enumerate() {
            let child = Child::new(index, pose, shape.into())?;
            state.tree.insert(index as u32, &child.bounds())?;
            state.own_margins.push(child.shape().margin());
            state.children.push(child);
        }
        state.tree.rebuild();
        Ok(Self { state: Arc::new(state), margin: 0.0 })
    }

    /// Moves one child, in the composite's frame.
    ///
    /// # Errors
    /// If there is no such child, or the pose is not finite.
    pub fn set_child_pose(&mut self, index: usize, pose: &Pose) -> Result<(), MeshError> {
        self.replace(index, Child::new(index, *pose, self.child(index)?.shape().clone())?)
    }

    /// Gives one child another shape, at the pose that it has.
    ///
    /// # Errors
    /// If there is no such child.
    pub fn set_child_shape(
        &mut self,
        index: usize,
        shape: impl Into<Convex>,
    ) -> Result<(), MeshError> {
        let shape = shape.into();
        let own_margin = shape.margin();
        let child = Child::new(
            index,
            *self.child(index)?.pose(),
            shape.with_margin(own_margin + self.margin),
        )?;
        self.replace(index, child)?;
        Arc::make_mut(&mut self.state).own_margins[index] = own_margin;
        Ok(())
    }

    /// Adds a child after the others, and returns its index.
    ///
    /// # Errors
    /// If the pose is not finite.
    #[doc(alias("add_child", "insert"))]
    pub fn push_child(
        &mut self,
        pose: &Pose,
        shape: impl Into<Convex>,
    ) -> Result<usize, MeshError> {
        let (index, shape) = (self.children().len(), shape.into());
        let own_margin = shape.margin();
        let child = Child::new(index, *pose, shape.with_margin(own_margin + self.margin))?;
        let state = Arc::make_mut(&mut self.state);
        state.tree.insert(index as u32, &child.bounds())?;
        state.children.push(child);
        state.own_margins.push(own_margin);
        state.note_change();
        Ok(index)
    }

    /// Takes a child out, and returns its pose and its shape. The last child takes its index, as with
    /// [`Vec::swap_remove`], and all others keep theirs.
    ///
    /// # Errors
    /// If there is no such child.
    #[doc(alias = "remove_child")]
    pub fn swap_remove_child(&mut self, index: usize) -> Result<(Pose, Convex), MeshError> {
        self.child(index)?;
        let state = Arc::make_mut(&mut self.state);
        let last = state.children.len() - 1;
        state.tree.set_bounds(index as u32, &state.children[last].bounds())?;
        state.tree.remove(last as u32);
        let (child, own_margin) =
            (state.children.swap_remove(index), state.own_margins.swap_remove(index));
        state.note_change();
        Ok((*child.pose(), child.shape().clone().with_margin(own_margin)))
    }

    #[cfg(feature = "serde")]
    pub(crate) fn own_margins(&self) -> &[f32] {
        &self.state.own_margins
    }

    fn child(&self, index: usize) -> Result<&Child, MeshError> {
        self.children()
            .get(index)
            .ok_or(MeshError::UnknownChild { index, count: self.children().len() })
    }

    fn replace(&mut self, index: usize, child: Child) -> Result<(), MeshError> {
        let state = Arc::make_mut(&mut self.state);
        state.tree.set_bounds(index as u32, &child.bounds())?;
        state.children[index] = child;
        state.note_change();
        Ok(())
    }

    /// The composite scaled about its origin, with its margins unchanged.
    ///
    /// # Errors
    /// If the scale is not finite, would shear a child, or is one that a child cannot express.
    pub fn scaled(&self, scale: Vector) -> Result<Self, MeshError> {
        let (scale, mut scaled) = (check_scale(scale, &Aabb::EMPTY)?, self.clone());
        for (index, child) in self.children().iter().enumerate() {
            scaled.replace(index, child.adjusted(index, scale, 0.0)?)?;
        }
        Ok(scaled)
    }

    /// What is added to every child's own margin.
    pub fn margin(&self) -> f32 {
        self.margin
    }

    /// Replaces the margin, in the children and the tree at once. A negative or NaN one is none.
    pub fn set_margin(&mut self, margin: f32) {
        self.margin = usable_margin(margin);
        for index in 0..self.children().len() {
            let shape =
                self.children()[index].shape().clone().with_margin(self.state.own_margins[index]);
            // The child exists, and a usable margin cannot take finite bounds out of range.
            _ = self.set_child_shape(index, shape);
        }
    }

    /// The composite with this margin. A negative or NaN one counts as none.
    #[must_use]
    #[doc(alias = "convex radius")]
    pub fn with_margin(mut self, margin: f32) -> Self {
        self.set_margin(margin);
        self
    }

    /// The children, by their indices.
    #[inline]
    pub fn children(&self) -> &[Child] {
        &self.state.children
    }

    /// The tree over the children's padded bounds, in the composite's frame. Its ids are their indices.
    #[inline]
    pub fn tree(&self) -> &Tree {
        &self.state.tree
    }

    /// The tight bounds of the composite when it stands at `pose`.
    pub fn bounds(&self, pose: &Pose) -> Aabb {
        self.parts().bounds(pose)
    }

    #[inline(always)]
    pub(crate) fn parts(&self) -> Parts<'_> {
        Parts {
            children: self.children(),
            tree: self.tree(),
            is_padded: true,
            revision: self.state.revision,
        }
    }

    /// As [`Composite::circumradius`](super::Composite::circumradius).
    pub fn circumradius(&self) -> f32 {
        super::circumradius(self.children())
    }

    /// As [`Composite::mass_properties`](super::Composite::mass_properties).
    pub fn mass_properties(&self) -> MassProperties {
        super::mass_properties(self.children())
    }
}

impl PartialEq for DynamicComposite {
    fn eq(&self, other: &Self) -> bool {
        self.margin == other.margin && self.children() == other.children()
    }
}

impl fmt::Debug for DynamicComposite {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DynamicComposite")
            .field("children", &self.children().len())
            .field("margin", &self.margin())
            .finish_non_exhaustive()
    }
}
