import { defineConfig } from "eslint/config";
import typescript from "typescript-eslint";

export default defineConfig(
  { ignores: ["**/target", "editors/*/dist", "editors/web/src/bindings.js"] },
  typescript.configs.strict,
  {
    files: ["editors/{board,vscode/src,vscode/webview,web/src}/**/*.ts"],
    extends: [typescript.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "no-sequences": ["error", { allowInParentheses: false }],
      "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }],
    },
  },
);
