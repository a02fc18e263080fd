// `build.ts` makes this module from the files in the repository's corpus.
declare module "examples" {
  const examples: import("./opener.ts").Example[];
  export default examples;
}
