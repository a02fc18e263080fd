mod baseline;
mod build;
mod check;
mod fix;
mod lsp;
mod sandbox;
mod small_verbs;
