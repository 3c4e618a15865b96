//! Worlds: their handles, shared geometry, pairs and history, and damage to them.

use bolt::prelude::*;
use bolt::world::{Collider, Filter, Handle, World};
use bolt::{Material, Terrain, Voxel};
use bolt_trials::gallery::{self, motion, pose};
use bolt_trials::random::Random;
use bolt_trials::saved::golden_shapes;
use serde_json::{Value, json};

use crate::damage::refusal;
use crate::reloaded;

const OPTIONS: Options = Options::new().with_prediction(0.05);

/// Every kind of shape, worn by edits, with a history and with changes since the last updates.
pub fn worn(random: &mut Random, count: usize) -> World {
    let shapes = golden_shapes().unwrap();
    let mut world = World::with_pair_tolerance(0.01);
    for (index, shape) in shapes.iter().cycle().take(count).enumerate() {
        let collider = Collider::new(&pose(random, 2.0 + 0.1 * count as f32), shape.clone());
        let collider = collider.with_static(index % 3 == 0).with_sensor(index % 7 == 6);
        let collider =
            collider.with_character(index % 4 == 0).with_user_data(u64::MAX - index as u64);
        let handle =
            world.insert(collider.with_layers(1 + index as u32 % 5).with_mask(!4)).unwrap();
        if index % 2 == 0 {
            world.keep_history(handle, 2.0).unwrap();
        }
    }
    for time in 0..4 {
        world.record(time.into()).unwrap();
        world.update_pairs();
        world.update_contacts(&OPTIONS);
        for (patch, impulses) in world.contact_pairs_mut().flat_map(|pair| pair.impulses_mut()) {
            impulses.fill([patch.depth(); 4]);
        }
        edit(&mut world, random);
    }
    world
}

fn edit(world: &mut World, random: &mut Random) {
    let handles: Vec<Handle> = world.iter().map(|(handle, _)| handle).collect();
    for _ in 0..4 {
        let handle = random.pick(&handles);
        let moved = Pose::from(random.in_cube(0.5)) * world.get(handle).unwrap().pose();
        world.set_pose(handle, &moved).unwrap();
    }
    world.edit_shape(random.pick(&handles), |shape| shape.set_margin(0.125)).unwrap();
    let removed = [0, 1].map(|_| world.remove(random.pick(&handles)));
    world.insert_all(removed.into_iter().flatten().take(1)).unwrap();
}

/// Goes on for some frames, and gives every answer as text.
fn go_on(mut world: World) -> Vec<String> {
    let (random, mut answers) = (&mut Random::new(9), Vec::new());
    let mut note = |answer: &dyn std::fmt::Debug| answers.push(format!("{answer:?}"));
    let (filter, ball) = (Filter::new(), Sphere::new(0.5).unwrap());
    for time in 4..8 {
        note(&(world.pairs().current(), world.pairs().began(), world.pairs().ended()));
        let contacts = world.contact_pairs();
        note(&(contacts.len(), contacts.began(), contacts.ended()));
        for (handle, it) in world.iter() {
            note(&(handle, it.pose(), it.layers(), it.mask(), it.user_data()));
            note(&(it.is_static(), it.is_sensor(), it.is_character()));
        }
        for _ in 0..50 {
            let (pose, motion) = (pose(random, 9.0), motion(random, 15.0));
            let ray = Ray::new(pose.translation.vector.into(), motion);
            note(&world.raycast(&ray, filter, &OPTIONS));
            note(&world.shapecast(&pose, motion, &ball, filter, &OPTIONS));
            note(&world.contact(&pose, &ball, filter, &OPTIONS));
            note(&world.depenetration(&pose, &ball, 2.0, filter, &OPTIONS));
            note(&world.rewind(f64::from(time) - 2.5).unwrap().raycast(&ray, filter, &OPTIONS));
        }
        world.record(time.into()).unwrap();
        world.update_pairs();
        world.update_contacts(&OPTIONS);
        edit(&mut world, random);
    }
    answers
}

#[test]
fn a_loaded_world_goes_on_bit_for_bit() {
    for seed in 0..4 {
        let world = worn(&mut Random::new(seed), 60);
        let expected = go_on(world.clone());
        for loaded in reloaded::<World>(&world) {
            assert_eq!(json!(loaded), json!(world));
            go_on(loaded)
                .iter()
                .zip(&expected)
                .for_each(|(found, expected)| assert_eq!(found, expected));
        }
    }
}

