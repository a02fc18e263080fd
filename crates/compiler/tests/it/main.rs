mod compiling;
mod game;
mod interpreting;
