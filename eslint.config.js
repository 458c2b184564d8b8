import js from "@eslint/js";
import globals from "globals";

/** The folders of web/ that each may import from. ARCHITECTURE.md says what they are for. */
const MAY_USE = {
  input: ["panels", "state", "common"],
  dialogs: ["session", "links", "library", "state", "common"],
  panels: ["state", "common"],
  session: ["links", "state", "common"],
  links: ["state", "common"],
  library: [],
  state: [],
  common: [],
};

const folderRules = Object.entries(MAY_USE).map(([folder, allowed]) => {
  const others = Object.keys(MAY_USE).filter((other) => !allowed.includes(other));
  const patterns = others.map((other) => `../${other}/*`);
  return {
    files: [`web/${folder}/**`],
    rules: { "no-restricted-imports": ["error", { patterns }] },
  };
});

export default [
  { ignores: ["**/target"] },
  js.configs.recommended,
  // These two folders are pure logic, so they get none of the browser's names but one.
  { ignores: ["web/{state,links}/**"], languageOptions: { globals: globals.browser } },
  { files: ["web/links/**"], languageOptions: { globals: { URLSearchParams: "readonly" } } },
  { files: ["tests/**", "benches/**"], languageOptions: { globals: globals.node } },
  ...folderRules,
];
