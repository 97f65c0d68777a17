use serde::{Deserialize, Serialize};

use crate::Type::{self, Bool, Float, Int, Object, Text, Vector};

/// A function that the runtime provides. Int arithmetic saturates. Angles are in degrees.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Function {
    /// The sum of two numbers or vectors.
    Add,
    /// The difference of two numbers or vectors.
    Subtract,
    /// The product of two numbers, or of a vector and a float.
    Multiply,
    /// The quotient of two floats.
    Divide,
    /// A number or vector with the opposite sign.
    Negate,
    /// A number without its sign.
    Abs,
    /// The smaller of two numbers.
    Min,
    /// The larger of two numbers.
    Max,
    /// An int as a float.
    ToFloat,
    /// The nearest int, with halves rounded to even.
    Round,
    /// A vector from three floats.
    Vector,
    /// A vector's first part.
    X,
    /// A vector's second part.
    Y,
    /// A vector's third part.
    Z,
    /// A vector's length.
    Length,
    /// The distance between two points.
    Distance,
    /// The dot product.
    Dot,
    /// See [`Vector::angle`](crate::Vector::angle).
    Angle,
    /// See [`Vector::signed_angle`](crate::Vector::signed_angle).
    SignedAngle,
    /// The same angle, above -180 and up to 180.
    WrapAngle,
    /// Whether an angle lies on the arc that runs up from a second to a third, ends included.
    InArc,
    /// See [`Vector::rotated`](crate::Vector::rotated).
    Rotate,
    /// See [`Vector::unrotated`](crate::Vector::unrotated).
    Unrotate,
    /// Whether the first text holds the second.
    Contains,
    /// Whether the first text holds the second, whatever the case of their letters.
    ContainsIgnoringCase,
    /// An object's parent, which is missing at the top of a hierarchy.
    Parent,
    /// The top of an object's hierarchy, which may be the object itself.
    Root,
    /// See [`Vector::rotation_angle`](crate::Vector::rotation_angle).
    RotationAngle,
    /// See [`Vector::yaw`](crate::Vector::yaw).
    Yaw,
    /// A number, raised to a second and then lowered to a third.
    Clamp,
    /// The float or vector that lies a share of the way from one to another, or beyond them.
    Lerp,
    /// The greatest int that is not above a float.
    Floor,
    /// The least int that is not below a float.
    Ceil,
    /// The square root.
    Sqrt,
    /// A float to the power of another.
    Pow,
    /// What a division leaves over. It has the sign of the divisor.
    Remainder,
    /// A vector of length 1 in the same direction, or zero for zero.
    Normalized,
}

/// The types of a function's arguments, and of its result.
pub type Signature = (&'static [Type], Type);

impl Function {
    /// Every way to call the function.
    #[doc(hidden)]
    pub fn signatures(self) -> &'static [Signature] {
        match self {
            Self::Add | Self::Subtract => {
                &[(&[Int, Int], Int), (&[Float, Float], Float), (&[Vector, Vector], Vector)]
            }
            Self::Multiply => {
                &[(&[Int, Int], Int), (&[Float, Float], Float), (&[Vector, Float], Vector)]
            }
            Self::Divide | Self::Pow => &[(&[Float, Float], Float)],
            Self::Negate => &[(&[Int], Int), (&[Float], Float), (&[Vector], Vector)],
            Self::Abs => &[(&[Int], Int), (&[Float], Float)],
            Self::Min | Self::Max | Self::Remainder => {
                &[(&[Int, Int], Int), (&[Float, Float], Float)]
            }
            Self::Clamp => &[(&[Int, Int, Int], Int), (&[Float, Float, Float], Float)],
            Self::Lerp => &[(&[Vector, Vector, Float], Vector), (&[Float, Float, Float], Float)],
            Self::Normalized => &[(&[Vector], Vector)],
            Self::ToFloat => &[(&[Int], Float)],
            Self::Round | Self::Floor | Self::Ceil => &[(&[Float], Int)],
            Self::Vector => &[(&[Float, Float, Float], Vector)],
            Self::X | Self::Y | Self::Z | Self::Length | Self::Yaw => &[(&[Vector], Float)],
            Self::Distance | Self::Dot | Self::Angle | Self::RotationAngle => {
                &[(&[Vector, Vector], Float)]
            }
            Self::SignedAngle => &[(&[Vector, Vector, Vector], Float)],
            Self::WrapAngle | Self::Sqrt => &[(&[Float], Float)],
            Self::InArc => &[(&[Float, Float, Float], Bool)],
            Self::Rotate | Self::Unrotate => &[(&[Vector, Vector], Vector)],
            Self::Contains | Self::ContainsIgnoringCase => &[(&[Text, Text], Bool)],
            Self::Parent | Self::Root => &[(&[Object], Object)],
        }
    }
}
