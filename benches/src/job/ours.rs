//! Bolt's way to do a job: the one that its manual gives.

use std::hint::black_box;

use bolt::prelude::*;
use bolt::query::Cache;
use bolt::world::{Character, CharacterSettings, Collider, Filter, World};

use super::{Case, Job, Query, Route, TRACKS, read, route};
use crate::PARRY_REUSE;
use crate::contacts::depth;

pub(super) fn route_of(job: &Job) -> Route {
    match job.query {
        Query::Build => route(job.sources.clone(), |_, source| match source.triangles.len() {
            0 => read(&Hull::new(&source.vertices).ok(), |_| 1.0),
            _ => read(&TriMesh::new(&source.vertices, &source.triangles).ok(), |_| 1.0),
        }),
        Query::Walk => walk(job),
        _ if job.world.is_empty() => on_pair(job),
        _ => on_world(job),
    }
}

fn on_pair(job: &Job) -> Route {
    let [a, b] = [0, 1].map(|side| job.shapes[side].ours.clone());
    let options = black_box(Options::new().with_prediction(job.prediction));
    let (cases, mut manifolds) = (job.cases.clone(), Vec::new());
    match job.query {
        Query::Overlap => route(cases, move |_, case| {
            f32::from(query::overlap(&case.a, &a, &case.b, &b, &options))
        }),
        Query::Distance => route(cases, move |_, case| {
            black_box(&query::distance(&case.a, &a, &case.b, &b, &options)).distance
        }),
        Query::Contact => route(cases, move |_, case| {
            read(&query::contact(&case.a, &a, &case.b, &b, &options), |contact| contact.depth)
        }),
        Query::Manifolds => route(cases, move |_, case| {
            query::manifolds(&case.a, &a, &case.b, &b, &options, &mut manifolds);
            depth(&manifolds).unwrap_or(f32::NAN)
        }),
        Query::CachedManifolds => {
            // parry finds a ball's point anew in every frame, so Bolt must too.
            let is_ball = job.shapes[0].theirs.as_ball().is_some();
            let options =
                if is_ball { options } else { PARRY_REUSE.with_prediction(job.prediction) };
            let mut caches = vec![Cache::default(); TRACKS];
            route(cases, move |index, case| {
                let cache = &mut caches[index % TRACKS];
                query::manifolds_cached(&case.a, &a, &case.b, &b, &options, cache, &mut manifolds);
                depth(&manifolds).unwrap_or(f32::NAN)
            })
        }
        Query::Ray => route(rays(job), move |_, (ray, pose)| {
            read(&query::raycast(ray, pose, &b, &options), |hit| hit.distance)
        }),
        Query::AnyRay => route(rays(job), move |_, (ray, pose)| {
            f32::from(query::raycast_any(ray, pose, &b, &options).is_some())
        }),
        Query::Cast => route(cases, move |_, case| {
            read(&query::shapecast(&case.a, case.motion, &a, &case.b, &b, &options), |hit| {
                hit.distance
            })
        }),
        Query::Impact => route(cases, move |_, case| {
            let end = Pose::from_parts((case.a.translation.vector + case.motion).into(), case.end);
            let (moving, still) = (Sweep::new(&case.a, &end), Sweep::stationary(&case.b));
            let hit = query::time_of_impact(&moving, &a, &still, &b, &options);
            read(&hit, |hit| hit.fraction * case.motion.norm())
        }),
        Query::ClosestPoint => route(cases, move |_, case| {
            read(&query::closest_point(place(case), &case.b, &b, &options), |it| it.distance.abs())
        }),
        Query::ContainsPoint => route(cases, move |_, case| {
            f32::from(query::contains_point(place(case), &case.b, &b, &options))
        }),
        Query::Walk | Query::Build => unreachable!("they are no queries on a pair"),
    }
}

fn on_world(job: &Job) -> Route {
    let (a, world, options) =
        (job.shapes[0].ours.clone(), job.our_world(), black_box(Options::new()));
    let (cases, mut found) = (job.cases.clone(), Vec::new());
    match job.query {
        Query::Ray => route(rays(job), move |_, (ray, _)| {
            read(&world.raycast(ray, Filter::new(), &options), |hit| hit.distance)
        }),
        Query::AnyRay => route(rays(job), move |_, (ray, _)| {
            f32::from(world.raycast_any(ray, Filter::new(), &options).is_some())
        }),
        Query::Cast => route(cases, move |_, case| {
            let hit = world.shapecast(&case.a, case.motion, &a, Filter::new(), &options);
            read(&hit, |hit| hit.distance)
        }),
        Query::Overlap => route(cases, move |_, case| {
            world.overlap_all(&case.a, &a, Filter::new(), &options, &mut found);
            found.len() as f32
        }),
        query => unreachable!("no row asks a world for {query:?}"),
    }
}

fn walk(job: &Job) -> Route {
    let world = job.our_world();
    let spawn = |case: &Case| {
        Character::new(place(case), &CharacterSettings::default()).expect("the place is finite")
    };
    let mut characters: Vec<_> = job.cases[..TRACKS].iter().map(spawn).collect();
    route(job.cases.clone(), move |index, case| {
        let character = &mut characters[index % TRACKS];
        if index < TRACKS {
            *character = spawn(case);
        }
        character
            .update(&world, case.motion, 1.0 / 60.0, Filter::new())
            .expect("the step is finite");
        (character.position() - place(case)).norm()
    })
}

impl Job {
    /// The job's world, in Bolt.
    pub(crate) fn our_world(&self) -> World {
        let collider =
            |(shape, pose): &(usize, Pose)| Collider::new(pose, self.shapes[*shape].ours.clone());
        let mut world = World::new();
        world.insert_all(self.world.iter().map(collider)).expect("the poses are finite");
        world
    }
}

fn rays(job: &Job) -> Vec<(Ray, Pose)> {
    job.cases.iter().map(|case| (Ray::new(place(case), case.motion), case.b)).collect()
}

#[inline]
fn place(case: &Case) -> Point {
    case.a.translation.vector.into()
}
