use std::collections::{BTreeMap, BTreeSet};

use bolt_core::{Cuboid, Pose, Sphere, Vector};
use bolt_mesh::internal::group_patches;
use bolt_mesh::query::{self, Options, Patch};
use bolt_world::{Collider, ContactPair, Handle, World};
use fastrand::Rng;
use rayon::ThreadPoolBuilder;

use crate::scenes::{self, OPTIONS, allowed_pairs, at, cube, ground};

type Found = BTreeMap<[Handle; 2], Vec<Patch>>;

fn ask_each_pair(world: &World, options: &Options) -> Found {
    let mut found = Found::new();
    for mut pair in allowed_pairs(world) {
        pair.sort_by_key(|(_, collider)| collider.is_static());
        let ([(_, a), (_, b)], mut patches) = (pair, Vec::new());
        let is_touching = if a.is_sensor() || b.is_sensor() {
            query::overlap(a.pose(), a.shape(), b.pose(), b.shape(), options)
        } else {
            query::patches(a.pose(), a.shape(), b.pose(), b.shape(), options, &mut patches);
            !patches.is_empty()
        };
        found.extend(is_touching.then_some((pair.map(|(handle, _)| handle), patches)));
    }
    world.iter().for_each(|(mover, _)| join_statics(world, mover, options, &mut found));
    found
}

/// Asks the static colliders that `mover` touches as one shape, unless they agree on a normal.
fn join_statics(world: &World, mover: Handle, options: &Options, found: &mut Found) {
    let posed = |handle| world.get(handle).map(|it| (it.pose(), it.shape().into())).unwrap();
    let is_member = |[a, b]: [Handle; 2]| a == mover && world.get(b).unwrap().is_static();
    let members = found.iter().filter(|(pair, patches)| is_member(**pair) && !patches.is_empty());
    let pairs: Vec<_> = members.map(|(pair, _)| *pair).collect();
    let normals: Vec<_> = pairs.iter().flat_map(|pair| &found[pair]).map(|it| it.normal).collect();
    if pairs.len() > 1 && normals.iter().any(|normal| (normal - normals[0]).norm() > 1e-4) {
        found.retain(|pair, _| !pairs.contains(pair));
        let group: Vec<_> = pairs.iter().map(|pair| posed(pair[1])).collect();
        let mut keep = |index: usize, patch| found.entry(pairs[index]).or_default().push(patch);
        group_patches(posed(mover), &group, options, &mut keep);
    }
}

fn depth(patches: &[Patch]) -> Option<f32> {
    patches.iter().map(Patch::depth).reduce(f32::max)
}

/// A cache may choose another of several equally short ways out, so only depths must agree.
fn assert_agrees(world: &World, expected: &Found) {
    let contacts = world.contact_pairs();
    let listed: BTreeSet<_> = contacts.iter().map(ContactPair::colliders).collect();
    assert_eq!(listed, expected.keys().copied().collect());
    assert_eq!((contacts.len(), contacts.iter().count()), (listed.len(), listed.len()));
    for (&[a, b], patches) in expected {
        let pair = contacts.get([b, a]).unwrap();
        assert_eq!(pair.user_data(), [a, b].map(|it| world.get(it).unwrap().user_data()));
        assert_eq!(pair.patches().is_empty(), patches.is_empty());
        if let Some((found, fresh)) = depth(pair.patches()).zip(depth(patches)) {
            assert!((found - fresh).abs() < 1e-3, "{pair:?} is not like {patches:?}");
        }
        assert_eq!(pair.impulses().len(), pair.patches().len());
        assert!(pair.impulses().all(|(patch, impulses)| patch.points().len() == impulses.len()));
    }
    for (handle, _) in world.iter() {
        let count = listed.iter().filter(|pair| pair.contains(&handle)).count();
        assert_eq!(contacts.of(handle).count(), count);
    }
}

#[test]
fn contacts_agree_with_asking_each_pair_afresh_through_any_edits() {
    let rng = &mut Rng::with_seed(7);
    let mut world = scenes::crowd(rng, World::new());
    let (mut before, mut endings, mut options) = (BTreeSet::new(), 0, *OPTIONS);
    for frame in 0..120 {
        if frame % 20 == 0 {
            options = OPTIONS.with_prediction([0.02, 0.4, 0.0][frame / 20 % 3]);
        }
        let expected = ask_each_pair(&world, &options);
        let now: BTreeSet<_> = expected.keys().copied().collect();
        let contacts = world.update_contacts(&options);
        assert!(contacts.began().iter().eq(now.difference(&before)), "frame {frame}");
        assert!(contacts.ended().iter().eq(before.difference(&now)), "frame {frame}");
        endings += contacts.ended().len();
        assert_agrees(&world, &expected);
        before = now;
        if frame % 3 == 0 {
            scenes::tremble(rng, &mut world, 2e-3);
            // The other update must take none of this one's changes away.
            world.update_pairs();
        }
        (0..rng.usize(..40)).for_each(|_| scenes::edit_with_roles(rng, &mut world));
    }
    assert!(endings > 300, "{endings} pairs ended");
}

