//! The doctor's findings, and how they read.

use base::{Language, Phrase};

const NAMES_SHOWN: usize = 8;

struct Finding {
    problem: Phrase,
    remedy: Phrase,
}

#[derive(Default)]
pub struct Report {
    blockers: Vec<Finding>,
    warnings: Vec<Finding>,
}

impl Report {
    /// Guests could not book, pay or get in, or the data is in danger now.
    pub fn block(&mut self, problem: Phrase, remedy: Phrase) {
        self.blockers.push(Finding { problem, remedy });
    }

    /// It would hurt on a bad day, or may be as the owner wants it.
    pub fn warn(&mut self, problem: Phrase, remedy: Phrase) {
        self.warnings.push(Finding { problem, remedy });
    }

    pub fn is_ready(&self) -> bool {
        self.blockers.is_empty()
    }

    pub fn written(&self, language: Language) -> String {
        let (mut text, mut number) = (String::new(), 0);
        for (heading, findings) in [
            (Phrase::new("Fix before going live:", "开业前必须解决："), &self.blockers),
            (Phrase::new("Worth fixing:", "建议处理："), &self.warnings),
        ] {
            if !findings.is_empty() {
                text += &format!("{}\n\n", heading.in_language(language));
            }
            for Finding { problem, remedy } in findings {
                number += 1;
                let (problem, remedy) = (problem.in_language(language), remedy.in_language(language));
                text += &format!("{number:>3}. {problem}\n     {remedy}\n\n");
            }
        }
        let verdict = match self.is_ready() {
            true => Phrase::new(
                "Ready to go live. Book, pay and refund one small order yourself first.",
                "可以开业了。请先自己下一笔小额订单，付款后再退一次款。",
            ),
            false => Phrase::new("Not ready to go live. 中文：--language zh", "还不能开业。"),
        };
        text + verdict.in_language(language) + "\n"
    }
}

/// A sentence that ends in the first few `names`, or `None` if there are none.
pub fn naming(english: &str, chinese: &str, names: &[String]) -> Option<Phrase> {
    let shown = Vec::from_iter(names.iter().take(NAMES_SHOWN).map(String::as_str));
    let (english_rest, chinese_rest) = match names.len() - shown.len() {
        0 => <_>::default(),
        more => (format!(" and {more} more"), format!("，还有 {more} 个")),
    };
    (!names.is_empty()).then(|| {
        Phrase::new(
            format!("{english}: {}{english_rest}.", shown.join(", ")),
            format!("{chinese}：{}{chinese_rest}。", shown.join("、")),
        )
    })
}
