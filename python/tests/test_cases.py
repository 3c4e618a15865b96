"""The shared cases, answered through Python and graded by their own judge."""

import json
import subprocess
import sys

import pytest

import bolt3d

SIZED = {
    "box": bolt3d.Cuboid,
    "ellipsoid": bolt3d.Ellipsoid,
    "wedge": bolt3d.Wedge,
    "corner_wedge": bolt3d.CornerWedge,
}
AXIAL = {"capsule": bolt3d.Capsule, "cylinder": bolt3d.Cylinder, "cone": bolt3d.Cone}


def to_pose(numbers):
    return bolt3d.pose(numbers[:3], xyzw=numbers[3:])


def to_shape(it):
    margin = it.get("margin", 0)
    match it["kind"]:
        case "sphere":
            return bolt3d.Sphere(it["radius"], margin=margin)
        case "triangle":
            return bolt3d.Triangle(*it["points"], margin=margin)
        case "hull":
            return bolt3d.Hull(it["points"], margin=margin).scaled(it.get("scale", 1))
        case "trimesh":
            return bolt3d.TriMesh(it["points"], it["triangles"], margin=margin)
        case "composite":
            children = [(to_pose(each["pose"]), to_shape(each["shape"])) for each in it["children"]]
            return bolt3d.Composite(children, margin=margin)
        case kind if kind in SIZED:
            return SIZED[kind](it["size"], margin=margin)
        case kind:
            return AXIAL[kind](it["radius"], it["height"], margin=margin)


def ask(case):
    b, options = (to_pose(case["pose_b"]), to_shape(case["b"])), {"tolerance": case["tolerance"]}
    if case["query"] == "raycast":
        return bolt3d.raycast(case["origin"], case["direction"], *b, **options).to_dict()
    pose_a, a = to_pose(case["pose_a"]), to_shape(case["a"])
    match case["query"]:
        case "intersects":
            return {"hit": bolt3d.overlap(pose_a, a, *b, **options)}
        case "distance":
            return bolt3d.distance(pose_a, a, *b, **options).to_dict()
        case "penetration":
            return bolt3d.contact(pose_a, a, *b, **options).to_dict()
        case "shapecast":
            return bolt3d.shapecast(pose_a, case["direction"], a, *b, **options).to_dict()


def answer(case):
    try:
        fields = ask(case)
    except ValueError as error:
        return json.dumps({"id": case["id"], "error": str(error)})
    if not fields.get("hit", True):
        fields = {"hit": False}
    missing = lambda vector: vector[0] != vector[0]  # noqa: E731
    return json.dumps(
        {"id": case["id"], **fields}, default=lambda it: None if missing(it) else it.tolist()
    )


@pytest.mark.parametrize("name", ["random", "degenerate", "scale", "composite", "reported"])
def test_the_judge_passes_every_query(shared, name):
    path = shared / f"cases/{name}.jsonl"
    # MPR is an algorithm that Rust can name, and no query.
    cases = [it for it in map(json.loads, path.read_text().splitlines()) if it["query"] != "mpr"]
    queries = ",".join({case["query"] for case in cases})
    judged = subprocess.run(
        [sys.executable, shared / "cases/judge.py", path, "--query", queries],
        input="\n".join(map(answer, cases)),
        capture_output=True,
        text=True,
    )
    assert f"{len(cases)} passed, 0 failed" in judged.stdout, judged.stdout + judged.stderr
