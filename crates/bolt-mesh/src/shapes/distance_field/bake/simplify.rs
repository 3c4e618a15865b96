//! Removes the vertices that a surface does not need at its cell size.
//!
//! Each collapses into the neighbor that is nearest to its planes, by the quadrics of Garland and
//! Heckbert, "Surface Simplification Using Quadric Error Metrics" (1997). A quadric only knows a mean,
//! so each removed vertex is also carried by a triangle, which must stay near it.

use arrayvec::ArrayVec;
use bolt_contact::internal::offset_from_triangle;
use bolt_core::internal::DVec;

use super::{Shell, area_normal};

/// How far a removed vertex may be from the surface, in cells.
const TOLERANCE: f64 = 1.0 / 32.0;

/// Within this many cells, a collapse changes nothing. Those come first, which keeps edges sharp.
const FLAT: f64 = 1.0 / 2048.0;

/// A collapse may leave a vertex with this many triangles. More would be slivers.
const MAX_VALENCE: usize = 16;

/// A triangle may turn as far as this cosine.
const MIN_COSINE: f64 = 0.8;

/// Stands for no vertex.
const NONE: u32 = u32::MAX;

pub(super) fn simplify(shell: Shell, cell: f64) -> Shell {
    let mut simplifier = Simplifier::new(shell, cell);
    for tolerance in [FLAT, TOLERANCE] {
        simplifier.tolerance = tolerance * cell;
        simplifier.is_stuck.fill(false);
        while simplifier.pass() {}
    }
    simplifier.finish()
}

/// The sum of the squared distances to some planes, each weighted by its area.
#[derive(Clone, Copy, Default)]
struct Quadric {
    /// The symmetric matrix: its diagonal, and the entries XY, YZ and ZX.
    squares: DVec,
    products: DVec,
    linear: DVec,
    constant: f64,
}

impl Quadric {
    fn of(corners: [DVec; 3]) -> Self {
        let weighted = area_normal(corners);
        let normal = weighted.try_normalize().unwrap_or_default();
        let height = normal.dot(corners[0]);
        Self {
            squares: weighted.scaled(normal),
            products: weighted.scaled(rolled(normal)),
            linear: weighted * -height,
            constant: weighted.length() * height * height,
        }
    }

    fn add(&mut self, other: Self) {
        self.squares = self.squares + other.squares;
        self.products = self.products + other.products;
        self.linear = self.linear + other.linear;
        self.constant += other.constant;
    }

    fn mean_square(&self, point: DVec) -> f64 {
        let mixed = self.products.scaled(rolled(point)) + self.linear;
        let sum = (self.squares.scaled(point) + mixed * 2.0).dot(point) + self.constant;
        sum.abs() / (self.squares.sum() + f64::MIN_POSITIVE)
    }
}

fn rolled(vector: DVec) -> DVec {
    DVec::new(vector.y, vector.z, vector.x)
}

/// A triangle around a vertex, and its other corners in order.
type Blade = (usize, [u32; 2]);

struct Simplifier {
    /// Measured from `origin`, since quadrics lose their digits far from it.
    shell: Shell,
    origin: DVec,
    flat: f64,
    tolerance: f64,
    quadrics: Vec<Quadric>,
    /// Each triangle's first removed vertex, and each such vertex's successor.
    carried: Vec<u32>,
    next: Vec<u32>,
    /// The triangles around each vertex as a pass began, and where each vertex's start.
    fans: Vec<u32>,
    starts: Vec<u32>,
    /// A vertex that has gained triangles in this pass waits for the next.
    is_locked: Vec<bool>,
    /// One that cannot collapse waits for a neighbor to.
    is_stuck: Vec<bool>,
    /// The removed vertices of the collapse in hand, each with its new triangle.
    moves: Vec<(u32, usize)>,
}

