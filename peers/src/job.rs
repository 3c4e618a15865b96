//! A job as `native/job.h` lays it out.

use bolt::prelude::*;
use bolt_benches::{Case, Job, Query, Soup};

#[derive(Clone, Copy)]
#[repr(u32)]
enum Kind {
    Sphere,
    Capsule,
    Box,
    Hull,
    Mesh,
    Field,
}

#[repr(C)]
struct List<T>(*const T, usize);

impl<T> List<T> {
    fn of(items: &[T]) -> Self {
        Self(items.as_ptr(), items.len())
    }
}

#[repr(C)]
struct Subject {
    kind: Kind,
    radius: f32,
    half: Vector,
    points: List<Point>,
    triangles: List<[u32; 3]>,
}

#[repr(C)]
struct Collider(u32, Pose);

/// The lists point into the fields after them, which C++ does not see.
#[repr(C)]
pub struct NativeJob {
    query: Query,
    prediction: f32,
    shapes: List<Subject>,
    world: List<Collider>,
    cases: List<Case>,
    storage: (Vec<Soup>, Vec<Subject>, Vec<Collider>, Vec<Case>),
}

impl NativeJob {
    /// There is none if the job has a kind of shape that the routes do not know.
    pub fn new(job: &Job) -> Option<Self> {
        let built = job.sources.iter().map(|soup| {
            let kind = if soup.triangles.is_empty() { Kind::Hull } else { Kind::Mesh };
            Some(of_points(kind, soup.clone()))
        });
        let all = job.shapes.iter().map(|it| subject(&it.ours)).chain(built);
        let (shapes, soups): (Vec<_>, Vec<_>) = all.collect::<Option<_>>()?;
        let world: Vec<_> = job.world.iter().map(|it| Collider(it.0 as u32, it.1)).collect();
        let cases = job.cases.clone();
        Some(Self {
            query: job.query,
            prediction: job.prediction,
            shapes: List::of(&shapes),
            world: List::of(&world),
            cases: List::of(&cases),
            storage: (soups, shapes, world, cases),
        })
    }
}

fn of_points(kind: Kind, soup: Soup) -> (Subject, Soup) {
    let (points, triangles) = (List::of(&soup.vertices), List::of(&soup.triangles));
    (Subject { kind, radius: 0.0, half: Vector::zeros(), points, triangles }, soup)
}

fn subject(shape: &Shape) -> Option<(Subject, Soup)> {
    let primitive = |kind, radius, half| {
        let (empty, soup) = of_points(kind, Soup::default());
        (Subject { radius, half, ..empty }, soup)
    };
    let cloud = |vertices| Soup { vertices, triangles: Vec::new() };
    Some(match shape {
        Shape::Convex(Convex::Sphere(it)) => primitive(Kind::Sphere, it.radius(), Vector::zeros()),
        Shape::Convex(Convex::Capsule(it)) => {
            primitive(Kind::Capsule, it.radius(), Vector::x() * 0.5 * it.height())
        }
        Shape::Convex(Convex::Cuboid(it)) => primitive(Kind::Box, 0.0, it.size() * 0.5),
        Shape::Convex(Convex::Hull(it)) => of_points(Kind::Hull, cloud(it.vertices().collect())),
        Shape::TriMesh(it) => {
            of_points(Kind::Mesh, Soup { vertices: it.vertices(), triangles: it.indices().into() })
        }
        Shape::HeightField(it) => {
            let sample = |(at, &height): (usize, &f32)| {
                let [x, z] = [at % it.columns(), at / it.columns()].map(|step| step as f32);
                Point::from(Vector::new(x, height, z).component_mul(&it.scale()))
            };
            of_points(Kind::Field, cloud(it.heights().iter().enumerate().map(sample).collect()))
        }
        _ => return None,
    })
}
