// Its environments are the folders "first" and "second" in $ENVIRONMENTS.
const vscode = require("vscode");

exports.activate = () => {
  const changed = new vscode.EventEmitter();
  let selected = "first";
  vscode.commands.registerCommand("python.selectSecond", () => {
    selected = "second";
    changed.fire();
  });
  return {
    environments: {
      getActiveEnvironmentPath: () => ({ path: `${process.env.ENVIRONMENTS}/${selected}` }),
      resolveEnvironment: async ({ path }) => ({ executable: { uri: vscode.Uri.file(`${path}/bin/python`) } }),
      onDidChangeActiveEnvironmentPath: changed.event,
    },
  };
};
