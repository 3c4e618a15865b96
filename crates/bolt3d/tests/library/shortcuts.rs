//! Casts that have a path of their own, against the general cast at each convex piece.

use super::*;

const ROUNDS: usize = 600;

/// A scene's unit of length, and whether everything in it lies on a lattice and so ties.
#[derive(Clone, Copy)]
struct Style {
    unit: f32,
    is_on_lattice: bool,
}

impl Style {
    fn any(random: &mut Random) -> Self {
        Self {
            unit: random.pick(&[1.0 / 1024.0, 1.0, 1.0, 4096.0]),
            is_on_lattice: random.below(2) == 0,
        }
    }

    fn vector(self, random: &mut Random, half: f32) -> Vector {
        let vector = random.in_cube(half);
        (if self.is_on_lattice { vector.map(f32::round) } else { vector }) * self.unit
    }

    fn pose(self, random: &mut Random, half: f32) -> Pose {
        let position = self.vector(random, half);
        if self.is_on_lattice { position.into() } else { random.pose_at(position) }
    }

    fn scale(self, random: &mut Random) -> Vector {
        let uneven = Vector::from_fn(|_, _| random.pick(&[-1.0, 0.25, 1.0, 2.0]));
        random.pick(&[Vector::repeat(1.0), uneven])
    }

    fn hull(self, random: &mut Random) -> Convex {
        let count = random.pick(&[4, 8, 30, 90]);
        let points: Vec<Point> = (0..count).map(|_| self.vector(random, 2.0).into()).collect();
        Convex::from(Hull::new(&points).unwrap()).scaled(self.scale(random)).unwrap()
    }

    fn primitive(self, random: &mut Random) -> Convex {
        let size = self.vector(random, 2.0).abs().add_scalar(self.unit);
        let [a, b, c] = [size, -size, Vector::new(size.x, 0.0, -size.z)].map(Point::from);
        match random.below(7) {
            0 => ball(size.x).into(),
            1 => Capsule::new(0.5 * size.x, size.y).unwrap().into(),
            2 => Cuboid::new(size).unwrap().into(),
            3 => Cylinder::new(size.x, size.y).unwrap().into(),
            4 => Cone::new(size.x, size.y).unwrap().into(),
            5 => Ellipsoid::new(size).unwrap().into(),
            _ => Triangle::new(a, b, c).unwrap().into(),
        }
    }

    fn mesh(self, random: &mut Random) -> (Shape, Vec<(Pose, Convex)>) {
        let vertices: Vec<Point> = (0..30).map(|_| self.vector(random, 3.0).into()).collect();
        let triangles: Vec<_> =
            (0..20).map(|_| [(); 3].map(|()| random.below(30) as u32)).collect();
        let mut mesh = TriMesh::new(&vertices, &triangles).unwrap();
        mesh.set_scale(self.scale(random)).unwrap();
        let piece =
            |(_, [a, b, c]): (_, [Point; 3])| (*HERE, Triangle::new(a, b, c).unwrap().into());
        let pieces = mesh.triangles().map(piece).collect();
        (mesh.into(), pieces)
    }
}

/// Casts `mover`, or a ray if there is none, from near and far. Returns how many hit on the way.
fn compare(
    random: &mut Random,
    style: Style,
    mover: Option<&Convex>,
    whole: &Shape,
    pieces: &[(Pose, Convex)],
) -> usize {
    let (pose, point, mut hits) = (style.pose(random, 2.0), ball(0.0).into(), 0);
    let (a, tolerance) = (mover.unwrap_or(&point), TOLERANCE * style.unit);
    let options = &OPTIONS.with_tolerance(tolerance);
    for _ in 0..20 {
        let distance = random.pick(&[2.0, 5.0, 20.0]);
        let start = style.pose(random, distance);
        let motion = (style.vector(random, 3.0) - start.translation.vector)
            * random.pick(&[1.0, 2.0, -1.0, 1e6]);
        let travel_within = |tolerance: f32| {
            let cast = |(own, b): &(Pose, Convex)| {
                bolt::gjk::shapecast_simple(&start, motion, a, &(pose * own), b, tolerance)
            };
            pieces.iter().filter_map(cast).fold(f32::INFINITY, f32::min)
        };
        let hit = match mover {
            Some(a) => query::shapecast(&start, motion, a, &pose, whole, options)
                .map(|hit| (hit.distance, hit.point, hit.normal)),
            None => query::raycast(
                &Ray::new(start.translation.vector.into(), motion),
                &pose,
                whole,
                options,
            )
            .map(|hit| (hit.distance, hit.point, hit.normal)),
        };
        // It may stop as soon as it is within the tolerance, and never after it has truly touched.
        let latest = travel_within(0.0) + 30.0 * tolerance;
        let Some((distance, point, normal)) = hit else {
            assert_eq!(
                travel_within(0.5 * tolerance),
                f32::INFINITY,
                "{start:?} by {motion:?} at {pose:?} {pieces:?}"
            );
            continue;
        };
        assert!(
            distance <= latest,
            "{distance} is after {latest}: {start:?} by {motion:?} at {pose:?} {pieces:?}"
        );
        let stop = Pose::from(motion.try_normalize(0.0).unwrap_or_default() * distance) * start;
        let gap_to = |pose: &Pose, shape: &Convex| {
            bolt::gjk::distance(&point.into(), &ball(0.0), pose, shape, 2.0 * tolerance).distance
        };
        assert_eq!(gap_to(&stop, a), 0.0, "{point} is not on the mover");
        assert!(
            pieces.iter().any(|(own, b)| gap_to(&(pose * own), b) == 0.0),
            "{point} is on no piece"
        );
        if let Some(normal) = normal {
            assert_near(normal.norm(), 1.0, 1e-5);
            assert!(normal.dot(&motion.normalize()) <= 1e-5, "{normal:?} faces along {motion:?}");
            hits += 1;
        }
    }
    hits
}