#[test]
fn contacts_keep_their_order_their_patches_and_their_impulses() {
    let (mut world, cube) = (World::new(), Cuboid::new(Vector::repeat(1.0)).unwrap());
    let stack = (0..9).map(|level| Collider::new(&Pose::translation(0.0, level as f32, 0.0), cube));
    let handles = world.insert_all(stack).unwrap();
    world.update_contacts(&OPTIONS);
    for (index, (_, impulses)) in
        world.contact_pairs_mut().flat_map(|pair| pair.impulses_mut()).enumerate()
    {
        impulses.fill([index as f32; 4]);
    }
    world.remove(handles[4]);
    let listed = |world: &World| {
        let pairs = world.contact_pairs().iter();
        format!(
            "{:?}",
            Vec::from_iter(pairs.map(|it| (it.colliders(), Vec::from_iter(it.impulses()))))
        )
    };
    let loaded = reloaded::<World>(&world);
    assert!(loaded.iter().all(|loaded| listed(loaded) == listed(&world)));
    world.update_contacts(&OPTIONS);
    for mut loaded in loaded {
        assert_eq!(loaded.update_contacts(&OPTIONS).ended().len(), 2);
        assert_eq!(listed(&loaded), listed(&world));
    }
}

#[test]
fn shared_geometry_is_saved_once_and_shared_again() {
    let random = &mut Random::new(2);
    let hull = Hull::new(&random.on_ellipsoid(300, Vector::repeat(1.0))).unwrap();
    let corners = random.on_ellipsoid(300, Vector::repeat(1.0));
    let mesh =
        TriMesh::new(&corners, &Vec::from_iter((0..298).map(|i| [i, i + 1, i + 2]))).unwrap();
    let shapes: [Shape; 6] = [
        hull.clone().into(),
        Composite::new([(Pose::identity(), hull.clone())]).unwrap().into(),
        DynamicComposite::new([(Pose::identity(), hull)]).unwrap().into(),
        mesh.clone().with_attributes(&[7; 298]).unwrap().into(),
        mesh.into(),
        gallery::terrain(random, 20, 1.0).into(),
    ];
    let world_of = |copies: usize| {
        let mut world = World::new();
        for (index, shape) in shapes.iter().cycle().take(6 * copies).enumerate() {
            let shape = shape.scaled(Vector::repeat(1.0 + (index / 12) as f32)).unwrap();
            world.insert(Collider::new(&Pose::identity(), shape.with_margin(0.25))).unwrap();
        }
        world
    };
    let size = |world: &World| postcard::to_allocvec(world).unwrap().len();
    let world = world_of(10);
    assert!(size(&world) < size(&world_of(1)) + 54 * 80);

    for loaded in reloaded::<World>(&world) {
        let shapes: Vec<&Shape> = loaded.iter().map(|(_, collider)| collider.shape()).collect();
        assert!(shapes.iter().copied().eq(world.iter().map(|(_, collider)| collider.shape())));
        let polytope = |shape: &Convex| match shape {
            Convex::Hull(hull) => std::ptr::from_ref(hull.polytope()).addr(),
            _ => unreachable!(),
        };
        let address = |shape: &&Shape| match shape {
            Shape::Convex(hull) => polytope(hull),
            Shape::Composite(it) => polytope(it.children()[0].shape()),
            Shape::DynamicComposite(it) => polytope(it.children()[0].shape()),
            Shape::TriMesh(mesh) => mesh.indices().as_ptr().addr(),
            Shape::HeightField(field) => field.heights().as_ptr().addr(),
            _ => unreachable!(),
        };
        assert_eq!(std::collections::BTreeSet::from_iter(shapes.iter().map(address)).len(), 3);
    }
}

