//! How much a file may ask for.

use crate::{ErrorKind, Result, cost};

/// Caps on what reading one file may cost. The defaults are far above real use.
///
/// ```
/// let mut limits = bolt_hulls::Limits::default();
/// limits.hulls = 64;
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Limits {
    /// The file's length. The default is 512 MiB.
    pub file_bytes: usize,
    /// Everything that is decompressed from the file, added up. The default is 512 MiB.
    pub decompressed_bytes: usize,
    /// Hulls in the file; parts with equal data count once. The default is 1,000,000.
    pub hulls: usize,
    /// Vertices in the file, counted likewise. The default is 10,000,000.
    pub vertices: usize,
    /// Triangles in a model that is imported, with every instance. The default is 10,000,000.
    pub triangles: usize,
    /// How deep instances, or XML elements, lie inside one another. The default is 1,000.
    pub nesting: usize,
    /// Instances in a model or place. The default is 2,000,000.
    pub instances: usize,
    /// The memory that reading takes, with the file itself, by a cautious estimate. It holds for
    /// a file that is below every other limit too. The default is 768 MiB.
    pub memory_bytes: usize,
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
        let Self { name, limit, spent } = *self;
        match spent.saturating_add(amount) {
            value if value > limit => Err(ErrorKind::LimitExceeded { name, limit, value }.into()),
            _ => Ok(()),
        }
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
