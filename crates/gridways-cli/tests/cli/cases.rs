//! Runs every case in `tests/cases/*.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{data_folder, run};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    /// The arguments; `{data}` is the folder of public data.
    run: String,
    stdin: String,
    encoding: Option<String>,
    /// The whole of standard output.
    stdout: Option<String>,
    /// Fields that the answer under `--json` must have.
    json: Option<BTreeMap<String, Value>>,
    exit: i32,
    /// Phrases that must all occur, in either case.
    stderr: Vec<String>,
}

impl Case {
    fn input(&self) -> Vec<u8> {
        match self.encoding.as_deref() {
            None => self.stdin.clone().into(),
            Some("utf-16") => [0xFEFF]
                .into_iter()
                .chain(self.stdin.encode_utf16())
                .flat_map(u16::to_le_bytes)
                .collect(),
            Some(label) => {
                let encoding = encoding_rs::Encoding::for_label(label.as_bytes()).unwrap();
                encoding.encode(&self.stdin).0.into()
            }
        }
    }

    fn fault(&self, name: &str) -> Option<String> {
        let mut arguments = self.run.clone();
        if arguments.contains("{data}") {
            let folder = data_folder(name)?;
            arguments = arguments.replace("{data}", &shlex::try_quote(folder.to_str()?).unwrap());
        }
        if self.json.is_some() {
            arguments += " --json";
        }
        let done = run(&arguments, self.input());
        let answer = serde_json::from_str::<Value>(&done.stdout).unwrap_or_default();
        let notes = done.stderr.to_lowercase();
        let passed = done.exit == Some(self.exit)
            && self.stdout.as_ref().is_none_or(|wanted| done.stdout.trim() == wanted.trim())
            && self.stderr.iter().all(|phrase| notes.contains(&phrase.to_lowercase()))
            && self.json.iter().flatten().all(|(field, wanted)| same(&answer[field], wanted));
        (!passed)
            .then(|| format!("{name}: exit {:?}\n{:.400}{}", done.exit, done.stdout, done.stderr))
    }
}

fn same(got: &Value, wanted: &Value) -> bool {
    match (got.as_f64(), wanted.as_f64()) {
        (Some(got), Some(number)) if wanted.is_f64() => (got - number).abs() < 1e-6,
        _ => got == wanted,
    }
}

#[test]
fn every_case_gets_its_answer() {
    let mut faults = Vec::new();
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").read_dir().unwrap() {
        let path = entry.unwrap().path();
        let cases: BTreeMap<String, Case> =
            toml::from_str(&std::fs::read_to_string(&path).unwrap()).unwrap();
        let file = path.file_stem().unwrap().display();
        faults
            .extend(cases.iter().filter_map(|(name, case)| case.fault(&format!("{file}.{name}"))));
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}
