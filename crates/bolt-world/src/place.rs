//! Roblox parts as colliders.

use bolt_core::PartRecord;
use bolt_mesh::PartShapes;

use crate::{Collider, Handle, World, WorldError};

impl World {
    /// Adds a Roblox place as a level: its parts and its terrain, all static. Each collider's user
    /// data is its part's index in `parts`.
    ///
    /// What can collide goes on the layers of both `bodies` and `rays`. A part with only `CanQuery`
    /// goes on those of `rays` alone, and pairs with nothing. So a filter with either mask sees what
    /// Roblox's bodies or rays do, as long as the two share no layer.
    ///
    /// ```no_run
    /// use bolt::hulls::HullFile;
    /// use bolt::prelude::*;
    /// use bolt::world::{Filter, World};
    ///
    /// const BODIES: u32 = 1;
    /// const RAYS: u32 = 2;
    /// let (place, mut world) = (HullFile::open("Arena.rbxl")?, World::new());
    /// world.insert_place(place.records(), BODIES, RAYS)?;
    ///
    /// let shot = Ray::new(Point::new(0.0, 5.0, 0.0), Vector::x() * 500.0);
    /// let hit = world.raycast(&shot, Filter::new().with_mask(RAYS), &Options::default());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// As for [`World::insert_parts`].
    #[doc(alias("load_place", "terrain"))]
    pub fn insert_place(
        &mut self,
        parts: &[PartRecord],
        bodies: u32,
        rays: u32,
    ) -> Result<Vec<Handle>, WorldError> {
        let is_wanted = |part: &PartRecord| part.can_collide() || part.stops_rays() && rays != 0;
        self.insert_records(parts, is_wanted, |part, collider| {
            let collider = collider.with_static(true);
            if part.can_collide() {
                collider.with_layers(bodies | rays)
            } else {
                collider.with_layers(rays).with_mask(0)
            }
        })
    }

    /// Adds those parts of a Roblox model or place that can collide. Each collider's user data is
    /// its part's index in `parts`.
    ///
    /// ```
    /// use bolt::{PartGeometry, PartKind, PartPath, PartRecord};
    /// use bolt::prelude::*;
    /// use bolt::world::World;
    ///
    /// let block = PartGeometry::Convex(PartKind::Block.shape(Vector::repeat(4.0))?);
    /// let part = |name, can_collide| PartRecord::new(PartPath::new(None, name), &Pose::identity(), can_collide, block.clone());
    ///
    /// let mut world = World::new();
    /// let handles = world.insert_parts(&[part("Mist", false), part("Wall", true)])?;
    /// assert_eq!((world.len(), world.get(handles[0]).unwrap().user_data()), (1, 1));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If a part's hulls cannot take its size, or its pose is not finite. None is added then.
    pub fn insert_parts(&mut self, parts: &[PartRecord]) -> Result<Vec<Handle>, WorldError> {
        self.insert_records(parts, PartRecord::can_collide, |_, collider| collider)
    }

    fn insert_records(
        &mut self,
        parts: &[PartRecord],
        is_wanted: impl Fn(&PartRecord) -> bool,
        adjust: impl Fn(&PartRecord, Collider) -> Collider,
    ) -> Result<Vec<Handle>, WorldError> {
        let mut shapes = PartShapes::new();
        let wanted = (0..).zip(parts).filter(|(_, part)| is_wanted(part));
        let colliders = wanted.map(|(index, part)| match shapes.shape(part) {
            Ok(shape) => Ok(adjust(part, Collider::new(part.pose(), shape).with_user_data(index))),
            Err(cause) => Err(WorldError::InvalidPart { path: part.path().clone(), cause }),
        });
        self.insert_all(colliders.collect::<Result<Vec<_>, _>>()?)
    }
}
