//! How much a file may ask for.

use crate::{ErrorKind, Result, cost};

/// Caps on what reading one file may cost. The defaults are far above real use.
///
/// ```
/// let strict = bolt::hulls::Limits::default().with_file_bytes(1 << 20).with_hulls(64);
/// assert_eq!(strict.hulls(), 64);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Limits {
    file_bytes: usize,
    decompressed_bytes: usize,
    hulls: usize,
    vertices: usize,
    triangles: usize,
    nesting: usize,
    instances: usize,
    memory_bytes: usize,
}

impl Limits {
    /// The file's length. The default is 512 MiB.
    #[must_use]
    pub fn with_file_bytes(self, file_bytes: usize) -> Self {
        Self { file_bytes, ..self }
    }

    /// Everything that is decompressed from the file, added up. The default is 512 MiB.
    #[must_use]
    pub fn with_decompressed_bytes(self, decompressed_bytes: usize) -> Self {
        Self { decompressed_bytes, ..self }
    }

    /// Hulls in the file; parts with equal data count once. The default is 1,000,000.
    #[must_use]
    pub fn with_hulls(self, hulls: usize) -> Self {
        Self { hulls, ..self }
    }

    /// Vertices in the file; parts with equal data count once. The default is 10,000,000.
    #[must_use]
    pub fn with_vertices(self, vertices: usize) -> Self {
        Self { vertices, ..self }
    }

    /// Triangles in a model that is imported, with every instance. The default is 10,000,000.
    #[must_use]
    pub fn with_triangles(self, triangles: usize) -> Self {
        Self { triangles, ..self }
    }

    /// How deep instances, or XML elements, lie inside one another. The default is 1,000.
    #[must_use]
    pub fn with_nesting(self, nesting: usize) -> Self {
        Self { nesting, ..self }
    }

    /// Instances in a model or place. The default is 2,000,000.
    #[must_use]
    pub fn with_instances(self, instances: usize) -> Self {
        Self { instances, ..self }
    }

    /// The memory that reading takes, with the file itself, by a cautious estimate. It holds for
    /// a file that is below every other limit too. The default is 768 MiB.
    #[must_use]
    pub fn with_memory_bytes(self, memory_bytes: usize) -> Self {
        Self { memory_bytes, ..self }
    }

    /// See [`Limits::with_file_bytes`].
    pub fn file_bytes(&self) -> usize {
        self.file_bytes
    }

    /// See [`Limits::with_decompressed_bytes`].
    pub fn decompressed_bytes(&self) -> usize {
        self.decompressed_bytes
    }

    /// See [`Limits::with_hulls`].
    pub fn hulls(&self) -> usize {
        self.hulls
    }

    /// See [`Limits::with_vertices`].
    pub fn vertices(&self) -> usize {
        self.vertices
    }

    /// See [`Limits::with_triangles`].
    pub fn triangles(&self) -> usize {
        self.triangles
    }

    /// See [`Limits::with_nesting`].
    pub fn nesting(&self) -> usize {
        self.nesting
    }

    /// See [`Limits::with_instances`].
    pub fn instances(&self) -> usize {
        self.instances
    }

    /// See [`Limits::with_memory_bytes`].
    pub fn memory_bytes(&self) -> usize {
        self.memory_bytes
    }
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            file_bytes: 512 << 20,
            decompressed_bytes: 512 << 20,
            hulls: 1_000_000,
            vertices: 10_000_000,
            triangles: 10_000_000,
            nesting: 1_000,
            instances: 2_000_000,
            memory_bytes: 768 << 20,
        }
    }
}

/// Which of the [`Limits`] a file is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("over the limit `{name}` of {limit}, with at least {value}")]
#[non_exhaustive]
pub struct LimitExceeded {
    /// The limit to raise: `"hulls"` for [`Limits::with_hulls`].
    pub name: &'static str,
    /// Its value.
    pub limit: usize,
    /// How much was asked for when reading stopped.
    pub value: usize,
}

/// Fails if `value` is past the limit of this name.
pub fn check_limit(name: &'static str, limit: usize, value: usize) -> Result<(), LimitExceeded> {
    if value > limit { Err(LimitExceeded { name, limit, value }) } else { Ok(()) }
}

/// What one file has used of its [`Limits`], so that many small parts cannot add up past them.
pub(crate) struct Budget {
    pub file_bytes: Allowance,
    #[cfg(feature = "wrapper")]
    pub decompressed_bytes: Allowance,
    pub hulls: Allowance,
    pub vertices: Allowance,
    #[cfg(feature = "roblox")]
    pub nesting: Allowance,
    #[cfg(feature = "roblox")]
    pub instances: Allowance,
    /// What is kept is spent. What is needed only for a while is checked.
    pub memory: Allowance,
}

impl Budget {
    pub fn new(limits: &Limits) -> Self {
        let allow = |name, limit| Allowance { name, limit, spent: 0 };
        Self {
            file_bytes: allow("file_bytes", limits.file_bytes),
            #[cfg(feature = "wrapper")]
            decompressed_bytes: allow("decompressed_bytes", limits.decompressed_bytes),
            hulls: allow("hulls", limits.hulls),
            vertices: allow("vertices", limits.vertices),
            #[cfg(feature = "roblox")]
            nesting: allow("nesting", limits.nesting),
            #[cfg(feature = "roblox")]
            instances: allow("instances", limits.instances),
            memory: allow("memory_bytes", limits.memory_bytes),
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
