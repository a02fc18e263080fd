mod baseline;
mod build;
mod check;
mod fix;
mod sandbox;
mod small_verbs;