impl Simplifier {
    fn new(mut shell: Shell, cell: f64) -> Self {
        let (count, origin) =
            (shell.vertices.len(), shell.vertices.first().copied().unwrap_or_default());
        shell.vertices.iter_mut().for_each(|vertex| *vertex = *vertex - origin);
        let mut quadrics = vec![Quadric::default(); count];
        for (triangle, corners) in shell.triangles.iter().enumerate() {
            let quadric = Quadric::of(shell.corners(triangle));
            corners.iter().for_each(|&vertex| quadrics[vertex as usize].add(quadric));
        }
        Self {
            carried: vec![NONE; shell.triangles.len()],
            shell,
            origin,
            flat: FLAT * cell,
            tolerance: 0.0,
            quadrics,
            next: vec![NONE; count],
            fans: Vec::new(),
            starts: vec![0; count + 1],
            is_locked: vec![false; count],
            is_stuck: vec![false; count],
            moves: Vec::new(),
        }
    }

    /// Tries each vertex once, and says whether any went.
    fn pass(&mut self) -> bool {
        self.index_fans();
        self.is_locked.fill(false);
        let mut has_changed = false;
        for vertex in 0..self.next.len() {
            if !(self.is_locked[vertex] || self.is_stuck[vertex]) {
                has_changed |= self.remove(vertex as u32);
            }
        }
        has_changed
    }

    fn index_fans(&mut self) {
        let Self { shell: Shell { triangles, .. }, carried, fans, starts, .. } = self;
        let mut is_left = triangles.iter().map(|corners| corners[0] != NONE);
        carried.retain(|_| is_left.next() == Some(true));
        triangles.retain(|corners| corners[0] != NONE);
        starts.fill(0);
        triangles.iter().flatten().for_each(|&vertex| starts[vertex as usize] += 1);
        (1..starts.len()).for_each(|vertex| starts[vertex] += starts[vertex - 1]);
        fans.resize(3 * triangles.len(), 0);
        for (triangle, corners) in (0..).zip(triangles.iter()) {
            for &vertex in corners {
                starts[vertex as usize] -= 1;
                fans[starts[vertex as usize] as usize] = triangle;
            }
        }
    }

    fn fan(&self, vertex: u32) -> impl Iterator<Item = Blade> {
        let range =
            self.starts[vertex as usize] as usize..self.starts[vertex as usize + 1] as usize;
        self.fans[range].iter().filter_map(move |&triangle| {
            let [a, b, c] = self.shell.triangles[triangle as usize];
            let others = if a == vertex {
                [b, c]
            } else if b == vertex {
                [c, a]
            } else {
                [a, b]
            };
            (a != NONE).then_some((triangle as usize, others))
        })
    }

    fn point(&self, vertex: u32) -> DVec {
        self.shell.vertices[vertex as usize]
    }

    fn remove(&mut self, vertex: u32) -> bool {
        self.is_stuck[vertex as usize] = true;
        let fan: ArrayVec<Blade, { MAX_VALENCE + 1 }> =
            self.fan(vertex).take(MAX_VALENCE + 1).collect();
        if fan.is_full() {
            return false;
        }
        // Among collapses that cost nothing, the shortest goes first.
        let rank = |&(_, [target, _]): &Blade| {
            let cost = self.quadrics[vertex as usize].mean_square(self.point(target));
            let length = (self.point(target) - self.point(vertex)).length_squared();
            (cost.max(self.flat * self.flat), length, target)
        };
        let is_cheap = |rank: &(f64, f64, u32)| rank.0 <= self.tolerance * self.tolerance;
        let mut targets: ArrayVec<_, MAX_VALENCE> = fan.iter().map(rank).filter(is_cheap).collect();
        targets.sort_unstable_by(|a, b| {
            a.0.total_cmp(&b.0).then(a.1.total_cmp(&b.1)).then(a.2.cmp(&b.2))
        });
        for (_, _, target) in targets {
            if self.is_locked[target as usize] {
                self.is_stuck[vertex as usize] = false;
                return false;
            }
            if self.keeps_topology(&fan, target)
                && self.keeps_facing(vertex, &fan, target)
                && self.stays_near(vertex, &fan, target)
            {
                self.collapse(vertex, &fan, target);
                return true;
            }
        }
        false
    }