/// Cubes that lie across the seams of static tiles, each with a ball on it.
fn yard(side: usize) -> (World, Vec<(Handle, Pose)>) {
    let (mut world, mut movers) = (World::new(), Vec::new());
    for (x, z) in (0..side * side).map(|index| ((index % side) as f32, (index / side) as f32)) {
        world.insert(Collider::new(&at(x, -0.5, z), cube()).with_static(true)).unwrap();
        let crate_ =
            Collider::new(&at(x + 0.26, 0.245, z), Cuboid::new(Vector::repeat(0.5)).unwrap());
        let ball = Collider::new(&at(x + 0.26, 0.69, z), Sphere::new(0.2).unwrap());
        movers.extend([crate_, ball].map(|it| (world.insert(it.clone()).unwrap(), *it.pose())));
    }
    (world, movers)
}

#[test]
fn contacts_are_the_same_at_any_thread_count() {
    let run = || {
        let (rng, (mut world, _), mut log) = (&mut Rng::with_seed(8), yard(14), Vec::new());
        for frame in 0..8 {
            let contacts =
                world.update_contacts(&OPTIONS.with_prediction(0.02).with_reuse(1e-3, 0.01));
            log.push(format!("{:?}", (contacts.began(), contacts.ended())));
            for pair in world.contact_pairs_mut() {
                log.push(format!("{:?}", (pair.colliders(), Vec::from_iter(pair.impulses()))));
                pair.impulses_mut().for_each(|(_, impulses)| impulses.fill([frame as f32; 4]));
            }
            scenes::tremble(rng, &mut world, 5e-3);
            (0..10).for_each(|_| scenes::edit_with_roles(rng, &mut world));
        }
        log
    };
    let [one, two, five] = [1, 2, 5]
        .map(|threads| ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(run));
    assert!(one.len() > 3000 && one == two && one == five);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let (mut world, movers) = yard(6);
    let mut frame = move |number: usize| {
        for (handle, pose) in &movers {
            world.set_pose(*handle, &(at(0.0, 0.0, (number % 2) as f32 * 0.02) * pose)).unwrap();
        }
        assert!(world.update_contacts(&OPTIONS.with_prediction(0.02)).len() >= movers.len());
        assert!(world.update_pairs().current().len() >= movers.len());
    };
    // Allocations are counted by thread.
    ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
        (0..6).for_each(&mut frame);
        assert_eq!(allocation_counter::measure(|| (0..6).for_each(&mut frame)).count_total, 0);
    });
}

#[test]
fn static_colliders_come_second_and_never_pair_with_each_other() {
    let mut world = World::new();
    let floor = world.insert(Collider::new(&Pose::identity(), ground()).with_static(true)).unwrap();
    let wall = world.insert(Collider::new(&at(0.0, 0.4, 0.0), cube()).with_static(true)).unwrap();
    assert!(world.update_contacts(OPTIONS).is_empty() && world.update_pairs().current().is_empty());

    world.set_static(wall, false).unwrap();
    assert_eq!(world.update_pairs().began(), [[floor, wall]]);
    assert_eq!(world.update_contacts(OPTIONS).began(), [[wall, floor]]);
    assert_eq!(world.contact_pairs().get([floor, wall]).unwrap().patches()[0].normal, Vector::y());
}

#[test]
fn refused_calls_and_a_stale_handle_disturb_no_contact() {
    let mut world = World::new();
    let column = [0.0, 0.99, 1.98].map(|y| Collider::new(&at(0.0, y, 0.0), cube()));
    let [low, middle, high] = column.clone().map(|collider| world.insert(collider).unwrap());
    let kept = world.update_contacts(OPTIONS).get([low, middle]).unwrap().patches().to_vec();

    world.remove(high);
    let heir = world.insert(column[2].clone()).unwrap();
    assert!(world.set_pose(middle, &at(f32::NAN, 0.0, 0.0)).is_err());
    assert!(world.set_pose(high, &Pose::identity()).is_err());
    assert!(world.set_static(high, true).is_err() && world.set_sensor(high, true).is_err());

    let contacts = world.update_contacts(OPTIONS);
    assert_eq!(
        (contacts.ended(), contacts.began()),
        (&[[middle, high]][..], &[[middle, heir]][..])
    );
    assert_eq!(contacts.get([low, middle]).unwrap().patches(), kept);
    assert!(contacts.get([middle, high]).is_none() && contacts.of(high).next().is_none());
}

#[test]
fn an_edited_shape_reuses_no_old_points() {
    let (mut world, options) = (World::new(), OPTIONS.with_reuse(1.0, 1.0));
    world.insert(Collider::new(&Pose::identity(), ground())).unwrap();
    let block = world.insert(Collider::new(&at(0.0, 0.49, 0.0), cube())).unwrap();
    world.update_contacts(&options);
    world.edit_shape(block, |shape| *shape = Sphere::new(0.6).unwrap().into()).unwrap();
    let patches = world.update_contacts(&options).of(block).next().unwrap().patches();
    assert!(patches[0].points().len() == 1 && (patches[0].depth() - 0.11).abs() < 1e-5);
}
