"""The GIL, other threads and processes, progress and Ctrl-C."""

import multiprocessing
import signal
import threading
from functools import partial

import numpy as np
import pytest

import bolt3d

EYE, BALL, CONE = np.eye(4), bolt3d.Sphere(0.5), bolt3d.Cone(1, 2)

pytestmark = pytest.mark.usefixtures("four_threads")


def test_any_number_of_threads_gives_the_same_bits(scatter):
    poses = scatter(3000)

    def ask():
        return [it(poses, CONE, EYE, CONE).to_dict() for it in (bolt3d.distance, bolt3d.manifolds)]

    shared = ask()
    bolt3d.set_num_threads(1)
    assert bolt3d.get_num_threads() == 1
    np.testing.assert_equal(ask(), shared)


def test_the_first_bad_pose_is_the_one_that_is_named(scatter):
    poses = scatter(3000)
    poses[2000:, 0, 0] = 7
    with pytest.raises(ValueError, match=r"pose_a\[2000\]"):
        bolt3d.distance(poses, CONE, EYE, CONE)


def work(poses, scene):
    return scene.distance(poses).distance, len(
        bolt3d.Composite.from_points(poses[:, 0, :3, 3], 1).children
    )


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_processes_share_the_work_after_threads_have_run(scatter, method):
    task, parts = partial(work, scene=bolt3d.Scene([CONE, BALL])), list(scatter(2, 2000, 2))
    expected = list(map(task, parts))
    with multiprocessing.get_context(method).Pool(2) as pool:
        np.testing.assert_equal(pool.map_async(task, parts).get(timeout=120), expected)


@pytest.fixture(params=["batch", "decompose", "cook", "field"])
def endless(request, mug, scatter, tmp_path):
    """A call that takes far longer than the test lets it run."""
    mesh, hard = bolt3d.TriMesh(mug.vertices, mug.faces), {"tolerance": 0, "max_hulls": 10_000}
    yield {
        "batch": lambda: bolt3d.signed_distance(np.zeros((9000, 1, 3)), scatter(9000), mesh),
        "decompose": lambda: bolt3d.decompose(mug.vertices, mug.faces, max_vertices=8, **hard),
        "cook": lambda: bolt3d.cook(mug, tmp_path / "mug.xml", max_vertices=8, **hard),
        "field": lambda: bolt3d.DistanceField(mug.vertices, mug.faces, resolution=300),
    }[request.param]
    assert not any(tmp_path.iterdir())


@pytest.fixture
def ctrl_c():
    """A shell starts a background job with SIGINT ignored, and Python then leaves it so."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_a_long_call_lets_another_thread_run_and_stops_on_ctrl_c(endless, ctrl_c):
    # The timer needs the GIL to send its signal.
    timer, results = threading.Timer(0.05, signal.raise_signal, [signal.SIGINT]), []
    with pytest.raises(KeyboardInterrupt):
        timer.start()
        results.append(endless())
        timer.join()
    assert not results
    assert bolt3d.Composite([(EYE, BALL)]).circumradius == 0.5


def test_progress_shows_a_bar_or_stops_the_work_by_raising(mug, scatter, capsys):
    bolt3d.Scene([CONE, BALL]).overlap_any(scatter(10, 2), progress=True)
    assert capsys.readouterr().err.endswith("#] 100%\n")
    with pytest.raises(ZeroDivisionError):
        bolt3d.decompose(mug.vertices, mug.faces, tolerance=0, progress=lambda _: 1 / 0)


def test_a_world_may_be_edited_while_another_thread_asks_it():
    world, heights = bolt3d.World(), []
    floor = world.insert(EYE, bolt3d.HalfSpace((0, 1, 0)))
    origins = np.full((40_000, 3), 9.0)
    asker = threading.Thread(
        target=lambda: heights.extend(np.unique(world.raycast(origins, (0, -20, 0)).point[:, 1]))
    )
    asker.start()
    while asker.is_alive():
        world.set_pose(floor, bolt3d.pose((0, 1 - world.pose(floor)[1, 3], 0)))
    assert heights in ([0], [1])
