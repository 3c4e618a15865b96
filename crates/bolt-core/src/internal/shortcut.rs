//! The result of every fast path that may decline.

/// What a shortcut can tell. It answers only what it can prove, and leaves the rest to GJK.
#[derive(Clone, Copy, Debug)]
pub enum Shortcut<T> {
    /// The shapes stay further apart than the tolerance.
    Miss,
    /// They touch.
    Hit(T),
    /// It is too close to call, or the shortcut does not apply to these shapes.
    Undecided,
}

impl<T> Shortcut<T> {
    /// What `next` makes of a hit.
    #[inline(always)]
    pub fn and_then<U>(self, next: impl FnOnce(T) -> Shortcut<U>) -> Shortcut<U> {
        match self {
            Self::Miss => Shortcut::Miss,
            Self::Hit(hit) => next(hit),
            Self::Undecided => Shortcut::Undecided,
        }
    }

    /// The hit, which `general` finds if the shortcut could not tell.
    #[inline(always)]
    pub fn or_else(self, general: impl FnOnce() -> Option<T>) -> Option<T> {
        match self {
            Self::Miss => None,
            Self::Hit(hit) => Some(hit),
            Self::Undecided => general(),
        }
    }
}
