//! Runs code at the best SIMD level that the processor has.

pub use fearless_simd;

/// `fearless_simd`'s own switch, for builds that must not use AVX-512.
pub const MAY_USE_AVX512: bool = !cfg!(disable_dispatch_avx512);

/// As `fearless_simd::dispatch!`, but cheaper to compile and to call.
///
/// SSE4.2 gets no copy of its own, as few processors stop there. The SSE2 copy stays out of line,
/// or its stack frame would be set up on the way to each of the others.
#[cfg(target_arch = "x86_64")]
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatch {
    ($level:expr, $simd:ident => $work:expr) => {{
        use $crate::internal::simd::{MAY_USE_AVX512, fearless_simd::Simd, out_of_line};
        let level = $level;
        if MAY_USE_AVX512 && let Some($simd) = level.as_avx512() {
            Simd::vectorize($simd, #[inline(always)] || $work)
        } else if let Some($simd) = level.as_avx2() {
            Simd::vectorize($simd, #[inline(always)] || $work)
        } else {
            let $simd = level.as_sse2().expect("x86-64 has SSE2");
            out_of_line(#[inline(always)] || $work)
        }
    }};
    ($simd:ident => $work:expr) => {
        $crate::__dispatch!($crate::internal::simd::fearless_simd::Level::new(), $simd => $work)
    };
}

/// As `fearless_simd::dispatch!`.
#[cfg(not(target_arch = "x86_64"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __dispatch {
    ($level:expr, $simd:ident => $work:expr) => {
        $crate::internal::simd::fearless_simd::dispatch!($level, $simd => $work)
    };
    ($simd:ident => $work:expr) => {
        $crate::__dispatch!($crate::internal::simd::fearless_simd::Level::new(), $simd => $work)
    };
}

/// Runs `work` in a stack frame of its own.
#[inline(never)]
pub fn out_of_line<T>(work: impl FnOnce() -> T) -> T {
    work()
}
