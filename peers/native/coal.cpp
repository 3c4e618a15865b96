// coal's routes, for two meshes.
#include <coal/BVH/BVH_model.h>
#include <coal/collision.h>
#include <coal/distance.h>

#include "job.h"

namespace {

using Model = coal::BVHModel<coal::OBBRSS>;

std::shared_ptr<Model> model_of(const Subject &from) {
  auto model = std::make_shared<Model>();
  model->beginModel();
  model->addSubModel(map(from.points, [](const Vector &it) { return coal::Vec3s(it.x, it.y, it.z); }),
                     map(from.triangles, [](const Corners &it) { return coal::Triangle(it.a, it.b, it.c); }));
  model->endModel();
  return model;
}

coal::Transform3s transform(const Pose &pose) {
  auto [x, y, z, w] = pose.rotation;
  return {Eigen::Quaterniond(w, x, y, z).normalized(), coal::Vec3s(pose.position.x, pose.position.y, pose.position.z)};
}

} // namespace

extern "C" Route *coal_route(const Job &job, uint32_t variant) {
  bool is_known = job.query == Query::Overlap || job.query == Query::Distance;
  if (!is_known || variant > 0 || job.shapes[0].kind != Kind::Mesh || job.shapes[1].kind != Kind::Mesh) return nullptr;
  auto a = model_of(job.shapes[0]), b = model_of(job.shapes[1]);
  auto cases = map(job.cases, [](const Case &it) { return std::pair(transform(it.a), transform(it.b)); });
  if (job.query == Query::Overlap) {
    coal::CollisionRequest request;
    request.enable_contact = false, request.distance_upper_bound = 0;
    return route(cases, [=, collide = coal::ComputeCollision(a.get(), b.get()), models = std::pair(a, b),
                         result = coal::CollisionResult()](size_t, const auto &it) mutable {
      result.clear();
      return float(collide(it.first, it.second, request, result) > 0);
    });
  }
  return route(cases, [=, request = coal::DistanceRequest()](size_t, const auto &it) {
    coal::DistanceResult result;
    return float(coal::distance(a.get(), it.first, b.get(), it.second, request, result));
  });
}
