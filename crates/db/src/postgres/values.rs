//! Values on their way to and from PostgreSQL's types.

use base::Value;
use bytes::BytesMut;
use tokio_postgres::types::{FromSql, IsNull, ToSql, Type, to_sql_checked};

type Failure = Box<dyn std::error::Error + Sync + Send>;

#[derive(Debug)]
pub enum Parameter<'a> {
    One(&'a Value<'a>),
    Array(Vec<Parameter<'a>>),
}

pub fn parameters<'a>(values: &'a [Value<'a>]) -> Vec<Parameter<'a>> {
    values.iter().map(Parameter::One).collect()
}

/// For each placeholder, its values in all the cases.
pub fn arrays<'a>(cases: &'a [Vec<Value<'a>>]) -> Vec<Parameter<'a>> {
    let array = |index: usize| Parameter::Array(cases.iter().map(|values| Parameter::One(&values[index])).collect());
    (0..cases.first().map_or(0, Vec::len)).map(array).collect()
}

impl ToSql for Parameter<'_> {
    fn to_sql(&self, kind: &Type, out: &mut BytesMut) -> Result<IsNull, Failure> {
        let value = match self {
            Self::One(value) => value,
            Self::Array(values) => return values.to_sql_checked(kind, out),
        };
        match (value, kind) {
            (Value::Null, _) => Ok(IsNull::Yes),
            (Value::Integer(number), &Type::BOOL) => (*number != 0).to_sql(kind, out),
            (Value::Integer(number), &Type::INT4) => i32::try_from(*number)?.to_sql(kind, out),
            (Value::Integer(number), _) => number.to_sql_checked(kind, out),
            (Value::Text(text), _) => text.to_sql_checked(kind, out),
            (Value::Bytes(bytes), _) => bytes.to_sql_checked(kind, out),
        }
    }

    fn accepts(_: &Type) -> bool {
        true
    }

    to_sql_checked!();
}

pub struct Column(pub Value<'static>);

impl FromSql<'_> for Column {
    fn from_sql(kind: &Type, raw: &[u8]) -> Result<Self, Failure> {
        Ok(Self(match *kind {
            Type::BOOL => Value::Integer(bool::from_sql(kind, raw)?.into()),
            Type::INT4 => Value::Integer(i32::from_sql(kind, raw)?.into()),
            Type::INT8 => Value::Integer(i64::from_sql(kind, raw)?),
            Type::BYTEA => Value::Bytes(raw.to_vec().into()),
            Type::TEXT | Type::NAME => Value::Text(String::from_sql(kind, raw)?.into()),
            _ => return Err(format!("SQLite has no {kind}: cast it to bigint or text").into()),
        }))
    }

    fn from_sql_null(_: &Type) -> Result<Self, Failure> {
        Ok(Self(Value::Null))
    }

    fn accepts(_: &Type) -> bool {
        true
    }
}
