//! A `CFrame`, and the pose that it stands for.

use bolt_core::nalgebra::{Matrix3, Rotation3, UnitQuaternion};
use bolt_core::{Pose, Vector};

use crate::cursor::Cursor;
use crate::error::{damaged, invalid_property};
use crate::{ErrorKind, Result};

/// How far a matrix may be from orthonormal. Years of edits in Studio, or values typed to three
/// digits, stay within it; a shear that can be seen does not.
const MAX_SKEW: f64 = 2e-3;

#[derive(Clone)]
pub(super) struct CFrame {
    pub position: Vector,
    pub matrix: Matrix3<f32>,
}

impl CFrame {
    pub fn pose(&self) -> Result<Pose> {
        if let Some(value) = self.position.iter().chain(&self.matrix).find(|it| !it.is_finite()) {
            return Err(invalid_property("CFrame", format!("holds {value}")));
        }
        let matrix = self.matrix.cast::<f64>();
        if (matrix.transpose() * matrix - Matrix3::identity()).amax() > MAX_SKEW {
            return Err(ErrorKind::NotRigid { how: "sheared or scaled" }.into());
        }
        if matrix.determinant() < 0.0 {
            return Err(ErrorKind::NotRigid { how: "mirrored" }.into());
        }
        let mut rotation = UnitQuaternion::from(Rotation3::from_matrix_unchecked(matrix));
        rotation.renormalize();
        Ok(Pose::from_parts(self.position.into(), rotation.cast()))
    }
}

/// A binary rotation: 0 and nine numbers by rows, or the id of one of the 24 that keep the axes.
pub(super) fn read_matrix(cursor: &mut Cursor<'_>) -> Result<Matrix3<f32>> {
    let [id] = cursor.array("a rotation")?;
    let Some(code) = id.checked_sub(1) else {
        let entries = cursor.items(9, "a rotation")?;
        return Ok(Matrix3::from_row_iterator(entries.iter().copied().map(f32::from_le_bytes)));
    };
    // The id is 1 + 6 * right + up, with directions in the order +X, +Y, +Z, -X, -Y, -Z.
    let (right, up) = (usize::from(code / 6), usize::from(code % 6));
    if right >= 6 || right % 3 == up % 3 {
        return Err(damaged("CFrame", format!("{id} is not the id of a rotation")));
    }
    let [right, up] = [right, up].map(|way| Vector::ith(way % 3, [1.0, -1.0][way / 3]));
    Ok(Matrix3::from_columns(&[right, up, right.cross(&up)]))
}
