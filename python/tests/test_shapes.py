import pickle

import numpy as np
import pytest

import bolt3d
from bolt3d import pose

EYE = np.eye(4)
CUBE = bolt3d.Hull(np.array(list(np.ndindex(2, 2, 2))) * 2 - 1)
UP = pose((0, 0.5, 0))

# A ray straight down meets each at a height of 1.
SHAPES = {
    "Sphere(0.75, margin=0.25)": bolt3d.Sphere(0.75, margin=0.25),
    "Cuboid((1.0, 2.0, 3.0))": bolt3d.Cuboid((1, 2, 3)),
    "Ellipsoid((1.0, 2.0, 3.0))": bolt3d.Ellipsoid((1, 2, 3)),
    "Wedge((1.0, 0.0, 3.0), margin=1.0)": bolt3d.Wedge((1, 0, 3), margin=1),
    "CornerWedge((1.0, 0.0, 3.0), margin=1.0)": bolt3d.CornerWedge((1, 0, 3), margin=1),
    "Capsule(radius=1.0, height=3.0)": bolt3d.Capsule(1, 3),
    "Cylinder(radius=1.0, height=3.0)": bolt3d.Cylinder(1, 3),
    "Cone(radius=2.0, height=3.0)": bolt3d.Cone(2, 3),
    "Triangle((1.0, 1.0, 1.0), (-1.0, 1.0, 1.0), (0.0, 1.0, -1.0))": bolt3d.Triangle(
        (1, 1, 1), (-1, 1, 1), (0, 1, -1)
    ),
    "Hull(<8 vertices>)": CUBE,
    "Composite(<1 children>)": bolt3d.Composite([(UP, bolt3d.Sphere(0.5))]),
    "Composite(<2 children>)": bolt3d.Composite.from_points([(0, 0.5, 0), (5, 0, 0)], [0.5, 1]),
    "Composite(<3 children>)": bolt3d.Composite.from_hulls([(CUBE.vertices, CUBE.faces)] * 3),
    "DynamicComposite(<1 children>)": bolt3d.DynamicComposite(
        [(EYE, bolt3d.Sphere(0.5))]
    ).with_poses([UP]),
    "TriMesh(<12 triangles>)": bolt3d.TriMesh(CUBE.vertices, CUBE.faces),
    "HeightField(<2 rows, 3 columns>)": bolt3d.HeightField(np.full((2, 3), 0.5), scale=(1, 2, 1)),
    "HalfSpace((0.0, 1.0, 0.0), margin=1.0)": bolt3d.HalfSpace((0, 2, 0), margin=1),
    "DistanceField(<cells of 0.25>)": bolt3d.DistanceField(
        CUBE.vertices, CUBE.faces, cell_size=0.25
    ),
}


@pytest.mark.parametrize("text", SHAPES)
def test_every_shape_prints_pickles_scales_and_answers(text):
    shape = SHAPES[text]
    copy = pickle.loads(pickle.dumps(shape))
    assert repr(shape) == repr(copy) == text
    assert type(copy) is type(shape) and copy == shape and hash(copy) == hash(shape)

    def height(shape):
        return bolt3d.raycast((0, 9, 0), (0, -9, 0), EYE, shape).point[1]

    assert height(copy) == pytest.approx(1, abs=1e-3)
    doubled = shape.scaled(2).with_margin(2 * shape.margin)
    assert type(doubled) is type(shape) and height(doubled) == pytest.approx(2, abs=1e-3)


def test_a_custom_shape_answers_on_any_thread_and_its_exception_is_raised(scatter, four_threads):
    half_size = [1.0]
    custom = bolt3d.CustomShape(lambda way: np.copysign(half_size[0], way), (0, 0, 0))
    poses, ball, world = scatter(200), bolt3d.Sphere(0.1), bolt3d.World()
    found, expected = (bolt3d.distance(poses, ball, EYE, it).distance for it in (custom, CUBE))
    np.testing.assert_allclose(found, expected, atol=2e-4)
    with pytest.raises(TypeError, match="CustomShape"):
        pickle.dumps(custom)

    world.insert(EYE, custom)
    half_size.clear()
    for ask in (
        lambda: bolt3d.distance(poses, ball, EYE, custom),
        lambda: bolt3d.distance(pose((3, 0, 0)), ball, EYE, custom),
        lambda: bolt3d.Scene([custom]),
        lambda: bolt3d.Composite([(EYE, custom)]),
        lambda: world.raycast((0, 9, 0), (0, -9, 0)),
        custom.bounds,
    ):
        with pytest.raises(IndexError):
            ask()
    assert bolt3d.overlap(EYE, ball, EYE, ball)


