//! Building shapes, and queries on two of them.

use bolt::prelude::*;
use bolt::{gjk, mpr, sample_hull, sat, tessellate};

use crate::awkward::{Trial, ordinary};
use crate::fields;
use crate::gallery::{self, Record, ask};
use crate::random::Random;

pub fn building(random: &mut Random, record: &mut Record) {
    for _ in 0..60 {
        for shape in Trial::shapes(random) {
            let mass = shape.mass_properties();
            record("mass", &(mass, mass.principal_moments(), mass.principal_axes()));
            record(
                "support",
                &(shape.support(gallery::motion(random, 1.0)), shape.interior_point()),
            );
            if let Convex::Hull(hull) = shape {
                record("hulls", &(hull.polytope(), hull.size()));
            }
        }
    }
    for _ in 0..6 {
        record("sampling", &tessellate(&ordinary(random), 0.02));
    }
    record("sampling", &sample_hull(&random.on_ellipsoid(300, Vector::new(1.0, 2.0, 3.0)), 1));
}

/// Bakes a function, and then a mesh that needs repair.
pub fn distance_fields(random: &mut Random, record: &mut Record) {
    let whole = fields::baked(fields::SOLIDS[2].1, 20);
    let (vertices, triangles) = (whole.surface().vertices(), whole.surface().indices());
    let repaired =
        DistanceField::new(&vertices, &triangles[9..], FieldGrid::Resolution(16)).unwrap();
    for field in [&whole, &repaired] {
        record(
            "baking",
            &(field.surface().vertices(), field.surface().indices(), field.mass_properties()),
        );
    }
    let [a, b] = [whole, repaired].map(Shape::from);
    // Few, since one deep overlap of two fields takes half a minute under emulation.
    for _ in 0..3 {
        let poses = [gallery::pose(random, 1.3), gallery::pose(random, 0.5)];
        ask([&a, &b], &poses, gallery::motion(random, 3.0), &Options::default(), record);
    }
}

pub fn awkward_pairs(random: &mut Random, record: &mut Record) {
    for _ in 0..500 {
        let shapes = Trial::shapes(random);
        let Trial { poses, motion, tolerance, .. } = Trial::new(random, &shapes);
        let ([a, b], [at_a, at_b]) = (&shapes, &poses);
        record("epa", &gjk::penetration(at_a, a, at_b, b, tolerance));
        record("mpr", &mpr::intersects(at_a, a, at_b, b, tolerance));
        record("sat", &sat::intersects(at_a, a, at_b, b));
        let options = Options::default().with_tolerance(tolerance).with_prediction(tolerance);
        ask(shapes.map(Shape::from).each_ref(), &poses, motion, &options, record);
    }
}

pub fn every_pair(random: &mut Random, record: &mut Record) {
    let shapes = gallery::shapes(random);
    let kinds = shapes.len() / 2;
    for pair in 0..kinds * kinds {
        // Each is plain or altered, by chance.
        let [a, b] =
            [pair / kinds, pair % kinds].map(|kind| &shapes[kind + kinds * random.below(2)]);
        let poses = [gallery::pose(random, 1.3), gallery::pose(random, 0.5)];
        let options = Options::default().with_prediction(random.pick(&[0.0, 0.05]));
        ask([a, b], &poses, gallery::motion(random, 3.0), &options, record);
    }
}
