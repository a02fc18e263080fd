//! The public API of `trigc-runtime` and `trigc-compiler`, read from source, since stable Rust cannot list it.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use anyhow::Result;
use quote::ToTokens;
use syn::{
    Attribute, Fields, FnArg, ImplItem, Item, ItemImpl, Signature, TraitItem, UseTree, Visibility,
};

use super::Promises;
use crate::packages::files_in;

pub(super) fn api() -> Result<Promises> {
    let crates = crate::root().join("crates");
    let mut promises = Promises::new();
    for (folder, names) in exports(&items(&crates.join("runtime/src/lib.rs"))?) {
        promises.extend(names.iter().map(|name| format!("use {name}")));
        for file in files_in(&crates.join(folder).join("src"))? {
            for item in items(&file)? {
                promises.extend(declarations(&item, &names));
            }
        }
    }
    for file in files_in(&crates.join("runtime/src/hosts"))? {
        promises.extend(ports(&file)?);
    }
    for (name, folder) in [("dg", "runtime/src/dg"), ("compiler", "compiler/src")] {
        let files = files_in(&crates.join(folder))?;
        let items = files.iter().map(|file| items(file)).collect::<Result<Vec<_>>>()?.concat();
        // In these two, every type that is marked `pub` is passed on.
        let names = BTreeSet::from_iter(items.iter().filter_map(|item| match item {
            Item::Struct(it) if is_public(&it.vis) => Some(text(&it.ident)),
            Item::Enum(it) if is_public(&it.vis) => Some(text(&it.ident)),
            Item::Trait(it) if is_public(&it.vis) => Some(text(&it.ident)),
            _ => None,
        }));
        let declared = items.iter().flat_map(|item| declarations(item, &names));
        promises.extend(declared.map(|it| format!("{name}: {it}")));
    }
    Ok(promises)
}

fn items(file: &Path) -> Result<Vec<Item>> {
    Ok(syn::parse_file(&fs::read_to_string(file)?)?.items)
}

/// The names that the crate's root passes on, by the folder of the crate that defines them.
fn exports(root: &[Item]) -> BTreeMap<String, BTreeSet<String>> {
    fn names(tree: &UseTree) -> Vec<String> {
        match tree {
            UseTree::Path(path) => names(&path.tree),
            UseTree::Group(group) => group.items.iter().flat_map(names).collect(),
            other => vec![text(other)],
        }
    }
    let mut exports: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
    for item in root {
        if let Item::Use(used) = item
            && let (true, UseTree::Path(path)) = (is_public(&used.vis), &used.tree)
        {
            let folder = path.ident.to_string().strip_prefix("trigc_").unwrap_or("runtime").into();
            exports.entry(folder).or_default().extend(names(&path.tree));
        }
    }
    exports
}

fn declarations(item: &Item, exported: &BTreeSet<String>) -> Vec<String> {
    let is_exported = |vis, name: &syn::Ident| is_public(vis) && exported.contains(&text(name));
    match item {
        Item::Struct(it) if is_exported(&it.vis, &it.ident) => {
            let head = format!("struct {}{}", it.ident, text(&it.generics));
            let is_open = it.fields.iter().any(|field| !is_public(&field.vis));
            let public = it.fields.iter().filter(|field| is_public(&field.vis));
            definition(&head, &it.attrs, is_open, public.map(field).collect())
        }
        Item::Enum(it) if is_exported(&it.vis, &it.ident) => {
            let variant = |it: &syn::Variant| match &it.fields {
                Fields::Unit => text(&it.ident),
                all => {
                    format!("{}({})", it.ident, Vec::from_iter(all.iter().map(field)).join(", "))
                }
            };
            let head = format!("enum {}{}", it.ident, text(&it.generics));
            definition(&head, &it.attrs, false, it.variants.iter().map(variant).collect())
        }
        Item::Trait(it) if is_exported(&it.vis, &it.ident) => {
            let member = |member: &TraitItem| match member {
                TraitItem::Fn(it) if !is_hidden(&it.attrs) => Some(signature(&it.sig)),
                TraitItem::Const(it) if !is_hidden(&it.attrs) => {
                    Some(format!("const {}", it.ident))
                }
                TraitItem::Type(it) if !is_hidden(&it.attrs) => Some(format!("type {}", it.ident)),
                _ => None,
            };
            let head =
                format!("trait {}{}: {}", it.ident, text(&it.generics), text(&it.supertraits));
            definition(&head, &it.attrs, false, it.items.iter().filter_map(member).collect())
        }
        Item::Fn(it) if is_exported(&it.vis, &it.sig.ident) => vec![signature(&it.sig)],
        Item::Impl(block) if is_for(block, exported) => implementation(block),
        // It declares `Value` and `Type`: a variant, and then its documentation.
        Item::Macro(it) if it.mac.path.is_ident("values") => {
            let rows = text(&it.mac.tokens);
            let variants = rows.split("\";").filter_map(|row| Some(row.split_once('"')?.0.trim()));
            variants.map(|variant| format!("enum Value has {variant}")).collect()
        }
        _ => Vec::new(),
    }
}