    /// The link condition: the edge's ends share no neighbors but the tips of its two triangles.
    fn keeps_topology(&self, fan: &[Blade], target: u32) -> bool {
        let (mut valence, mut shared) = (0, 0);
        for (_, [neighbor, _]) in self.fan(target) {
            valence += 1;
            shared += fan.iter().filter(|blade| blade.1[0] == neighbor).count();
        }
        shared == 2 && (7..=MAX_VALENCE + 4).contains(&(valence + fan.len()))
    }

    /// Whether no triangle turns far, unless it was folded over and now lies as the others do.
    fn keeps_facing(&self, vertex: u32, fan: &[Blade], target: u32) -> bool {
        let normal = |apex, [a, b]: [u32; 2]| area_normal([apex, a, b].map(|it| self.point(it)));
        let mean = fan.iter().fold(DVec::ZERO, |sum, blade| sum + normal(vertex, blade.1));
        let is_along = |a: DVec, b: DVec| {
            a.dot(b) * a.dot(b).abs()
                > MIN_COSINE * MIN_COSINE * a.length_squared() * b.length_squared()
        };
        fan.iter().filter(|blade| !blade.1.contains(&target)).all(|&(_, rim)| {
            let after = normal(target, rim);
            let rim_squared = (self.point(rim[0]) - self.point(rim[1])).length_squared();
            let has_area = after.length_squared() > self.flat * self.flat * rim_squared;
            has_area && (is_along(after, normal(vertex, rim)) || is_along(after, mean))
        })
    }

    /// Finds a triangle for the vertex and for all that its fan carries, if each has one near it.
    fn stays_near(&mut self, vertex: u32, fan: &[Blade], target: u32) -> bool {
        let Self { shell, carried, next, moves, tolerance, .. } = self;
        let point = |vertex: u32| shell.vertices[vertex as usize];
        let left = fan.iter().filter(|blade| !blade.1.contains(&target));
        let left: ArrayVec<_, MAX_VALENCE> =
            left.map(|&(triangle, [a, b])| (triangle, [target, a, b].map(point))).collect();
        let listed = |vertex: u32| Some(vertex).filter(|&vertex| vertex != NONE);
        let cargo = fan.iter().flat_map(|blade| {
            std::iter::successors(listed(carried[blade.0]), |&it| listed(next[it as usize]))
        });
        // The triangle that took the last one is the likeliest.
        let mut last = 0;
        moves.clear();
        std::iter::once(vertex).chain(cargo).all(|removed| {
            let is_near = |&place: &usize| {
                offset_from_triangle(point(removed), left[place].1).length_squared()
                    <= *tolerance * *tolerance
            };
            let Some(place) = (last..left.len()).chain(0..last).find(is_near) else { return false };
            last = place;
            moves.push((removed, left[place].0));
            true
        })
    }

    fn collapse(&mut self, vertex: u32, fan: &[Blade], target: u32) {
        for &(triangle, [a, b]) in fan {
            let is_gone = a == target || b == target;
            self.shell.triangles[triangle] = if is_gone { [NONE; 3] } else { [target, a, b] };
            self.carried[triangle] = NONE;
            self.is_stuck[a as usize] = false;
        }
        // A vertex that changed nothing by going has nothing to hold in place.
        if self.tolerance > self.flat {
            for &(removed, triangle) in &self.moves {
                self.next[removed as usize] =
                    std::mem::replace(&mut self.carried[triangle], removed);
            }
        }
        let quadric = self.quadrics[vertex as usize];
        self.quadrics[target as usize].add(quadric);
        self.is_locked[target as usize] = true;
    }

    /// The last pass has changed nothing, so no triangle is marked as gone.
    fn finish(self) -> Shell {
        let (mut numbers, mut vertices) = (vec![NONE; self.next.len()], Vec::new());
        let mut renumber = |vertex: u32| {
            if numbers[vertex as usize] == NONE {
                numbers[vertex as usize] = vertices.len() as u32;
                vertices.push(self.point(vertex) + self.origin);
            }
            numbers[vertex as usize]
        };
        let triangles = self.shell.triangles.iter().map(|it| it.map(&mut renumber)).collect();
        Shell { vertices, triangles }
    }
}
