//! The mass that goes with a collider.

use bolt_core::MassProperties;
use bolt_import::internal::Result;
use bolt_import::{MassMode, Model};

use super::options::{CookOptions, Inertia, Weight};
use crate::export::Collider;
use crate::mass::union_mass_properties;

/// A model whose volume passes that of its hulls by more than rounding has bodies that overlap.
const OVERLAP: f32 = 1.001;

pub fn weigh(
    model: &Model,
    collider: Collider,
    options: &CookOptions,
) -> Result<(Inertia, MassProperties)> {
    let (inertia, unit) = match options.inertia() {
        Some(inertia) => (inertia, unit_mass_properties(model, collider, inertia)?),
        None => default_mass_properties(model, collider)?,
    };
    Ok((inertia, weighted(unit, options)?))
}

/// Properties at unit density, with the density or the mass that was asked for.
pub fn weighted(unit: MassProperties, options: &CookOptions) -> Result<MassProperties> {
    Ok(match options.weight() {
        Weight::Mass(mass) if unit.volume() > 0.0 => unit.with_mass(mass)?,
        Weight::Mass(_) => unit,
        Weight::Density(density) => unit.with_density(density)?,
    })
}

fn unit_mass_properties(
    model: &Model,
    collider: Collider,
    inertia: Inertia,
) -> Result<MassProperties> {
    Ok(match (inertia, collider) {
        (Inertia::Hulls, Collider::Hulls(hulls)) => union_mass_properties(hulls),
        (Inertia::Hulls, _) => model.mass_properties(MassMode::Convex)?,
        (Inertia::Model(mode), _) => model.mass_properties(mode)?,
    })
}

/// The model's own inside if it has one, then the collider's, and for a flat model its surface.
fn default_mass_properties(model: &Model, collider: Collider) -> Result<(Inertia, MassProperties)> {
    let outer = if let Collider::Hulls(_) = collider {
        Inertia::Hulls
    } else {
        Inertia::Model(MassMode::Convex)
    };
    let around = unit_mass_properties(model, collider, outer)?;
    let is_sound = |exact: &MassProperties| {
        exact.volume() > 0.0 && exact.volume() <= around.volume() * OVERLAP
    };
    Ok(match model.mass_properties(MassMode::Exact).ok().filter(is_sound) {
        Some(exact) => (Inertia::Model(MassMode::Exact), exact),
        None if around.volume() > 0.0 => (outer, around),
        None => (
            Inertia::Model(MassMode::Shell),
            unit_mass_properties(model, collider, Inertia::Model(MassMode::Shell))?,
        ),
    })
}
