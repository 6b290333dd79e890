//! Files that go in and come out.

use std::io::Cursor;

use calamine::{Data, Reader, Xlsx};

use super::{Caller, Sandbox, Value, json};

impl Caller {
    /// `kind` may end in a query string.
    pub async fn try_import(&self, kind: &str, file: impl Into<Vec<u8>>) -> (u16, Value) {
        self.send_bytes("POST", &format!("/admin/imports/{kind}"), &[], file.into()).await
    }

    pub async fn import(&self, kind: &str, file: impl Into<Vec<u8>>) -> Value {
        let (status, report) = self.try_import(kind, file).await;
        assert_eq!(status, 200, "{report}");
        report
    }

    pub async fn download(&self, path: &str, language: &str) -> Vec<u8> {
        let headers = [("accept-language", language)];
        let reply = self.raw("GET", &format!("/api/v1{path}"), &headers, Vec::new()).await.unwrap();
        assert_eq!(reply.status, 200, "{path}: {}", String::from_utf8_lossy(&reply.body));
        reply.body.into()
    }

    /// The rows of an xlsx file, each by its English headings. Times are text, and numbers are numbers.
    pub async fn worksheet(&self, path: &str) -> Value {
        let mut workbook = Xlsx::new(Cursor::new(self.download(path, "en").await)).unwrap();
        let sheet = workbook.sheet_names().remove(0);
        assert!(workbook.worksheet_formula(&sheet).unwrap().is_empty());
        let value = |cell: &Data| match cell {
            Data::String(text) => json!(text),
            Data::Float(number) => json!(number),
            Data::DateTime(time) => {
                let (_, month, day, hour, minute, ..) = time.to_ymd_hms_milli();
                json!(format!("{month:02}-{day:02} {hour:02}:{minute:02}"))
            }
            Data::Empty => Value::Null,
            other => panic!("unexpected cell {other:?}"),
        };
        let cells = workbook.worksheet_range(&sheet).unwrap();
        let headings = cells.headers().unwrap();
        let row = |cells: &[Data]| Value::from_iter(headings.iter().cloned().zip(cells.iter().map(value)));
        cells.rows().skip(1).map(row).collect()
    }
}

impl Sandbox {
    /// The member with this phone number, signed in.
    pub async fn member_with(&self, phone: &str) -> Caller {
        let credential = self.anyone.post("/sandbox/members", json!({"phone": phone})).await;
        self.anyone.signed_in(credential["token"].as_str().unwrap())
    }
}
