//! The peers' routes, which are written in C++.

use std::ffi::c_void;
use std::ops::Range;
use std::ptr::NonNull;
use std::rc::Rc;

// These crates are here for the libraries that they build.
use {boxddd_sys as _, oxijolt_sys as _};

use crate::job::NativeJob;

type Handle = NonNull<c_void>;
type Maker = unsafe extern "C" fn(job: *const c_void, variant: u32) -> Option<Handle>;

unsafe extern "C" {
    fn box3d_route(job: *const c_void, variant: u32) -> Option<Handle>;
    fn jolt_route(job: *const c_void, variant: u32) -> Option<Handle>;
    fn embree_route(job: *const c_void, variant: u32) -> Option<Handle>;
    fn coal_route(job: *const c_void, variant: u32) -> Option<Handle>;
    fn route_run(route: Handle, from: usize, to: usize, answers: *mut f32);
    fn route_drop(route: Handle);
}

const PEERS: [(&str, Maker); 4] =
    [("Box3D", box3d_route), ("Jolt", jolt_route), ("Embree", embree_route), ("coal", coal_route)];

/// One way that a peer has to do a job.
pub struct Route {
    pub peer: &'static str,
    answers: Vec<f32>,
    handle: Handle,
    /// The route may point into it.
    _job: Rc<NativeJob>,
}

impl Route {
    /// Every peer's routes for a job.
    pub fn all(job: &bolt_benches::Job) -> Vec<Self> {
        let Some(native) = &NativeJob::new(job).map(Rc::new) else { return Vec::new() };
        let of_peer = |(peer, make): (_, Maker)| {
            (0..).map_while(move |variant| {
                // SAFETY: the job has the layout of `native/job.h`, and outlives the route.
                let handle = unsafe { make(Rc::as_ptr(native).cast(), variant) }?;
                let answers = vec![f32::NAN; job.answer_count()];
                Some(Self { peer, answers, handle, _job: native.clone() })
            })
        };
        PEERS.into_iter().flat_map(of_peer).collect()
    }

    /// The answers for a range of the inputs.
    pub fn run(&mut self, range: Range<usize>) -> &[f32] {
        assert!(range.end <= self.answers.len());
        // SAFETY: the route has as many inputs as there are answers, and writes only those in the range.
        unsafe { route_run(self.handle, range.start, range.end, self.answers.as_mut_ptr()) };
        &self.answers[range]
    }
}

impl Drop for Route {
    fn drop(&mut self) {
        // SAFETY: the handle is this route's alone.
        unsafe { route_drop(self.handle) };
    }
}