def test_geometry_comes_back_as_it_stands():
    field = bolt3d.DistanceField(CUBE.vertices, CUBE.faces, resolution=8)
    mesh = bolt3d.TriMesh(CUBE.vertices, CUBE.faces)
    for shape in CUBE.scaled((-2, 1, 3)), mesh.scaled((2, 1, 3)), field.scaled(2).surface:
        extremes = [shape.vertices.min(axis=0), shape.vertices.max(axis=0)]
        np.testing.assert_allclose(extremes, shape.bounds(), atol=1e-4)
        assert np.linalg.det(shape.vertices[shape.faces]).sum() > 0
    np.testing.assert_allclose(CUBE.bounds([EYE, UP])[:, 1, 1], [1, 1.5], atol=1e-5)
    assert mesh.is_closed
    assert mesh.with_vertices(CUBE.vertices * 3).bounds()[1, 0] == pytest.approx(3, abs=1e-4)


def test_a_height_field_has_rows_along_z_and_holes_where_argwhere_says():
    heights, is_open = np.arange(3)[:, None] * np.ones(4), np.zeros((2, 3), bool)
    is_open[1, 2] = True
    field = bolt3d.HeightField(heights, holes=np.argwhere(is_open))
    hits = bolt3d.raycast([(0.5, 9, 1.5), (2.5, 9, 1.5)], (0, -20, 0), EYE, field)
    assert hits.hit.tolist() == [True, False] and hits.point[0, 1] == pytest.approx(1.5)
    np.testing.assert_equal(field.heights, heights)


def test_a_box_weighs_as_the_formula_says():
    mass = bolt3d.Cuboid((1, 2, 3)).mass_properties(mass=12)
    assert (mass.volume, mass.mass) == (6, 12)
    np.testing.assert_allclose(mass.inertia, np.diag([13, 10, 5]), atol=1e-5)
    assert CUBE.mass_properties(density=2).mass == pytest.approx(16)


@pytest.mark.parametrize(
    ("build", "error", "message"),
    [
        (lambda: bolt3d.Sphere(-1), ValueError, "radius is -1"),
        (lambda: bolt3d.Sphere("1"), TypeError, "radius"),
        (lambda: bolt3d.Cuboid((1, 2)), ValueError, r"size has shape \(2,\), but must be \(3,\)"),
        (lambda: bolt3d.Hull([]), ValueError, "point"),
        (lambda: bolt3d.Hull([[1, 2]]), ValueError, r"points has shape \(1, 2\), .* \(N, 3\)"),
        (
            lambda: bolt3d.TriMesh(CUBE.vertices, [[0, 1, 8]]),
            ValueError,
            r"faces\[0\] is \[0, 1, 8\]",
        ),
        (lambda: bolt3d.TriMesh(CUBE.vertices, [[0, 1, -1]]), ValueError, "faces holds -1"),
        (
            lambda: bolt3d.TriMesh(CUBE.vertices, [[0, 1, 2.5]]),
            TypeError,
            "faces must hold integers",
        ),
        (
            lambda: bolt3d.TriMesh(CUBE.vertices, [[0, 1, 2, 3]]),
            ValueError,
            r"faces has shape \(1, 4\)",
        ),
        (
            lambda: bolt3d.TriMesh(CUBE.vertices, CUBE.faces).with_vertices(CUBE.vertices * np.nan),
            ValueError,
            r"vertices\[0\]",
        ),
        (lambda: bolt3d.Composite.from_hulls([]), ValueError, "hulls is empty"),
        (lambda: bolt3d.Composite([CUBE]), TypeError, r"children\[0\]"),
        (lambda: bolt3d.Composite([(EYE, bolt3d.HalfSpace((0, 1, 0)))]), TypeError, "convex"),
        (lambda: bolt3d.Composite.from_points([(0, 0, np.nan)], 1), ValueError, r"points\[0\]"),
        (lambda: bolt3d.HeightField([1, 2]), ValueError, r"must be \(rows, columns\)"),
        (
            lambda: bolt3d.DistanceField(CUBE.vertices, CUBE.faces, resolution=0),
            ValueError,
            "resol",
        ),
        (
            lambda: bolt3d.DistanceField(CUBE.vertices, CUBE.faces, resolution=-1),
            ValueError,
            "resol",
        ),
        (lambda: bolt3d.Sphere(1).scaled((1, 2, 3)), ValueError, "scale"),
        (lambda: bolt3d.HalfSpace((0, 1, 0)).mass_properties(), ValueError, "no mass"),
    ],
)
def test_bad_geometry_is_named(build, error, message):
    with pytest.raises(error, match=message):
        build()
