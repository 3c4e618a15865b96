//! Distance fields of known solids, and a check of their answers against their own triangles.

use bolt::prelude::*;
use bolt::query::Depenetration;

use crate::gallery::listed;
use crate::overlaps;
use crate::random::Random;

/// The exact signed distance to a solid within the cube that reaches 1.2 from the origin.
pub type Analytic = fn(Point) -> f32;

/// Smooth and sharp ones, convex and not, and one in two pieces.
pub const SOLIDS: [(&str, Analytic); 6] = [
    ("ball", |at| at.coords.norm() - 0.9),
    ("box", |at| rounded_corner(at.coords.abs() - Vector::new(1.0, 0.7, 0.5))),
    ("torus", |at| Vector::new(at.xz().coords.norm() - 0.75, at.y, 0.0).norm() - 0.3),
    ("tube", |at| {
        let wall = (at.xz().coords.norm() - 0.7).abs() - 0.2;
        rounded_corner(Vector::new(wall, at.y.abs() - 0.6, -9.0))
    }),
    ("tilted box", |at| {
        let turned = Vector::new(0.6 * at.x + 0.8 * at.y, 0.8 * at.x - 0.6 * at.y, at.z);
        rounded_corner(turned.abs() - Vector::new(0.8, 0.4, 0.6))
    }),
    ("two balls", |at| Vector::new(at.x.abs() - 0.6, at.y, at.z).norm() - 0.45),
];

/// The signed distance to the octant in which all coordinates are negative.
fn rounded_corner(point: Vector) -> f32 {
    point.sup(&Vector::zeros()).norm() + point.max().min(0.0)
}

/// The field of one of [`SOLIDS`].
pub fn baked(solid: Analytic, resolution: u32) -> DistanceField {
    let bounds = Aabb::from_center_size(Point::origin(), Vector::repeat(2.4));
    DistanceField::from_fn(&bounds, FieldGrid::Resolution(resolution), solid).unwrap()
}

/// A field of each of [`SOLIDS`].
pub fn all() -> Vec<DistanceField> {
    SOLIDS.iter().map(|&(_, solid)| baked(solid, 24)).collect()
}

/// One of `fields` and a shape of any kind, which may be far smaller, in either order.
#[derive(Debug)]
pub struct Trial {
    shapes: [Shape; 2],
    poses: [Pose; 2],
    /// The larger of the fields' cells.
    cell: f32,
}

/// The same shape as triangles, if it is a field.
fn hollow(shape: &Shape) -> Shape {
    if let Shape::DistanceField(field) = shape {
        field.surface().clone().into()
    } else {
        shape.clone()
    }
}

/// A point of each of a shape's pieces.
fn points(shape: &Shape) -> Vec<Point> {
    match hollow(shape) {
        Shape::Convex(shape) => vec![shape.interior_point()],
        Shape::Composite(shape) => {
            shape.children().iter().map(|it| it.pose() * it.shape().interior_point()).collect()
        }
        Shape::TriMesh(mesh) => mesh.triangles().map(|(_, corners)| corners[0]).collect(),
        Shape::HeightField(mesh) => mesh.triangles().map(|(_, corners)| corners[0]).collect(),
        _ => unreachable!("the trials have no other kind"),
    }
}

macro_rules! ensure {
    ($is_right:expr, $why:literal) => {
        $is_right.then_some(()).ok_or_else(|| format!($why))?
    };
}

impl Trial {
    /// The trial that `seed` names.
    pub fn new(seed: u64, fields: &[DistanceField]) -> Self {
        let random = &mut Random::new(seed);
        let field = |random: &mut Random| {
            let field = Shape::from(fields[random.below(fields.len())].clone());
            let scale =
                Vector::new(random.pick(&[1.0, 1.0, -1.0]), 1.0, 1.0) * random.pick(&[1.0, 0.8]);
            field.scaled(scale).unwrap().with_margin(random.pick(&[0.0, 0.0, 0.03]))
        };
        let other =
            if random.below(3) == 0 { field(random) } else { overlaps::shapes::any(random) };
        let other = other.scaled(Vector::repeat(random.pick(&[1.0, 1.0, 0.1]))).unwrap_or(other);
        let mut shapes = [other, field(random)];
        shapes.rotate_left(random.below(2));
        let cell_of =
            |shape: &Shape| if let Shape::DistanceField(it) = shape { it.cell_size() } else { 0.0 };
        let cell = cell_of(&shapes[0]).max(cell_of(&shapes[1]));
        let poses = [1.5, 0.1].map(|spread| {
            let position = random.in_ball() * spread;
            random.pose_at(position)
        });
        Self { shapes, poses, cell }
    }

