//! Counts what a file uses against its limits.

use crate::cost;
use crate::error::Result;
use crate::error_kind::ErrorKind;
use crate::limits::{Limits, check_limit};

/// What one file has used of its [`Limits`], so that many small parts cannot add up past them.
pub(crate) struct Quota {
    pub file_bytes: Allowance,
    #[cfg(feature = "wrapper")]
    pub decompressed_bytes: Allowance,
    pub hulls: Allowance,
    pub vertices: Allowance,
    #[cfg(feature = "roblox")]
    pub nesting: Allowance,
    #[cfg(feature = "roblox")]
    pub instances: Allowance,
    #[cfg(feature = "roblox")]
    pub terrain_chunks: Allowance,
    #[cfg(feature = "roblox")]
    pub terrain_triangles: Allowance,
    /// What is kept is spent. What is needed only for a while is checked.
    pub memory: Allowance,
}

impl Quota {
    pub fn new(limits: &Limits) -> Self {
        let allow = |name, limit| Allowance { name, limit, spent: 0 };
        Self {
            file_bytes: allow("file_bytes", limits.file_bytes()),
            #[cfg(feature = "wrapper")]
            decompressed_bytes: allow("decompressed_bytes", limits.decompressed_bytes()),
            hulls: allow("hulls", limits.hulls()),
            vertices: allow("vertices", limits.vertices()),
            #[cfg(feature = "roblox")]
            nesting: allow("nesting", limits.nesting()),
            #[cfg(feature = "roblox")]
            instances: allow("instances", limits.instances()),
            #[cfg(feature = "roblox")]
            terrain_chunks: allow("terrain_chunks", limits.terrain_chunks()),
            #[cfg(feature = "roblox")]
            terrain_triangles: allow("triangles", limits.terrain_triangles),
            memory: allow("memory_bytes", limits.memory_bytes()),
        }
    }

    pub fn spend_on_file(&mut self, bytes: usize) -> Result<()> {
        self.file_bytes.spend(bytes)?;
        self.memory.spend(bytes)
    }

    /// Fails if there is no room to expand a frame or a chunk to this length, and to read it.
    #[cfg(feature = "wrapper")]
    pub fn check_expansion(&self, length: usize) -> Result<()> {
        self.memory.check_each(length, cost::EXPANSION_WORK)
    }

    pub fn spend_on_hulls(
        &mut self,
        hulls: usize,
        vertices: usize,
        triangles: usize,
    ) -> Result<()> {
        self.vertices.check(vertices)?;
        self.hulls.check(hulls)?;
        let bytes = [(hulls, cost::HULL), (vertices, cost::VERTEX), (triangles, cost::TRIANGLE)]
            .into_iter()
            .fold(0, |sum: usize, (count, each)| sum.saturating_add(count.saturating_mul(each)));
        self.memory.check_each(bytes, 1 + cost::HULL_WORK)?;
        self.memory.spend(bytes)?;
        self.hulls.spend(hulls)?;
        self.vertices.spend(vertices)
    }
}

/// One limit, and how much of it is used.
#[derive(Clone, Copy)]
pub(crate) struct Allowance {
    name: &'static str,
    limit: usize,
    spent: usize,
}

impl Allowance {
    /// Fails if `amount` more would pass the limit.
    pub fn check(&self, amount: usize) -> Result<()> {
        check_limit(self.name, self.limit, self.spent.saturating_add(amount))
            .map_err(|excess| ErrorKind::LimitExceeded(excess).into())
    }

    pub fn check_each(&self, count: usize, each: usize) -> Result<()> {
        self.check(count.saturating_mul(each))
    }

    #[cfg(feature = "roblox")]
    pub fn spend_each(&mut self, count: usize, each: usize) -> Result<()> {
        self.spend(count.saturating_mul(each))
    }

    /// A refused amount costs nothing, so that one damaged count does not starve other parts.
    pub fn spend(&mut self, amount: usize) -> Result<()> {
        self.check(amount)?;
        self.spent = self.spent.saturating_add(amount);
        Ok(())
    }
}
