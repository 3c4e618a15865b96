// Jolt's routes: its collision dispatch for a pair, and a physics system of static bodies.
#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/CastResult.h>
#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/CollisionDispatch.h>
#include <Jolt/Physics/Collision/ManifoldBetweenTwoFaces.h>
#include <Jolt/Physics/Collision/RayCast.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/HeightFieldShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include "job.h"

using namespace JPH;

namespace {

Vec3 vec(const ::Vector &v) { return {v.x, v.y, v.z}; }

RefConst<Shape> shape_of(const Subject &from) {
  switch (from.kind) {
  case Kind::Sphere: return new SphereShape(max(from.radius, 1e-6f));
  case Kind::Capsule: return new CapsuleShape(from.half.x, from.radius);
  // With no convex radius, which would round the edges.
  case Kind::Box: return new BoxShape(vec(from.half), 0.0f);
  case Kind::Hull: {
    auto points = map(from.points, vec);
    return ConvexHullShapeSettings(points.data(), int(points.size()), 0.0f).Create().Get().GetPtr();
  }
  case Kind::Mesh: {
    VertexList vertices;
    IndexedTriangleList triangles;
    for (auto [x, y, z] : from.points) vertices.emplace_back(x, y, z);
    for (auto [a, b, c] : from.triangles) triangles.emplace_back(a, b, c);
    return MeshShapeSettings(vertices, triangles).Create().Get().GetPtr();
  }
  default: {
    int side = from.side();
    std::vector<float> heights;
    for (int at = 0; at < side * side; at++) heights.push_back(from.points[(side - 1 - at % side) * side + at / side].y);
    float spacing = from.points[1].x;
    return HeightFieldShapeSettings(heights.data(), Vec3::sZero(), Vec3(spacing, 1, spacing), side).Create().Get().GetPtr();
  }
  }
}

// A shape, and what puts it onto Bolt's. Its capsules lie along Y, and it cuts a field's cells along
// the other diagonal, so both are turned.
struct Twin {
  RefConst<Shape> shape;
  Quat turn = Quat::sIdentity();
  Vec3 shift = Vec3::sZero();

  explicit Twin(const Subject &from) : shape(shape_of(from)) {
    if (from.kind == Kind::Capsule) turn = Quat::sRotation(Vec3::sAxisZ(), 0.5f * JPH_PI);
    if (from.kind == Kind::Field) {
      turn = Quat::sRotation(Vec3::sAxisY(), 0.5f * JPH_PI);
      shift = Vec3(0, 0, from.points[from.points.count - 1].z);
    }
  }
};

// Bolt's side starts from a position and a quaternion too.
struct Place {
  Quat rotation;
  Vec3 position, center;

  Place(const Pose &pose, const Twin &twin) {
    auto [x, y, z, w] = pose.rotation;
    rotation = (Quat(x, y, z, w) * twin.turn).Normalized();
    position = vec(pose.position) + Quat(x, y, z, w) * twin.shift;
    center = position + rotation * twin.shape->GetCenterOfMass();
  }
  Mat44 matrix() const { return Mat44::sRotationTranslation(rotation, center); }
};

struct Input { Place a, b; Vec3 motion; float length; };

std::vector<Input> inputs(const Job &job, const Twin &a, const Twin &b) {
  return map(job.cases, [&](const Case &it) { return Input{{it.a, a}, {it.b, b}, vec(it.motion), length(it.motion)}; });
}

// Clips each pair of faces, as its physics system does.
struct Manifolds : CollideShapeCollector {
  float prediction, depth = -INFINITY;
  explicit Manifolds(float prediction) : prediction(prediction) {}