fn hits_in_all(scene: impl Fn(&mut Random, Style) -> usize) {
    let random = &mut Random::new(1);
    let mut round = || {
        let style = Style::any(random);
        scene(random, style)
    };
    let hits: usize = (0..ROUNDS).map(|_| round()).sum();
    assert!(hits > ROUNDS, "only {hits} casts hit");
}

#[test]
fn a_ray_at_a_hull_stops_where_a_point_would() {
    hits_in_all(|random, style| {
        let hull = style.hull(random);
        compare(random, style, None, &hull.clone().into(), &[(*HERE, hull)])
    });
}

#[test]
fn a_ray_at_a_primitive_stops_where_a_point_would() {
    hits_in_all(|random, style| {
        let shape = style.primitive(random);
        compare(random, style, None, &shape.clone().into(), &[(*HERE, shape)])
    });
}

#[test]
fn a_hair_that_is_hit_from_far_away_has_a_unit_normal() {
    let (random, hair) = (&mut Random::new(1), Capsule::new(5e-10, 1e-3).unwrap());
    let tree = Composite::new([(*HERE, hair)]).unwrap();
    for _ in 0..100 {
        let (height, options) = (random.between(100.0, 1000.0), &OPTIONS.with_tolerance(5e-8));
        let ray = Ray::new(Point::new(0.0, height, 0.0), Vector::y() * -1234.5 * height);
        assert_near(
            query::raycast(&ray, HERE, &tree, options).unwrap().normal.unwrap().norm(),
            1.0,
            1e-6,
        );
    }
}

#[test]
fn a_primitive_stops_at_another_where_the_general_cast_does() {
    hits_in_all(|random, style| {
        let [mover, shape] = [(); 2].map(|()| style.primitive(random));
        compare(random, style, Some(&mover), &shape.clone().into(), &[(*HERE, shape)])
    });
}

#[test]
fn a_point_is_as_far_from_a_primitive_as_the_general_search_finds() {
    hits_in_all(|random, style| {
        let (shape, pose) = (style.primitive(random), style.pose(random, 1.0));
        let (point, tolerance) = (ball(0.0), TOLERANCE * style.unit);
        let is_apart = |_: &usize| {
            let (at, options) = (style.pose(random, 3.0), &OPTIONS.with_tolerance(tolerance));
            let expected = bolt::gjk::distance(&at, &point, &pose, &shape, tolerance).distance;
            assert_near(
                query::distance(&at, &point, &pose, &shape, options).distance,
                expected,
                2.0 * tolerance,
            );
            assert_near(
                query::distance(&pose, &shape, &at, &point, options).distance,
                expected,
                2.0 * tolerance,
            );
            let signed = query::signed_distance(at * Point::origin(), &pose, &shape, options);
            assert_near(signed.max(0.0), expected, 2.0 * tolerance);
            expected > 0.0
        };
        (0..10).filter(is_apart).count()
    });
}

#[test]
fn a_ray_at_a_composite_stops_at_its_first_child() {
    hits_in_all(|random, style| {
        let children: Vec<_> =
            (0..4).map(|_| (style.pose(random, 3.0), style.hull(random))).collect();
        compare(random, style, None, &Composite::new(children.clone()).unwrap().into(), &children)
    });
}

#[test]
fn a_ray_at_a_mesh_stops_at_its_first_triangle() {
    hits_in_all(|random, style| {
        let (mesh, triangles) = style.mesh(random);
        compare(random, style, None, &mesh, &triangles)
    });
}

#[test]
fn a_capsule_at_a_mesh_stops_at_its_first_triangle() {
    hits_in_all(|random, style| {
        let (radius, height) = (random.pick(&[0.01, 0.5, 1.0]), random.pick(&[0.0, 1.0, 2.0]));
        let capsule = Capsule::new(radius * style.unit, height * style.unit).unwrap().into();
        let (mesh, triangles) = style.mesh(random);
        compare(random, style, Some(&capsule), &mesh, &triangles)
    });
}

#[test]
fn a_huge_triangle_among_small_ones_is_touched_within_its_own_rounding() {
    let corners = [[-1e6, 0.0, -1e6], [0.0, 0.0, 1e6], [1e6, 0.0, -1e6]].map(Point::from);
    let small = |at: u32| Point::new((at / 3) as f32, 5.0 + (at % 3) as f32, (at % 2) as f32);
    let vertices: Vec<Point> = corners.into_iter().chain((0..300).map(small)).collect();
    let triangles: Vec<_> = (0..101).map(|at| [3 * at, 3 * at + 1, 3 * at + 2]).collect();
    let mesh = TriMesh::strict(&vertices, &triangles).unwrap();
    for (height, touches) in [(0.25, true), (2.0, false)] {
        let ray = Ray::new(Point::new(-50.0, height, 0.0), Vector::z());
        assert_eq!(query::raycast(&ray, HERE, &mesh, OPTIONS).is_some(), touches);
        assert_eq!(query::overlap(&ray.origin().into(), &ball(0.0), HERE, &mesh, OPTIONS), touches);
    }
    let beside_small = Ray::new(Point::new(0.01, 6.0, 0.5), Vector::y() * 0.1);
    assert_eq!(query::raycast(&beside_small, HERE, &mesh, OPTIONS), None);
}
