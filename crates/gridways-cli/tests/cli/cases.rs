//! Runs every case in `tests/cases/*.toml`.

use std::collections::BTreeMap;
use std::path::Path;

use serde::Deserialize;
use serde_json::Value;

use crate::support::{command, data_folder, finish};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Case {
    /// The arguments; `{data}` is the folder of public data.
    run: String,
    stdin: String,
    encoding: Option<String>,
    /// Files to write first, in a folder of their own, and those that must not change.
    files: BTreeMap<String, String>,
    kept: Vec<String>,
    /// The whole of standard output.
    stdout: Option<String>,
    /// Fields that the answer under `--json` must have, or a list of those for a batch.
    json: Option<Value>,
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
        let (folder, mut command) = (tempfile::tempdir().unwrap(), command(&arguments));
        self.files
            .iter()
            .for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
        if !arguments.contains("examples/") {
            command.current_dir(&folder);
        }
        let done = finish(&mut command, self.input());
        let answers =
            done.stdout.lines().map(|line| serde_json::from_str(line).unwrap_or_default());
        let answers = Value::Array(answers.collect());
        let notes = done.stderr.to_lowercase();
        let is_kept = |name: &String| {
            std::fs::read_to_string(folder.path().join(name)).unwrap() == self.files[name]
        };
        let passed = done.exit == Some(self.exit)
            && self.stdout.as_ref().is_none_or(|wanted| done.stdout.trim() == wanted.trim())
            && self.stderr.iter().all(|phrase| notes.contains(&phrase.to_lowercase()))
            && self.kept.iter().all(is_kept)
            && self.json.as_ref().is_none_or(|wanted| {
                same(if wanted.is_array() { &answers } else { &answers[0] }, wanted)
            });
        (!passed)
            .then(|| format!("{name}: exit {:?}\n{:.400}{}", done.exit, done.stdout, done.stderr))
    }
}

fn same(got: &Value, wanted: &Value) -> bool {
    match (got, wanted) {
        (_, Value::Object(fields)) => fields.iter().all(|(name, wanted)| same(&got[name], wanted)),
        (Value::Array(got), Value::Array(wanted)) => {
            got.len() == wanted.len()
                && got.iter().zip(wanted).all(|(got, wanted)| same(got, wanted))
        }
        _ if wanted.is_f64() => got
            .as_f64()
            .zip(wanted.as_f64())
            .is_some_and(|(got, wanted)| (got - wanted).abs() < 1e-6),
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
