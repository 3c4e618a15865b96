//! Static colliders, gathered to count as one shape.

use std::cell::Cell;

use bolt_mesh::internal::Placement;

use crate::Handle;
use crate::store::Store;

thread_local! {
    /// The memory of this thread's last group, so that the next need not allocate.
    static SPARE: Cell<Option<Group>> = const { Cell::new(None) };
}

#[derive(Default)]
pub(crate) struct Group {
    handles: Vec<Handle>,
    /// Empty but for its capacity.
    placements: Vec<Placement<'static>>,
}

impl Group {
    pub fn new() -> Self {
        SPARE.take().unwrap_or_default()
    }

    pub fn add(&mut self, handle: Handle) {
        self.handles.push(handle);
    }

    /// Gives `query` the colliders in handle order, so that no answer depends on the tree.
    pub fn ask(self, store: &Store, query: impl FnOnce(&[Handle], &[Placement])) {
        let Self { mut handles, placements } = self;
        handles.sort_unstable();
        let mut placements: Vec<Placement> = placements;
        placements.extend(handles.iter().map(|handle| store[handle.slot].collider.posed()));
        query(&handles, &placements);

        handles.clear();
        // Collecting in place keeps the memory, and ends the borrow of the store.
        let placements = placements.into_iter().map_while(|_| None).collect();
        SPARE.set(Some(Self { handles, placements }));
    }
}