/// A type that may grow promises each member. Any other promises that there are no more.
fn definition(
    head: &str,
    attributes: &[Attribute],
    is_open: bool,
    members: Vec<String>,
) -> Vec<String> {
    let named = |name| attributes.iter().filter(move |it| it.path().is_ident(name));
    let mut lines = Vec::new();
    for list in named("derive").filter_map(|it| it.meta.require_list().ok()) {
        lines.extend(
            text(&list.tokens).split(',').map(|it| format!("{head} derives {}", it.trim())),
        );
    }
    if is_open || named("non_exhaustive").next().is_some() {
        lines.extend(members.iter().map(|member| format!("{head} has {member}")));
    } else {
        lines.push(format!("{head} is {{ {} }}", members.join(", ")));
    }
    lines
}

fn is_for(block: &ItemImpl, exported: &BTreeSet<String>) -> bool {
    let syn::Type::Path(owner) = &*block.self_ty else { return false };
    owner.path.segments.first().is_some_and(|it| exported.contains(&text(&it.ident)))
}

fn implementation(block: &ItemImpl) -> Vec<String> {
    let (generics, owner) = (text(&block.generics), text(&block.self_ty));
    if let Some((_, name, _)) = &block.trait_ {
        // The crates' own traits are sealed.
        const STANDARD: [&str; 16] = [
            "AsRef",
            "Borrow",
            "Clone",
            "Debug",
            "Default",
            "Deref",
            "Display",
            "Eq",
            "Error",
            "From",
            "FromIterator",
            "Hash",
            "IntoIterator",
            "Ord",
            "PartialEq",
            "PartialOrd",
        ];
        let last = name.segments.last().filter(|it| STANDARD.contains(&&*text(&it.ident)));
        return Vec::from_iter(
            last.map(|name| format!("impl{generics} {} for {owner}", text(name))),
        );
    }
    let member = |member: &ImplItem| match member {
        ImplItem::Fn(it) if is_public(&it.vis) && !is_hidden(&it.attrs) => Some(signature(&it.sig)),
        ImplItem::Const(it) if is_public(&it.vis) => {
            Some(format!("const {}: {}", it.ident, text(&it.ty)))
        }
        _ => None,
    };
    block
        .items
        .iter()
        .filter_map(member)
        .map(|it| format!("impl{generics} {owner}: {it}"))
        .collect()
}

/// Without the parameters' names, which no caller sees.
fn signature(signature: &Signature) -> String {
    let parameter = |input: &FnArg| match input {
        FnArg::Receiver(it) => text(&it.ty),
        FnArg::Typed(it) => text(&it.ty),
    };
    let Signature { ident, generics, inputs, output, .. } = signature;
    let parameters = Vec::from_iter(inputs.iter().map(parameter)).join(", ");
    let (generics, output, bounds) = (text(generics), text(output), text(&generics.where_clause));
    format!("fn {ident}{generics}({parameters}) {output} {bounds}").trim_end().to_owned()
}

fn field(field: &syn::Field) -> String {
    let name = field.ident.as_ref().map(|name| format!("{name}: "));
    name.unwrap_or_default() + &text(&field.ty)
}

/// The generated modules list a port on each line. An export's number is private.
fn ports(file: &Path) -> Result<Vec<String>> {
    let (dialect, source) =
        (file.file_stem().unwrap_or_default().display(), fs::read_to_string(file)?);
    let rows = source.lines().filter_map(|line| line.trim().strip_prefix("pub "));
    let rows = rows.filter(|row| row.contains('"')).filter_map(|row| row.split(['=', ';']).next());
    Ok(rows.map(|row| format!("hosts::{dialect}::{}", row.trim().replace("crate::", ""))).collect())
}

fn is_public(visibility: &Visibility) -> bool {
    matches!(visibility, Visibility::Public(_))
}

fn is_hidden(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|it| text(&it.meta) == "doc (hidden)")
}

/// Tokens, with fewer of the spaces that printing puts between them.
fn text(tokens: &impl ToTokens) -> String {
    let tighten = |text: String, spaced: &str| text.replace(spaced, spaced.trim());
    let spaced = [" :: ", " <", "< ", " >", "& ", " ,", " ;", " :"];
    spaced.into_iter().fold(tokens.to_token_stream().to_string(), tighten)
}
