// What Rust calls on any peer's route.
#include "job.h"

extern "C" void route_run(Route *route, size_t from, size_t to, float *answers) { route->run(from, to, answers); }
extern "C" void route_drop(Route *route) { delete route; }
