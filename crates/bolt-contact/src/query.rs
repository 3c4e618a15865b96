//! Queries on two convex shapes, straight from their poses.
//!
//! The cheapest pairs are the commonest, and a whole query on them costs less than two `f64` frames
//! do. So the shapes' kinds are looked at first, and each route sets up only what it reads.

use bolt_core::internal::results::{Distance, Motion};
use bolt_core::internal::simd::out_of_line;
use bolt_core::internal::{ConvexProxy, Core, Frame, Pair, Shortcut, dispatch};
use bolt_core::{Contact, Pose, Separation, ShapeHit, Vector};
use bolt_gjk::internal as gjk;

use crate::analytic;
use crate::dispatch::{cast, distance, signed_distance};
use crate::input::{ConvexQuery, has_rotation};
use crate::manifold::{Manifold, find_manifold, lying_manifold, round_manifold};
use crate::separating_axes::boxes::Boxes;
use crate::separating_axes::obb_overlap::{obb_miss, obb_overlap, obb_way_out};

impl ConvexQuery<'_> {
    /// Whether the shapes are in contact. The prediction does not count.
    pub fn overlap(&self) -> bool {
        self.route(
            &mut (),
            #[inline(always)]
            |_, pair, ()| analytic::overlap(pair),
            |query, ()| query.overlap_by_search(),
        )
        .is_some()
    }

    /// The least move that parts the shapes, or the gap between them.
    pub fn contact(&self) -> Option<Contact> {
        self.route(
            &mut (),
            #[inline(always)]
            |query, pair, ()| {
                analytic::signed_distance(pair, query.prediction as f64).and_then(
                    #[inline(always)]
                    |deepest| Shortcut::Hit(deepest.contact(&pair.thresholds, [None; 2])),
                )
            },
            |query, ()| query.contact_by_search(),
        )
    }

    /// The distance between the shapes, if it is within `limit`.
    pub fn distance(&self, limit: f32) -> Separation {
        let (limit, mut found) = (limit as f64, Distance::Beyond.separation([None; 2]));
        self.route(
            &mut found,
            #[inline(always)]
            |_, pair, found| {
                analytic::distance(pair, limit).and_then(
                    #[inline(always)]
                    |distance| {
                        *found = distance.within(limit, [None; 2]);
                        Shortcut::Hit(())
                    },
                )
            },
            |query, found| {
                *found = query.distance_by_search(limit);
                Some(())
            },
        );
        found
    }

    #[inline(never)]
    fn distance_by_search(&self, limit: f64) -> Separation {
        let found = self.with_pair(|pair| Some(distance(pair, limit)));
        found.unwrap_or(Distance::Beyond).within(limit, [None; 2])
    }

    /// Where A first touches B as it moves. The prediction does not count.
    pub fn cast(&self, motion: Vector) -> Option<ShapeHit> {
        let motion = &Motion::new(motion.into())?;
        self.route(
            &mut (),
            #[inline(always)]
            |_, pair, ()| {
                analytic::cast(pair, motion).and_then(
                    #[inline(always)]
                    |impact| Shortcut::Hit(impact.shape_hit(motion, [None; 2])),
                )
            },
            |query, ()| query.cast_by_search(motion),
        )
    }

    #[inline(never)]
    fn cast_by_search(&self, motion: &Motion) -> Option<ShapeHit> {
        self.with_pair(|pair| Some(cast(pair, motion)?.shape_hit(motion, [None; 2])))
    }

    /// Says whether the shapes have a manifold, and if so leaves it in `manifold`. It is written in
    /// place because copying it would cost as much as finding that of two spheres.
    pub fn manifold(&self, manifold: &mut Manifold) -> bool {
        self.route(
            manifold,
            #[inline(always)]
            |query, pair, manifold| {
                let prediction = query.prediction as f64;
                match lying_manifold(pair, prediction, manifold) {
                    Shortcut::Undecided => analytic::signed_distance(pair, prediction).and_then(
                        #[inline(always)]
                        |deepest| round_manifold(pair, &deepest, prediction, manifold),
                    ),
                    answer => answer,
                }
            },
            |query, manifold| query.manifold_by_search(None, manifold).then_some(()),
        )
        .is_some()
    }

    #[inline(never)]
    fn overlap_by_search(&self) -> Option<()> {
        let search = || self.with_pair(|pair| gjk::overlap(pair).then_some(()));
        // Whether boxes overlap is a coin toss, so only declining is branched on.
        let shortcut = obb_overlap(self);
        if matches!(shortcut, Shortcut::Undecided) {
            return out_of_line(search);
        }
        matches!(shortcut, Shortcut::Hit(())).then_some(())
    }

    #[inline(always)]
    fn contact_by_search(&self) -> Option<Contact> {
        match (&self.shapes[0].core, &self.shapes[1].core) {
            (Core::Cuboid { .. }, Core::Cuboid { .. }) => self.contact_of_boxes(),
            _ => self.contact_in_full(),
        }
    }

    /// The OBB test mostly shows a miss or names the way out, which leaves only its points to `f64`.
    #[inline(never)]
    fn contact_of_boxes(&self) -> Option<Contact> {
        match dispatch!(simd => obb_way_out(simd, self)) {
            Shortcut::Miss => None,
            Shortcut::Hit(axis) => dispatch!(simd => self.with_pair(#[inline(always)] |pair| {
                let deepest = Boxes::of(pair)?.along(simd, axis, None, self.prediction as f64)?;
                Some(deepest.contact(&pair.thresholds, [None; 2]))
            })),
            Shortcut::Undecided => self.contact_in_full(),
        }
    }

    #[inline(never)]
    fn contact_in_full(&self) -> Option<Contact> {
        self.with_pair(|pair| {
            let deepest = signed_distance(pair, self.prediction as f64, None)?;
            Some(deepest.contact(&pair.thresholds, [None; 2]))
        })
    }

    /// `hint` is a likely normal.
    #[inline(never)]
    pub(crate) fn manifold_by_search(
        &self,
        hint: Option<&Vector>,
        manifold: &mut Manifold,
    ) -> bool {
        let search = |pair: &Pair| {
            let hint = hint.map(|&hint| hint.into());
            find_manifold(pair, self.prediction as f64, hint, None, manifold).then_some(())
        };
        !obb_miss(self) && out_of_line(|| self.with_pair(search)).is_some()
    }

    /// Whether the shapes have a closed form that is cheaper than a cache.
    #[inline(always)]
    pub(crate) fn has_closed_form(&self) -> bool {
        matches!(
            (&self.shapes[0].core, &self.shapes[1].core),
            (Core::Point | Core::Segment { .. }, Core::Point | Core::Segment { .. })
                | (Core::Point | Core::Segment { .. }, Core::Cuboid { .. })
                | (Core::Cuboid { .. }, Core::Point | Core::Segment { .. })
        )
    }

    /// Asks `closed_form` if the shapes have one, and `search` if they have none or it declines.
    /// Either may write to `output`.
    #[inline(always)]
    fn route<T, O>(
        &self,
        output: &mut O,
        closed_form: impl FnOnce(&Self, &Pair, &mut O) -> Shortcut<T>,
        search: impl FnOnce(&Self, &mut O) -> Option<T>,
    ) -> Option<T> {
        // Each pair of kinds is compiled by itself, which drops whatever its closed form does not read.
        macro_rules! specialized {
            ($(($($a:tt)*) ($($b:tt)*))*) => {
                match (&self.shapes[0].core, &self.shapes[1].core) {
                    $(#[allow(unused_variables, reason = "they are read again out of line")]
                    (Core::$($a)*, Core::$($b)*) => out_of_line(move || {
                        let shortcut = match (self.shapes[0].core, self.shapes[1].core) {
                            (Core::$($a)*, Core::$($b)*) => self.with_cores(
                                [Core::$($a)*, Core::$($b)*],
                                #[inline(always)]
                                |pair| closed_form(self, pair, output),
                            ),
                            _ => Shortcut::Undecided,
                        };
                        shortcut.or_else(|| search(self, output))
                    }),)*
                    _ => search(self, output),
                }
            };
        }
        specialized! {
            (Point) (Point)
            (Point) (Segment { half_height })
            (Point) (Cuboid { half_size })
            (Segment { half_height }) (Point)
            (Segment { half_height: a }) (Segment { half_height: b })
            (Segment { half_height }) (Cuboid { half_size })
            (Cuboid { half_size }) (Point)
            (Cuboid { half_size }) (Segment { half_height })
            (Point) (Cylinder { half_height, radius })
            (Point) (Cone { half_height, radius })
            (Point) (Triangle(corners))
            (Cylinder { half_height, radius }) (Point)
            (Cone { half_height, radius }) (Point)
            (Triangle(corners)) (Point)
        }
    }

    /// `cores` are the shapes' own, as constants.
    #[inline(always)]
    fn with_cores<T>(
        &self,
        cores: [Core; 2],
        ask: impl FnOnce(&Pair) -> Shortcut<T>,
    ) -> Shortcut<T> {
        let [pose_a, pose_b] = self.poses;
        let (frames, is_sound) = match cores {
            [Core::Point, Core::Point] => {
                ([unturned(pose_a), unturned(pose_b)], has_rotation(pose_a) & has_rotation(pose_b))
            }
            [Core::Point, _] => ([unturned(pose_a), Frame::new(pose_b)], has_rotation(pose_a)),
            [_, Core::Point] => ([Frame::new(pose_a), unturned(pose_b)], has_rotation(pose_b)),
            _ => (Frame::both(pose_a, pose_b), true),
        };
        let a = ConvexProxy { core: cores[0], ..*self.shapes[0] };
        let b = ConvexProxy { core: cores[1], ..*self.shapes[1] };
        let pair = Pair::new(a.in_frame(&frames[0]), b.in_frame(&frames[1]), self.tolerance);
        // A pose that is not finite is a miss too, so only a hit needs the check.
        match ask(&pair) {
            Shortcut::Hit(_) if !(is_sound & pair.is_finite()) => Shortcut::Undecided,
            answer => answer,
        }
    }
}

/// The frame of a sphere, whose rotation changes nothing.
#[inline(always)]
fn unturned(pose: &Pose) -> Frame {
    Frame::at(pose.translation.vector.into())
}
