//! The eigenvectors of a symmetric matrix, by Jacobi's rotations: square roots are all it needs.

use nalgebra::Matrix3;

use crate::polytope::VectorF64;

/// Convergence is quadratic: a 3 by 3 matrix is diagonal to `f64` precision within six sweeps.
const SWEEPS: usize = 8;

/// An entry that is this small beside the diagonal is rounding, and is not worth a turn.
const NEGLIGIBLE: f64 = 1e-12;

/// The eigenvalues in rising order, and a rotation whose columns are their vectors.
pub fn principal_axes(mut matrix: Matrix3<f64>) -> (VectorF64, Matrix3<f64>) {
    let mut axes = Matrix3::identity();
    for (p, q) in [(0, 1), (0, 2), (1, 2)].into_iter().cycle().take(3 * SWEEPS) {
        if matrix[(p, q)].abs() <= NEGLIGIBLE * matrix.diagonal().amax() {
            continue;
        }
        let ratio = (matrix[(q, q)] - matrix[(p, p)]) / (2.0 * matrix[(p, q)]);
        let tangent = ratio.signum() / (ratio.abs() + (ratio * ratio + 1.0).sqrt());
        let cosine = (tangent * tangent + 1.0).sqrt().recip();
        let mut turn = Matrix3::identity();
        (turn[(p, p)], turn[(q, q)]) = (cosine, cosine);
        (turn[(p, q)], turn[(q, p)]) = (tangent * cosine, -tangent * cosine);
        matrix = turn.transpose() * matrix * turn;
        axes *= turn;
    }
    let mut order = [0, 1, 2];
    order.sort_by(|&a, &b| matrix[(a, a)].total_cmp(&matrix[(b, b)]));
    let [first, second, _] = order.map(|index| axes.column(index).into_owned());
    let values = VectorF64::from(order.map(|index| matrix[(index, index)]));
    (values, Matrix3::from_columns(&[first, second, first.cross(&second)]))
}
