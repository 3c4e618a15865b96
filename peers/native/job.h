// A row's work as `src/job.rs` lays it out, and the routes by which a peer does it.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <utility>
#include <vector>

// How many pairs or characters live side by side. Their cases take turns.
constexpr size_t TRACKS = 64;

// `bolt_benches::Query` says which number stands for each answer.
enum class Query : uint32_t {
  Overlap, Distance, Contact, Manifolds, CachedManifolds, Ray, AnyRay, Cast, Impact, ClosestPoint,
  ContainsPoint, Walk, Build
};

enum class Kind : uint32_t { Sphere, Capsule, Box, Hull, Mesh, Field };

template <typename T> struct List {
  const T *first;
  size_t count;
  const T *begin() const { return first; }
  const T *end() const { return first + count; }
  const T &operator[](size_t index) const { return first[index]; }
};

struct Vector { float x, y, z; };
struct Rotation { float x, y, z, w; };
struct Pose { Rotation rotation; Vector position; };
struct Corners { uint32_t a, b, c; };
struct Case { Pose a, b; Vector motion; Rotation end; };
struct Collider { uint32_t shape; Pose pose; };

// A capsule lies along X. A field is square, and its points go row by row.
struct Subject {
  Kind kind;
  float radius;
  Vector half;
  List<Vector> points;
  List<Corners> triangles;

  bool is_convex() const { return kind < Kind::Mesh; }
  int side() const { return int(std::sqrt(double(points.count))); }
};

struct Job {
  Query query;
  float prediction;
  // A, then B or the shapes of a world. For a build, what is to be built.
  List<Subject> shapes;
  List<Collider> world;
  List<Case> cases;
};

// One way to do a job.
struct Route {
  virtual ~Route() = default;
  virtual void run(size_t from, size_t to, float *answers) = 0;
};

// The route that asks about each input, by its place and itself.
template <typename Input, typename Ask> Route *route(std::vector<Input> inputs, Ask ask) {
  struct Each : Route {
    std::vector<Input> inputs;
    Ask ask;
    Each(std::vector<Input> inputs, Ask ask) : inputs(std::move(inputs)), ask(std::move(ask)) {}
    void run(size_t from, size_t to, float *answers) override {
      for (size_t index = from; index < to; index++) answers[index] = ask(index, inputs[index]);
    }
  };
  return new Each(std::move(inputs), std::move(ask));
}

template <typename T, typename Convert> auto map(const List<T> &list, Convert convert) {
  std::vector<decltype(convert(list[0]))> all;
  for (const T &one : list) all.push_back(convert(one));
  return all;
}

inline std::vector<Subject> sources(const Job &job) { return {job.shapes.begin(), job.shapes.end()}; }

// Makes all of an answer count as used.
template <typename T> void keep(const T &answer) { asm volatile("" : : "r"(&answer) : "memory"); }

inline float length(const Vector &v) { return std::sqrt(v.x * v.x + v.y * v.y + v.z * v.z); }
