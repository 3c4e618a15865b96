//! Convex shapes and hull data, to and from their saved forms.

use super::{
    ConvexForm, Form, PieceForm, Result, SavedAs, check_margin, check_reference_size, convert_each,
    wrong_kind,
};
use crate::{
    Capsule, Cone, Convex, CornerWedge, Cuboid, Cylinder, Ellipsoid, Hull, HullData, HullPiece,
    Point, Sphere, Triangle, Wedge, serde_by_form,
};

impl SavedAs<ConvexForm> for Convex {
    fn save(&self) -> Result<ConvexForm> {
        use ConvexForm as Saved;
        let margin = self.margin();
        Ok(match self {
            Self::Sphere(it) => Saved::Sphere { radius: it.radius(), margin },
            Self::Cuboid(it) => Saved::Cuboid { size: it.size().into(), margin },
            Self::Ellipsoid(it) => Saved::Ellipsoid { size: it.size().into(), margin },
            Self::Capsule(it) => {
                Saved::Capsule { radius: it.radius(), height: it.height(), margin }
            }
            Self::Cylinder(it) => {
                Saved::Cylinder { radius: it.radius(), height: it.height(), margin }
            }
            Self::Cone(it) => Saved::Cone { radius: it.radius(), height: it.height(), margin },
            Self::Wedge(it) => Saved::Wedge { size: it.size().into(), margin },
            Self::CornerWedge(it) => Saved::CornerWedge { size: it.size().into(), margin },
            Self::Triangle(it) => Saved::Triangle { corners: it.corners().map(Into::into), margin },
            Self::Hull(it) => Saved::Hull {
                vertices: triples(it.polytope().vertices()),
                reference_size: it.reference_size.into(),
                scale: it.scale().into(),
                margin,
            },
            Self::Custom(_) => {
                return Err("a custom shape cannot be saved, but its `sample_hull` can".into());
            }
        })
    }

    fn load(form: ConvexForm) -> Result<Self> {
        use ConvexForm as Saved;
        match form {
            Saved::Sphere { radius, margin } => swept(Sphere::new(radius)?, margin),
            Saved::Cuboid { size, margin } => swept(Cuboid::new(size.into())?, margin),
            Saved::Ellipsoid { size, margin } => swept(Ellipsoid::new(size.into())?, margin),
            Saved::Capsule { radius, height, margin } => {
                swept(Capsule::new(radius, height)?, margin)
            }
            Saved::Cylinder { radius, height, margin } => {
                swept(Cylinder::new(radius, height)?, margin)
            }
            Saved::Cone { radius, height, margin } => swept(Cone::new(radius, height)?, margin),
            Saved::Wedge { size, margin } => swept(Wedge::new(size.into())?, margin),
            Saved::CornerWedge { size, margin } => swept(CornerWedge::new(size.into())?, margin),
            Saved::Triangle { corners: [a, b, c], margin } => {
                swept(Triangle::new(a.into(), b.into(), c.into())?, margin)
            }
            Saved::Hull { vertices, reference_size, scale, margin } => {
                let mut hull = Hull::new(&points(vertices))?;
                hull.reference_size = check_reference_size(reference_size)?;
                hull.set_scale(scale.into())?;
                swept(hull, margin)
            }
        }
    }
}

impl SavedAs<Form> for Convex {
    fn save(&self) -> Result<Form> {
        self.save().map(Form::Convex)
    }

    fn load(form: Form) -> Result<Self> {
        match form {
            Form::Convex(form) => Self::load(form),
            other => wrong_kind(other.kind(), "Convex"),
        }
    }
}

/// Each kind is saved as the `Convex` that holds it, so that either can load the other's.
macro_rules! saved_as_convex {
    ($($kind:ident),*) => {
        $(impl SavedAs<Form> for $kind {
            fn save(&self) -> Result<Form> {
                Convex::from(self.clone()).save()
            }

            fn load(form: Form) -> Result<Self> {
                let saved = form.kind();
                if let Form::Convex(form) = form && let Convex::$kind(shape) = Convex::load(form)? {
                    return Ok(shape);
                }
                wrong_kind(saved, stringify!($kind))
            }
        })*

        serde_by_form!($($kind),*);
    };
}

saved_as_convex!(
    Sphere,
    Cuboid,
    Ellipsoid,
    Capsule,
    Cylinder,
    Cone,
    Wedge,
    CornerWedge,
    Triangle,
    Hull
);

impl SavedAs<Form> for HullData {
    fn save(&self) -> Result<Form> {
        let hulls = self.hulls().iter().map(|piece| PieceForm {
            offset: piece.offset().into(),
            vertices: triples(piece.vertices()),
            triangles: piece.triangles().to_vec(),
        });
        Ok(Form::HullData { size: self.size().into(), hulls: hulls.collect() })
    }

    fn load(form: Form) -> Result<Self> {
        let Form::HullData { size, hulls } = form else {
            return wrong_kind(form.kind(), "HullData");
        };
        let hulls = convert_each("hull", hulls, |PieceForm { offset, vertices, triangles }| {
            Ok(HullPiece::new(offset.into(), points(vertices), triangles)?)
        })?;
        Ok(Self::new(size.into(), hulls)?)
    }
}

serde_by_form!(Convex, HullData);

fn swept(shape: impl Into<Convex>, margin: f32) -> Result<Convex> {
    Ok(shape.into().with_margin(check_margin(margin)?))
}

fn triples(points: &[Point]) -> Vec<[f32; 3]> {
    points.iter().map(|&point| point.into()).collect()
}

fn points(triples: Vec<[f32; 3]>) -> Vec<Point> {
    triples.into_iter().map(Point::from).collect()
}