    /// Checks the shapes where they stand, and where they just touch. The error says what is wrong,
    /// and after a colon by how much.
    pub fn certify(&self) -> Result<(), String> {
        let ([a, b], [at_a, at_b], options) = (&self.shapes, &self.poses, &Options::default());
        let is_touching = self.agrees_at(at_a)?;
        if is_touching {
            let Depenetration::Move(push) = query::depenetration(at_a, a, at_b, b, 10.0, options)
            else {
                return Err("there is no way out".into());
            };
            ensure!(!self.touches(&(Pose::from(push) * at_a)), "the way out does not free it");
            let start =
                query::shapecast(at_a, Vector::x(), a, at_b, b, options).map(|hit| hit.distance);
            ensure!(start == Some(0.0), "a cast does not start in contact: {start:?}");
        }

        let away = (at_a.translation.vector - at_b.translation.vector).normalize() * 10.0;
        let far = Pose::from(away) * at_a;
        let Some(hit) = query::shapecast(&far, -away, a, at_b, b, options) else {
            ensure!(!is_touching, "a cast misses");
            return Ok(());
        };
        let landed = Pose::from(-away * hit.fraction) * far;
        for share in [-0.5, 0.05, 0.3] {
            let push = share * self.cell.min(0.2 * a.circumradius().min(b.circumradius()));
            let pose = Pose::from(away.normalize() * -push) * landed;
            let is_touching = self.agrees_at(&pose)?;
            let gap = query::distance(&pose, a, at_b, b, options).distance;
            let found = query::contact(&pose, a, at_b, b, &options.with_prediction(self.cell));
            let depth = found.ok_or("there is no speculative contact")?.depth;
            if is_touching {
                ensure!(
                    depth >= 0.0 && depth <= 2.0 * push + 1e-3,
                    "a depth is wrong: {depth} for {push}"
                );
            } else {
                ensure!(
                    (depth + gap).abs() <= 0.1 * self.cell,
                    "a gap is wrong: {depth} for {gap}"
                );
            }
        }
        Ok(())
    }

    /// Whether the triangles touch, or a piece of one shape is within those of a field.
    fn touches(&self, at_a: &Pose) -> bool {
        let ([a, b], at_b, options) = (&self.shapes, &self.poses[1], &Options::default());
        let holds = |(at, field): (&Pose, &Shape), (pose, other): (&Pose, &Shape)| {
            let Shape::DistanceField(field) = field else { return false };
            points(other)
                .iter()
                .any(|point| query::contains_point(pose * point, at, field.surface(), options))
        };
        query::overlap(at_a, &hollow(a), at_b, &hollow(b), options)
            || holds((at_a, a), (at_b, b))
            || holds((at_b, b), (at_a, a))
    }

    /// Checks that all queries say what the triangles do, and returns that.
    fn agrees_at(&self, at_a: &Pose) -> Result<bool, String> {
        let ([a, b], at_b, options) = (&self.shapes, &self.poses[1], &Options::default());
        let is_touching = self.touches(at_a);
        ensure!(query::overlap(at_a, a, at_b, b, options) == is_touching, "overlap is wrong");
        let gap = query::distance(at_a, a, at_b, b, options).distance;
        ensure!((gap == 0.0) == is_touching, "distance is wrong: {gap}");
        let patches = listed(|all| query::patches(at_a, a, at_b, b, options, all));
        let count = patches.len();
        ensure!((count > 0) == is_touching, "patches are wrong: {count} at a distance of {gap}");
        for patch in &patches {
            ensure!((patch.normal.norm() - 1.0).abs() < 1e-4, "a normal is not of unit length");
            let is_sound = |it: &query::PatchPoint| {
                ((it.point_b - it.point_a).norm() - it.depth.abs()).abs() < 1e-3
            };
            ensure!(patch.points().iter().all(is_sound), "a point's depth is not its own");
        }
        Ok(is_touching)
    }
}
