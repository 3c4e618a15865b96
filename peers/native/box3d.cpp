// Box3D's routes: its collision functions for a pair, and a world of static bodies.
#include <algorithm>

#include <box3d/box3d.h>
#include <box3d/collision.h>

#include "job.h"

namespace {

b3Vec3 vec(const Vector &v) { return {v.x, v.y, v.z}; }
b3Quat quat(const Rotation &q) { return {{q.x, q.y, q.z}, q.w}; }
b3Transform transform(const Pose &pose) { return {vec(pose.position), quat(pose.rotation)}; }

constexpr int MAX_POINTS = 32;

struct Input { b3Transform a, b; b3Vec3 motion; b3Quat end; float length; };

std::vector<Input> inputs(const Job &job) {
  return map(job.cases, [](const Case &it) {
    return Input{transform(it.a), transform(it.b), vec(it.motion), quat(it.end), length(it.motion)};
  });
}

b3MeshData *mesh_of(const Subject &from) {
  b3MeshDef def = {};
  def.vertices = (b3Vec3 *)from.points.first, def.vertexCount = int(from.points.count);
  def.indices = (int32_t *)from.triangles.first, def.triangleCount = int(from.triangles.count);
  return b3CreateMesh(&def, nullptr, 0);
}

b3HullData *hull_of(const Subject &from) {
  return b3CreateHull((const b3Vec3 *)from.points.first, int(from.points.count), int(from.points.count));
}

struct Shape {
  Kind kind;
  b3Sphere sphere;
  b3Capsule capsule;
  b3HullData *hull = nullptr;
  b3Mesh mesh = {nullptr, {1, 1, 1}};
  b3HeightFieldData *field = nullptr;
  b3ShapeProxy proxy = {};

  explicit Shape(const Subject &from)
      : kind(from.kind), sphere{{}, from.radius}, capsule{{-from.half.x, 0, 0}, vec(from.half), from.radius} {
    switch (kind) {
    case Kind::Sphere: proxy = {&sphere.center, 1, from.radius}; break;
    case Kind::Capsule: proxy = {&capsule.center1, 2, from.radius}; break;
    case Kind::Box: {
      b3BoxHull box = b3MakeBoxHull(from.half.x, from.half.y, from.half.z);
      hull = b3CloneHull(&box.base);
      break;
    }
    case Kind::Hull: hull = hull_of(from); break;
    case Kind::Mesh: mesh.data = mesh_of(from); break;
    case Kind::Field: {
      auto heights = map(from.points, [](const Vector &point) { return point.y; });
      auto [low, high] = std::minmax_element(heights.begin(), heights.end());
      float spacing = from.points[1].x;
      b3HeightFieldDef def = {heights.data(), nullptr, {spacing, 1, spacing}, from.side(), from.side(), *low, *high, false};
      field = b3CreateHeightField(&def);
    }
    }
    if (hull) proxy = {b3GetHullPoints(hull), hull->vertexCount, 0};
  }
  Shape(const Shape &) = delete;
  ~Shape() {
    if (hull) b3DestroyHull(hull);
    if (mesh.data) b3DestroyMesh(const_cast<b3MeshData *>(mesh.data));
    if (field) b3DestroyHeightField(field);
  }

  b3AABB bounds(b3Transform at) const {
    if (hull) return b3ComputeHullAABB(hull, at);
    return kind == Kind::Sphere ? b3ComputeSphereAABB(&sphere, at) : b3ComputeCapsuleAABB(&capsule, at);
  }

  b3ShapeProxy moved(b3Transform by, b3Vec3 *points) const {
    for (int index = 0; index < proxy.count; index++) points[index] = b3TransformPoint(by, proxy.points[index]);
    return {points, proxy.count, proxy.radius};
  }
};
using Shared = std::shared_ptr<Shape>;

struct Manifold : b3LocalManifold {
  b3LocalManifoldPoint room[MAX_POINTS];
  Manifold() : b3LocalManifold{} { points = room; }
  float separation() const {
    float least = INFINITY;
    for (int index = 0; index < pointCount; index++) least = std::min(least, room[index].separation);
    keep(*this);
    return least;
  }
};

struct Cache { b3SimplexCache simplex; b3SATCache sat; };

// Its functions take the kind with more features first, which B is in every row.
float separation(const Shape &a, const Shape &b, b3Transform a_in_b, Cache &cache) {
  Manifold found;
  if (b.kind == Kind::Sphere) b3CollideSpheres(&found, MAX_POINTS, &b.sphere, &a.sphere, a_in_b);
  else if (b.kind == Kind::Capsule) b3CollideCapsules(&found, MAX_POINTS, &b.capsule, &a.capsule, a_in_b);
  else if (a.kind == Kind::Sphere) b3CollideHullAndSphere(&found, MAX_POINTS, b.hull, &a.sphere, a_in_b, &cache.simplex);
  else if (a.kind == Kind::Capsule) b3CollideHullAndCapsule(&found, MAX_POINTS, b.hull, &a.capsule, a_in_b, &cache.simplex);
  else b3CollideHulls(&found, MAX_POINTS, b.hull, a.hull, a_in_b, &cache.sat);
  return found.separation();
}

// The triangles near a shape, which it keeps while it stays within their bounds, as Box3D's world does.
// That world also removes ghost contacts, which no public function does, so this is less work than Bolt's.
struct Nearby {
  struct Triangle { b3Vec3 corners[3]; Cache cache; };
  b3AABB bounds = {};
  std::vector<Triangle> triangles;

