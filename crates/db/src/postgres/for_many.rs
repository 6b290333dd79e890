//! One statement that does for many sets of values what another does for one.
//!
//! PostgreSQL spends longer on setting a short statement up than on its row.

use tokio_postgres::types::Type;

/// A table with a row for each case. It takes an array for each of a statement's placeholders.
fn cases(placeholders: &[Type]) -> String {
    let column = |(number, kind): (usize, &Type)| (format!("${number}::{}[]", kind.name()), format!("v{number}"));
    let (arrays, names): (Vec<_>, Vec<_>) = (1..).zip(placeholders).map(column).unzip();
    format!("unnest({}) with ordinality as cases ({}, case_number)", arrays.join(", "), names.join(", "))
}

fn for_a_case(sql: &str) -> String {
    sql.replace('$', "cases.v")
}

/// Each row begins with the number of its case, from 1. The `offset` keeps the plan that `select` has by itself.
pub fn select(select: &str, placeholders: &[Type]) -> String {
    let (cases, select) = (cases(placeholders), for_a_case(select));
    format!("select case_number, found.* from {cases}, lateral (select * from ({select}) as one offset 0) as found")
}

/// `None` unless `sql` is an `insert` that ends with its values, or a `delete`.
pub fn write(sql: &str, placeholders: &[Type]) -> Option<String> {
    let (cases, sql) = (cases(placeholders), for_a_case(sql));
    if sql.starts_with("delete from ") {
        let (table, condition) = sql.split_once(" where ")?;
        return Some(format!("{table} using {cases} where {condition}"));
    }
    let (table, values) = sql.split_once(" values (").filter(|_| sql.starts_with("insert into "))?;
    let (values, "") = values.split_once(')')? else { return None };
    Some(format!("{table} select {values} from {cases}"))
}

/// The table of an `insert`, and the same `insert` with the `id` as its last placeholder.
pub fn with_id(insert: &str, placeholder: usize) -> Option<(&str, String)> {
    let (table, rest) = insert.strip_prefix("insert into ")?.split_once(" (")?;
    let (columns, values) = rest.split_once(" values (")?;
    Some((table, format!("insert into {table} (id, {columns} values (${placeholder}, {values}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_that_has_more_than_values_is_left_alone() {
        let in_bulk = |sql| write(sql, &[Type::INT8]);
        let cases = "unnest($1::int8[]) with ordinality as cases (v1, case_number)";
        let plain = in_bulk("insert into notes (a, b) values ($1, $1)");
        assert_eq!(plain, Some(format!("insert into notes (a, b) select cases.v1, cases.v1 from {cases}")));
        assert_eq!(in_bulk("insert into notes (a) values ($1) on conflict (a) do update set a = abs($1)"), None);
        assert_eq!(in_bulk("insert into notes (a) values ((select max(a) + $1 from notes))"), None);
        assert_eq!(in_bulk("update notes set a = a + $1"), None);
    }
}
