// Fills dist/ with what the .vsix carries: the server's wheel, the bundle, the licences and the README.

import { execFileSync } from "node:child_process";
import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

rmSync("dist", { recursive: true, force: true });
execFileSync("uv", ["build", "--wheel", "--no-create-gitignore", "--out-dir", "dist", ".."], {
  stdio: "inherit",
});

const { metafile } = await build({
  entryPoints: ["src/extension.ts"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
  metafile: true,
});

// An installed extension's page shows only images that are on the web, so the walkthrough has the picture.
copyFileSync("../docs/images/vscode.png", "dist/quick-fix.png");
writeFileSync("dist/README.md", readFileSync("README.md", "utf8").replace(/^!\[.*\s+/m, ""));

const bundled = Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/[^/]+/) ?? []);
const notices = [...new Set(bundled)].map((folder) => {
  const licence = readdirSync(folder).find((name) => /^licen[cs]e/i.test(name));
  return `${folder.split("/").at(-1)}\n\n${readFileSync(`${folder}/${licence}`, "utf8")}`;
});
const ofData = readdirSync("../server", { recursive: true }).filter((path) => /LICENSE\.\w+$/.test(path));
const ours = ["LICENSE", "docs/credits.md", ...ofData.sort().map((path) => `server/${path}`)];
const texts = ours.map((path) => `${path}\n\n${readFileSync(`../${path}`, "utf8")}`);
writeFileSync("dist/LICENSES.txt", [...texts, ...notices].join("\n\n----\n\n"));