  void find(const Shape &surface, b3AABB around, float margin) {
    b3Vec3 room = {margin, margin, margin};
    bounds = {b3Sub(around.lowerBound, room), b3Add(around.upperBound, room)};
    triangles.clear();
    auto add = [](b3Vec3 a, b3Vec3 b, b3Vec3 c, int, void *list) {
      static_cast<Nearby *>(list)->triangles.push_back({{a, b, c}, {}});
      return true;
    };
    if (surface.field) b3QueryHeightField(surface.field, bounds, add, this);
    else b3QueryMesh(&surface.mesh, bounds, add, this);
  }

  float separation(const Shape &a, b3Transform b_in_a) {
    float least = INFINITY;
    for (auto &[corners, cache] : triangles) {
      b3Vec3 at[3];
      for (int corner = 0; corner < 3; corner++) at[corner] = b3TransformPoint(b_in_a, corners[corner]);
      Manifold found;
      if (a.kind == Kind::Sphere) b3CollideTriangleAndSphere(&found, MAX_POINTS, at, &a.sphere);
      else if (a.kind == Kind::Capsule) b3CollideTriangleAndCapsule(&found, MAX_POINTS, at, &a.capsule, &cache.simplex);
      else b3CollideTriangleAndHull(&found, MAX_POINTS, at[0], at[1], at[2], 0, a.hull, &cache.sat, true);
      least = std::min(least, found.separation());
    }
    return least;
  }
};

Route *contacts(const Job &job, Shared a, Shared b) {
  bool is_cached = job.query == Query::CachedManifolds;
  float prediction = job.prediction;
  auto depth = [=](float separation) { return separation <= prediction ? -separation : NAN; };
  if (job.shapes[1].is_convex()) {
    return route(inputs(job), [=, caches = std::vector<Cache>(TRACKS)](size_t index, const Input &it) mutable {
      Cache cold = {};
      return depth(separation(*a, *b, b3InvMulTransforms(it.b, it.a), is_cached ? caches[index % TRACKS] : cold));
    });
  }
  return route(inputs(job), [=, kept = std::vector<Nearby>(TRACKS)](size_t index, const Input &it) mutable {
    Nearby &near = kept[is_cached ? index % TRACKS : 0];
    b3AABB bounds = a->bounds(b3InvMulTransforms(it.b, it.a));
    if (!is_cached || !b3AABB_Contains(near.bounds, bounds)) near.find(*b, bounds, prediction);
    return depth(near.separation(*a, b3InvMulTransforms(it.a, it.b)));
  });
}

float travel(const b3CastOutput &hit, const Input &input) {
  keep(hit);
  return hit.hit ? hit.fraction * input.length : NAN;
}

b3CastOutput raycast(const Shape &b, const Input &it) {
  b3RayCastInput ray = {b3InvTransformPoint(it.b, it.a.p), b3InvRotateVector(it.b.q, it.motion), 1};
  b3CastOutput hit = b.hull ? b3RayCastHull(b.hull, &ray)
    : b.field ? b3RayCastHeightField(b.field, &ray)
    : b.mesh.data ? b3RayCastMesh(&b.mesh, &ray)
    : b.kind == Kind::Sphere ? b3RayCastSphere(&b.sphere, &ray) : b3RayCastCapsule(&b.capsule, &ray);
  if (hit.hit) hit.normal = b3RotateVector(it.b.q, hit.normal), hit.point = b3TransformPoint(it.b, hit.point);
  return hit;
}

Route *on_pair(const Job &job) {
  Shared a = std::make_shared<Shape>(job.shapes[0]), b = std::make_shared<Shape>(job.shapes[1]);
  bool is_convex = job.shapes[1].is_convex();
  if (!job.shapes[0].is_convex()) return nullptr;
  switch (job.query) {
  case Query::Contact: case Query::Manifolds: case Query::CachedManifolds: return contacts(job, a, b);
  case Query::Overlap:
    if (!is_convex) return nullptr;
    return route(inputs(job), [=](size_t, const Input &it) {
      b3DistanceInput input = {a->proxy, b->proxy, b3InvMulTransforms(it.a, it.b), true};
      b3SimplexCache cache = {};
      return float(b3ShapeDistance(&input, &cache, nullptr, 0).distance < 1e-4f);
    });
  case Query::Ray: return route(inputs(job), [=](size_t, const Input &it) { return travel(raycast(*b, it), it); });
  case Query::AnyRay: return route(inputs(job), [=](size_t, const Input &it) { return float(raycast(*b, it).hit); });
  case Query::Cast:
    return route(inputs(job), [=](size_t, const Input &it) {
      b3Transform a_in_b = b3InvMulTransforms(it.b, it.a);
      b3Vec3 motion = b3InvRotateVector(it.b.q, it.motion), points[64];
      if (is_convex) {
        b3ShapeCastPairInput input = {b->proxy, a->proxy, a_in_b, motion, 1, false};
        return travel(b3ShapeCast(&input), it);
      }
      b3ShapeCastInput input = {a->moved(a_in_b, points), motion, 1, false};
      return travel(b->field ? b3ShapeCastHeightField(b->field, &input) : b3ShapeCastMesh(&b->mesh, &input), it);
    });
  case Query::Impact:
    return route(inputs(job), [=](size_t, const Input &it) {
      b3Sweep moving = {{}, it.a.p, b3Add(it.a.p, it.motion), it.a.q, it.end}, still = {{}, it.b.p, it.b.p, it.b.q, it.b.q};
      b3TOIInput input = {a->proxy, b->proxy, moving, still, 1};
      b3TOIOutput hit = b3TimeOfImpact(&input);
      return hit.state == b3_toiStateSeparated ? NAN : hit.fraction * it.length;
    });
  default: return nullptr;
  }
}

struct World {
  b3WorldId id;
  explicit World(const Job &job) {
    b3WorldDef def = b3DefaultWorldDef();
    id = b3CreateWorld(&def);
    auto shapes = map(job.shapes, [](const Subject &from) { return std::make_shared<Shape>(from); });
    for (const Collider &collider : job.world) {
      b3BodyDef place = b3DefaultBodyDef();
      place.position = vec(collider.pose.position), place.rotation = quat(collider.pose.rotation);
      b3BodyId body = b3CreateBody(id, &place);
      b3ShapeDef plain = b3DefaultShapeDef();
      const Shape &shape = *shapes[collider.shape];
      if (shape.hull) b3CreateHullShape(body, &plain, shape.hull);
      else if (shape.kind == Kind::Sphere) b3CreateSphereShape(body, &plain, &shape.sphere);
      else b3CreateCapsuleShape(body, &plain, &shape.capsule);
    }
    b3World_RebuildStaticTree(id);
  }
  ~World() { b3DestroyWorld(id); }
};

template <bool IS_ANY> float record(b3ShapeId, b3Pos, b3Vec3, float fraction, uint64_t, int, int, void *found) {
  *static_cast<float *>(found) = fraction;
  return IS_ANY ? 0 : fraction;
}

Route *on_world(const Job &job) {
  auto world = std::make_shared<World>(job);
  Shared a = std::make_shared<Shape>(job.shapes[0]);
  b3QueryFilter filter = b3DefaultQueryFilter();
  return route(inputs(job), [=, query = job.query](size_t, const Input &it) {
    float found = NAN;
    if (query == Query::Ray) {
      b3RayResult hit = b3World_CastRayClosest(world->id, it.a.p, it.motion, filter);
      return hit.hit ? hit.fraction * it.length : NAN;
    }
    if (query == Query::AnyRay) {
      b3World_CastRay(world->id, it.a.p, it.motion, filter, record<true>, &found);
      return float(!std::isnan(found));
    }
    b3Vec3 points[64];
    b3ShapeProxy proxy = a->moved({{}, it.a.q}, points);
    if (query == Query::Cast) {
      b3World_CastShape(world->id, it.a.p, &proxy, it.motion, filter, record<false>, &found);
      return found * it.length;
    }
    int count = 0;
    auto add = [](b3ShapeId, void *count) { return ++*static_cast<int *>(count) > 0; };
    b3World_OverlapShape(world->id, it.a.p, &proxy, filter, add, &count);
    return float(count);
  });
}

} // namespace

extern "C" Route *box3d_route(const Job &job, uint32_t variant) {
  if (variant > 0 || job.query == Query::Walk) return nullptr;
  if (job.query != Query::Build) return job.world.count ? on_world(job) : on_pair(job);
  return route(sources(job), [](size_t, const Subject &from) {
    if (from.kind == Kind::Mesh) return b3DestroyMesh(mesh_of(from)), 1.0f;
    // It refuses a hull of over 255 half-edges.
    b3HullData *hull = hull_of(from);
    if (hull) b3DestroyHull(hull);
    return hull ? 1.0f : NAN;
  });
}