  void AddHit(const CollideShapeResult &hit) override {
    ContactPoints on_a, on_b;
    ManifoldBetweenTwoFaces(hit.mContactPointOn1, hit.mContactPointOn2, hit.mPenetrationAxis, prediction + 1e-3f,
                            hit.mShape1Face, hit.mShape2Face, on_a, on_b);
    if (on_a.size() > 4) PruneContactPoints(hit.mPenetrationAxis.Normalized(), on_a, on_b);
    keep(on_a);
    depth = max(depth, hit.mPenetrationDepth);
  }
};

struct Counter : CollideShapeCollector {
  int count = 0;
  void AddHit(const CollideShapeResult &) override { count++; }
};

ShapeCastSettings cast_settings() {
  ShapeCastSettings settings;
  settings.mBackFaceModeTriangles = EBackFaceMode::CollideWithBackFaces;
  settings.mUseShrunkenShapeAndConvexRadius = true;
  return settings;
}

Route *on_pair(const Job &job) {
  if (!job.shapes[0].is_convex()) return nullptr;
  Twin a(job.shapes[0]), b(job.shapes[1]);
  auto cases = inputs(job, a, b);
  CollideShapeSettings settings;
  settings.mMaxSeparationDistance = job.prediction;
  bool has_faces = job.query == Query::Manifolds || job.query == Query::CachedManifolds;
  if (has_faces) settings.mCollectFacesMode = ECollectFacesMode::CollectFaces;
  auto collide = [=](const Input &it, CollideShapeCollector &collector) {
    CollisionDispatch::sCollideShapeVsShape(a.shape, b.shape, Vec3::sOne(), Vec3::sOne(), it.a.matrix(), it.b.matrix(),
                                            {}, {}, settings, collector);
  };
  auto local = [](const Input &it) {
    return RayCast{it.b.rotation.InverseRotate(it.a.position - it.b.center), it.b.rotation.InverseRotate(it.motion)};
  };
  switch (job.query) {
  case Query::Overlap:
    return route(cases, [=](size_t, const Input &it) {
      AnyHitCollisionCollector<CollideShapeCollector> found;
      collide(it, found);
      return float(found.HadHit());
    });
  case Query::Contact:
    return route(cases, [=](size_t, const Input &it) {
      ClosestHitCollisionCollector<CollideShapeCollector> found;
      collide(it, found);
      return found.HadHit() ? found.mHit.mPenetrationDepth : NAN;
    });
  case Query::Manifolds: case Query::CachedManifolds:
    return route(cases, [=](size_t, const Input &it) {
      Manifolds found(settings.mMaxSeparationDistance);
      collide(it, found);
      return std::isinf(found.depth) ? NAN : found.depth;
    });
  case Query::Ray:
    return route(cases, [=](size_t, const Input &it) {
      RayCast ray = local(it);
      RayCastResult hit;
      if (!b.shape->CastRay(ray, {}, hit)) return NAN;
      keep(it.b.rotation * b.shape->GetSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
      return hit.mFraction * it.length;
    });
  case Query::AnyRay:
    return route(cases, [=](size_t, const Input &it) {
      RayCastSettings both_sides;
      both_sides.SetBackFaceMode(EBackFaceMode::CollideWithBackFaces);
      AnyHitCollisionCollector<CastRayCollector> found;
      b.shape->CastRay(local(it), both_sides, {}, found);
      return float(found.HadHit());
    });
  case Query::Cast:
    return route(cases, [=, options = cast_settings()](size_t, const Input &it) {
      ClosestHitCollisionCollector<CastShapeCollector> found;
      ShapeCast cast(a.shape, Vec3::sOne(), it.a.matrix(), it.motion);
      CollisionDispatch::sCastShapeVsShapeWorldSpace(cast, options, b.shape, Vec3::sOne(), {}, it.b.matrix(), {}, {}, found);
      return found.HadHit() ? found.mHit.mFraction * it.length : NAN;
    });
  default: return nullptr;
  }
}

struct World : BroadPhaseLayerInterface {
  ObjectVsBroadPhaseLayerFilter any_layer;
  ObjectLayerPairFilter any_pair;
  PhysicsSystem system;
  TempAllocatorImpl memory{1 << 22};
  std::vector<Ref<CharacterVirtual>> characters;

  uint GetNumBroadPhaseLayers() const override { return 1; }
  BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }

  explicit World(const Job &job) {
    system.Init(uint(job.world.count), 0, 1024, 1024, *this, any_layer, any_pair);
    auto twins = map(job.shapes, [](const Subject &from) { return Twin(from); });
    for (const Collider &collider : job.world) {
      const Twin &twin = twins[collider.shape];
      Place place(collider.pose, twin);
      BodyCreationSettings body(twin.shape, place.position, place.rotation, EMotionType::Static, 0);
      system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    }
    system.OptimizeBroadPhase();
  }
};

// With the sizes of Bolt's default character.
Route *walk(std::shared_ptr<World> world, const std::vector<Input> &cases) {
  CharacterVirtualSettings body;
  body.mShape = new CapsuleShape(0.5f, 0.4f);
  body.mShapeOffset = Vec3(0, 0.9f, 0);
  body.mMaxSlopeAngle = JPH_PI / 3;
  body.mSupportingVolume = Plane(Vec3::sAxisY(), -0.4f);
  for (size_t track = 0; track < TRACKS; track++)
    world->characters.push_back(new CharacterVirtual(&body, cases[track].a.position, Quat::sIdentity(), &world->system));
  CharacterVirtual::ExtendedUpdateSettings steps;
  steps.mWalkStairsStepUp = Vec3(0, 0.35f, 0), steps.mStickToFloorStepDown = Vec3(0, -0.35f, 0);
  return route(cases, [=](size_t index, const Input &it) {
    CharacterVirtual &character = *world->characters[index % TRACKS];
    const float step = 1.0f / 60;
    const Vec3 gravity(0, -9.81f, 0);
    if (index < TRACKS) character.SetPosition(it.a.position);
    bool is_falling = index >= TRACKS && character.GetGroundState() != CharacterBase::EGroundState::OnGround;
    Vec3 fall(0, is_falling ? character.GetLinearVelocity().GetY() : 0, 0);
    character.SetLinearVelocity(it.motion + fall + gravity * step);
    character.ExtendedUpdate(step, gravity, steps, {}, {}, {}, {}, world->memory);
    return (character.GetPosition() - it.a.position).Length();
  });
}

Route *on_world(const Job &job) {
  auto world = std::make_shared<World>(job);
  Twin a(job.shapes[0]);
  auto cases = inputs(job, a, a);
  const NarrowPhaseQuery *query = &world->system.GetNarrowPhaseQueryNoLock();
  switch (job.query) {
  case Query::Walk: return walk(world, cases);
  case Query::Ray:
    return route(cases, [world, query](size_t, const Input &it) {
      RRayCast ray(it.a.position, it.motion);
      RayCastResult hit;
      if (!query->CastRay(ray, hit)) return NAN;
      const Body *body = world->system.GetBodyLockInterfaceNoLock().TryGetBody(hit.mBodyID);
      keep(body->GetWorldSpaceSurfaceNormal(hit.mSubShapeID2, ray.GetPointOnRay(hit.mFraction)));
      return hit.mFraction * it.length;
    });
  case Query::AnyRay:
    return route(cases, [world, query](size_t, const Input &it) {
      AnyHitCollisionCollector<CastRayCollector> found;
      query->CastRay(RRayCast(it.a.position, it.motion), {}, found);
      return float(found.HadHit());
    });
  case Query::Cast:
    return route(cases, [world, query, a, options = cast_settings()](size_t, const Input &it) {
      ClosestHitCollisionCollector<CastShapeCollector> found;
      query->CastShape(RShapeCast(a.shape, Vec3::sOne(), it.a.matrix(), it.motion), options, it.a.center, found);
      return found.HadHit() ? found.mHit.mFraction * it.length : NAN;
    });
  default:
    return route(cases, [world, query, a](size_t, const Input &it) {
      Counter found;
      query->CollideShape(a.shape, Vec3::sOne(), it.a.matrix(), {}, it.a.center, found);
      return float(found.count);
    });
  }
}

} // namespace

extern "C" Route *jolt_route(const Job &job, uint32_t variant) {
  if (!Factory::sInstance) {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory();
    RegisterTypes();
  }
  if (variant > 0) return nullptr;
  if (job.query != Query::Build) return job.world.count ? on_world(job) : on_pair(job);
  return route(sources(job), [](size_t, const Subject &from) { return float(shape_of(from) != nullptr); });
}
