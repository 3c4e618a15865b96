//! How much a file may ask for.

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
    pub(crate) terrain_triangles: usize,
    terrain_chunks: usize,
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

    /// Triangles in a model that is imported, with every instance, and in a place's terrain. The
    /// default is 10,000,000, and twice that for terrain, which is stored more tightly.
    #[must_use]
    pub fn with_triangles(self, triangles: usize) -> Self {
        Self { triangles, terrain_triangles: triangles, ..self }
    }

    /// Chunks of terrain, each of 32 voxels every way. The default is 100,000.
    #[must_use]
    pub fn with_terrain_chunks(self, terrain_chunks: usize) -> Self {
        Self { terrain_chunks, ..self }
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

    /// The memory that reading takes, with the file itself and the collider of its terrain, by a
    /// cautious estimate. It holds for a file that is below every other limit too. The default is
    /// 768 MiB.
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

    /// See [`Limits::with_terrain_chunks`].
    pub fn terrain_chunks(&self) -> usize {
        self.terrain_chunks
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
            terrain_triangles: 20_000_000,
            terrain_chunks: 100_000,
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
