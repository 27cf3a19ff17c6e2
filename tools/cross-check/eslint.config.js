import js from "@eslint/js";

const globals = { process: "readonly", WebAssembly: "readonly" };

export default [js.configs.recommended, { languageOptions: { globals } }];