#[test]
fn terrain_comes_back_as_compact_as_it_was() {
    let voxel = |[x, y, _]: [i32; 3]| Voxel::new(Material::GRASS, 0.3 * x as f32 - y as f32);
    let terrain = Terrain::from_fn([-4..4, -4..4, -4..4], voxel);
    let (mut world, mesh) = (World::new(), TriMesh::from_terrain(&terrain).unwrap());
    let ground = world.insert(Collider::new(&Pose::identity(), mesh)).unwrap();
    let down = Ray::new(Point::new(1.0, 50.0, 2.0), Vector::y() * -99.0);
    let shoot = |world: &World| world.raycast(&down, Filter::new(), &OPTIONS).unwrap();
    for loaded in reloaded::<World>(&world) {
        assert_eq!(loaded.get(ground).unwrap().shape(), world.get(ground).unwrap().shape());
        assert_eq!(shoot(&loaded), shoot(&world));
        let saved = json!(loaded);
        assert_eq!(
            saved[1]["slots"][0]["shape"]["tri_mesh"]["geometry"]["first"]["is_compact"],
            true
        );
    }
}

#[test]
fn a_damaged_world_is_refused_with_its_cause() {
    let (mut world, hull) = (World::new(), Hull::new(&[Point::origin()]).unwrap());
    let handles = world.insert_all(vec![Collider::new(&Pose::identity(), hull); 3]).unwrap();
    world.remove(handles[2]);
    world.keep_history(handles[0], 1.0).unwrap();
    world.set_pose(handles[0], &Pose::translation(1e-6, 0.0, 0.0)).unwrap();
    [0.0, 0.5].into_iter().try_for_each(|time| world.record(time)).unwrap();
    world.update_pairs();
    world.update_contacts(&OPTIONS);
    let cases = [
        ("/0", json!(2), "the state is saved in version 2, but this Bolt reads version 1"),
        ("/1/pair_tolerance", json!(-1), "the pair tolerance is -1.0"),
        ("/1/insertions", json!(1), "collider #2, but only 1 insertions"),
        ("/1/insertions", json!(u64::MAX), "but at most"),
        ("/1/vacant", json!([1]), "the vacant slots are not the empty ones"),
        ("/1/slots/1/generation", json!(1), "collider #1 is there twice"),
        ("/1/slots/1/pose/rotation", json!([0, 0, 0, 0]), "slot 1: a collider at"),
        ("/1/slots/1/shape/convex/hull/geometry/again", json!(4), "shares geometry 4, but 1 come"),
        ("/1/slots/0/last_move/number", json!(5), "move 5 follows move 0, of 1"),
        ("/1/slots/0/history/window", json!(-1), "window is -1.0"),
        ("/1/slots/0/history/records/1/time", json!(0), "record 1: its time, 0, is not after"),
        ("/1/slots/0/history/records/0/shape", Value::Null, "record 0: it has no shape"),
        ("/1/pairs/current/0/1", json!([2, 9]), "cannot have paired #1 and #2"),
        ("/1/pairs/current", json!([[[1, 0], [2, 1]], [[1, 0], [2, 1]]]), "is there twice"),
        ("/1/contacts/current/0/patches/0/1", json!([]), "points and impulses number [1, 0]"),
        ("/1/contacts/current/0/patches/0/0/points", json!([]), "it has 0 points"),
    ];
    for (pointer, value, expected) in cases {
        let mut saved = json!(world);
        *saved.pointer_mut(pointer).expect(pointer) = value;
        let message = refusal::<World>(saved);
        assert!(message.contains(expected), "{pointer}: {message}");
    }
}

#[test]
fn a_world_with_any_byte_changed_is_refused_or_works() {
    let random = &mut Random::new(5);
    let bytes = postcard::to_allocvec(&worn(random, 18)).unwrap();
    let ray = Ray::new(Point::new(0.0, 9.0, 0.0), Vector::y() * -20.0);
    for index in 0..bytes.len() {
        let mut damaged = bytes.clone();
        damaged[index] ^= 1 << random.below(8);
        if let Ok(mut world) = postcard::from_bytes::<World>(&damaged) {
            let before = world.update_pairs().current().len();
            assert_eq!(world.update_pairs().current().len(), before);
            assert_eq!(world.update_contacts(&OPTIONS).len(), world.contact_pairs().iter().count());
            world.record(3.5).unwrap();
            world.rewind(2.5).unwrap().raycast(&ray, Filter::new(), &OPTIONS);
        }
    }
}
