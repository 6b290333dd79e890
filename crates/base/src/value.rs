//! How each type is kept in a database column.

use std::borrow::Cow;

use anyhow::anyhow;
use jiff::civil::Date;
use serde::{Serialize, de::DeserializeOwned};

use crate::{Error, Result};

#[derive(Clone, Debug, PartialEq)]
pub enum Value<'a> {
    Null,
    Integer(i64),
    Text(Cow<'a, str>),
    Bytes(Cow<'a, [u8]>),
}

impl Value<'_> {
    pub fn into_owned(self) -> Value<'static> {
        match self {
            Self::Null => Value::Null,
            Self::Integer(number) => Value::Integer(number),
            Self::Text(text) => Value::Text(text.into_owned().into()),
            Self::Bytes(bytes) => Value::Bytes(bytes.into_owned().into()),
        }
    }
}

pub trait ToValue {
    fn to_value(&self) -> Value<'_>;
}

pub trait FromValue: Sized {
    fn from_value(value: Value<'static>) -> Result<Self>;
}

/// Leaves the value out, because this reaches the log and a column may hold personal data.
fn unexpected(expected: &str) -> Error {
    anyhow!("a column does not hold {expected}").into()
}

impl<T: ToValue + ?Sized> ToValue for &T {
    fn to_value(&self) -> Value<'_> {
        (**self).to_value()
    }
}

impl<T: ToValue> ToValue for Option<T> {
    fn to_value(&self) -> Value<'_> {
        self.as_ref().map_or(Value::Null, T::to_value)
    }
}

impl<T: FromValue> FromValue for Option<T> {
    fn from_value(value: Value<'static>) -> Result<Self> {
        if value == Value::Null { Ok(None) } else { T::from_value(value).map(Some) }
    }
}

macro_rules! integers {
    ($($integer:ty),*) => {$(
        impl ToValue for $integer {
            fn to_value(&self) -> Value<'_> {
                Value::Integer((*self).into())
            }
        }

        impl FromValue for $integer {
            fn from_value(value: Value<'static>) -> Result<Self> {
                let Value::Integer(number) = value else { return Err(unexpected("an integer")) };
                number.try_into().map_err(|_| unexpected(stringify!($integer)))
            }
        }
    )*};
}

integers!(i64, u32, u16, bool);

impl ToValue for str {
    fn to_value(&self) -> Value<'_> {
        Value::Text(self.into())
    }
}

impl ToValue for String {
    fn to_value(&self) -> Value<'_> {
        Value::Text(self.into())
    }
}

impl FromValue for String {
    fn from_value(value: Value<'static>) -> Result<Self> {
        let Value::Text(text) = value else { return Err(unexpected("text")) };
        Ok(text.into_owned())
    }
}

impl ToValue for [u8] {
    fn to_value(&self) -> Value<'_> {
        Value::Bytes(self.into())
    }
}

impl FromValue for Vec<u8> {
    fn from_value(value: Value<'static>) -> Result<Self> {
        let Value::Bytes(bytes) = value else { return Err(unexpected("bytes")) };
        Ok(bytes.into_owned())
    }
}

impl ToValue for Date {
    fn to_value(&self) -> Value<'_> {
        Value::Text(self.to_string().into())
    }
}

impl FromValue for Date {
    fn from_value(value: Value<'static>) -> Result<Self> {
        String::from_value(value)?.parse().map_err(|_| unexpected("a date"))
    }
}

/// A structured value that is kept as JSON text in one column.
#[derive(Clone, Debug, Serialize)]
#[serde(transparent)]
pub struct AsJson<T>(pub T);

impl<T: Serialize> ToValue for AsJson<T> {
    fn to_value(&self) -> Value<'_> {
        Value::Text(serde_json::to_string(&self.0).expect("stored types have string keys").into())
    }
}

impl<T: DeserializeOwned> FromValue for AsJson<T> {
    fn from_value(value: Value<'static>) -> Result<Self> {
        Ok(Self(serde_json::from_str(&String::from_value(value)?)?))
    }
}

/// Stores a one-field tuple struct as that field.
#[macro_export]
macro_rules! stored_as {
    ($name:ty, $inner:ty) => {
        impl $crate::ToValue for $name {
            fn to_value(&self) -> $crate::Value<'_> {
                self.0.to_value()
            }
        }

        impl $crate::FromValue for $name {
            fn from_value(value: $crate::Value<'static>) -> $crate::Result<Self> {
                <$inner as $crate::FromValue>::from_value(value).map(|inner| Self(inner.into()))
            }
        }
    };
}
