// Embree's routes, for a mesh. They are watertight, as Bolt's rays are.
#include <algorithm>
#include <cstring>

#include <embree4/rtcore.h>

#include "job.h"

namespace {

Vector operator+(Vector a, Vector b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Vector operator-(Vector a, Vector b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
Vector operator*(Vector a, float k) { return {a.x * k, a.y * k, a.z * k}; }
float dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vector cross(Vector a, Vector b) { return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}; }

// Turns by a rotation if `sign` is 1, and back if it is -1. Like Bolt, it spares a level that is not turned.
Vector turned(const Rotation &q, float sign, Vector v) {
  if (q.w == 1) return v;
  Vector axis = Vector{q.x, q.y, q.z} * sign, twice = cross(axis, v) * 2;
  return v + twice * q.w + cross(axis, twice);
}

using Scene = std::shared_ptr<RTCSceneTy>;

Scene scene_of(const Subject &from, RTCBuildQuality quality) {
  static RTCDevice device = rtcNewDevice("threads=1");
  Scene scene(rtcNewScene(device), rtcReleaseScene);
  RTCGeometry mesh = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
  auto fill = [&](RTCBufferType type, RTCFormat format, const auto &list) {
    std::memcpy(rtcSetNewGeometryBuffer(mesh, type, 0, format, sizeof list[0], list.count), list.first, list.count * sizeof list[0]);
  };
  fill(RTC_BUFFER_TYPE_VERTEX, RTC_FORMAT_FLOAT3, from.points);
  fill(RTC_BUFFER_TYPE_INDEX, RTC_FORMAT_UINT3, from.triangles);
  rtcSetGeometryBuildQuality(mesh, quality);
  rtcCommitGeometry(mesh);
  rtcAttachGeometry(scene.get(), mesh);
  rtcReleaseGeometry(mesh);
  rtcSetSceneFlags(scene.get(), RTC_SCENE_FLAG_ROBUST);
  rtcSetSceneBuildQuality(scene.get(), quality);
  rtcCommitScene(scene.get());
  return scene;
}

struct Input : Case { float length; };

RTCRay ray_of(const Input &it) {
  Vector from = turned(it.b.rotation, -1, it.a.position - it.b.position), along = turned(it.b.rotation, -1, it.motion);
  return {from.x, from.y, from.z, 0, along.x, along.y, along.z, 0, 1, ~0u, 0, 0};
}

// Embree walks the tree for a point, and leaves the triangles to its caller.
bool shrink(RTCPointQueryFunctionArguments *call) {
  const Subject &mesh = *static_cast<const Subject *>(call->userPtr);
  RTCPointQuery &query = *call->query;
  auto [first, second, third] = mesh.triangles[call->primID];
  Vector point = {query.x, query.y, query.z};
  Vector corners[3] = {mesh.points[first] - point, mesh.points[second] - point, mesh.points[third] - point};
  Vector normal = cross(corners[1] - corners[0], corners[2] - corners[0]);
  float least = dot(normal, corners[0]) * dot(normal, corners[0]) / dot(normal, normal), outside = INFINITY;
  if (least >= query.radius * query.radius) return false;
  for (int edge = 0; edge < 3; edge++) {
    Vector from = corners[edge], along = corners[(edge + 1) % 3] - from;
    if (dot(cross(from, along), normal) >= 0) continue;
    Vector nearest = from + along * std::clamp(-dot(from, along) / dot(along, along), 0.0f, 1.0f);
    least = outside = std::min(outside, dot(nearest, nearest));
  }
  if (least >= query.radius * query.radius) return false;
  query.radius = std::sqrt(least);
  return true;
}

} // namespace

// A query has its default build and its best. A build has the default.
extern "C" Route *embree_route(const Job &job, uint32_t variant) {
  if (job.query == Query::Build) {
    if (variant > 0 || job.shapes[0].kind != Kind::Mesh) return nullptr;
    return route(sources(job), [](size_t, const Subject &from) { return float(!!scene_of(from, RTC_BUILD_QUALITY_MEDIUM)); });
  }
  bool is_known = job.query == Query::Ray || job.query == Query::AnyRay || job.query == Query::ClosestPoint;
  if (!is_known || variant > 1 || job.world.count || job.shapes[1].kind != Kind::Mesh) return nullptr;
  Scene scene = scene_of(job.shapes[1], variant ? RTC_BUILD_QUALITY_HIGH : RTC_BUILD_QUALITY_MEDIUM);
  auto cases = map(job.cases, [](const Case &it) { return Input{it, length(it.motion)}; });
  if (job.query == Query::Ray) {
    return route(cases, [=](size_t, const Input &it) {
      RTCRayHit found;
      found.ray = ray_of(it), found.hit.geomID = RTC_INVALID_GEOMETRY_ID;
      rtcIntersect1(scene.get(), &found);
      if (found.hit.geomID == RTC_INVALID_GEOMETRY_ID) return NAN;
      Vector normal = {found.hit.Ng_x, found.hit.Ng_y, found.hit.Ng_z};
      keep(turned(it.b.rotation, 1, normal * (1 / length(normal))));
      return found.ray.tfar * it.length;
    });
  }
  if (job.query == Query::AnyRay) {
    return route(cases, [=](size_t, const Input &it) {
      RTCRay ray = ray_of(it);
      rtcOccluded1(scene.get(), &ray);
      return float(ray.tfar < 0);
    });
  }
  return route(cases, [=, mesh = job.shapes[1]](size_t, const Input &it) mutable {
    Vector point = turned(it.b.rotation, -1, it.a.position - it.b.position);
    RTCPointQuery query = {point.x, point.y, point.z, 0, INFINITY};
    RTCPointQueryContext context;
    rtcInitPointQueryContext(&context);
    rtcPointQuery(scene.get(), &query, &context, shrink, &mesh);
    return query.radius;
  });
}
