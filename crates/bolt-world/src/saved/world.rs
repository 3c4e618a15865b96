//! A world, to and from its saved form. Trees are not saved, but built again.

use std::collections::BTreeSet;
use std::num::NonZeroU64;
use std::sync::Arc;

use bolt_mesh::internal::saved::{ShapeLoader, ShapeSaver, SharedForm};

use super::pairs::{self, ContactForm, PairsForm};
use super::{PoseForm, Result, SavedAs, convert_each, form, require, serde_as};
use crate::history::{Sample, Track, check_time};
use crate::moves::Move;
use crate::store::{Entry, Store};
use crate::{Collider, Handle, World};

/// Leaves every counter room to go on for ever.
const MAX_COUNT: u64 = u64::MAX / 2;

form! {
    struct WorldForm {
        pair_tolerance: f32,
        insertions: u64,
        moves: u64,
        slots: Vec<Option<ColliderForm>>,
        /// The empty slots, of which the last is used next.
        vacant: Vec<u32>,
        pairs: PairsForm<[Handle; 2]>,
        contacts: PairsForm<ContactForm>,
    }

    struct ColliderForm {
        generation: NonZeroU64,
        pose: PoseForm,
        shape: SharedForm,
        layers: u32,
        mask: u32,
        user_data: u64,
        is_static: bool,
        is_sensor: bool,
        is_character: bool,
        last_move: Option<MoveForm>,
        history: Option<TrackForm>,
    }

    struct MoveForm {
        from: PoseForm,
        number: u64,
        previous_number: u64,
    }

    struct TrackForm {
        window: f64,
        records: Vec<SampleForm>,
    }

    struct SampleForm {
        time: f64,
        pose: PoseForm,
        /// None if it is that of the record before.
        shape: Option<SharedForm>,
    }
}

serde_as!(World, WorldForm);

impl SavedAs<WorldForm> for World {
    fn save(&self) -> Result<WorldForm> {
        let mut shapes = ShapeSaver::default();
        let slots = convert_each("slot", &self.store.slots, |slot| {
            slot.as_ref().map(|entry| self.save_entry(entry, &mut shapes)).transpose()
        })?;
        Ok(WorldForm {
            pair_tolerance: self.pair_options.tolerance(),
            insertions: self.store.insertions,
            moves: self.moves.count,
            slots,
            vacant: self.store.vacant.clone(),
            pairs: pairs::save_pairs(&self.pairs),
            contacts: pairs::save_contacts(&self.contact_pairs)?,
        })
    }

    fn load(form: WorldForm) -> Result<Self> {
        let WorldForm { pair_tolerance, insertions, moves, slots, vacant, pairs, contacts } = form;
        let mut world = Self::with_pair_tolerance(pair_tolerance);
        let tolerance = world.pair_options.tolerance();
        require(tolerance == pair_tolerance, || {
            format!("the pair tolerance is {pair_tolerance:?}")
        })?;
        require(insertions.max(moves) <= MAX_COUNT, || {
            format!("there are {insertions} insertions and {moves} moves, but at most {MAX_COUNT}")
        })?;
        world.moves.count = moves;

        let mut shapes = ShapeLoader::default();
        let slots = convert_each("slot", (0..).zip(slots), |(slot, form)| {
            form.map(|form| world.load_entry(slot, form, &mut shapes)).transpose()
        })?;
        world.store = Store { slots, vacant, insertions };
        check_store(&world.store)?;
        world.store.iter().for_each(|entry| world.broad_phase.enter(entry, tolerance));
        world.broad_phase.maintain_in_bulk(world.len());

        world.pairs = pairs::load_pairs(pairs, &world.store)?;
        world.contact_pairs = pairs::load_contacts(contacts, &world.store)?;
        Ok(world)
    }
}

impl World {
    fn save_entry<'a>(
        &'a self,
        entry: &'a Entry,
        shapes: &mut ShapeSaver<'a>,
    ) -> Result<ColliderForm> {
        let Entry { handle: Handle { generation, slot }, ref collider } = *entry;
        let Collider { layers, mask, user_data, is_static, is_sensor, is_character, .. } =
            *collider;
        let Move { from, number, previous_number } = self.moves.latest[slot as usize];
        let track = self.history.tracks.get(&slot);
        Ok(ColliderForm {
            generation,
            pose: PoseForm::new(&collider.pose),
            shape: shapes.save(&collider.shape)?,
            layers,
            mask,
            user_data,
            is_static,
            is_sensor,
            is_character,
            last_move: (number > 0).then(|| MoveForm {
                from: PoseForm::new(&from),
                number,
                previous_number,
            }),
            history: track.map(|track| save_track(track, shapes)).transpose()?,
        })
    }

    fn load_entry(
        &mut self,
        slot: u32,
        form: ColliderForm,
        shapes: &mut ShapeLoader,
    ) -> Result<Entry> {
        let collider = Collider::new(&form.pose.load()?, shapes.load(form.shape)?)
            .with_layers(form.layers)
            .with_mask(form.mask)
            .with_user_data(form.user_data)
            .with_static(form.is_static)
            .with_sensor(form.is_sensor)
            .with_character(form.is_character);
        self.moves.enter(slot);
        if let Some(MoveForm { from, number, previous_number }) = form.last_move {
            require(previous_number < number && number <= self.moves.count, || {
                format!("move {number} follows move {previous_number}, of {}", self.moves.count)
            })?;
            self.moves.latest[slot as usize] = Move { from: from.load()?, number, previous_number };
        }
        if let Some(track) = form.history {
            self.history.insert(slot, load_track(track, shapes)?);
        }
        Ok(Entry { handle: Handle { generation: form.generation, slot }, collider })
    }
}

fn check_store(store: &Store) -> Result<()> {
    let mut generations = BTreeSet::new();
    for Entry { handle, .. } in store.iter() {
        require(generations.insert(handle.generation), || {
            format!("collider {handle} is there twice")
        })?;
        require(handle.generation.get() <= store.insertions, || {
            format!("there is a collider {handle}, but only {} insertions", store.insertions)
        })?;
    }
    let mut listed = store.vacant.clone();
    listed.sort_unstable();
    let empty = (0..).zip(&store.slots).filter_map(|(slot, entry)| entry.is_none().then_some(slot));
    require(listed.into_iter().eq(empty), || "the vacant slots are not the empty ones".into())
}

fn save_track<'a>(track: &'a Track, shapes: &mut ShapeSaver<'a>) -> Result<TrackForm> {
    let mut before = None;
    let records =
        convert_each("record", &track.samples, |Sample { time, pose, shape, .. }| {
            let is_new = before.replace(shape).is_none_or(|before| !Arc::ptr_eq(before, shape));
            let shape = is_new.then(|| shapes.save(shape)).transpose()?;
            Ok(SampleForm { time: *time, pose: PoseForm::new(pose), shape })
        })?;
    Ok(TrackForm { window: track.window, records })
}

fn load_track(form: TrackForm, shapes: &mut ShapeLoader) -> Result<Track> {
    let mut track = Track::new(form.window)?;
    convert_each("record", form.records, |SampleForm { time, pose, shape }| {
        let (time, before) = (check_time(time)?, track.samples.back());
        require(before.is_none_or(|before| before.time < time), || {
            format!("its time, {time}, is not after that of the record before")
        })?;
        let shape = shape.map(|shape| shapes.load(shape)).transpose()?;
        let sample = Sample::new(time, &pose.load()?, shape, before).ok_or("it has no shape")?;
        track.samples.push_back(sample);
        Ok(())
    })?;
    Ok(track)
}
