//! What users build on is kept for good: snapshots make every change to it show in review.
//!
//! After a deliberate addition, run the tests once with `SNAPSHOTS=overwrite`.

use std::fs;
use std::path::Path;

use syn::{Attribute, Fields, ImplItem, Item, Visibility, parse_quote};

use crate::support::{repository, run, rust_files};

fn compare_with_snapshot(name: &str, current: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/snapshots").join(name);
    if std::env::var("SNAPSHOTS").is_ok_and(|value| value == "overwrite") {
        fs::write(&path, current).unwrap();
    }
    let kept = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
    let first_change = kept.lines().zip(current.lines()).find(|(kept, now)| kept != now);
    assert!(kept == current, "{name} has changed, first at {first_change:#?}");
}

/// Every command's name with its `--help`.
pub(crate) fn help_pages(command: &str) -> Vec<(String, String)> {
    let help = run(&format!("{command} --help"), "").stdout.replace("gridways.exe", "gridways");
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let names = (listed.take_while(|line| !line.is_empty()))
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|name| !["", "help"].contains(name));
    let below: Vec<_> = names.flat_map(|name| help_pages(&format!("{command} {name}"))).collect();
    [(command.to_owned(), help)].into_iter().chain(below).collect()
}

#[test]
fn every_help_page_is_as_kept() {
    let pages = help_pages("").into_iter();
    let all: String = pages.map(|(name, help)| format!("==== gridways{name}\n{help}\n")).collect();
    compare_with_snapshot("help.txt", &all);
}

#[test]
fn the_public_api_is_as_kept() {
    let source = repository().join("crates/gridways/src");
    let mut sections = std::collections::BTreeMap::<_, Vec<_>>::new();
    for entry in source.read_dir().unwrap().map(|entry| entry.unwrap().path()) {
        let name = entry.file_stem().unwrap().to_str().unwrap();
        let is_module = ["draw", "format", "maze", "tiles", "walks"].contains(&name);
        let items = sections.entry(if is_module { name } else { "" }.to_owned()).or_default();
        for file in rust_files(&entry) {
            items.extend(syn::parse_file(&fs::read_to_string(file).unwrap()).unwrap().items);
        }
    }
    let mut all = String::new();
    for (module, items) in sections {
        all += &format!("// ==== gridways::{module}\n{}\n", public_declarations(items).concat());
    }
    compare_with_snapshot("api.txt", &all);
}

/// The `unreachable_pub` lint makes sure that whatever says `pub` is really exported.
fn public_declarations(items: Vec<Item>) -> Vec<String> {
    let types: Vec<_> = (items.iter())
        .filter_map(|item| match item {
            Item::Struct(item) if is_public(&item.vis) => Some(item.ident.to_string()),
            Item::Enum(item) if is_public(&item.vis) => Some(item.ident.to_string()),
            _ => None,
        })
        .collect();
    let shown = items
        .into_iter()
        .filter_map(|item| declaration(item, &types))
        .map(|item| prettyplease::unparse(&parse_quote!(#item)));
    let mut shown: Vec<String> = shown.map(|text| text.replace("(mut self", "(self")).collect();
    shown.sort();
    shown
}

/// The item without its bodies, docs and private parts, if it is public.
fn declaration(mut item: Item, public_types: &[String]) -> Option<Item> {
    match &mut item {
        Item::Fn(function) if is_public(&function.vis) => {
            strip(&mut function.attrs);
            function.block = parse_quote!({});
        }
        Item::Struct(record) if is_public(&record.vis) => {
            strip(&mut record.attrs);
            let public = record.fields.iter().filter(|field| is_public(&field.vis));
            let mut fields: Vec<_> = public.cloned().collect();
            fields.iter_mut().for_each(|field| strip(&mut field.attrs));
            record.fields = Fields::Named(parse_quote!({ #(#fields),* }));
        }
        Item::Enum(choice) if is_public(&choice.vis) => {
            strip(&mut choice.attrs);
            for variant in &mut choice.variants {
                strip(&mut variant.attrs);
                variant.fields.iter_mut().for_each(|field| strip(&mut field.attrs));
            }
        }
        Item::Impl(block) => {
            let syn::Type::Path(subject) = &*block.self_ty else { return None };
            let subject = subject.path.segments.last()?.ident.to_string();
            strip(&mut block.attrs);
            block.items.retain_mut(public_member);
            let has_surface = block.trait_.is_some() || !block.items.is_empty();
            (has_surface && public_types.contains(&subject)).then_some(())?;
        }
        Item::Macro(call) if call.mac.path.is_ident("named") => {}
        Item::Use(export) if is_public(&export.vis) => strip(&mut export.attrs),
        Item::Const(constant) if is_public(&constant.vis) => strip(&mut constant.attrs),
        Item::Trait(bound) if is_public(&bound.vis) => strip(&mut bound.attrs),
        Item::Type(alias) if is_public(&alias.vis) => strip(&mut alias.attrs),
        _ => return None,
    }
    Some(item)
}

fn public_member(member: &mut ImplItem) -> bool {
    match member {
        ImplItem::Fn(method) => {
            strip(&mut method.attrs);
            method.block = parse_quote!({});
            is_public(&method.vis)
        }
        ImplItem::Const(constant) => {
            strip(&mut constant.attrs);
            is_public(&constant.vis)
        }
        _ => false,
    }
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn strip(attributes: &mut Vec<Attribute>) {
    let kept = ["cfg", "derive", "non_exhaustive"];
    attributes.retain(|attribute| kept.iter().any(|name| attribute.path().is_ident(name)));
}
