# Runs the trigc that is installed. docs/ci.md has a hook that installs a wheel by itself.
- id: trigc
  name: trigc check
  description: Check the project's trigger scripts
  language: system
  entry: trigc check --format short
  pass_filenames: false
  always_run: true
